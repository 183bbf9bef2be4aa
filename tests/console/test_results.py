"""`verify` passes every honest game's winners and credits, and no altered ones."""

import random

import pytest

from tests.support.playing import Seat, ok
from tests.support.tables import BOT

PAYING = [{"category": "one_pair", "payout": 3}, {"category": "nothing", "payout": -1}]
# Two dice that often tie, so that pots are shared.
COINS = {"dice_count": 2, "sides": 2, "categories": PAYING, "tie_break": "none"}
TABLE = {"mode": "table", "credits": 9, "raise_limit": 2, "rounds": 4}
PURSES = [{"credits": 50}, {"credits": 5}]
GAMES = {
    "credits": (COINS | {"rerolls": 0}, {"mode": "credits", "credits": 2, "rounds": 6}),
    "open duel": (COINS, {"mode": "duel", "credits": 4}),
    "duel to two wins": ({"wild": 1, "dice_count": 3}, {"mode": "duel", "wins": 2}),
    "table": (COINS, TABLE | {"players": [{}] * 5}),
    "table with bots": (COINS, TABLE | {"players": [{}, {"kind": "bot"}] * 2, "wins": 2}),
    "duel with purses": (COINS, {"mode": "duel", "players": PURSES, "rounds": 3}),
    "table with purses": (COINS, TABLE | {"players": [*PURSES, {}]}),
    "hidden": (
        COINS,
        TABLE | {"players": [{"credits": 40}, BOT, BOT], "hidden": True, "rounds": 8},
    ),
}


def play_at_random(http, name, seed, leaving=0.04):
    rules, options = GAMES[name]
    chance = random.Random(seed)
    ruleset = ok(http.post("/rulesets", json=rules))["id"]
    seat = Seat.create(http, ruleset=ruleset, seed=str(seed), **options)
    game = seat.game
    for _ in range(500):
        if game["result"]:
            return seat
        if chance.random() < leaving:
            present = [each["seat"] for each in game["players"] if "quit" in each["actions"]]
            game = seat.play("quit", seat=chance.choice(present))
            continue
        actions = [each for each in game["players"][game["turn"]]["actions"] if each != "quit"]
        action = chance.choice(actions)
        bodies = {"bet": {"amount": 1}, "raise": {"amount": 1}, "reroll": {"indices": [0]}}
        game = seat.play(action, **bodies.get(action, {}))
    pytest.fail("the game did not end")


def test_honest_games_pass_with_folds_leavers_and_shared_pots(run, server):
    events = []
    for name in GAMES:
        for seed in range(6):
            seat = play_at_random(server.http, name, seed)
            assert run("verify", f"{server.url}/games/{seat.id}").err == "", (name, seed)
            events += seat.history
    shares = [
        {each["won"] for each in event.get("showdown") or [] if each["place"] == 1}
        for event in events
    ]
    assert any(len(each) > 1 for each in shares), "no pot had an odd credit"
    assert {"folded", "left", "raised", "thrown"} <= {event["type"] for event in events}
    assert [] in [event.get("showdown") for event in events]
    reasons = {event["reason"] for event in events if event["type"] == "finished"}
    assert reasons == {"quit", "out_of_credits", "rounds_played", "wins_reached"}


def test_a_table_passes_whose_guest_left_before_it_started_with_a_seat_empty(run, server):
    host = Seat.create(server.http, mode="table", players=[{}, {"kind": "remote"}], rounds=1)
    host.play("quit")
    assert run("verify", f"{server.url}/games/{host.id}").status == 0

    remote = [{}, {"kind": "remote"}, {"kind": "remote"}]
    created = ok(server.http.post("/games", json={"mode": "table", "players": remote}))
    host, invite = Seat(server.http, created["id"], created["token"]), created["invites"][0]
    host.but(token=host.play("join", invite=invite["invite"])["token"]).play("quit")
    guest = host.but(token=host.play("join", invite=invite["invite"])["token"])
    host.play("start")
    host.play("roll")
    guest.play("roll")
    host.play("quit")
    assert run("verify", f"{server.url}/games/{host.id}").status == 0


def other(value):
    if isinstance(value, list):
        return [other(value[0]), *value[1:]]
    return 0 if value is None else value + 1


@pytest.fixture(scope="module")
def urls(server):
    games = {name: play_at_random(server.http, name, 1, leaving=0) for name in GAMES}
    return {name: f"{server.url}/games/{seat.id}" for name, seat in games.items()}


RESULTS = [
    *(("round_settled", field) for field in ("winner", "bets", "credit_changes", "credits")),
    *(("finished", field) for field in ("winner", "credits")),
]


@pytest.mark.parametrize(
    ("name", "kind", "field"),
    [
        *((name, *each) for name in ("credits", "duel to two wins", "table") for each in RESULTS),
        *(("hidden", *each) for each in RESULTS),
        ("open duel", "bet", "amount"),
        *(("table", kind, "amount") for kind in ("anted", "called")),
    ],
)
def test_an_altered_number_fails(run, urls, rewrite, name, kind, field):
    def alter(body):
        for event in [each for each in body.get("events", []) if each["type"] == kind][:1]:
            event[field] = other(event[field])

    rewrite(alter)
    status, out, err = run("verify", urls[name])
    assert (status, out) == (1, "")
    assert f"has the wrong {'bets' if field == 'amount' else field.replace('_', ' ')}:" in err


SHOWDOWNS = {
    "wrong place for seat": lambda shown: shown[0].update(place=2),
    "wrong share for seat": lambda shown: shown[0].update(won=99),
    "other dice than were thrown": lambda shown: shown.pop(),
    "scores a hand otherwise": lambda shown: shown[0]["hand"].update(strength=99),
}


@pytest.mark.parametrize("fault", SHOWDOWNS)
def test_an_altered_showdown_fails(run, urls, rewrite, fault):
    def alter(body):
        for event in body.get("events", []):
            if event["type"] == "round_settled":
                SHOWDOWNS[fault](event["showdown"])

    rewrite(alter)
    status, _, err = run("verify", urls["table"])
    assert status == 1
    assert fault in err


def test_a_move_by_a_seat_that_is_not_playing_fails(run, urls, rewrite):
    def alter(body):
        for event in body.get("events", []):
            if event["type"] == "folded":
                event["seat"] = 9

    rewrite(alter)
    assert "is by seat 9, which is not playing" in run("verify", urls["table"]).err


def flip_a_die(event):
    event["hand"]["dice"][0] = 3 - event["hand"]["dice"][0]


HIDDEN_FORGERIES = {
    "differs": ("thrown", flip_a_die),
    "still hides its dice": ("thrown", lambda event: event.update(hand=None)),
    "does not throw all dice": ("thrown", lambda event: event.update(indices=[0])),
    "other dice than were thrown": ("round_settled", lambda event: event.update(showdown=[])),
}


@pytest.mark.parametrize("fault", HIDDEN_FORGERIES)
def test_a_forged_hidden_game_fails(run, urls, rewrite, fault):
    kind, forge = HIDDEN_FORGERIES[fault]
    rewrite(lambda body: [forge(each) for each in body.get("events", []) if each["type"] == kind])
    status, _, err = run("verify", urls["hidden"])
    assert status == 1
    assert fault in err


def test_the_richest_seat_may_not_be_named_the_winner_if_another_gained_more(run, server, rewrite):
    seats = (play_at_random(server.http, "duel with purses", n, leaving=0) for n in range(20))
    seat = next(each for each in seats if each.game["result"]["winner"] == 1)
    rewrite(lambda body: "events" in body and body["events"][-1].update(winner=0))
    assert "wrong winner: it shows 0" in run("verify", f"{server.url}/games/{seat.id}").err
