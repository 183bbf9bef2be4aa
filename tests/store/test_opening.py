"""Opening a database migrates it whole or not at all, and leaves alone what is not ours."""

import asyncio
import json
import os
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from poker_dice.store.database import CannotOpenStore
from poker_dice.store.sql import migrations
from tests.store.commits import created, saved, store_at
from tests.support.clock import START
from tests.support.databases import DURABLE, POSTGRES, SqliteFile
from tests.support.needs import need_posix

pytestmark = pytest.mark.anyio

COUNT = "SELECT count(*) FROM poker_dice_v4_games"
NEWEST = str(len(migrations.MIGRATIONS))


async def open_and_close(url):
    async with store_at(url).open():
        pass


@DURABLE
async def test_a_migration_that_fails_leaves_format_1_as_it_was(database, monkeypatch):
    database.load_dump("format_1")
    games = database.value("SELECT count(*) FROM poker_dice_games")
    with monkeypatch.context() as patch:
        bad = migrations.Migration(["DROP TABLE nothing_here"], ["DROP TABLE nothing_here"])
        patch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, bad])
        with pytest.raises(CannotOpenStore, match="nothing_here"):
            await open_and_close(database.url)
    assert database.value(migrations.READ_FORMAT) == "1"

    for _ in range(2):
        await open_and_close(database.url)
    assert database.value(migrations.READ_FORMAT) == NEWEST
    assert database.value(COUNT) == games


@DURABLE
async def test_format_1_games_fall_due_at_their_deadlines_whatever_text_they_hold(database):
    database.load_dump("format_1")
    seed = json.dumps('\x00 李 ","turn_deadline":1,"turn_deadline')
    database.run(f"""UPDATE poker_dice_games
        SET state = replace(state, '"client_seed":""', '"client_seed":{seed}')""")
    ids = database.value(f"SELECT {database.joined}(id, ' ') FROM poker_dice_games").split()
    async with (repository := store_at(database.url)).open():
        timed = [game for each in ids if (game := await repository.load(each)).due_at]
        assert any(game.game.client_seed == json.loads(seed) for game in timed)
        assert set(await repository.due_games(10**15, 99)) == {game.id for game in timed}
        for game in timed:
            assert game.id in await repository.due_games(game.game.turn_deadline, 99)
            assert game.id not in await repository.due_games(game.game.turn_deadline - 1, 99)


@POSTGRES
@pytest.mark.parametrize("migrating", [False, True])
async def test_a_publication_of_all_tables_blocks_nothing(database, migrating):
    if migrating:
        database.load_dump("format_1")
    database.run("SET client_min_messages = error; CREATE PUBLICATION everything FOR ALL TABLES")
    async with (repository := store_at(database.url)).open():
        await saved(repository, created())
        await repository.heartbeat(START, None)
        await repository.check()
    without_a_key = """
        SELECT tablename FROM pg_publication_tables
        EXCEPT SELECT conrelid::regclass::name FROM pg_constraint WHERE contype = 'p'
    """
    assert database.value(without_a_key) == ""


@DURABLE
async def test_a_newer_format_is_refused_untouched(database):
    database.load_dump("format_1")
    database.run("UPDATE poker_dice_format SET version = 99")
    with pytest.raises(CannotOpenStore, match=r"format 99 .* Upgrade poker-dice"):
        await open_and_close(database.url)
    assert database.value(migrations.READ_FORMAT) == "99"


@pytest.mark.parametrize(
    "script",
    [
        None,
        "CREATE TABLE notes (text)",
        "PRAGMA journal_mode = WAL; CREATE TABLE notes (text)",
        "CREATE TABLE poker_dice_format (version); INSERT INTO poker_dice_format VALUES (99)",
    ],
)
async def test_a_file_that_cannot_be_used_is_left_byte_for_byte(tmp_path, script):
    url = f"sqlite:///{tmp_path}/theirs.db"
    if script:
        SqliteFile(url).run(script)
    else:
        (tmp_path / "theirs.db").write_text("Dear diary,\n" * 100)
    before = {file.name: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(CannotOpenStore, match=r"theirs\.db.*left untouched"):
        await open_and_close(url)
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == before


async def test_a_new_sqlite_file_is_private_and_in_wal_mode(tmp_path):
    need_posix("file modes")
    path = tmp_path / "my games?#.db"
    await open_and_close(f"sqlite:///{tmp_path}/my games%3F%23.db")
    assert path.stat().st_mode & 0o077 == 0
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)


@pytest.mark.parametrize("has_leftovers", [False, True])
async def test_an_older_sqlite_file_its_wal_and_its_shm_become_private(tmp_path, has_leftovers):
    need_posix("file modes")
    path = tmp_path / "games.db"
    await open_and_close(f"sqlite:///{path}")
    path.chmod(0o664)
    (tmp_path / "link").symlink_to(path)
    with closing(sqlite3.connect(path)) as other:
        if has_leftovers:
            other.executescript("UPDATE poker_dice_v4_heartbeat SET beats = 7")
        async with (repository := store_at(f"sqlite:///{tmp_path}/link")).open():
            await saved(repository, created())
            modes = [file.stat().st_mode & 0o777 for file in tmp_path.glob("games.db*")]
    assert modes == [0o600] * 3


@pytest.fixture
def volume():
    """Unlike `tmp_path`, any user can reach it."""
    need_posix("file modes")
    with tempfile.TemporaryDirectory() as name:
        yield Path(name).resolve()


@contextmanager
def without_root():
    """Root may write anywhere."""
    user = os.geteuid()
    os.seteuid(user or 10001)
    try:
        yield
    finally:
        os.seteuid(user)


@pytest.mark.parametrize(
    ("folder_mode", "file_mode", "forbidden"),
    [(0o555, None, ""), (0o000, None, ""), (0o555, 0o666, ""), (0o777, 0o444, "games.db")],
)
async def test_a_volume_that_is_not_writable_is_named_with_what_to_do(
    volume, folder_mode, file_mode, forbidden
):
    path = volume / "games.db"
    await open_and_close(f"sqlite:///{path}")
    if file_mode:
        path.chmod(file_mode)
    else:
        path.unlink()
    volume.chmod(folder_mode)
    with without_root(), pytest.raises(CannotOpenStore) as refused:
        await open_and_close(f"sqlite:///{path}")
    (line,) = str(refused.value).splitlines()
    assert f"may not write to '{volume / forbidden}'" in line
    assert "RAILWAY_RUN_UID=0" in line


async def test_a_sqlite_file_that_cannot_be_made_private_is_used_with_a_warning(
    tmp_path, monkeypatch, caplog
):
    def refuse(*_):
        raise PermissionError(1, "Operation not permitted")

    need_posix("file modes")
    path = tmp_path / "games.db"
    path.touch()
    path.chmod(0o666)
    monkeypatch.setattr(Path, "chmod", refuse)
    await open_and_close(f"sqlite:///{path}")
    (line,) = caplog.messages
    assert line.startswith(f"Other users can open {path}")


async def test_postgres_shares_a_database_but_not_its_tables_names(postgres):
    shared, taken = postgres.new_database(), postgres.new_database()
    postgres.sql(shared, "CREATE TABLE games (theirs int)")
    postgres.sql(taken, "CREATE TABLE poker_dice_games (theirs int)")
    await open_and_close(shared)
    with pytest.raises(CannotOpenStore, match="not a Poker Dice store"):
        await open_and_close(taken)


async def test_replicas_that_start_together_set_up_the_schema_once(postgres):
    url = postgres.new_database()
    await asyncio.gather(*(open_and_close(url) for _ in range(8)))
    assert postgres.sql(url, migrations.READ_FORMAT) == NEWEST
