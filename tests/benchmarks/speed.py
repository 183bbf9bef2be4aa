"""Rates, each as a ratio to another taken in the same run."""

import os
import random
import tempfile
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import product
from statistics import mean

from tests.benchmarks.load import HERE, medians, new_games, play, post, report, service
from tests.benchmarks.rivals.starting import (
    boardgame_moves,
    install_node_packages,
    on_uvicorn,
    socket_moves,
)
from tests.support.naive import SHAPES
from tests.support.postgres import Postgres
from tests.support.releases import RELEASE_2_0, checkout

RUNS, SECONDS = int(os.environ.get("BENCH_RUNS", 11)), 2
chance = random.Random(1)


def hand(ruleset="five-dice"):
    count, sides = SHAPES[ruleset]
    return chance.choices(range(1, sides + 1), k=count)


def posting(url, bodies, **options):
    return partial(post, url, list(bodies), SECONDS, **options)


def in_new_games(server, **options):
    return lambda: play(server, SECONDS, new_games(server), **options)


def compare(what, rate, base, least=None):
    figure = f"{rate:,.0f}/s against {base:,.0f}/s: {rate / base:.2f}"
    report(what, figure, *([f"{least:.2f} or more", rate / base >= least] if least else []))


@contextmanager
def stores():
    """For each kind of store, a function that gives the URL of a new, empty one."""
    with Postgres() as postgres, tempfile.TemporaryDirectory() as folder:
        yield {
            "memory": lambda: "memory://",
            "SQLite": lambda: f"sqlite:///{tempfile.mkdtemp(dir=folder)}/games.db",
            "PostgreSQL": postgres.new_database,
        }


def scoring():
    hands = [{"dice": hand()} for _ in range(100_000)]
    batches = [{"hands": [hand() for _ in range(1000)]} for _ in range(200)]
    with service() as ours, on_uvicorn("bare") as bare, on_uvicorn("tutorial") as tutorial:
        trials = {
            "bare": posting(f"http://127.0.0.1:{bare}/score", hands),
            "tutorial": posting(f"http://127.0.0.1:{tutorial}/score", hands),
            "async": posting(f"http://127.0.0.1:{tutorial}/async/score", hands),
            "score": posting(f"{ours.url}/score", hands),
            "batch": posting(f"{ours.url}/score/batch", batches),
        }
        rate = medians(RUNS, trials)
    compare("POST /score to the bare app", rate["score"], rate["bare"], 0.3)
    compare("POST /score to the tutorial", rate["score"], rate["tutorial"], 3)
    compare("POST /score to the tutorial with async def", rate["score"], rate["async"])
    compare("Hands in batches of 1,000 to the bare app", rate["batch"] * 1000, rate["bare"], 20)


def moves():
    with stores() as kinds, on_uvicorn("bare") as bare, ExitStack() as stack:
        trials = {
            "bare": posting(f"http://127.0.0.1:{bare}/", [{"indices": [0, 2]}]),
        }
        for kind, new_url in kinds.items():
            server = stack.enter_context(service(store=new_url()))
            trials[kind] = in_new_games(server)
            trials[kind, "keyed"] = in_new_games(server, keyed=True)
            if kind == "memory":
                trials["table"] = partial(_at_tables_of_six, server)
        rate = medians(RUNS, trials)
    compare("Moves in memory to the bare app", rate["memory"], rate["bare"], 0.15)
    compare("Moves at a table of six to solo", rate["table"], rate["memory"], 0.5)
    compare("Moves on SQLite to memory", rate["SQLite"], rate["memory"], 1 / 2)
    compare("Moves on PostgreSQL to memory", rate["PostgreSQL"], rate["memory"], 1 / 2)
    for kind in kinds:
        compare(f"With a key and a seed to without, {kind}", rate[kind, "keyed"], rate[kind])


def last_release():
    """Two servers a side, since one process can be several percent slower than its twin."""
    folders = {"now": None, "then": checkout(RELEASE_2_0) / "service"}
    hands = [{"dice": hand()} for _ in range(100_000)]
    with ExitStack() as stack:
        trials = {}
        for twin, (side, folder) in product(range(2), folders.items()):
            server = stack.enter_context(service(cwd=folder))
            trials["Moves over HTTP", side, twin] = in_new_games(server)
            trials["Moves with a token", side, twin] = partial(_with_tokens, server)
            trials["POST /score", side, twin] = posting(f"{server.url}/score", hands)
        rate = medians(RUNS, trials)
    for what in ("Moves over HTTP", "Moves with a token", "POST /score"):
        now, then = (mean(rate[what, side, twin] for twin in range(2)) for side in folders)
        compare(f"{what} to release 2.0", now, then, 0.95)


def _with_tokens(server):
    return play(server, SECONDS, new_games(server, token_required=True))


def _at_tables_of_six(server):
    return play(server, SECONDS, new_games(server, mode="table", players=[{}] * 6, credits=10**6))


def online_tables():
    compare("Moves at online tables to boardgame.io", *_beside_boardgame("table-load.js"), 1.4)


def sockets():
    compare("Solo moves over the socket to boardgame.io", *_beside_boardgame("solo-load.js"))


def _beside_boardgame(script):
    """Our rate and boardgame.io's. Each side has a script of this name."""
    install_node_packages()
    with service() as server:
        trials = {
            "ours": partial(socket_moves, HERE / script, server.port, SECONDS),
            "theirs": partial(boardgame_moves, script, SECONDS),
        }
        return medians(RUNS, trials).values()


def growth():
    with stores() as kinds:
        for kind, new_url in kinds.items():
            with ExitStack() as stack:
                old, crowded = (stack.enter_context(service(store=new_url())) for _ in range(2))
                seats = new_games(old)
                while min(seat.game["round"] for seat in seats[1:]) < 5000:
                    play(old, SECONDS, seats)
                created = 0
                while created < 100_000:
                    created += post(f"{crowded.url}/games", [{}], SECONDS) * SECONDS
                trials = {
                    "empty": partial(_on_an_empty_store, new_url),
                    "old": partial(play, old, SECONDS, seats),
                    "crowded": in_new_games(crowded),
                }
                rate = medians(RUNS, trials)
            compare(f"Past round 5,000 to a new game, {kind}", rate["old"], rate["empty"], 0.8)
            compare(f"Among 100,000 games to none, {kind}", rate["crowded"], rate["empty"], 0.8)


def _on_an_empty_store(new_url):
    with service(store=new_url()) as server:
        return in_new_games(server)()


def advice():
    with service() as server:
        for ruleset in SHAPES:
            hands = [{"ruleset": ruleset, "dice": hand(ruleset)} for _ in range(30_000)]
            questions = [each | {"against": chance.choice([None, hand(ruleset)])} for each in hands]
            trials = {
                "score": posting(f"{server.url}/score", hands),
                "advice": posting(f"{server.url}/advice", questions),
            }
            rate = medians(RUNS, trials)
            compare(f"POST /advice to POST /score, {ruleset}", rate["advice"], rate["score"], 0.2)
