"""What reviews and puzzles cost, and whether the luck in a review averages out."""

import asyncio
import statistics
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import httpx

from poker_dice import house_ruleset
from poker_dice.game.modes import modes_of
from poker_dice.game.state import Mode
from poker_dice.play.solver.jobs import MAX_JOBS
from poker_dice.rules.catalog import RULESETS
from tests.benchmarks.crowds import moves_beside
from tests.benchmarks.load import report, service
from tests.benchmarks.speed import stores
from tests.support.playing import Seat, next_move, ok, played_out
from tests.support.reviews import mean_luck
from tests.support.servers import http_client
from tests.support.tables import BOT

LUCK_ROUNDS = 10_000
LONG_GAME = {"mode": "table", "players": [{}] * 6, "rounds": 100, "credits": 1000}


def reviews():
    with service() as server:
        for ruleset in RULESETS:
            for mode in ("duel", "table"):
                games = [
                    played_out(server.http, ruleset=ruleset, mode=mode, rounds=10)
                    for _ in range(21)
                ]
                times = [_milliseconds(each.read("/review")) for each in games]
                _report_times(f"A review of ten rounds for two, {ruleset}, {mode}", times[1:])
            puzzles = (f"/puzzles/{n}?ruleset={ruleset}" for n in range(101))
            times = [_milliseconds(server.http.get(each)) for each in puzzles]
            _report_times(f"A new puzzle, {ruleset}", times[1:])


def long_reviews():
    rulesets = {"five-dice": "five-dice", "3 rerolls": house_ruleset(rerolls=3).id}
    with stores() as kinds:
        for kind, new_url in kinds.items():
            for name, ruleset in rulesets.items():
                with service(store=new_url()) as server:
                    seat = played_out(server.http, ruleset=ruleset, **LONG_GAME)
                    alone = _milliseconds(seat.read("/review"))
                    waits = asyncio.run(moves_beside(server, 1, f"GET /games/{seat.id}/review"))
                figure = f"{statistics.median(waits):.0f} ms as a rule, {max(waits):.0f} at most"
                what = f"Moves beside a review of {alone / 1000:.1f} s, {name}, {kind}"
                report(what, figure, "100 ms", max(waits) < 100)


def many_reviews():
    """One address asks for as many long reviews as it may, while another plays and reviews."""
    with service() as server:
        long_game = played_out(server.http, **LONG_GAME)
        short_game = played_out(server.http, mode="table", rounds=10)
        bots = Seat.create(server.http, mode="table", players=[{}, *[BOT] * 5], credits=10**6)
        game, waits = bots.game, {"A move at a table with five bots": [], "A short review": []}
        elsewhere = httpx.HTTPTransport(local_address="127.0.0.2", verify=False)
        with (
            http_client(server.url, transport=elsewhere) as other,
            ThreadPoolExecutor(MAX_JOBS) as pool,
        ):
            read = partial(long_game.but(http=other).read, "/review", timeout=120)
            asked = [pool.submit(read, params={"first_round": n + 1}) for n in range(MAX_JOBS)]
            moves, short_reviews = waits.values()
            while not asked[-1].done():
                route, body = next_move(game)
                game = ok(answer := bots.send(route, **body))
                moves.append(_milliseconds(answer))
                short_reviews.append(_milliseconds(short_game.read("/review")))
            assert all(each.result().is_success for each in asked)
    for what, times in waits.items():
        figure = f"{statistics.median(times):.0f} ms as a rule, {max(times):.0f} at most"
        report(f"{what}, beside {MAX_JOBS} long reviews", figure)


def luck():
    for ruleset in RULESETS.values():
        for mode in modes_of(ruleset):
            seats = asyncio.run(mean_luck(ruleset, mode, LUCK_ROUNDS))
            figure = ", ".join(f"{mean:+.4f} ± {error:.4f}" for mean, error in seats)
            target = "0.02" if mode is Mode.TABLE else "3 standard errors"
            met = all(abs(m) < (0.02 if mode is Mode.TABLE else 3 * error) for m, error in seats)
            report(f"Mean luck by seat, {ruleset.id}, {mode}", figure, target, met)


def _milliseconds(response):
    ok(response)
    return response.elapsed.total_seconds() * 1000


def _report_times(what, times):
    figure = f"{statistics.median(times):.0f} ms as a rule, {max(times):.0f} at most"
    report(what, figure, "50 ms", max(times) < 50)
