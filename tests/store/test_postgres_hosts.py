"""PostgreSQL as hosts provide it: with TLS, standbys, poolers, publications and odd encodings."""

import asyncio
from contextlib import closing

import pytest

from poker_dice.play.records import GameChange, IdempotencyRecord
from poker_dice.play.repository import StoreUnavailable
from poker_dice.store.database import CannotOpenStore
from poker_dice.store.postgres import listener
from poker_dice.store.postgres.connection import Connection
from poker_dice.store.postgres.url import connection_parameters
from tests.store.commits import (
    but,
    created,
    enrolled,
    eventually,
    listing,
    moved,
    profile,
    saved,
    store_at,
)
from tests.support.clock import START
from tests.support.neon import proxied
from tests.support.pgbouncer import pooled
from tests.support.postgres import PASSWORD, Postgres, free_port

pytestmark = pytest.mark.anyio

NEON = "ep-dice-123.us-east-2.aws.neon.tech"
NEON_POOLER = "ep-dice-123-pooler.us-east-2.aws.neon.tech"


@pytest.fixture(scope="module")
def secured(postgres):
    """A server with TLS, and its certificate. It asks for `postgres` so as to skip as that does."""
    with Postgres(fsync="off") as server:
        yield server, server.restart_with_tls()


async def play_in(url):
    async with (repository := store_at(url)).open():
        (player,) = await enrolled(repository, profile("李 🎲 \x00"))
        step = but(created(), client_seed="é 🎲 \x00")
        game = await saved(repository, step, listings=[listing(player, step.stored)])
        assert await repository.load(game.id) == game
        assert await repository.load_profile(player.id) == player


async def refusal_of(url):
    with pytest.raises(CannotOpenStore) as refused:
        await play_in(url)
    message = str(refused.value)
    assert PASSWORD not in message
    assert "\n" not in message
    return message


@pytest.mark.parametrize(
    "options",
    [
        "sslmode=require&channel_binding=require",
        "sslrootcert=system",
        "sslmode=verify-full&sslrootcert=system&require_auth=scram-sha-256",
        "ssl=true&connect_timeout=10&keepalives=1&keepalives_idle=30&tcp_user_timeout=9000",
    ],
)
async def test_the_options_that_hosts_hand_out_work(secured, monkeypatch, options):
    server, certificate = secured
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    await play_in(f"{server.url('postgres')}?{options}")


async def test_a_security_option_is_met_or_the_start_fails(secured, postgres, monkeypatch):
    server, certificate = secured
    plain = postgres.url("postgres")
    url = server.url("postgres")
    assert "certificate verify failed" in await refusal_of(f"{url}?sslrootcert=system")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    another_name = url.replace("127.0.0.1", "localhost") + "?hostaddr=127.0.0.1"
    for unmet, cause in [
        (f"{another_name}&sslrootcert=system", "does not match host name"),
        (f"{url}?sslrootcert=system&sslmode=require", "verify-full"),
        (f"{url}?sslmod=require", "no option 'sslmod'"),
        (f"{plain}?sslmode=require", "does not support SSL"),
        (f"{plain}?sslrootcert=system", "does not support SSL"),
        (f"{plain}?channel_binding=require", "channel binding"),
        (f"{plain}?connect_timeout=soon", "connect_timeout"),
        (f"{plain}?application_name=%ff", "cannot read the URL"),
        (plain.replace("dice:", "nobody:"), "authentication failed"),
    ]:
        assert cause in await refusal_of(unmet)


async def test_an_option_that_is_a_servers_setting_reaches_the_server(postgres):
    url = postgres.new_database()
    postgres.sql(url, 'CREATE SCHEMA "my games"')
    await play_in(f"{url}?search_path=%22my+games%22,public&options=-c work_mem=5MB")
    assert postgres.sql(url, 'SELECT count(*) FROM "my games".poker_dice_v4_games') == "1"
    assert "unrecognized configuration parameter" in await refusal_of(f"{url}?nonsense=1")


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
async def test_any_name_fits_a_database_of_any_encoding(postgres, encoding):
    await play_in(postgres.new_database(f"ENCODING {encoding} TEMPLATE template0"))


async def test_a_server_that_grants_few_connections_is_served_on_those(postgres):
    postgres.sql(
        postgres.url("postgres"), f"CREATE USER few CONNECTION LIMIT 3 PASSWORD '{PASSWORD}'"
    )
    url = postgres.new_database("OWNER few").replace("//dice:", "//few:")
    async with (repository := store_at(url)).open():
        game = await saved(repository, created())
        calls = [repository.load_events(game.id, 0, 9) for _ in range(30)]
        await asyncio.gather(*calls, *(enrolled(repository, profile()) for _ in range(30)))
    assert postgres.sql(url, "SELECT count(*) FROM poker_dice_v4_players") == "30"


async def test_of_several_hosts_the_primary_is_used_and_followed(secured):
    primary, _ = secured
    await play_in(primary.url("postgres"))
    with primary.standby() as standby:
        hosts = ",".join(f"127.0.0.1:{port}" for port in (free_port(), standby.port, primary.port))
        repository = store_at(f"postgresql://dice:{PASSWORD}@{hosts}/postgres")
        async with repository.open():
            game = await saved(repository, created())
            copied = f"SELECT count(*) FROM poker_dice_v4_games WHERE id = '{game.id}'"
            await eventually(lambda: standby.sql(standby.url("postgres"), copied) == "1")
            with primary.stopped():
                with pytest.raises(StoreUnavailable):
                    await saved(repository, moved(game))
                standby.promote()
                assert (await saved(repository, moved(game))).version == 2


async def test_through_a_transaction_pooler_it_works_and_leaves_nothing_set(postgres):
    left_behind = """
        SELECT name FROM pg_settings WHERE source = 'session'
            AND name NOT IN ('application_name', 'client_encoding')
        UNION ALL SELECT name FROM pg_prepared_statements
        UNION ALL SELECT pg_listening_channels()
        UNION ALL SELECT locktype FROM pg_locks WHERE locktype = 'advisory'
    """
    with pooled(postgres, postgres.new_database(), connections=1) as url:
        one, other = store_at(url), store_at(url)
        async with one.open(), other.open():
            await play_in(url)
            game = await saved(one, created())
            heard = []
            for n in range(10):
                game = await saved(
                    (one, other)[n % 2], moved(game), IdempotencyRecord(str(n), "request", n)
                )
                await asyncio.gather(one.heartbeat(START, 0), other.load_replay(game, str(n)))
            with other.notifier.subscribe(game.id, heard.append):
                await eventually(lambda: heard)
                for step in (but(GameChange(game, ()), deadline_moved=True), moved(game)):
                    heard.clear()
                    await saved(one, step)
                    await eventually(lambda: heard)
                    assert await other.load(game.id) == step.stored
            assert await asyncio.to_thread(postgres.sql, url, left_behind) == ""


async def test_through_neons_direct_endpoint_changes_are_heard_without_polling(
    postgres, monkeypatch
):
    monkeypatch.setattr(listener, "_SECONDS_BETWEEN_POLLS", 3600)
    with proxied(postgres.new_database(), NEON) as url:
        one, other = store_at(url), store_at(url)
        async with one.open(), other.open():
            game = await saved(one, created())
            heard = []
            with other.notifier.subscribe(game.id, heard.append):
                # The first may be the catch-up that follows LISTEN.
                for step in (
                    moved(game),
                    but(GameChange(moved(game).stored, ()), deadline_moved=True),
                ):
                    heard.clear()
                    await saved(one, step)
                    await eventually(lambda: heard)


def is_direct(url):
    with closing(Connection(connection_parameters(url))) as connection:
        connection.get_ready()
        return connection.is_direct


@pytest.mark.parametrize(
    ("host", "name"),
    [
        (NEON_POOLER, "poker-dice"),
        (NEON_POOLER, "pgbouncer"),
        (NEON, "poker-dice"),
        (NEON, ""),
        ("db.example.com", "pgbouncer"),
    ],
)
def test_a_pooler_behind_a_proxy_is_never_taken_for_a_direct_connection(postgres, host, name):
    as_neon_has_it = "application_name=pgbouncer"
    with (
        pooled(postgres, postgres.url("postgres"), 1, as_neon_has_it) as pooler,
        proxied(pooler, host) as url,
    ):
        assert not is_direct(f"{url}&application_name={name}")


async def test_a_setting_that_a_pooler_refuses_stops_the_start_with_what_to_do(postgres):
    url = postgres.new_database()
    postgres.sql(url, "CREATE SCHEMA games")
    with pooled(postgres, url, connections=2) as through:
        with pytest.raises(CannotOpenStore, match="ALTER ROLE name SET search_path"):
            async with store_at(f"{through}?search_path=games").open():
                pass
        postgres.sql(
            url, f"ALTER ROLE dice IN DATABASE {url.rpartition('/')[2]} SET search_path = games"
        )
        async with store_at(through).open():
            pass
    assert postgres.sql(url, "SELECT count(*) FROM games.poker_dice_v4_games") == "0"
