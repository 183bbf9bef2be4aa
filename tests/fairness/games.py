"""Honest games of every kind, played on a real server."""

import random
from typing import NamedTuple

import pytest

from tests.support.playing import Seat, ok, online_duel
from tests.support.tables import BOT, REMOTE, Person, guest_of, match_of, online_table
from tests.support.users import OWNER_KEY, bearer

PAYING = [{"category": "one_pair", "payout": 3}, {"category": "nothing", "payout": -1}]
# Two dice that often tie, so that pots are shared.
COINS = {"dice_count": 2, "sides": 2, "categories": PAYING, "tie_break": "none"}
TABLE = {"mode": "table", "credits": 9, "raise_limit": 2, "rounds": 4}
PURSES = [{"credits": 50}, {"credits": 5}]
# The body of `POST /rulesets`, and of `POST /games`.
KINDS = {
    "solo": ({"based_on": "classic"}, {"rounds": 2}),
    "credits": (COINS | {"rerolls": 0}, {"mode": "credits", "credits": 2, "rounds": 6}),
    "open duel": (COINS, {"mode": "duel", "credits": 4}),
    "duel to two wins": ({"wild": 1, "dice_count": 3}, {"mode": "duel", "wins": 2}),
    "duel with purses": (COINS, {"mode": "duel", "players": PURSES, "rounds": 3}),
    "table": (COINS, TABLE | {"players": [{}] * 5}),
    "table with bots": (COINS, TABLE | {"players": [{}, BOT] * 2, "wins": 2}),
    "table with purses": (COINS, TABLE | {"players": [*PURSES, {}]}),
    "short of credits": (COINS, TABLE | {"players": [{}] * 4, "credits": 2, "rounds": 9}),
    "hidden": (COINS, TABLE | {"players": [PURSES[0], BOT, BOT], "hidden": True, "rounds": 8}),
}


class Record(NamedTuple):
    """All that a check reads of a game."""

    game: dict
    events: list
    ruleset: dict

    @classmethod
    def of(cls, seat):
        game = seat.game
        return cls(game, seat.history, ok(seat.http.get(f"/rulesets/{game['ruleset']}")))

    def all(self, kind):
        return [event for event in self.events if event["type"] == kind]

    def first(self, kind):
        return self.all(kind)[0]


def played_at_random(http, kind, seed, leaving=0.0):
    rules, options = KINDS[kind]
    chance = random.Random(seed)
    ruleset = ok(http.post("/rulesets", json=rules))["id"]
    seat = Seat.create(http, ruleset=ruleset, seed=str(seed), **options)
    game = seat.game
    for _ in range(500):
        if game["result"]:
            return Record.of(seat)
        if chance.random() < leaving:
            present = [each["seat"] for each in game["players"] if "quit" in each["actions"]]
            game = seat.play("quit", seat=chance.choice(present))
        else:
            game = _move_at_random(seat, game, chance)
    pytest.fail("the game did not end")


def called_off(http, mode="table"):
    host = Seat.create(http, mode=mode, players=[{}, REMOTE], rounds=1)
    host.play("quit")
    return Record.of(host)


def club_game(http, clock, kind, seed):
    """A game with grace, in which each seat misses moves at a rate of its own, and which the owner
    may have created and may cancel."""
    rules, options = KINDS[kind]
    chance = random.Random(f"{kind} {seed}")
    ruleset = ok(http.post("/rulesets", json=rules))["id"]
    options = options | {"ruleset": ruleset, "seed": str(seed), "turn_seconds": 1}
    options["grace_moves"] = chance.choice([0, 1, 10, 10])
    creator = bearer(chance.choice([OWNER_KEY, None]))
    game = ok(http.post("/games", json=options, headers=creator))
    seat = Seat(http, game["id"], game["token"])
    missing = [chance.choice([0, 0.3, 1, 1]) for _ in game["players"]]
    while not game["result"]:
        if chance.random() < 0.02:
            game = seat.but(token=OWNER_KEY).play("cancel")
        elif chance.random() < missing[game["turn"]]:
            clock.advance(1)
            game = seat.game
        else:
            game = _move_at_random(seat, game, chance)
    return Record.of(seat)


def _move_at_random(seat, game, chance):
    actions = [each for each in game["players"][game["turn"]]["actions"] if each != "quit"]
    action = chance.choice(actions)
    bodies = {"bet": {"amount": 1}, "raise": {"amount": 1}, "reroll": {"indices": [0]}}
    return seat.play(action, **bodies.get(action, {}))


def online_endings(http, clock):
    """The ways to end that random play at one screen does not reach."""
    yield "a table called off", called_off(http)
    yield "a duel called off", called_off(http, "duel")

    (host,) = online_table(http, 4, guests=0)
    guest_of(host).play("quit")
    guest = guest_of(host)
    for seat, move in [(host, "start"), (host, "roll"), (guest, "roll"), (host, "quit")]:
        seat.play(move)
    yield "empty seats, and a guest who came and went", Record.of(host)

    host, _ = online_duel(http, rounds=2, turn_seconds=1)
    clock.advance(1)
    yield "a duel lost on time", Record.of(host)
    rematch = host.but(id=host.play("rematch")["id"])
    clock.advance(1)
    yield "a duel with a rematch", Record.of(host)
    yield "a rematch that was never seen", Record.of(rematch)

    _, seats = match_of([Person.create(http) for _ in range(3)])
    seats[0].play("roll")
    seats[2].play("quit")
    clock.advance(30)
    yield "a rated match", Record.of(seats[0])

    alone = Person.create(http)
    waiting = alone.seat_in(alone.match(bots=False))
    clock.advance(30)
    yield "a match that nobody came to", Record.of(waiting)

    for mode in ("duel", "table"):
        owner = Seat.create(http, mode=mode, players=[{}, REMOTE]).but(token=OWNER_KEY)
        owner.play("cancel")
        yield f"a {mode} cancelled before it began", Record.of(owner)
