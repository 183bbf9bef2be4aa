"""Time in which no move could be saved is not on anyone's clock.

The outages are real. The clock moves only when a test moves it, so a busy machine costs no turn.
"""

import time
from collections import defaultdict

import pytest

from poker_dice.play.clock import SystemClock
from poker_dice.play.repository import LONGEST_SILENCE
from tests.support.clock import START, milliseconds
from tests.support.databases import DURABLE, POSTGRES
from tests.support.latency import delayed
from tests.support.playing import ONLINE, Seat
from tests.support.servers import ForkedServer, wait_until


def deadline_of(game):
    return milliseconds(game["turn_deadline"])


def move_to(clock, when):
    clock.advance((when - clock.now()) / 1000)


def on_turn(http, turn_seconds):
    """A new duel's seat on turn, and the game."""
    host = Seat.create(http, **ONLINE, turn_seconds=turn_seconds, rounds=3)
    return host, host.play("join", invite=host.invite)


def assert_loses_on_time(away, messages, before, clock, earliest):
    """It sees the deadline move with the same version, and the timeout come at the new one."""
    games = (each["data"]["game"] for each in messages if each.get("event") != "ping")
    moved = next(game for game in games if game["turn_deadline"] != before["turn_deadline"])
    assert moved["version"] == before["version"]
    assert LONGEST_SILENCE < deadline_of(moved) - deadline_of(before) <= clock.now() - earliest
    clock.advance(2 * before["turn_seconds"])
    result = next(game["result"] for game in games if game["result"])
    assert (result["reason"], result["winner"]) == ("timeout", 1)
    assert milliseconds(away.history[-1]["at"]) >= deadline_of(moved)


def assert_outage_is_not_counted(outage, clock, one, other):
    (present, game), (away, away_game) = on_turn(one, 1), on_turn(one, 1)
    with away.but(http=other).stream() as messages:
        next(messages)
        with outage:
            clock.advance(1.5)
            time.sleep(2)  # no more counts as an outage than the time that really passes
        move = {"amount": 1, "version": game["version"], "key": "key"}
        answer = wait_until(
            lambda: (r := present.but(http=other).send("bet", **move)).status_code != 503 and r
        )
        assert answer.is_success, answer.text
        assert_loses_on_time(away.but(http=other), messages, away_game, clock, START)


@POSTGRES
@pytest.mark.usefixtures("real_outages")
def test_while_the_events_are_locked(database, serve, clock, caplog):
    replicas = serve(store=database.url), serve(store=database.url)
    assert_outage_is_not_counted(database.writes_blocked(), clock, *replicas)
    assert "No move could be saved for 1.5 s" in caplog.text


@POSTGRES
@pytest.mark.usefixtures("real_outages")
def test_while_postgres_is_stopped(postgres, store_url, serve, clock):
    replicas = serve(store=store_url), serve(store=store_url)
    assert_outage_is_not_counted(postgres.stopped(), clock, *replicas)


@DURABLE
def test_while_the_server_is_dead(store_url, serve, clock):
    began = SystemClock().now()
    with ForkedServer(store=store_url) as server:
        (present, game), (away, away_game) = on_turn(server.http, 60), on_turn(server.http, 60)
        server.kill()
    move_to(clock, deadline_of(away_game) + 300)
    http = serve(store=store_url)
    present.but(http=http).play("bet", amount=1, version=game["version"])
    with away.but(http=http).stream() as messages:
        assert_loses_on_time(away.but(http=http), messages, away_game, clock, began)


@POSTGRES
def test_a_dead_replica_stops_no_clock_and_its_games_time_out_unread(database, serve, clock):
    move_to(clock, SystemClock().now())
    other = serve(store=database.url)
    with ForkedServer(store=database.url) as server:
        away, game = on_turn(server.http, 60)
        server.kill()
    move_to(clock, deadline_of(game) + 30_000)
    version = f"SELECT version FROM poker_dice_v4_games WHERE id = '{away.id}'"
    wait_until(lambda: database.value(version) != str(game["version"]))
    *_, finished = away.but(http=other).history
    assert (finished["reason"], finished["at"]) == ("timeout", game["turn_deadline"])


@POSTGRES
def test_a_distant_database_is_no_outage(postgres, database):
    """A heartbeat takes five round trips, so here it takes longer than LONGEST_SILENCE."""
    with ForkedServer(store=database.url) as near:
        seat, _ = on_turn(near.http, 1)
    with (
        delayed(postgres.port, round_trip_seconds=0.26) as port,
        ForkedServer(store=database.url.replace(f":{postgres.port}/", f":{port}/")),
    ):
        beats_by_downtime = defaultdict(set)

        def two_gaps_in_a_row_add_no_downtime():
            row = database.value("SELECT downtime, beats FROM poker_dice_v4_heartbeat").split("|")
            beats_by_downtime[row[0]].add(row[1])
            time.sleep(0.2)
            return len(beats_by_downtime[row[0]]) > 2

        wait_until(two_gaps_in_a_row_add_no_downtime)
        last = f"SELECT event FROM poker_dice_v4_events WHERE game_id = '{seat.id}' AND seq = 3"
        assert '"reason":"timeout"' in wait_until(lambda: database.value(last))
