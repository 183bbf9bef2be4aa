"""A store that is slow, stuck, full or gone."""

import asyncio
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import pytest

from poker_dice.store.sql.repository import SqlRepository
from poker_dice.store.sqlite import file
from poker_dice.store.sqlite.database import open_sqlite
from tests.store.commits import store_at
from tests.support.databases import DURABLE, POSTGRES, SQLITE, WAIT_AT_COMMIT
from tests.support.needs import need_linux, need_posix
from tests.support.playing import Seat, at_once, ok, online_duel, refusal
from tests.support.servers import ForkedServer, wait_until

pytestmark = pytest.mark.usefixtures("real_outages")


@pytest.fixture
def commits_held(database, monkeypatch):
    """Holds back commits. It gives a function that tells whether one is waiting."""
    waiting, may_commit = threading.Event(), threading.Event()
    may_commit.set()

    class HeldConnection(sqlite3.Connection):
        def execute(self, statement, *arguments):
            if statement == "COMMIT" and not may_commit.is_set():
                waiting.set()
                may_commit.wait(30)
            return super().execute(statement, *arguments)

    connect = sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda *a, **k: connect(*a, **k, factory=HeldConnection)
    )

    @contextmanager
    def in_sqlite():
        may_commit.clear()
        try:
            yield waiting.is_set
        finally:
            may_commit.set()

    @contextmanager
    def in_postgres():
        database.run(WAIT_AT_COMMIT)
        with database.holding("SELECT pg_advisory_lock(1);"):
            yield lambda: database.value("SELECT count(*) FROM pg_locks WHERE NOT granted") == "1"

    return in_sqlite if database.kind == "sqlite" else in_postgres


class SlowSqlite:
    """A database in which every call takes 0.2 seconds longer."""

    def __init__(self, path):
        self._path = Path(path)

    @asynccontextmanager
    async def open(self, notifier):
        async with open_sqlite(self._path, notifier) as self._database:
            yield self

    async def read(self, work):
        await asyncio.sleep(0.2)
        return await self._database.read(work)

    async def write(self, work, game_ids):
        await asyncio.sleep(0.2)
        return await self._database.write(work, game_ids)


def assert_refused_in_time(seat, code, reads_too=False):
    """Game routes give a 503 within 5 seconds, /readyz says so, and scoring goes on."""
    http = seat.http
    paths = ["/games", f"/games/{seat.id}/quit"] * 3
    requests = [("GET", "/readyz"), *(("POST", path) for path in paths)]
    if reads_too:
        requests += [("GET", f"/games/{seat.id}{rest}") for rest in ("", "/events", "/stream")]
    for response in at_once(len(requests), lambda n: http.request(*requests[n], timeout=5)):
        assert refusal(response) == (503, code)
        assert "retry-after" in response.headers
    assert http.get("/healthz").status_code == 200
    assert ok(http.post("/score", json={"dice": [1] * 5}))["category"] == "five_of_a_kind"


def assert_recovers(seat):
    wait_until(lambda: seat.http.get("/readyz").is_success and seat.read().is_success)
    assert seat.game["version"] == 1
    assert seat.play("roll")["version"] == 2


@DURABLE
def test_nothing_is_answered_or_streamed_before_its_commit(commits_held, serve, store_url):
    seat = Seat.create(serve(store=store_url))
    with seat.stream() as messages, ThreadPoolExecutor() as pool:
        next(messages)
        with commits_held() as commit_is_waiting:
            answer, streamed = pool.submit(seat.play, "roll"), pool.submit(next, messages)
            wait_until(commit_is_waiting)
            assert seat.game["version"] == 1
            assert not wait([answer, streamed], timeout=0.3).done
        assert answer.result()["events"] == streamed.result()["data"]["events"]


@SQLITE
def test_a_commit_that_outlasts_its_request_is_streamed_and_replayed(
    commits_held, serve, store_url
):
    seat = Seat.create(serve(store_at(store_url, call_seconds=1)))
    with seat.stream() as messages:
        next(messages)
        with commits_held():
            assert refusal(seat.send("roll", key="key")) == (503, "store_unavailable")
        assert next(messages)["id"] == "2"
    assert seat.send("roll", key="key").headers["idempotent-replayed"] == "true"


@pytest.mark.parametrize(
    ("store_url", "timeouts"),
    [("sqlite", {"lock_seconds": 0.2}), ("postgres", {})],
    indirect=["store_url"],
    ids=["sqlite", "postgres, with the default timeouts"],
)
def test_a_locked_store_refuses_moves_and_recovers(serve, database, timeouts):
    seat = Seat.create(serve(store_at(database.url, **timeouts)))
    with database.writes_blocked():
        assert_refused_in_time(seat, "store_unavailable")
        assert seat.game["version"] == 1
    assert_recovers(seat)


@SQLITE
def test_a_slow_store_has_one_time_limit_for_all_of_a_requests_calls(serve, database, monkeypatch):
    seat = Seat.create(serve(SqlRepository(SlowSqlite(database.path).open)))
    monkeypatch.setattr("poker_dice.play.limits.store_deadline.REQUEST_SECONDS", 0.5)
    assert refusal(seat.send("roll", key="needs three calls")) == (503, "store_unavailable")


@SQLITE
def test_a_move_cut_off_by_a_shutdown_is_told_to_try_again(database):
    need_posix("signals")
    with ForkedServer(store=database.url) as server, ThreadPoolExecutor() as pool:
        seat = Seat.create(server.http)
        sent = threading.Event()
        trace = {"trace": lambda name, _: "receive_response_headers" in name and sent.set()}
        with database.writes_blocked():
            answer = pool.submit(server.http.post, f"/games/{seat.id}/roll", extensions=trace)
            assert sent.wait(30)
            server.process.terminate()
            assert refusal(answer.result()) == (503, "store_unavailable")
            assert server.process.wait(3) == 0
        assert "Traceback" not in server.log


@SQLITE
def test_a_full_sqlite_file_refuses_moves_and_recovers(serve, store_url, monkeypatch):
    connections = []
    set_up = file.set_up
    monkeypatch.setattr(
        file, "set_up", lambda path: connections.append(set_up(path)) or connections[0]
    )
    seat = Seat.create(serve(store=store_url))
    connections[0].execute("PRAGMA max_page_count = 1")
    assert refusal(wait_until(lambda: (r := seat.http.post("/games")).is_error and r)) == (
        503,
        "store_full",
    )
    assert refusal(seat.http.get("/readyz")) == (503, "store_full")
    connections[0].execute("PRAGMA max_page_count = 1000000")
    assert_recovers(seat)


@SQLITE
def test_a_disk_that_takes_no_more_refuses_moves_and_recovers(store_url):
    need_linux("prlimit")
    import resource

    with ForkedServer(store=store_url) as server:
        seat = Seat.create(server.http)
        pid = server.process.pid
        unlimited = resource.prlimit(pid, resource.RLIMIT_FSIZE)
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (8192, unlimited[1]))
        assert_refused_in_time(seat, "store_unavailable")
        resource.prlimit(pid, resource.RLIMIT_FSIZE, unlimited)
        assert_recovers(seat)


@POSTGRES
def test_a_full_postgres_refuses_moves_and_recovers(serve, database):
    seat = Seat.create(serve(store=database.url))
    database.run("""
        CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
        CREATE TRIGGER no_space BEFORE INSERT ON poker_dice_v4_events EXECUTE FUNCTION no_space();
    """)
    assert_refused_in_time(seat, "store_full")
    database.run("DROP FUNCTION no_space CASCADE")
    assert_recovers(seat)


@POSTGRES
def test_a_hanging_postgres_gives_503s_and_recovers(serve, postgres, store_url):
    """With the default timeouts, so it holds the service to its 5 seconds."""
    seat = Seat.create(serve(store=store_url))
    with postgres.frozen():
        assert_refused_in_time(seat, "store_unavailable", reads_too=True)
    assert_recovers(seat)


@POSTGRES
def test_a_game_on_two_replicas_goes_on_after_the_database_restarts(postgres, store_url):
    with ForkedServer(store=store_url) as one, ForkedServer(store=store_url) as other:
        host, guest = online_duel(one.http)
        guest = guest.but(http=other.http)
        with guest.stream() as messages:
            next(messages)
            bet = host.play("bet", amount=2, key="key")
            assert next(messages)["data"]["events"] == bet["events"]
            with postgres.stopped():
                assert_refused_in_time(host, "store_unavailable", reads_too=True)
            assert host.but(http=other.http).play("bet", amount=2, key="key") == bet
            move = guest.but(http=one.http).play("bet", amount=1)
            # A message with no events may come first, to show the deadline that the outage moved.
            assert (
                next(filter(None, (each["data"]["events"] for each in messages))) == move["events"]
            )
        assert "The store is unavailable" in one.log
        assert "hush" not in one.log + other.log


@POSTGRES
def test_a_stream_misses_nothing_while_its_listener_is_cut_off(serve, database, postgres, caplog):
    seat = Seat.create(serve(store=database.url))
    elsewhere = seat.but(http=serve(store=database.url))
    name = database.url.rpartition("/")[2]
    admin = postgres.url("postgres")
    listener = f"FROM pg_stat_activity WHERE datname = '{name}' AND query LIKE 'DO %LISTEN%'"
    with seat.stream() as messages:
        next(messages)
        wait_until(lambda: postgres.sql(admin, f"SELECT count(*) {listener}") == "2")
        postgres.sql(admin, f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        assert postgres.sql(admin, f"SELECT pg_terminate_backend(pid, 5000) {listener}") == "t\nt"
        move = elsewhere.play("roll")
        assert next(messages)["data"]["events"] == move["events"]
        assert "Cannot listen for changes" in caplog.text
        move = elsewhere.play("reroll", indices=[])
        postgres.sql(admin, f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        assert next(messages)["data"]["events"] == move["events"]
