"""No role but the service's own and administrators may use its tables."""

import asyncio
import subprocess

import psycopg
import pytest

from poker_dice.store.postgres import database as postgres_database
from poker_dice.store.postgres import privileges
from poker_dice.store.postgres.channel import CHANNEL
from poker_dice.store.sql import migrations
from tests.store.commits import created, eventually, moved, saved, store_at
from tests.store.test_replicas import until_it_listens
from tests.support.databases import PostgresDatabase
from tests.support.needs import need_program
from tests.support.pgbouncer import pooled
from tests.support.postgres import PASSWORD, Postgres

pytestmark = pytest.mark.anyio

ODD_NAME = '"Public; ""API"" 100% $1"'
# As on Supabase, the service's role is no superuser, and is a member of the public API's.
ROLES = f"""
    CREATE USER anon PASSWORD '{PASSWORD}';
    CREATE ROLE {ODD_NAME};
    CREATE USER service IN ROLE anon PASSWORD '{PASSWORD}';
    CREATE USER member IN ROLE service PASSWORD '{PASSWORD}';
    CREATE USER guest PASSWORD '{PASSWORD}';
    CREATE USER backup IN ROLE pg_read_all_data PASSWORD '{PASSWORD}';
    CREATE USER monitor IN ROLE pg_monitor PASSWORD '{PASSWORD}';
    CREATE USER replicator REPLICATION PASSWORD '{PASSWORD}';
"""
GRANT_WHAT_IS_NEW = f"""
    ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO PUBLIC, {ODD_NAME};
    ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO anon WITH GRANT OPTION;
    ALTER DEFAULT PRIVILEGES GRANT ALL ON SEQUENCES TO anon;
"""
# It lists sequences and functions too, so that a migration which adds one fails these tests.
OPEN_TO_OTHERS = f"""
    SELECT relname FROM pg_class, unnest(ARRAY['anon', '{ODD_NAME}']::regrole[]) AS other
    WHERE pg_class.oid >= 16384 AND relkind NOT IN ('i', 't') AND (
        has_table_privilege(other, oid, 'DELETE, TRUNCATE, TRIGGER')
        OR has_any_column_privilege(other, oid, 'SELECT, INSERT, UPDATE, REFERENCES')
    )
    UNION SELECT proname FROM pg_proc WHERE oid >= 16384
    ORDER BY 1
"""
GRANT_ALL = "GRANT ALL ON ALL TABLES IN SCHEMA public TO"
COUNT = "SELECT count(*) FROM poker_dice_v4_games"
RECORD_STATEMENTS = {"shared_preload_libraries": "pg_stat_statements"}
STATEMENTS_SEEN = "SELECT query FROM pg_stat_activity UNION SELECT query FROM pg_stat_statements"


@pytest.fixture(scope="module")
def cluster(postgres):
    """Roles belong to a whole server. It asks for `postgres` so as to skip as that does."""
    with Postgres(fsync="off", wal_level="logical", **RECORD_STATEMENTS) as server:
        server.sql(server.url("postgres"), ROLES)
        yield server


@pytest.fixture
def database(cluster):
    """As the service's role sees it."""
    url = as_role("service", cluster.new_database("OWNER service"))
    cluster.sql(url, GRANT_WHAT_IS_NEW)
    return PostgresDatabase(url, cluster)


def as_role(role, url):
    return f"postgresql://{role}:{url.split(':', 2)[2]}"


def open_to_others(database):
    return database.value(OPEN_TO_OTHERS).split()


async def play_in(url):
    async with (repository := store_at(url)).open():
        await saved(repository, moved(await saved(repository, created())))


@pytest.mark.parametrize("dump", [None, "format_1", "format_2", "format_3"])
async def test_new_and_older_stores_are_closed_to_other_roles(database, dump, caplog):
    if dump:
        database.load_dump(dump)
        assert "poker_dice_format" in open_to_others(database)
    await play_in(database.url)
    assert open_to_others(database) == []
    (line,) = caplog.messages
    assert f"Revoking the privileges of {ODD_NAME}, PUBLIC, anon on" in line


async def test_a_later_migrations_tables_are_closed_before_it_commits(database, monkeypatch):
    await play_in(database.url)
    statements = [
        "CREATE TABLE poker_dice_v9_notes (id INTEGER PRIMARY KEY)",
        "ALTER TABLE poker_dice_v4_ratings RENAME TO poker_dice_v9_ratings",
    ]
    later = migrations.Migration(statements, statements)
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, later])
    database.run(f"{GRANT_ALL} anon")
    await play_in(database.url)
    assert open_to_others(database) == []
    last_writers = """
        SELECT xmin::text FROM pg_class WHERE relname = 'poker_dice_v9_notes'
        UNION SELECT xmin::text FROM poker_dice_format
    """
    assert len(database.value(last_writers).split()) == 1


async def test_grants_on_columns_and_grants_that_were_passed_on_are_revoked(database):
    await play_in(database.url)
    database.run("""
        GRANT INSERT (id, body) ON poker_dice_v4_messages TO PUBLIC;
        GRANT SELECT ON poker_dice_v4_games, poker_dice_v4_secret TO guest WITH GRANT OPTION;
    """)
    database.postgres.sql(
        as_role("guest", database.url),
        f"""GRANT SELECT ON poker_dice_v4_secret TO anon;
            GRANT SELECT (state) ON poker_dice_v4_games TO {ODD_NAME}""",
    )
    assert len(open_to_others(database)) == 3
    await play_in(database.url)
    assert open_to_others(database) == []


async def test_the_hosts_own_tables_keep_their_grants_whatever_their_names(database):
    database.run('CREATE SCHEMA "My; games"; CREATE TABLE public.poker_dice_v4_games ()')
    url = f"{database.url}?search_path=%22My;+games%22,public"
    await play_in(url)
    theirs = ["poker_dice_games", "poker_dice_v4_notes", "scores"]
    database.run(";".join(f'CREATE TABLE "My; games".{name} ()' for name in theirs))
    await play_in(url)
    assert open_to_others(database) == sorted([*theirs, "poker_dice_v4_games"])
    assert (
        database.value("SELECT has_table_privilege('anon', 'poker_dice_v4_games', 'SELECT')") == "t"
    )


async def test_a_start_with_nothing_to_revoke_locks_and_changes_nothing(database, caplog):
    versions = "SELECT xmin FROM pg_class WHERE relname ^@ 'poker_dice' ORDER BY oid"
    await play_in(database.url)
    before = database.value(versions)
    caplog.clear()
    tables = ", ".join(set(migrations.table_names()) - {migrations.FORMAT_TABLE})
    with database.holding(f"BEGIN; LOCK {tables};"):
        async with asyncio.timeout(30), store_at(database.url).open():
            pass
    assert database.value(versions) == before
    assert caplog.messages == []


async def test_replicas_that_start_together_revoke_once_while_another_serves(database, caplog):
    async with (serving := store_at(database.url)).open():
        game = await saved(serving, created())
        database.run(f"{GRANT_ALL} anon")
        caplog.clear()
        starts = asyncio.gather(*(play_in(database.url) for _ in range(4)))
        while not starts.done():
            game = await saved(serving, created())
            await saved(serving, moved(game))
        await starts
    assert open_to_others(database) == []
    assert len(caplog.messages) == 1


async def test_a_grant_made_while_it_runs_is_revoked_even_through_a_pooler(database, monkeypatch):
    monkeypatch.setattr(postgres_database, "_SECONDS_BETWEEN_GRANT_CHECKS", 0.02)
    admin = PostgresDatabase(as_role("dice", database.url), database.postgres)
    admin.run(GRANT_WHAT_IS_NEW)
    with pooled(admin.postgres, admin.url, connections=2) as url:
        async with store_at(url).open():
            assert open_to_others(admin) == []
            with admin.holding(f"BEGIN; {privileges.LOCK_SCHEMA};"):
                admin.run(f"{GRANT_ALL} anon")
                await asyncio.sleep(0.2)  # checks meet the lock, and must try again
                assert open_to_others(admin)
            await eventually(lambda: not open_to_others(admin))


async def test_a_service_that_is_not_the_owner_works_and_says_what_to_revoke(database, caplog):
    await play_in(database.url)
    caplog.clear()
    database.run(f"{GRANT_ALL} PUBLIC, {ODD_NAME}, anon, guest")
    await play_in(as_role("guest", database.url))
    (line,) = caplog.messages
    database.run(line.partition("owner run: ")[2])
    assert open_to_others(database) == []
    await play_in(as_role("guest", database.url))
    assert caplog.messages == [line]


async def test_a_member_of_the_owner_and_the_owner_do_not_lock_each_other_out(database):
    member = as_role("member", database.url)
    database.load_dump("format_2")
    database.postgres.sql(member, "ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO service, anon")
    for url in (member, database.url, member):
        async with (repository := store_at(url)).open():
            assert await repository.load_secret()
            await saved(repository, created())
    assert open_to_others(database) == []


async def test_a_second_role_that_acts_as_the_first_shares_its_tables(database):
    second = as_role("member", database.url)
    name = database.url.rpartition("/")[2]
    database.postgres.sql(second, f"ALTER ROLE member IN DATABASE {name} SET role = service")
    for url in (second, database.url, second):
        await play_in(url)
    assert open_to_others(database) == []


async def test_the_owner_an_administrator_and_a_reader_of_all_data_can_dump_it(database):
    await play_in(database.url)
    game_id = database.value("SELECT id FROM poker_dice_v4_games")
    for role in ("service", "member", "dice", "backup", "anon"):
        command = [need_program("pg_dump"), "--table=poker_dice_*", as_role(role, database.url)]
        dump = subprocess.run(command, capture_output=True, text=True)  # noqa: ASYNC221
        assert (game_id in dump.stdout) == (role != "anon")


@pytest.mark.parametrize("role", ["guest", "monitor"])
async def test_another_role_can_neither_learn_the_channel_nor_hear_a_game_id(database, role):
    record_anew = "CREATE EXTENSION pg_stat_statements; SELECT pg_stat_statements_reset()"
    database.postgres.sql(as_role("dice", database.url), record_anew)
    one, other = store_at(database.url), store_at(database.url)
    async with one.open(), other.open():
        await until_it_listens(one, other)
        channel = database.value(f"SELECT {CHANNEL}")
        with psycopg.connect(as_role(role, database.url), autocommit=True) as outsider:
            with pytest.raises(psycopg.errors.InsufficientPrivilege):
                outsider.execute(f"SELECT {CHANNEL}")
            seen = str(outsider.execute(STATEMENTS_SEEN).fetchall())
            assert ("pg_notify" in seen) == (role == "monitor")
            assert channel.removeprefix("poker_dice_") not in seen

            outsider.execute("LISTEN poker_dice_games")
            await saved(one, created())
            # Notifications keep their order, so the first to arrive shows that none came before.
            outsider.execute(f"LISTEN {channel}")
            game = await saved(one, created())
            first = next(outsider.notifies(timeout=30))
            assert (first.channel, first.payload.split()[1:]) == (channel, [game.id])


async def test_each_store_has_a_channel_of_its_own(cluster):
    urls = [cluster.new_database() for _ in range(2)]
    for url in urls:
        await play_in(url)
    assert len({cluster.sql(url, f"SELECT {CHANNEL}") for url in urls}) == 2


async def test_a_replication_role_keeps_what_a_subscription_needs_and_no_more(database):
    cluster = database.postgres
    admin = as_role("dice", database.url)
    database.run("ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO replicator")
    await play_in(database.url)
    may_insert = "SELECT has_table_privilege('replicator', 'poker_dice_v4_messages', 'INSERT')"
    assert database.value(may_insert) == "f"

    copy = cluster.new_database()
    async with store_at(copy).open():
        pass
    cluster.sql(admin, "CREATE PUBLICATION everything FOR ALL TABLES")
    cluster.sql(admin, "SELECT pg_create_logical_replication_slot('copy', 'pgoutput')")
    cluster.sql(
        copy,
        f"""TRUNCATE poker_dice_format, poker_dice_v4_secret, poker_dice_v4_heartbeat;
            CREATE SUBSCRIPTION copy CONNECTION '{as_role("replicator", admin)}'
            PUBLICATION everything WITH (create_slot = false)""",
    )
    await eventually(lambda: cluster.sql(copy, COUNT) == "1")
    await play_in(database.url)
    await eventually(lambda: cluster.sql(copy, COUNT) == "2")
