"""What house rules and tables of bots cost the server, and other clients."""

import random
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import httpx

from tests.benchmarks.load import medians, report, service
from tests.benchmarks.speed import RUNS, compare, hand, posting
from tests.support.naive import BOTTOM, TOP
from tests.support.playing import WITH_BOT, Seat, ok
from tests.support.servers import http_client

NEW_RULESETS = 1000
TABLE_ROUNDS = 300


def house_scoring():
    with service() as server:
        wild = _make(server.http, wild=1, rerolls=2)
        hands = [hand() for _ in range(100_000)]
        trials = {
            name: posting(f"{server.url}/score", ({"ruleset": name, "dice": d} for d in hands))
            for name in ("five-dice", wild)
        }
        rate = medians(RUNS, trials)
    compare("POST /score with a wild, to five-dice", rate[wild], rate["five-dice"], 0.9)


def first_advice():
    # A wild makes some hands equal, so the same dice without one take the larger tables.
    for what, wild in [("a wild", 1), ("no wild", 0)]:
        for mode in ("duel", "table"):
            with service() as server:
                empty, began = server.megabytes(), time.perf_counter()
                ruleset = _make(server.http, rerolls=3, wild=wild)
                seat = Seat.create(server.http, ruleset=ruleset, mode=mode)
                game = seat.game
                while game["phase"] != "reroll":
                    game = _plod(seat, game)
                ok(seat.read("/advice"))
                seconds, size = time.perf_counter() - began, server.megabytes("VmHWM") - empty
            report(
                f"First advice: 5d10, 3 rerolls, {what}, {mode}",
                f"{seconds:.2f} s, {size:.0f} MB more at the peak",
                "5 s and 150 MB",
                seconds < 5 and size < 150,
            )


def new_rulesets():
    """One address goes through new rulesets, four at a time, while another plays a bot."""
    for name, use in product(("memory", "SQLite"), (_only_make, _make_and_ask_advice)):
        with tempfile.TemporaryDirectory() as folder:
            store = "memory://" if name == "memory" else f"sqlite:///{folder}/games.db"
            with service(store=store) as server:
                waits, sizes = _play_beside(server, use)
        typical, worst = statistics.median(waits) * 1000, max(waits) * 1000
        figure = f"{typical:.0f} ms as a rule, {worst:.0f} ms at most, of {len(waits):,}"
        work = "made" if use is _only_make else "advised on"
        report(
            f"Moves beside {NEW_RULESETS:,} rulesets {work}, {name}", figure, "100 ms", worst < 100
        )
        half, end = max(sizes[: len(sizes) // 2]), max(sizes)
        figure = f"{sizes[0]:.0f} MB, then {half:.0f} by half-way, {end:.0f} by the end"
        report("The process meanwhile", figure, "flat (10%)", end <= half * 1.1)


def five_bots():
    """The one human folds, so that a single request holds five bots' wagers and rerolls."""
    with service() as server:
        players = [{}, *[{"kind": "bot"}] * 5]
        seat = Seat.create(server.http, mode="table", players=players, raise_limit=5, credits=10**6)
        game, waits = seat.game, []
        while game["round"] <= TABLE_ROUNDS:
            folding = game["phase"] == "raise"
            answer = seat.send("fold" if folding else "roll")
            game = ok(answer)
            if folding and game["round"] > 2:
                waits.append(answer.elapsed.total_seconds() * 1000)
    figure = f"{statistics.median(waits):.0f} ms as a rule, {max(waits):.0f} ms at most"
    report("Five best bots play a round of five-dice", figure, "100 ms", max(waits) < 100)


def _play_beside(server, use):
    ruleset = _make(server.http, based_on="classic", wild=6)
    seat = Seat.create(server.http, **WITH_BOT, ruleset=ruleset, credits=10**6)
    game = seat.game
    while game["round"] < 3:
        game = _plod(seat, game)
    waits, sizes = [], [server.megabytes()]
    elsewhere = httpx.HTTPTransport(local_address="127.0.0.2", verify=False)
    with http_client(server.url, transport=elsewhere) as other, ThreadPoolExecutor(4) as pool:
        asked = [pool.submit(use, other, number) for number in range(NEW_RULESETS)]
        while not asked[-1].done():
            began = time.perf_counter()
            game = _plod(seat, game)
            waits.append(time.perf_counter() - began)
            sizes.append(server.megabytes())
            time.sleep(0.05)
        assert len({each.result() for each in asked}) == NEW_RULESETS
    return waits, sizes


def _only_make(http, number, sides=10, **rules):
    names = [*TOP, "three_of_a_kind", *BOTTOM]
    categories = [{"category": name, "payout": number} for name in names]
    return _make(http, sides=sides, categories=categories, **rules)


def _make_and_ask_advice(http, number):
    roll = random.Random(number).randint
    ruleset = _only_make(http, number, sides=roll(6, 10), rerolls=roll(1, 3), wild=roll(0, 6))
    ok(http.post("/advice", json={"ruleset": ruleset, "dice": [1, 2, 2, 4, 5]}))
    return ruleset


def _make(http, **rules):
    return ok(http.post("/rulesets", json=rules))["id"]


def _plod(seat, game):
    """The simplest move that the phase allows."""
    bodies = {"bet": {"amount": 1}, "roll": {}, "reroll": {"indices": [0]}}
    return seat.play(game["phase"], **bodies[game["phase"]])
