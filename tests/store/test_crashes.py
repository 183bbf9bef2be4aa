"""kill -9 at random moments under load."""

import random
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.support.databases import DURABLE
from tests.support.playing import WITH_BOT, Seat, next_move, ok
from tests.support.servers import Server

KILLS = 20
GAMES = [{"mode": "duel", "ruleset": "classic"}, {**WITH_BOT, "ruleset": "three-dice"}] * 3


class Player:
    def __init__(self, http, options):
        self.seat = Seat.create(http, **options, credits=10_000)
        self.game, self.events = self.seat.game, self.seat.history
        self.answered = self.unanswered = None

    def move(self):
        self.unanswered = self.unanswered or (*next_move(self.game), uuid.uuid4().hex)
        route, body, key = self.unanswered
        response = self.seat.send(route, key=key, **body)
        self.game = ok(response)
        self.events += self.game.pop("events")
        self.answered, self.unanswered = (self.unanswered, response.content), None

    def play_until_the_crash(self, under_way):
        try:
            self.move()
            under_way.wait(30)
            while True:
                self.move()
        except httpx.TransportError:
            return

    def check_after_restart(self, http):
        self.seat = self.seat.but(http=http)
        (route, body, key), answer = self.answered
        again = self.seat.send(route, key=key, **body)
        assert (again.content, again.headers["idempotent-replayed"]) == (answer, "true")
        # The move that was cut off either happened or did not; its key makes it happen once.
        self.move()
        assert self.seat.game == self.game

    def check_history(self):
        assert self.seat.history == self.events
        assert [event["seq"] for event in self.events] == list(range(1, self.game["version"] + 1))
        settled = [event for event in self.events if event["type"] == "round_settled"]
        for seat, player in enumerate(self.game["players"]):
            won = sum(event["credit_changes"][seat] for event in settled)
            assert player["credits"] + (player["bet"] or 0) == 10_000 + won
        assert sum(sum(event["credit_changes"]) for event in settled) == 0
        assert self.game["round"] == len(settled) + 1 > 2


@DURABLE
def test_every_answered_move_survives_and_every_retry_replays(store_url):
    chance, players = random.Random(9), []
    for kills in range(KILLS + 1):
        with Server(store=store_url, access_log=False) as server, ThreadPoolExecutor(6) as pool:
            for player in players:
                player.check_after_restart(server.http)
            players = players or [Player(server.http, options) for options in GAMES]
            if kills == KILLS:
                for player in players:
                    player.check_history()
                break
            under_way = threading.Barrier(len(players) + 1)
            playing = [pool.submit(each.play_until_the_crash, under_way) for each in players]
            under_way.wait(30)
            time.sleep(chance.uniform(0, 0.1))
            server.kill()
            for each in playing:
                each.result()
