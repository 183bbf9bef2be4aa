"""Two hidden games that differ only in one seat's dice look the same to everyone else."""

import logging
import random
import re
from contextlib import ExitStack

from poker_dice.play.upkeep import delivery
from tests.support.playing import Seat, ok
from tests.support.servers import wait_until
from tests.support.sockets import Socket
from tests.support.tables import BOT
from tests.support.users import OWNED, OWNER_KEY, bearer, owner_of, signed

SECRET = 1  # the seat whose dice differ
USERS = {0: "ann", SECRET: "bo", 4: "cy"}
ANN, BO, CY = ({"user_id": name, "name": name} for name in USERS.values())
PLAYERS = [ANN, BO, BOT, BOT | {"level": "normal"}, CY]
TABLE = {"mode": "table", "ruleset": "classic", "players": PLAYERS, "raise_limit": 20, "rounds": 6}


class Observed:
    """Plays a game, and notes all that anyone but the secret seat can get until it is finished."""

    def __init__(self, serve, caplog, script):
        self.seen, self.own_hands, self.webhooks, self.sent = [], [], [], []
        topics = ["game.turn", "game.finished"]
        settings = {**OWNED, "test_games": True, "webhook_events": topics}
        self.http = serve(on_event=self.webhooks.append, **settings)
        game = owner_of(self.http).create_game(**TABLE, hidden=True, seed="0", script=script)
        self.watcher = Seat(self.http, game["id"])
        self.seats = {seat: self.watcher.but(token=signed(user)) for seat, user in USERS.items()}
        self.others = [
            self.watcher,
            self.watcher.but(token=OWNER_KEY),
            self.seats[0],
            self.seats[4],
        ]

        with ExitStack() as stack:
            self.stream = stack.enter_context(self.watcher.stream())
            self.sockets = [stack.enter_context(Socket(each)) for each in self.others]
            self.seen += [next(self.stream), *(each.first for each in self.sockets)]
            caplog.clear()
            turns = 1
            while not (after := self.move(game))["result"]:
                turns += after["turn"] != game["turn"]
                self.look(game := after)
            lines = [each.getMessage() for each in caplog.records if "poker_dice" in each.name]
        wait_until(lambda: len(self.webhooks) == turns + 1)
        assert len(lines) > 100
        ids_and_times = r"[0-9a-f]{6}\.{3}|[0-9a-f]{32}|[\d.]+ ?ms"
        self.seen += sorted(re.sub(ids_and_times, "", line) for line in lines)
        self.webhooks.sort(key=lambda each: each["data"]["game"]["version"])
        self.seen += self.webhooks[:-1]
        self.history = self.watcher.history

    def move(self, game):
        """The secret seat never shows: it folds, bluffs, and at last leaves after its rerolls."""
        turn, phase, number = game["turn"], game["phase"], game["round"]
        secret, route, body = game["players"][SECRET], phase, {}
        if phase == "raise" and number <= 5:
            bluffs = turn == SECRET and number == 2 and "raise" in secret["actions"]
            route, body = ("raise", {"amount": 20}) if bluffs else ("fold", {})
        elif phase == "raise":
            route = "call"
        elif phase == "reroll":
            body = {"indices": [0, 3]}
            if turn == 4 and secret["status"] == "playing":
                turn, route, body = SECRET, "quit", {}

        request = {"key": f"move {game['version']}", **body}
        answer = self.seats[turn].send(route, **request)
        self.sent.append((route, request))
        if turn == SECRET:
            self.own_hands.append(ok(answer)["own_hand"])
        elif not ok(answer)["result"]:
            self.note(answer)
        return ok(answer)

    def look(self, game):
        self.seen += [next(self.stream), *(each.receive() for each in self.sockets)]
        stale = {"version": 1}
        for other, socket in zip(self.others, self.sockets, strict=True):
            headers = bearer(other.token)
            for route in ("", "/events?limit=1000", "/seat", "/advice", "/review"):
                self.note(other.read(route, headers=headers))
            self.note(self.http.get("/players/me/games", headers=headers))
            self.note(other.send("raise", amount=21, seat=SECRET))
            self.note(other.send("reroll", indices=[7]))
            # A seat's own move is replayed. Another's key finds nothing, and the version stops it.
            for route, request in self.sent[-2:]:
                self.note(other.send(route, **request, **stale))
                self.seen.append(socket.ask(route, **request, **stale))
        secret_id = game["players"][SECRET]["player_id"]
        self.note(self.http.get(f"/players/{secret_id}/games", headers=bearer(OWNER_KEY)))

    def note(self, response):
        headers = {name: value for name, value in response.headers.items() if name != "date"}
        self.seen.append((response.status_code, headers, response.text))

    @property
    def without_ids(self):
        return [re.sub(r"\b[0-9a-f]{32}\b", "id", str(each)) for each in self.seen]


def test_nobody_else_can_tell_one_seats_dice_until_the_finish(serve, caplog, monkeypatch):
    monkeypatch.setattr(delivery, "SECONDS_BETWEEN_SWEEPS", 0.01)
    caplog.set_level(logging.DEBUG, "poker_dice")
    chance = random.Random(0)
    script = [chance.choices(range(1, 7), k=5) for _ in range(200)]
    first = Observed(serve, caplog, script)

    throws = [each for each in first.history if each["type"] == "thrown" and each["indices"]]
    for number, throw in enumerate(throws):
        if throw["seat"] == SECRET:
            script[number] = [6] * 5
    second = Observed(serve, caplog, script)

    for one, other in zip(first.without_ids, second.without_ids, strict=True):
        assert one == other
    assert all(a != b for a, b in zip(first.own_hands, second.own_hands, strict=True))
    # The game must have had each way in which dice stay unseen.
    own = [each for each in first.history if each["seat"] == SECRET]
    assert {each["type"] for each in own} >= {"folded", "raised", "left"}
    assert {each.get("throw") for each in own} >= {0, 1, 2}
    rounds = [each for each in first.history if each["type"] == "round_settled"]
    assert SECRET in [each["winner"] for each in rounds]
    assert any(each["showdown"] for each in rounds)
