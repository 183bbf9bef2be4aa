"""A cancel that races a move, the last reroll or a timeout gives exactly one result."""

import asyncio
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import pytest

from tests.store.commits import store_at
from tests.store.test_crashes import check_ratings, new_user
from tests.support.clock import milliseconds
from tests.support.databases import ALL_STORES
from tests.support.playing import Seat, at_once, next_move, ok, play_on, refusal
from tests.support.receiver import Receiver
from tests.support.servers import ForkedServer, wait_until
from tests.support.tables import of_seats, types
from tests.support.users import OWNED, OWNER_KEY, bearer

# How many moves come before the race, and how the game ends if the cancel is too late.
RIVALS = {"move": (1, None), "last reroll": (3, "rounds_played"), "timeout": (1, "timeout")}
TURN_SECONDS = 3


class Race:
    """A rated table of one round, with bets in the pot. The owner may use another replica."""

    def __init__(self, rival, players_http, owners_http):
        users = [new_user(), new_user()]
        options = {
            "mode": "table",
            "players": [{"user_id": user["user_id"]} for user in users],
            "pool": "league",
            "rounds": 1,
            "turn_seconds": TURN_SECONDS if rival == "timeout" else None,
        }
        self.rival = rival
        self.game = ok(owners_http.post("/games", json=options, headers=bearer(OWNER_KEY)))
        self.owner = Seat(owners_http, self.game["id"], OWNER_KEY)
        self.seats = [Seat(players_http, self.game["id"], user["token"]) for user in users]
        moves, self.reason_if_late = RIVALS[rival]
        for _ in range(moves):
            self.game = play_on(self.seats, self.game)
        assert self.game["rated"]
        assert self.game["pot"]

    def cancel(self):
        self.cancel_response = self.owner.send("cancel")

    def compete(self):
        """Reading a game applies its deadline."""
        seat = self.seats[self.game["turn"]]
        route, body = next_move(self.game)
        self.rival_response = seat.read() if self.rival == "timeout" else seat.send(route, **body)

    def check(self):
        """Returns the finished game."""
        game = self.owner.game
        history = self.owner.history
        assert game == self.seats[0].game
        assert types(history).index("finished") == len(history) - 1 == game["version"] - 1
        assert (sum(of_seats(game, "credits")), game["pot"]) == (200, 0)
        if self.cancel_response.is_success:
            self._check_cancelled(game, history)
        else:
            assert refusal(self.cancel_response) == (409, "game_finished")
            assert game["result"]["reason"] == self.reason_if_late
            check_ratings(self.owner.http, [game])
        if self.rival_response.is_success:
            told = self.rival_response.json()
            assert told["result"] in (None, game["result"])
            assert all(event in history for event in told.get("events", ()))
        else:
            assert refusal(self.rival_response) == (409, "game_finished")
            assert game["version"] == self.game["version"] + 1
        return game

    def _check_cancelled(self, game, history):
        assert game["result"] == {"reason": "cancelled", "winner": None, "places": None}
        assert self.cancel_response.json()["events"] == history[-1:]
        assert (of_seats(game, "credits"), game["rated"]) == ([100, 100], False)
        for player_id in of_seats(game, "player_id"):
            assert ok(self.owner.http.get(f"/players/{player_id}"))["ratings"] == []


def check_one_webhook_each(games, receiver, http):
    """One more game ends last, so that a second webhook for any other is sent before its own."""
    last = Seat.create(http).but(token=OWNER_KEY)
    last.play("cancel")
    expected = {game["id"]: game for game in [*games, last.game]}

    def delivered():
        return {event["data"]["game"]["id"]: event["data"]["game"] for event in receiver.events}

    wait_until(lambda: delivered().keys() == expected.keys())
    assert delivered() == expected
    assert len({webhook_id for webhook_id, _ in receiver.attempts}) == len(expected)


def hold_next_commit(stores):
    """Returns two events: that the commit is ready, and that it may go on."""
    ready = threading.Event()
    released = threading.Event()
    first = threading.Lock()

    async def hold(commit, changes):
        if first.acquire(blocking=False):
            ready.set()
            await asyncio.to_thread(released.wait, 30)
        await commit(changes)

    for store in stores:
        store.commit = partial(hold, store.commit)
    return ready, released


@ALL_STORES
@pytest.mark.parametrize("rival", RIVALS)
@pytest.mark.parametrize("held", ["cancel", "rival"])
def test_a_commit_that_is_overtaken_adds_no_second_result(serve, clock, store_url, rival, held):
    with Receiver() as receiver, ThreadPoolExecutor() as pool:
        stores = [store_at(store_url) for _ in range(2 if "postgres" in store_url else 1)]
        replicas = [serve(store, **OWNED, **receiver.settings) for store in stores]
        race = Race(rival, replicas[0], replicas[-1])

        def compete():
            clock.advance(TURN_SECONDS)
            race.compete()

        slow, quick = (race.cancel, compete) if held == "cancel" else (compete, race.cancel)
        ready, released = hold_next_commit(stores)
        waiting = pool.submit(slow)
        assert ready.wait(30)
        quick()
        released.set()
        waiting.result()

        # A cancel can follow any move but the last, and never a deadline that has passed.
        is_in_time = rival == "move" or (rival, held) == ("last reroll", "rival")
        assert race.cancel_response.is_success == is_in_time
        check_one_webhook_each([race.check()], receiver, replicas[0])


def run_race(rival, servers):
    race = Race(rival, servers[0].http, servers[-1].http)
    if rival == "timeout":
        time.sleep(max(milliseconds(race.game["turn_deadline"]) / 1000 - time.time() - 0.01, 0))

    def send(number):
        time.sleep(random.uniform(0, 0.015))
        (race.cancel, race.compete)[number]()

    at_once(2, send)
    return race


@ALL_STORES
def test_races_between_real_processes(store_url):
    with Receiver() as receiver, ExitStack() as stack:
        settings = {"store": store_url, "access_log": False, **OWNED, **receiver.settings}
        replicas = range(2 if "postgres" in store_url else 1)
        servers = [stack.enter_context(ForkedServer(**settings)) for _ in replicas]
        with ThreadPoolExecutor(12) as pool:
            races = list(pool.map(lambda rival: run_race(rival, servers), [*RIVALS] * 10))
        games = [race.check() for race in races]
        check_one_webhook_each(games, receiver, servers[0].http)
        assert not any("Traceback" in server.log for server in servers)
    print(Counter((race.rival, race.cancel_response.status_code) for race in races))
