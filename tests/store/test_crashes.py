"""kill -9 under load, of two replicas on PostgreSQL. For a long run, give pytest `--kills 500 -s`.

Each client is a generator that yields requests and is sent their answers. A request that a crash
cuts off is sent again, as a real client would. Few moves change ratings, so a third of the kills
wait for one of those to be on its way, and another third for a webhook.
"""

import queue
import random
import threading
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import cycle, islice

import httpx
from openskill.models import BradleyTerryFull

from tests.support.databases import DURABLE
from tests.support.playing import WITH_BOT, Seat, ok
from tests.support.receiver import Receiver
from tests.support.servers import ForkedServer, wait_until

CREDITS = 1000
GAME = {"ruleset": "three-dice", "credits": CREDITS, "rounds": 2}
TABLE = {**GAME, "mode": "table", "raise_limit": 3, "players": [{}, {"kind": "bot"}, {}]}
PATIENT = {"wait_seconds": 600, "turn_seconds": 600}
MATCH = {**GAME, **PATIENT, "rounds": 1, "raise_limit": 3, "bots": False}
BODIES = {"bet": {"amount": 1}, "raise": {"amount": 1}, "reroll": {"indices": [0, 2]}}


def post(path, body, token=None, keyed=True):
    headers = {"Idempotency-Key": uuid.uuid4().hex} if keyed else {}
    headers |= {"Authorization": f"Bearer {token}"} if token else {}
    return {"url": path, "json": body, "headers": headers}


class Client:
    """Plays one game after another with these options, as matches if it is given players."""

    def __init__(self, options, players=()):
        self.options, self.players = options, players
        self.finished = []  # each game as it ended, with the events of its answered moves
        self.tally = Counter()
        self._last_took = 0
        self._chance = random.Random(str(options))
        self._requests = self._play()
        self._unanswered, self._last_move = next(self._requests), None

    def send(self, http):
        request = self._unanswered
        response = http.post(**request)
        self._last_took = response.elapsed.total_seconds()
        if "events" in (answer := ok(response)):
            self._last_move = request, response.content
            self._count(answer, was_cut_off="idempotent-replayed" in response.headers)
        self._unanswered = self._requests.send(answer)

    def play_until_the_crash(self, http, under_way, rating):
        try:
            if self._last_move:
                request, answer = self._last_move
                again = http.post(**request)
                assert (again.content, again.headers["idempotent-replayed"]) == (answer, "true")
            self.send(http)
        finally:
            under_way.wait(60)
        give_up_at = time.monotonic() + 60
        try:
            while time.monotonic() < give_up_at:
                if len(self.players) == 2 and self._unanswered["url"].endswith("/fold"):
                    rating.put(self._last_took)
                self.send(http)
        except httpx.TransportError:
            return
        raise AssertionError("the server was not killed")

    def finish_the_game(self, http):
        count = len(self.finished)
        for _ in range(200):
            if len(self.finished) == count:
                self.send(http)
        assert len(self.finished) > count

    def _count(self, move, was_cut_off):
        """Shows whether a long run's kills fell where they could do harm."""
        kinds = {"moves": True, "games": move["result"]}
        kinds["rated games"] = move["result"] and move["rated"]
        for kind in filter(kinds.get, kinds):
            self.tally[kind] += 1
            self.tally[f"{kind} saved but not answered"] += was_cut_off

    def _play(self):
        while True:
            tokens = {}
            for player in self.players:
                game = yield post("/matches", self.options, player["token"], keyed=False)
                assert game["players"][game["seat"]]["player_id"] == player["id"]
                tokens[game["seat"]] = player["token"]
            if not self.players:
                game = yield post("/games", self.options)
            events = []
            while not game["result"]:
                actions = game["players"][game["turn"]]["actions"]
                action = self._chance.choice([each for each in actions if each != "quit"])
                token = tokens.get(game["turn"])
                game = yield post(f"/games/{game['id']}/{action}", BODIES.get(action, {}), token)
                events += game.pop("events")
                assert game.pop("own_hand") is None
            self.finished.append((game, events))


def check_game(http, game, answered):
    seat = Seat(http, game["id"])
    history = seat.history
    assert seat.game == game
    assert [event["seq"] for event in history] == list(range(1, game["version"] + 1))
    assert [e for e in history if e["type"] not in ("created", "joined", "started")] == answered
    changes = [event["credit_changes"] for event in history if event["type"] == "round_settled"]
    credits = [player["credits"] for player in game["players"]]
    assert credits == [CREDITS + sum(won) for won in zip(*changes, strict=True)]
    assert sum(credits) == CREDITS * len(credits)


def check_ratings(http, games):
    model = BradleyTerryFull(beta=12.5, limit_sigma=True)
    expected, wins = {}, Counter()
    for game in games:
        ids = [player["player_id"] for player in game["players"]]
        teams = [expected.get(each, [model.rating()]) for each in ids]
        expected = dict(zip(ids, model.rate(teams, ranks=game["result"]["places"]), strict=True))
        wins.update(each for seat, each in enumerate(ids) if seat == game["result"]["winner"])
    for player_id, (skill,) in expected.items():
        (rating,) = ok(http.get(f"/players/{player_id}"))["ratings"]
        assert (rating["rated_games"], rating["wins"]) == (len(games), wins[player_id])
        assert rating["rating"] == round(40 * skill.mu)


def new_clients(http):
    def match(seats, ante):
        players = [ok(http.post("/players")) for _ in range(seats)]
        return Client({**MATCH, "seats": seats, "ante": ante}, players)

    duels = [Client({**GAME, "mode": "duel"}), Client({**GAME, **WITH_BOT})]
    return [*duels, Client(TABLE), match(2, 1), match(2, 2), match(3, 1)]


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
    time.sleep(chance.uniform(0, 1.5 * seconds_to_answer(rating) if moment == "rating" else 0.1))
    for server in chance.sample(servers, len(servers)):
        server.kill()
        time.sleep(chance.uniform(0, 0.1))


def check_webhooks(http, receiver, database):
    """Every finished game is delivered as it was saved, and no other."""
    wait_until(lambda: database.value("SELECT count(*) FROM poker_dice_v3_messages") == "0", 600)
    finished = f"""
        SELECT {database.joined}(id, ' ') FROM poker_dice_v3_games WHERE state LIKE '%"finished"%'
    """
    saved = {game_id: Seat(http, game_id).game for game_id in database.value(finished).split()}
    delivered = [event["data"]["game"] for event in receiver.events]
    assert {game["id"] for game in delivered} == saved.keys()
    assert all(game == saved[game["id"]] for game in delivered)
    assert len(set(receiver.attempts)) == len(saved)
    return Counter({"webhooks": len(saved), "webhooks repeated": len(delivered) - len(saved)})


@DURABLE
def test_no_answered_move_credit_rating_or_webhook_is_lost(database, serve, clock, pytestconfig):
    chance, clients = random.Random(9), []
    moments = islice(cycle(["any", "rating", "webhook"]), pytestconfig.getoption("--kills"))
    with Receiver() as receiver:
        settings = {"store": database.url, "access_log": False, **receiver.settings}
        for moment in moments:
            with ExitStack() as stack:
                replicas = range(2 if database.kind == "postgres" else 1)
                servers = [stack.enter_context(ForkedServer(**settings)) for _ in replicas]
                pool = stack.enter_context(ThreadPoolExecutor(6))
                clients = clients or new_clients(servers[0].http)
                under_way, rating = threading.Barrier(len(clients) + 1), queue.SimpleQueue()
                playing = [
                    pool.submit(client.play_until_the_crash, server.http, under_way, rating)
                    for client, server in zip(clients, cycle(servers))
                ]
                under_way.wait(60)
                kill(servers, moment, rating, receiver, chance)
                for each in playing:
                    each.result()
                assert not any("Traceback" in server.log for server in servers)

        # A minute ahead, so that the killed servers' claims on messages have run out.
        clock.advance(time.time() + 60 - clock.now() / 1000)
        http = serve(**settings, creates_per_minute=0)
        for client in clients:
            client.finish_the_game(http)
            for game, answered in client.finished:
                check_game(http, game, answered)
            if client.players:
                check_ratings(http, [game for game, _ in client.finished])
        webhooks = check_webhooks(http, receiver, database)
    print(dict(sum((client.tally for client in clients), webhooks)))
