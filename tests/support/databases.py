"""Reaching into a store's database from outside the service."""

import sqlite3
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

ALL_STORES = pytest.mark.parametrize("store_url", ["memory", "sqlite", "postgres"], indirect=True)
DURABLE = pytest.mark.parametrize("store_url", ["sqlite", "postgres"], indirect=True)
SQLITE = pytest.mark.parametrize("store_url", ["sqlite"], indirect=True)
POSTGRES = pytest.mark.parametrize("store_url", ["postgres"], indirect=True)

# A deferred trigger runs inside COMMIT, after every row is written and NOTIFY has been called.
WAIT_AT_COMMIT = """
    CREATE FUNCTION wait() RETURNS trigger LANGUAGE plpgsql SET lock_timeout = 0
    AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END';
    CREATE CONSTRAINT TRIGGER wait AFTER INSERT ON poker_dice_v4_events
    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION wait();
"""


def empty_store(request):
    """The URL of an empty store, of the kind that is a fixture's parameter."""
    if request.param == "postgres":
        return request.getfixturevalue("postgres").emptied_database()
    if request.param == "sqlite":
        return f"sqlite:///{request.getfixturevalue('tmp_path')}/games.db"
    return "memory://"


class _Database:
    def load_dump(self, folder):
        dump = Path(__file__).parents[1] / "store" / folder / f"{self.kind}.sql"
        self.run(dump.read_text("utf-8"))


class SqliteFile(_Database):
    kind, joined = "sqlite", "group_concat"

    def __init__(self, url):
        self.url = url
        self.path = url.removeprefix("sqlite:///")

    def run(self, script):
        with closing(sqlite3.connect(self.path)) as db:
            db.executescript(script)

    def value(self, query):
        with closing(sqlite3.connect(self.path)) as db:
            return str(db.execute(query).fetchone()[0])

    @contextmanager
    def writes_blocked(self):
        with closing(sqlite3.connect(self.path)) as db:
            db.execute("BEGIN IMMEDIATE")
            yield


class PostgresDatabase(_Database):
    kind, joined = "postgres", "string_agg"

    def __init__(self, url, postgres):
        self.url = url
        self.postgres = postgres

    def run(self, script):
        return self.postgres.sql(self.url, script)

    value = run

    def writes_blocked(self):
        return self.holding("BEGIN; LOCK poker_dice_v4_events IN EXCLUSIVE MODE;")

    @contextmanager
    def holding(self, lock):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(self.postgres.psql(self.url), **pipes) as session:
            print(lock, "SELECT 'held';", file=session.stdin, flush=True)
            assert "held\n" in iter(session.stdout.readline, "")
            yield
