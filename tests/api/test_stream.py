import asyncio
import json
import random
import signal
import threading
from contextlib import ExitStack

import pytest

from poker_dice import app
from poker_dice.store.memory.repository import MemoryRepository
from tests.support.needs import need_posix
from tests.support.playing import (
    WITH_BOT,
    Seat,
    at_once,
    faults,
    next_move,
    online_duel,
    play_on,
    refusal,
)
from tests.support.servers import ForkedServer, wait_until
from tests.support.sockets import Socket


def seqs(message):
    return [event["seq"] for event in message["data"]["events"]]


def test_the_whole_game_comes_first_then_each_move_until_the_end(http):
    seat = Seat.create(http)
    with seat.stream() as messages:
        assert next(messages) == {"id": "1", "data": {"game": seat.game, "events": []}}
        for route in ("roll", "quit"):
            move = seat.play(route)
            assert move.pop("own_hand") is None
            data = {"events": move.pop("events"), "game": move}
            assert next(messages) == {"id": str(move["version"]), "data": data}
        assert list(messages) == []


@pytest.mark.parametrize(
    ("resume", "expected"),
    [
        ({"after": 0}, [1, 2, 3, 4]),
        ({"last_event_id": 2}, [3, 4]),
        ({"last_event_id": 3, "after": 0}, [4]),
        ({"last_event_id": 99}, []),
    ],
)
def test_moves_made_while_away_are_in_the_first_message(http, resume, expected):
    seat = Seat.create(http)
    seat.play("roll")
    seat.play("reroll", indices=[])
    with seat.stream(**resume) as messages:
        assert seqs(next(messages)) == expected


def test_a_message_holds_the_newest_thousand_events_at_most(server):
    seat = Seat.create(server.http)
    with Socket(seat) as socket:
        game = socket.first["game"]
        while game["version"] < 1003:
            route, body = next_move(game)
            game = socket.ask(route, **body)["game"]
    with seat.stream(after=0) as messages:
        assert seqs(next(messages)) == list(range(4, 1004))


def test_a_finished_game_with_nothing_left_to_send_is_a_204(http):
    seat = Seat.create(http)
    seat.play("quit")
    with seat.stream() as messages:
        assert [message["id"] for message in messages] == ["2"]
    assert seat.read("/stream", headers={"Last-Event-ID": "2"}).status_code == 204
    seat.play("rematch")
    with seat.stream(last_event_id=2) as messages:
        assert [seqs(message) for message in messages] == [[3]]


def test_a_stream_is_refused_as_any_other_request_is(http):
    seat = Seat.create(http)
    assert refusal(seat.but(id="gone").read("/stream")) == (404, "game_not_found")
    assert list(faults(seat.read("/stream", headers={"Last-Event-ID": "x"}))) == ["Last-Event-ID"]
    assert http.head(f"/games/{seat.id}/stream").status_code == 200


def test_a_client_that_keeps_dropping_and_resuming_sees_every_event_once(server):
    seats = online_duel(server.http, rounds=40)
    chance, seen, last, done = random.Random(1), [], 0, False
    may_move = threading.Semaphore(0)

    def play():
        game = seats[0].game
        while not game["result"] and may_move.acquire(timeout=30):
            game = play_on(seats, game)

    player = threading.Thread(target=play)
    player.start()
    while not done:
        may_move.release(chance.randint(1, 4))
        with seats[0].stream(last_event_id=last) as messages:
            for _, message in zip(range(chance.randint(1, 4)), messages, strict=False):
                seen, last = seen + message["data"]["events"], message["id"]
                done = message["data"]["game"]["result"] is not None
                may_move.release()
    player.join()
    assert seen == seats[0].history


def test_an_idle_stream_pings_and_does_not_poll_the_store(serve, clock):
    class Counting(MemoryRepository):
        loads = 0

        async def load(self, game_id):
            self.loads += 1
            return await super().load(game_id)

    repository = Counting(2**20)
    with Seat.create(serve(repository)).stream() as messages:
        next(messages)
        for time in ("2026-01-01T12:00:15.000Z", "2026-01-01T12:00:30.000Z"):
            wait_until(lambda: clock.alarms)
            clock.advance(15)
            assert next(messages) == {"event": "ping", "data": {"time": time}}
    assert repository.loads == 1


def test_a_change_is_rendered_once_however_many_watch(serve, monkeypatch):
    rendered, render = [], app.render_game
    monkeypatch.setattr(app, "render_game", lambda game: rendered.append(game) or render(game))
    seat = Seat.create(serve())
    with ExitStack() as stack:
        streams = [stack.enter_context(seat.stream()) for _ in range(20)]
        assert {next(each)["id"] for each in streams} == {"1"}
        seat.play("roll")
        assert {next(each)["id"] for each in streams} == {"2"}
    assert [game.version for game in rendered] == [1, 2]


def test_long_reads_of_history_take_turns_a_slice_at_a_time(serve):
    class Watched(MemoryRepository):
        running = most_running = longest = 0

        async def load_events(self, game_id, after, until):
            self.running += 1
            self.most_running = max(self.most_running, self.running)
            self.longest = max(self.longest, until - after)
            await asyncio.sleep(0.002)
            self.running -= 1
            return await super().load_events(game_id, after, until)

    repository = Watched(2**20)
    seat = Seat.create(serve(repository), **WITH_BOT, ruleset="three-dice", credits=1000)
    game = seat.game
    while game["version"] < 250:
        game = play_on([seat], game)
    histories = at_once(8, lambda _: [event["seq"] for event in seat.history])
    assert histories == [list(range(1, game["version"] + 1))] * 8
    assert (repository.most_running, repository.longest) == (1, 100)


def test_no_text_of_a_users_can_split_a_message_into_lines(http):
    seat, seed = Seat.create(http), "a\u2028b\u2029c\x85d"
    seat.play("roll", client_seed=seed)
    seat.play("quit")
    with http.stream("GET", f"/games/{seat.id}/stream?after=0") as response:
        _, data, _ = response.iter_lines()
    assert json.loads(data.removeprefix("data: "))["events"][1]["client_seed"] == seed


def test_an_open_stream_gets_a_timeout_with_nobody_asking(serve, clock):
    host, _ = online_duel(serve(), turn_seconds=5)
    with host.stream() as messages:
        next(messages)
        clock.advance(5)
        assert [each["data"]["game"]["result"]["reason"] for each in messages] == ["timeout"]


def test_a_stream_closes_when_its_game_expires(serve, clock):
    with Seat.create(serve(game_ttl_seconds=5)).stream() as messages:
        next(messages)
        clock.advance(5)
        assert list(messages) == []


def test_streams_are_capped_and_a_dropped_client_frees_all_it_held(serve, clock):
    repository = MemoryRepository(2**20)
    http = serve(repository, max_streams=2)
    seat = Seat.create(http)
    with seat.stream(), seat.stream():
        refused = seat.read("/stream")
        assert refusal(refused) == (503, "too_many_streams")
        assert int(refused.headers["retry-after"]) > 0
        assert refusal(seat.but(id="0" * 32).read("/stream")) == (404, "game_not_found")
        assert "poker_dice_open_streams 2.0" in http.get("/metrics").text
    wait_until(lambda: "poker_dice_open_streams 0.0" in http.get("/metrics").text)
    assert (clock.alarms, repository.notifier.watched_games()) == (set(), [])
    with seat.stream() as messages:
        assert next(messages)["id"] == "1"


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_open_streams_cleanly_and_the_server_within_three_seconds(stop):
    need_posix("signals")
    with ForkedServer() as server, Seat.create(server.http).stream() as messages:
        next(messages)
        server.process.send_signal(stop)
        assert server.process.wait(3) == 0
        assert list(messages) == []
        assert "ERROR" not in server.log
        assert "Traceback" not in server.log
