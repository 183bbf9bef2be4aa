"""Reaching into a store's database from outside the service."""

import sqlite3
import subprocess
from contextlib import closing, contextmanager

import pytest

DURABLE = pytest.mark.parametrize("store_url", ["sqlite", "postgres"], indirect=True)


class SqliteFile:
    kind = "sqlite"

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


class PostgresDatabase:
    kind = "postgres"

    def __init__(self, url, postgres):
        self.url = url
        self.postgres = postgres

    def run(self, script):
        return self.postgres.sql(self.url, script)

    value = run

    def writes_blocked(self):
        return self.holding("BEGIN; LOCK poker_dice_events IN EXCLUSIVE MODE;")

    @contextmanager
    def holding(self, lock):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(self.postgres.psql(self.url), **pipes) as session:
            print(lock, "SELECT 'held';", file=session.stdin, flush=True)
            assert "held\n" in iter(session.stdout.readline, "")
            yield
