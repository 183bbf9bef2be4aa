"""What docs/stores.md shows."""

import os
import re
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from poker_dice.store.location import read_location
from poker_dice.store.postgres.url import connection_parameters
from tests.support.databases import PostgresDatabase, SqliteFile
from tests.support.manual import blocks, page
from tests.support.playing import Seat, play_on
from tests.support.postgres import PASSWORD
from tests.support.servers import ForkedServer
from tests.support.starting import shell_command, started_by
from tests.support.tables import Person

PAGE = "docs/stores.md"
START, SQLITE_BACKUP, POSTGRES_BACKUP, COMPOSE_BACKUP, POSTGRES_RESTORE = blocks(PAGE, "sh")


def test_its_urls_and_options_are_understood():
    first_cells = re.findall(r"^\| `(.+?)` \|", page(PAGE), re.MULTILINE)
    urls = [cell for cell in first_cells if "://" in cell]
    options = [cell for cell in first_cells if "=" in cell]
    assert len({type(read_location(url)) for url in urls}) == 3
    parameters = connection_parameters(read_location(f"{urls[-1]}?{'&'.join(options[1:])}").url)
    assert (parameters["sslmode"], parameters["options"]) == (
        "verify-full",
        " -c search_path=public",
    )


def test_the_first_example_starts_on_postgres(postgres, tmp_path):
    url = postgres.new_database()
    example = START.replace("postgresql://dice:password@localhost/dice", url)
    with started_by(example.replace("localhost/dice", url.rpartition("@")[2]), tmp_path) as server:
        assert Seat.create(server.http).play("roll")["version"] == 2


@contextmanager
def being_played(url):
    """Gives a finished game, while a server makes moves in another without a pause."""
    stop = threading.Event()

    def play(seat):
        game = seat.game
        while not stop.is_set():
            game = play_on([seat], game)

    with ForkedServer(store=url, access_log=False) as server, ThreadPoolExecutor() as pool:
        ann = Person.create(server.http)
        finished = ann.seat_in(ann.create_game()).play("quit")
        playing = pool.submit(play, Seat.create(server.http))
        try:
            yield ann, finished
        finally:
            stop.set()
        playing.result()


def run(recipe, folder, **variables):
    command = shell_command(f"umask 022; {recipe}")
    subprocess.run(command, cwd=folder, env=os.environ | variables, check=True, timeout=60)


def assert_restored(http, ann, finished):
    (game,) = Person(http, ann.id, ann.token).games()["games"]
    assert (game["id"], game["result"]) == (finished["id"], finished["result"])
    assert Seat.create(http).play("roll")["version"] == 2


def test_a_large_sqlite_store_in_use_is_backed_up_privately(serve, tmp_path):
    database = SqliteFile(f"sqlite:///{tmp_path}/games.db")
    with being_played(database.url) as kept:
        database.run("""
            WITH RECURSIVE each (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM each WHERE n < 500)
            INSERT INTO poker_dice_v4_games
            SELECT n, 1, NULL, '', '', hex(zeroblob(30000)), NULL, NULL FROM each
        """)
        run(SQLITE_BACKUP, tmp_path)
    assert (tmp_path / "backup.db").stat().st_mode & 0o077 == 0
    assert_restored(serve(store=f"sqlite:///{tmp_path}/backup.db"), *kept)


@pytest.mark.parametrize(
    "options", ["", "?search_path=games&connect_timeout=5", "?options=-csearch_path=games"]
)
def test_a_postgres_store_in_use_is_backed_up_privately(serve, postgres, tmp_path, options):
    url, empty = postgres.new_database(), postgres.new_database()
    postgres.sql(url, "CREATE SCHEMA games; CREATE TABLE theirs (note text)")
    (tmp_path / "backup.sql").write_text("an older backup, which anyone may read")
    with being_played(url + options) as kept:
        run(POSTGRES_BACKUP, tmp_path, POKER_DICE_STORE=url + options)
    with pytest.raises(subprocess.CalledProcessError):
        run(POSTGRES_BACKUP, tmp_path, POKER_DICE_STORE=f"{url}_mistyped")
    assert (tmp_path / "backup.sql").stat().st_mode & 0o077 == 0
    assert "theirs" not in (tmp_path / "backup.sql").read_text()

    if options:
        postgres.sql(empty, "CREATE SCHEMA games")
    run(POSTGRES_RESTORE, tmp_path, POKER_DICE_STORE=empty + options)
    assert_restored(serve(store=empty + options), *kept)


def test_a_restored_store_is_closed_to_other_roles_before_the_service_starts(postgres, tmp_path):
    source, target = (PostgresDatabase(postgres.new_database(), postgres) for _ in range(2))
    source.load_dump("format_3")
    run(POSTGRES_BACKUP, tmp_path, POKER_DICE_STORE=source.url)
    target.run("""
        CREATE ROLE "Public API";
        ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO PUBLIC, "Public API";
        CREATE TABLE poker_dice_theirs ();
    """)
    run(POSTGRES_RESTORE, tmp_path, POKER_DICE_STORE=target.url)
    readable = """
        SELECT relname FROM pg_class
        WHERE relname ^@ 'poker_dice' AND has_table_privilege('Public API', oid, 'SELECT')
    """
    assert target.value(readable) == "poker_dice_theirs"


def test_the_command_for_the_compose_database_dumps_it(serve, postgres, tmp_path):
    """It runs here, and not in the container, where the socket needs no port or password."""
    compose = page("docker-compose.yml")
    assert "\n  database:\n" in compose
    assert "POSTGRES_USER: dice" in compose
    postgres.sql(postgres.url("postgres"), "CREATE DATABASE dice")
    with being_played(postgres.url("dice")) as kept:
        inside = COMPOSE_BACKUP.replace("docker compose exec -T database ", "")
        run(inside, tmp_path, PGHOST="127.0.0.1", PGPORT=str(postgres.port), PGPASSWORD=PASSWORD)
    run(POSTGRES_RESTORE, tmp_path, POKER_DICE_STORE=(empty := postgres.new_database()))
    assert_restored(serve(store=empty), *kept)
