"""Time in which no move could be saved is not on anyone's clock. These tests run in real time."""

import time
from contextlib import contextmanager
from datetime import datetime

import pytest

from poker_dice.app import create_app
from poker_dice.settings import Settings
from tests.support.databases import DURABLE, POSTGRES
from tests.support.playing import ONLINE, Seat
from tests.support.servers import Server, served, wait_until


@pytest.fixture
def replicas(store_url):
    settings = Settings(store=store_url)
    with served(create_app(settings)) as one, served(create_app(settings)) as other:
        yield one, other


def deadline_of(game):
    return datetime.fromisoformat(game["turn_deadline"]).timestamp()


def on_turn(http, *turn_seconds):
    """For each of these clocks a new duel: its seat on turn, and the game."""
    hosts = [Seat.create(http, **ONLINE, turn_seconds=each, rounds=3) for each in turn_seconds]
    return [(host, host.play("join", invite=host.invite)) for host in hosts]


def sleep_past_the_deadline(game):
    time.sleep(max(deadline_of(game) + 0.3 - time.time(), 0))


def assert_loses_on_time(messages, before):
    """It sees the deadline move with the same version, and the timeout come at the new one."""
    games = []
    for message in messages:
        games.append(message["data"]["game"])
        if games[-1]["result"]:
            break
    *_, moved, lost = games
    assert moved["version"] == before["version"]
    assert deadline_of(before) + 1.2 < deadline_of(moved) <= time.time()
    assert (lost["result"]["reason"], lost["result"]["winner"]) == ("timeout", 1)


def assert_outage_is_not_counted(outage, one, other):
    (present, game), (away, away_game) = on_turn(one, 3, 2)
    with away.but(http=other).stream() as messages:
        next(messages)
        with outage:
            sleep_past_the_deadline(game)
        move = {"amount": 1, "version": game["version"], "key": "key"}
        answer = wait_until(
            lambda: (r := present.but(http=other).send("bet", **move)).status_code != 503 and r
        )
        assert answer.is_success, answer.text
        assert_loses_on_time(messages, away_game)


@POSTGRES
def test_while_the_events_are_locked(database, replicas):
    assert_outage_is_not_counted(database.writes_blocked(), *replicas)


@POSTGRES
def test_while_postgres_is_stopped(postgres, replicas):
    @contextmanager
    def stopped():
        postgres.stop()
        try:
            yield
        finally:
            postgres.start()

    assert_outage_is_not_counted(stopped(), *replicas)


@DURABLE
def test_while_the_server_is_dead(store_url):
    with Server(store=store_url) as server:
        (present, game), (away, away_game) = on_turn(server.http, 3, 2)
        server.kill()
    sleep_past_the_deadline(game)
    with served(create_app(Settings(store=store_url))) as http:
        present.but(http=http).play("bet", amount=1, version=game["version"])
        with away.but(http=http).stream() as messages:
            assert_loses_on_time(messages, away_game)


@POSTGRES
def test_a_dead_replica_stops_no_clock_and_its_games_time_out_unread(database):
    with served(create_app(Settings(store=database.url))) as other:
        with Server(store=database.url) as server:
            ((away, game),) = on_turn(server.http, 2)
            server.kill()
        version = f"SELECT version FROM poker_dice_games WHERE id = '{away.id}'"
        wait_until(lambda: database.value(version) != str(game["version"]))
        *_, finished = away.but(http=other).history
        assert (finished["reason"], finished["at"]) == ("timeout", game["turn_deadline"])
