"""Presence and reactions between PostgreSQL replicas."""

import time
from types import SimpleNamespace

import pytest

from tests.store.commits import eventually
from tests.support.databases import POSTGRES
from tests.support.pgbouncer import pooled
from tests.support.playing import online_duel
from tests.support.presence import Visitor
from tests.support.servers import ForkedServer, wait_until
from tests.support.tables import Person, online_table

pytestmark = POSTGRES

# The last transaction to write each row, in all the tables that a game or a player is in.
LAST_WRITES = " UNION ALL ".join(
    f"SELECT xmin::text FROM poker_dice_v4_{name}"
    for name in ("games", "events", "retries", "catalog", "players", "listings", "messages")
)


@pytest.fixture
def other(store_url):
    """A replica that is a process of its own, on the real clock."""
    with ForkedServer(store=store_url) as server:
        yield server


@pytest.fixture
def own(serve, store_url, clock):
    """A replica on the test's clock, which begins at the real time, as the other's does."""
    clock.advance(time.time() - clock.now() / 1000)
    return serve(store=store_url)


def test_replicas_share_presence_and_reactions_and_write_nothing(store_url, database, other):
    with ForkedServer(store=store_url) as first:
        host, guest = online_duel(first.http)
        guest = guest.but(http=other.http)
        written = database.value(LAST_WRITES)
        with Visitor(host) as near, Visitor(guest) as far:
            with Visitor(guest.but(token=None)), Visitor(host.but(token=None)):
                near.wait_for([0, 1], [], 2)
                far.wait_for([0, 1], [], 2)
            for _ in range(5):
                far.ask("react", reaction="again")
            near.wait_for([0, 1], [], 0)
            wait_until(lambda: near.catch_up() and len(near.reactions) == 5)
            far.catch_up()
            assert near.reactions == far.reactions == [(1, "again")] * 5
            refused = near.ask("react", reaction="again", token=guest.token)
            assert refused["problem"]["code"] == "rate_limited"
        assert database.value(LAST_WRITES) == written


def test_the_seats_of_a_killed_replica_are_away_within_a_minute(own, other, clock):
    host, guest = online_duel(own)
    guest = guest.but(http=other.http)
    with Visitor(host) as near, Visitor(guest), Visitor(guest.but(token=None)):
        near.wait_for([0, 1], [], 1, clock)
        other.kill()
        clock.advance(55)
        near.wait_for([0], [1], 0)


def test_a_replica_that_starts_late_learns_who_is_here_and_who_went(own, store_url, clock):
    host, guest, third = online_table(own, 3)
    with Visitor(host) as near:
        with Visitor(guest):
            near.wait_for([0, 1], [], 0, clock)
        near.wait_for([0], [1], 0, clock)
        with ForkedServer(store=store_url) as late, Visitor(third.but(http=late.http)) as far:
            far.wait_for([0, 2], [1], 0, clock)
            assert [away for _, away, _ in far.presences if 0 in away] == []


def test_a_seat_that_moves_to_another_replica_is_never_away(own, other, clock):
    host, guest = online_duel(own)
    with Visitor(host) as near:
        with Visitor(guest):
            near.wait_for([0, 1], [], 0, clock)
        moved = guest.but(http=other.http)
        with Visitor(moved), Visitor(moved.but(token=None)):
            near.wait_for([0, 1], [], 1, clock)
            clock.advance(10)
            assert near.catch_up() == ([0, 1], [], 1)
    assert [away for _, away, _ in near.presences if away] == []


def test_a_player_who_is_deleted_on_one_replica_stops_counting_on_the_others(
    own, other, store_url, clock
):
    person = Person.create(other.http)
    (host,) = online_table(own, 2, guests=0)
    guest = host.but(token=person.token)
    guest.play("join", invite=host.invite)
    with Visitor(guest), Visitor(host) as near:
        near.wait_for([0, 1], [], 0, clock)
        person.send("DELETE", "/players/me").raise_for_status()
        near.wait_for([0], [], 1, clock)
        with ForkedServer(store=store_url) as late, Visitor(host.but(http=late.http)) as far:
            far.wait_for([0], [], 1, clock)


def test_through_a_pooler_a_replica_reports_its_own_and_calls_nobody_away(
    serve, store_url, postgres, other, clock
):
    clock.advance(time.time() - clock.now() / 1000)
    with pooled(postgres, store_url, connections=2) as url:
        host, guest, third = online_table(serve(store=url), 3)
        with Visitor(host) as near, Visitor(third.but(http=other.http)) as direct:
            with Visitor(guest) as second:
                near.wait_for([0, 1], [], 0, clock)
                direct.wait_for([0, 1, 2], [], 0, clock)
                second.ask("react", reaction="bye")
            near.wait_for([0], [], 0, clock)
            direct.wait_for([0, 2], [1], 0, clock)
    assert near.reactions == direct.reactions == [(1, "bye")]
    assert [away for _, away, _ in near.presences if away] == []


def test_a_replica_that_cannot_listen_calls_nobody_away_and_then_catches_up(
    own, store_url, postgres, clock, caplog
):
    server, _, name = store_url.rpartition("/")
    admin = f"{server}/postgres"
    listeners = f"FROM pg_stat_activity WHERE datname = '{name}' AND query LIKE 'DO %LISTEN%'"
    listener = wait_until(lambda: postgres.sql(admin, f"SELECT pid {listeners}"))
    host, guest = online_duel(own)
    with (
        ForkedServer(store=store_url) as other,
        Visitor(host) as near,
        Visitor(guest.but(http=other.http)),
    ):
        near.wait_for([0, 1], [], 0, clock)
        postgres.sql(admin, f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        try:
            postgres.sql(admin, f"SELECT pg_terminate_backend({listener}, 5000)")
            wait_until(lambda: "Cannot listen for changes" in caplog.text)
            clock.advance(60)
            near.wait_for([0], [], 0)
        finally:
            postgres.sql(admin, f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        # The test's clock stands still, so the presence that waits for it is asked for instead.
        wait_until(lambda: near.ask("hello")["here"] == [0, 1])
    assert [away for _, away, _ in near.presences if away] == []


@pytest.mark.anyio
async def test_more_messages_than_fit_a_notification_arrive_in_order(repository, replica):
    inbox = []
    replica.notifier.relay.receiver = SimpleNamespace(
        receive=lambda _, message: inbox.append(message), catch_up=lambda: None
    )
    await eventually(lambda: replica.notifier.relay.hears_all)
    messages = ["the same" * 10] * 500 + [str(number) for number in range(3000)]
    for message in messages:
        repository.notifier.relay.send(message)
    await eventually(lambda: len(inbox) >= len(messages))
    assert inbox == messages
