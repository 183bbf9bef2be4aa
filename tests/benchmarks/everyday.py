"""The requests around a game's moves, each as a ratio to `POST /score`."""

from functools import partial

from tests.benchmarks.load import fill_tables, get, medians, service
from tests.benchmarks.speed import RUNS, SECONDS, compare, hand, posting, stores
from tests.support.playing import Seat, play_on

BOTS = {"mode": "table", "players": [{}, *[{"kind": "bot"}] * 5], "credits": 10**6}


def everyday():
    with stores() as kinds:
        for kind, new_url in kinds.items():
            # A run creates more games than the default limit has room for.
            with service(store=new_url(), memory_limit_mb=8192) as server:
                trials = _game_trials(server)
                if kind == "memory":
                    trials |= _comparing_trials(server)
                scores = posting(f"{server.url}/score", ({"dice": hand()} for _ in range(100_000)))
                rate = medians(RUNS, trials | {"score": scores})
            for what in trials:
                compare(f"{what}, {kind}", rate[what], rate["score"])


def _game_trials(server):
    new = [Seat.create(server.http) for _ in range(1000)]
    long = [_played(server, rounds=100) for _ in range(10)]
    return {
        "Create a game": posting(f"{server.url}/games", [{}]),
        "Create and fill tables of six": partial(fill_tables, server, SECONDS),
        "Read a new solo game": _reading(server, new),
        "Read a table of six in round 100": _reading(server, long),
        "Read 100 of its events": _reading(server, long, "/events"),
    }


def _comparing_trials(server):
    return {
        f"Compare {count} hands": posting(
            f"{server.url}/compare",
            ({"hands": [hand() for _ in range(count)]} for _ in range(30_000)),
        )
        for count in (2, 10)
    }


def _played(server, rounds):
    seat = Seat.create(server.http, **BOTS)
    game = seat.game
    while game["round"] < rounds:
        game = play_on([seat], game)
    return seat


def _reading(server, seats, route=""):
    return partial(get, server, [f"/games/{seat.id}{route}" for seat in seats], SECONDS)
