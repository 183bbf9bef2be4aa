"""What was stored keeps opening, and what is not ours is left alone.

`format_1/` holds a dump of each database and what the API said of each game in it. Those files
stand for users' data: never make them anew.
"""

import asyncio
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from poker_dice.store import schema
from poker_dice.store.database import CannotOpenStore
from poker_dice.store.location import read_location, repository_at
from tests.support.databases import DURABLE, SqliteFile
from tests.support.playing import Seat, play_on

FORMAT_1 = Path(__file__).parent / "format_1"
GAMES = json.loads((FORMAT_1 / "games.json").read_text("utf-8"))
SENTENCES = ("description", "explanation")


def load_dump(database):
    database.run((FORMAT_1 / f"{database.kind}.sql").read_text("utf-8"))


async def open_and_close(url):
    async with repository_at(read_location(url), 0).open():
        pass


def as_of(old, new):
    """`new` with only the fields that `old` has: answers may grow, and sentences change."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: old[key] if key in SENTENCES else as_of(old[key], new[key]) for key in old}
    if isinstance(old, list) and isinstance(new, list):
        return [as_of(*pair) for pair in zip(old, new, strict=True)]
    return new


def test_the_dump_has_games_in_every_phase_and_mode():
    assert {(each["game"]["mode"], each["game"]["phase"]) for each in GAMES} == {
        *(
            (mode, phase)
            for mode in ("solo", "credits", "duel")
            for phase in ("roll", "reroll", "finished")
        ),
        ("duel", "waiting"),
        ("duel", "bet"),
    }


@DURABLE
def test_format_1_opens_whole_and_plays_on(database, serve):
    load_dump(database)
    http = serve(store=database.url)
    for stored in GAMES:
        seats = [Seat(http, stored["game"]["id"], token) for token in stored["tokens"]]
        game = seats[0].game
        assert as_of(stored["game"], game) == stored["game"]
        assert as_of(stored["events"], seats[0].history) == stored["events"]
        for seat, route, request, answer in stored["retries"]:
            again = seats[seat].send(route, **request)
            assert again.headers["idempotent-replayed"] == "true"
            assert as_of(answer, again.json()) == answer

        if game["phase"] == "finished":
            game = seats[0].play("rematch")
            assert stored["game"]["next_game_id"] in (None, game["id"])
            seats = [seat.but(id=game["id"]) for seat in seats]
        if game["phase"] == "waiting":
            game = seats[0].play("join", invite=stored["invite"])
            seats.append(seats[0].but(token=game["token"]))
        settled = game["last_round"]
        while game["last_round"] == settled:
            game = play_on(seats, game)


@DURABLE
@pytest.mark.anyio
async def test_migrations_run_once_and_all_or_nothing(database, monkeypatch):
    load_dump(database)
    count = "SELECT count(*) FROM poker_dice_games"
    good, bad = ["ALTER TABLE poker_dice_games ADD COLUMN note TEXT"], ["DROP TABLE nothing_here"]
    released, games = schema.MIGRATIONS, database.value(count)
    with_good = [*released, schema.Migration(good, good)]

    monkeypatch.setattr(schema, "MIGRATIONS", [*with_good, schema.Migration(bad, bad)])
    with pytest.raises(CannotOpenStore, match="nothing_here"):
        await open_and_close(database.url)
    assert database.value(schema.READ_FORMAT) == "1"

    monkeypatch.setattr(schema, "MIGRATIONS", with_good)
    for _ in range(2):
        await open_and_close(database.url)
    assert database.value(schema.READ_FORMAT) == str(len(with_good))
    assert database.value(f"{count} WHERE note IS NULL") == games


@DURABLE
@pytest.mark.anyio
async def test_a_newer_format_is_refused_untouched(database):
    load_dump(database)
    database.run("UPDATE poker_dice_format SET version = 99")
    with pytest.raises(CannotOpenStore, match=r"format 99 .* Upgrade poker-dice"):
        await open_and_close(database.url)
    assert database.value(schema.READ_FORMAT) == "99"


@pytest.mark.anyio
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


@pytest.mark.anyio
async def test_a_new_sqlite_file_is_private_and_in_wal_mode(tmp_path):
    path = tmp_path / "my games?#.db"
    await open_and_close(f"sqlite:///{tmp_path}/my games%3F%23.db")
    assert path.stat().st_mode & 0o077 == 0
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)


@pytest.mark.anyio
async def test_postgres_shares_a_database_but_not_its_tables_names(postgres):
    shared, taken = postgres.new_database(), postgres.new_database()
    postgres.sql(shared, "CREATE TABLE games (theirs int)")
    postgres.sql(taken, "CREATE TABLE poker_dice_games (theirs int)")
    await open_and_close(shared)
    with pytest.raises(CannotOpenStore, match="not a Poker Dice store"):
        await open_and_close(taken)


@pytest.mark.anyio
async def test_replicas_that_start_together_set_up_the_schema_once(postgres):
    url = postgres.new_database()
    await asyncio.gather(*(open_and_close(url) for _ in range(8)))
    assert postgres.sql(url, schema.READ_FORMAT) == str(len(schema.MIGRATIONS))
