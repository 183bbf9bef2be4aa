"""kill -9 under load, of two replicas on PostgreSQL. For a long run, give pytest `--kills 500 -s`.

Each client is a generator that yields requests and is sent their answers. A request that a crash
cuts off is sent again, as a real client would. Few moves change ratings, so a third of the kills
wait for one of those to be on its way, a third for a webhook, and a third for a missed move.
"""

import queue
import random
import threading
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from itertools import cycle, islice

import httpx
from openskill.models import BradleyTerryFull

from tests.support.clock import milliseconds
from tests.support.databases import DURABLE
from tests.support.playing import WITH_BOT, Seat, ok
from tests.support.receiver import Receiver
from tests.support.servers import ForkedServer, wait_until
from tests.support.tables import BOT, of_seats, types
from tests.support.users import OWNED, OWNER_KEY, bearer, signed

CREDITS = 1000
GAME = {"ruleset": "three-dice", "credits": CREDITS, "rounds": 2}
TABLE = {**GAME, "mode": "table", "raise_limit": 3, "players": [{}, BOT, {}]}
PATIENT = {"wait_seconds": 600, "turn_seconds": 600}
MATCH = {**GAME, **PATIENT, "rounds": 1, "raise_limit": 3, "bots": False}
LEAGUE = {**GAME, "mode": "table", "raise_limit": 3, "pool": "league", "grace_moves": 2}
PASSIVE_MOVES = {"anted", "rolled", "called", "folded", "rerolled"}
BODIES = {"bet": {"amount": 1}, "raise": {"amount": 1}, "reroll": {"indices": [0, 2]}}


def post(path, body, token=None, keyed=True):
    headers = {"Idempotency-Key": uuid.uuid4().hex} if keyed else {}
    return {"url": path, "json": body, "headers": headers | bearer(token)}


def new_user():
    user_id = uuid.uuid4().hex
    return {"user_id": user_id, "token": signed(user_id, seconds=86_400)}


def local(options):
    def start():
        return Played((yield post("/games", options)), {})

    return start


def matched(players, **options):
    def start():
        seated = {}
        for player in players:
            body = {**MATCH, "seats": len(players), **options}
            game = yield post("/matches", body, player["token"], keyed=False)
            assert game["players"][game["seat"]]["player_id"] == player["id"]
            seated[game["seat"]] = player
        return Played(game, seated)

    return start


def owners_hidden_table():
    """Its users are new, so a kill may fall while their players are being made."""
    users = {0: new_user(), 2: new_user()}
    first, last = ({"user_id": each["user_id"]} for each in users.values())
    body = {**TABLE, "hidden": True, "players": [first, BOT, {**last, "credits": 2 * CREDITS}]}
    game = yield post("/games", body, OWNER_KEY)
    for seat, user in users.items():
        user["id"] = game["players"][seat]["player_id"]
    return Played(game, users, by_owner=True)


def in_named_pool(users, **options):
    def start():
        players = [{"user_id": each["user_id"]} for each in users]
        game = yield post("/games", {**LEAGUE, "players": players, **options}, OWNER_KEY)
        return Played(game, dict(enumerate(users)), by_owner=True)

    return start


@dataclass
class Played:
    """What a client has been told of one game."""

    game: dict
    players: dict  # by seat
    by_owner: bool = False
    events: list = field(default_factory=list)
    own_hands: list = field(default_factory=list)  # each move's seat, version and `own_hand`

    def token(self, seat):
        return self.players.get(seat, {}).get("token")


class Client:
    """Plays one game after another. `start` is a generator that begins each.

    With `cancels`, the owner cancels every second game, within its first five moves.
    """

    def __init__(self, start, seed, cancels):
        self._cancels = cancels
        self.games = []
        self.tally = Counter()
        self._last_took = 0
        self._chance = random.Random(seed)
        self._requests = self._play(start)
        self._unanswered = next(self._requests)
        self._last_move = None

    def send(self, http):
        request = self._unanswered
        response = http.post(**request)
        self._last_took = response.elapsed.total_seconds()
        if "events" in (answer := ok(response)):
            self._last_move = request, response.content
            self._count(answer, was_cut_off="idempotent-replayed" in response.headers)
        self._unanswered = self._requests.send(answer)

    def resume(self, http):
        """Checks what it was last told, and sends the request that was cut off."""
        request, answer = self._last_move
        again = http.post(**request)
        assert (again.content, again.headers["idempotent-replayed"]) == (answer, "true")
        for played in self.games[-2:]:
            self._check_seats(http, played)
        self.send(http)

    def play_until_the_crash(self, http, under_way, rating):
        try:
            self.resume(http)
        finally:
            under_way.wait(60)
        give_up_at = time.monotonic() + 60
        try:
            while time.monotonic() < give_up_at:
                game = self.games[-1].game
                is_rated_duel = game["rated"] and len(game["players"]) == 2
                if is_rated_duel and self._unanswered["url"].endswith("/fold"):
                    rating.put(self._last_took)
                self.send(http)
        except httpx.TransportError:
            return
        raise AssertionError("the server was not killed")

    def finish_a_game(self, http):
        count = len(self.finished)
        for _ in range(200):
            if len(self.finished) == count:
                self.send(http)
        assert len(self.finished) > count

    @property
    def finished(self):
        return [each for each in self.games if each.game["result"]]

    def _check_seats(self, http, played):
        hands = {seat: hand for seat, _, hand in played.own_hands}
        for seat, player in played.players.items():
            found = ok(
                http.get(f"/games/{played.game['id']}/seat", headers=bearer(player["token"]))
            )
            assert found["seats"] == [seat]
            # The move that was cut off may have been saved, and have changed its seat's hand.
            if seat != played.game["turn"]:
                assert found["hand"] == hands.get(seat)
                self.tally["hidden hands read after a kill"] += found["hand"] is not None

    def _count(self, move, was_cut_off):
        """Shows whether a long run's kills fell where they could do harm."""
        kinds = {"moves": True, "games": move["result"]}
        kinds["rated games"] = move["result"] and move["rated"]
        kinds["games rated in a named pool"] = kinds["rated games"] and move["pool"] == "league"
        kinds["cancels"] = move["result"] and move["result"]["reason"] == "cancelled"
        kinds["hidden moves"] = move["hidden"]
        for kind in filter(kinds.get, kinds):
            self.tally[kind] += 1
            self.tally[f"{kind} saved but not answered"] += was_cut_off

    def _play(self, start):
        while True:
            played = yield from start()
            self.games.append(played)
            is_cancelled = self._cancels and len(self.games) % 2 == 1
            cancel_after = self._chance.randrange(5) if is_cancelled else None
            while not (game := played.game)["result"]:
                seat = game["turn"]
                path = f"/games/{game['id']}"
                if len(played.own_hands) == cancel_after:
                    played.game = yield post(f"{path}/cancel", {}, OWNER_KEY)
                    played.events += played.game.pop("events")
                    assert played.game.pop("own_hand") is None
                    break
                actions = game["players"][seat]["actions"]
                action = self._chance.choice([each for each in actions if each != "quit"])
                move = yield post(f"{path}/{action}", BODIES.get(action, {}), played.token(seat))
                played.events += move.pop("events")
                played.own_hands.append((seat, move["version"], move.pop("own_hand")))
                played.game = move


class Abandoned:
    """A rated game that is left to the service after its first roll, with a second for a move."""

    def __init__(self, http):
        users = [enrolled_user(http), enrolled_user(http)]
        game = ok(http.post(**next(in_named_pool(users, turn_seconds=1)())))
        self.played = Played(game, dict(enumerate(users)), by_owner=True)
        self._seat = Seat(http, game["id"], users[game["turn"]]["token"])
        # On a slow machine even this move may be missed, and the game is then not rated.
        assert self._seat.send("roll").status_code in (200, 409)

    def wait_for_deadline(self):
        if deadline := self._seat.game["turn_deadline"]:
            time.sleep(max(milliseconds(deadline) / 1000 - time.time(), 0))

    def watch_until_the_crash(self):
        """Reading a game applies its deadline."""
        with suppress(httpx.TransportError):
            while not self._seat.game["result"]:
                self.played.events = self._seat.history

    def check(self, http, clock):
        """Plays it out, and returns how many moves were missed."""
        watcher = self._seat.but(http=http)
        wait_until(lambda: clock.advance(1) or watcher.game["result"])
        game = self.played.game = watcher.game
        history = watcher.history
        assert history[: len(self.played.events)] == self.played.events
        assert [event["seq"] for event in history] == list(range(1, game["version"] + 1))
        assert types(history).count("finished") == 1
        misses = [event for event in history if event["type"] == "missed"]
        for missed in misses:
            made = history[missed["seq"]]
            assert (made["seat"], made["type"] in PASSIVE_MOVES) == (missed["seat"], True)
        for seat in self.played.players:
            left = [each["grace_left"] for each in misses if each["seat"] == seat]
            assert left == [1, 0] or not game["rated"]
        assert sum(of_seats(game, "credits")) == 2 * CREDITS
        if game["rated"]:
            check_ratings(http, [game])
        return len(misses)


def without_hidden_hands(events):
    """Only a finished game's history shows them."""
    return [each | {"hand": None} if each["type"] == "thrown" else each for each in events]


def check_game(http, played):
    game = played.game
    watcher = Seat(http, played.game["id"])
    history = watcher.history
    assert watcher.game == game
    assert [event["seq"] for event in history] == list(range(1, game["version"] + 1))
    moves = [each for each in history if each["type"] not in ("created", "joined", "started")]
    assert without_hidden_hands(moves) == without_hidden_hands(played.events)
    for seat, version, hand in played.own_hands:
        thrown = [e for e in history[:version] if (e["type"], e["seat"]) == ("thrown", seat)]
        assert hand == (thrown[-1]["hand"] if thrown else None)

    changes = [event["credit_changes"] for event in history if event["type"] == "round_settled"]
    purses = [CREDITS] * len(game["players"])
    if played.by_owner and not game["pool"]:
        purses[-1] *= 2
    assert of_seats(game, "credits") == [sum(each) for each in zip(purses, *changes, strict=True)]
    assert sum(of_seats(game, "credits")) == sum(purses)


def check_users(http, games, database):
    """Each user still has the player that it was first given, and no second one was made."""
    users = {p["user_id"]: p for each in games for p in each.players.values() if p["user_id"]}
    for user in users.values():
        assert ok(http.get("/players/me", headers=bearer(user["token"])))["id"] == user["id"]
    assert database.value("SELECT count(user_id) FROM poker_dice_v4_players") == str(len(users))
    return len(users)


def check_ratings(http, games):
    model = BradleyTerryFull(beta=12.5, limit_sigma=True)
    expected = {}
    wins = Counter()
    for game in games:
        ids = of_seats(game, "player_id")
        teams = [expected.get(each, [model.rating()]) for each in ids]
        expected = dict(zip(ids, model.rate(teams, ranks=game["result"]["places"]), strict=True))
        wins.update(each for seat, each in enumerate(ids) if seat == game["result"]["winner"])
    for player_id, (skill,) in expected.items():
        (rating,) = ok(http.get(f"/players/{player_id}"))["ratings"]
        assert (rating["rated_games"], rating["wins"]) == (len(games), wins[player_id])
        assert rating["rating"] == round(40 * skill.mu)


def enrolled_user(http):
    new = new_user()
    return new | {"id": ok(http.post("/players", headers=bearer(new["token"])))["id"]}


def new_clients(http):
    """Each has finished a game, so that even the first kill has something of every kind to lose."""

    def guest():
        return ok(http.post("/players"))

    def user():
        return enrolled_user(http)

    starts = [
        local({**GAME, "mode": "duel"}),
        local({**GAME, **WITH_BOT}),
        local(TABLE),
        owners_hidden_table,
        matched([guest(), guest()]),
        matched([user(), user()], hidden=True),
        matched([guest(), guest(), user()]),
    ]
    cancelled = [
        in_named_pool([user(), user()]),
        matched([guest(), user()], hidden=True, rounds=2, grace_moves=1),
    ]
    clients = [
        Client(start, seed, cancels=start in cancelled)
        for seed, start in enumerate(starts + cancelled)
    ]
    for client in clients + clients[len(starts) :]:
        client.finish_a_game(http)
    return clients


def seconds_to_answer(rating):
    """Waits until a move that ends a rated game is sent. If none is, its client will say why."""
    with suppress(queue.Empty):
        return rating.get(timeout=30)
    return 0


def kill(servers, moment, rating, receiver, chance):
    if moment == "webhook":
        with receiver.hanging():
            before = receiver.requests
            wait_until(lambda: receiver.requests > before)
            for server in servers:
                server.kill()
        return
    time.sleep(chance.uniform(0, 1.5 * seconds_to_answer(rating) if moment == "rating" else 0.05))
    for server in chance.sample(servers, len(servers)):
        server.kill()
        time.sleep(chance.uniform(0, 0.1))


def check_webhooks(games, receiver, database):
    """Every finished game is delivered as it was saved, with its users, and no other."""
    wait_until(lambda: database.value("SELECT count(*) FROM poker_dice_v4_messages") == "0", 600)
    expected = {}
    for each in games:
        seats = range(len(each.game["players"]))
        user_ids = [each.players.get(seat, {}).get("user_id") for seat in seats]
        data = {"game": each.game, "user_ids": user_ids, "by_owner": each.by_owner}
        expected[each.game["id"]] = data
    delivered = [event["data"] for event in receiver.events]
    assert {data["game"]["id"] for data in delivered} == expected.keys()
    assert all(data == expected[data["game"]["id"]] for data in delivered)
    assert len(set(receiver.attempts)) == len(expected)
    return {"webhooks": len(expected), "webhooks repeated": len(delivered) - len(expected)}


@DURABLE
def test_no_move_hand_credit_user_rating_or_webhook_is_lost(database, serve, clock, pytestconfig):
    chance = random.Random(9)
    clients = []
    abandoned = []
    moments = islice(cycle(["missed move", "rating", "webhook"]), pytestconfig.getoption("--kills"))
    with Receiver() as receiver:
        settings = {"store": database.url, "access_log": False, **OWNED, **receiver.settings}
        for moment in moments:
            with ExitStack() as stack:
                replicas = range(2 if database.kind == "postgres" else 1)
                servers = [stack.enter_context(ForkedServer(**settings)) for _ in replicas]
                clients = clients or new_clients(servers[0].http)
                pool = stack.enter_context(ThreadPoolExecutor(len(clients) + 1))
                under_way = threading.Barrier(len(clients) + 1)
                rating = queue.SimpleQueue()
                playing = [
                    pool.submit(client.play_until_the_crash, server.http, under_way, rating)
                    for client, server in zip(clients, cycle(servers))
                ]
                under_way.wait(60)
                if moment == "missed move":
                    abandoned.append(Abandoned(servers[0].http))
                    abandoned[-1].wait_for_deadline()
                    playing.append(pool.submit(abandoned[-1].watch_until_the_crash))
                kill(servers, moment, rating, receiver, chance)
                for each in playing:
                    each.result()
                assert not any("Traceback" in server.log for server in servers)

        # A minute ahead, so that the killed servers' claims on messages have run out.
        clock.advance(time.time() + 60 - clock.now() / 1000)
        http = serve(**settings, creates_per_minute=0)
        for client in clients:
            client.resume(http)
            client.finish_a_game(http)
            if rated := [each.game for each in client.games if each.game["rated"]]:
                check_ratings(http, rated)
        games = [each for client in clients for each in client.games]
        for played in games:
            check_game(http, played)
        tally = sum((client.tally for client in clients), Counter())
        tally["missed moves"] = sum(each.check(http, clock) for each in abandoned)
        games += [each.played for each in abandoned]
        tally["users"] = check_users(http, games, database)
        tally.update(check_webhooks(games, receiver, database))
    print(dict(tally))
    assert tally["hidden hands read after a kill"]
    assert tally["rated games"]
    assert tally["games rated in a named pool"]
    assert tally["cancels"]
    assert tally["missed moves"]
