"""What the players' routes cost among many players, to among few."""

import json
import statistics
import sys
import time
from contextlib import ExitStack, closing
from functools import partial
from http.client import HTTPConnection

from tests.benchmarks import populated
from tests.benchmarks.load import PINNED, medians, report
from tests.benchmarks.speed import RUNS, stores
from tests.support.playing import ok
from tests.support.servers import ROOT, Server, wait_until
from tests.support.tables import Person, beat

FEW, MANY, CALLS = 100, 100_000, 40
# It counts the players above, so it has no target.
OWN_PLACE = "With the caller's own place"


def players():
    with stores() as kinds:
        for kind, new_url in kinds.items():
            with ExitStack() as stack:
                trials = {}
                for count in (FEW, MANY):
                    server = populated_server(populated.__name__, new_url(), count)
                    stack.enter_context(server)
                    trials |= {
                        (what, count): trial for what, trial in _trials(server, count).items()
                    }
                ms = medians(RUNS, trials)
            for what in dict.fromkeys(what for what, _ in ms):
                few, many = ms[what, FEW], ms[what, MANY]
                figure = f"{many:.2f} ms against {few:.2f} ms: {many / few:.2f}"
                target = () if what == OWN_PLACE else ("1.20 or less", many / few <= 1.2)
                report(f"{what}, {MANY:,} to {FEW}, {kind}", figure, *target)


def populated_server(module, store, count, **settings):
    command = (*PINNED, sys.executable, "-m", module, str(count))
    server = Server(command=command, cwd=ROOT, store=store, access_log=False, **settings)
    wait_until(lambda: "Populated." in server.log or server.process.poll(), seconds=900)
    return server


def _trials(server, count):
    ann, bo, winner, loser = (Person.create(server.http) for _ in range(4))
    beat(winner, loser)
    for _ in range(20):
        ann.create_game()
    cursor = ""
    for _ in range(count // 100):
        page = ok(server.http.get("/leaderboard", params={"limit": 50, "cursor": cursor}))
        cursor = page["next_cursor"]
    return {
        "A match": partial(median_ms, server, bo, "POST", "/matches", then_quit=True),
        "A player's games": partial(median_ms, server, ann, "GET", f"/players/{ann.id}/games"),
        "The leaderboard's top": partial(median_ms, server, ann, "GET", "/leaderboard"),
        "Its middle": partial(median_ms, server, ann, "GET", f"/leaderboard?cursor={cursor}"),
        OWN_PLACE: partial(median_ms, server, loser, "GET", "/leaderboard"),
    }


def median_ms(server, person, method, path, then_quit=False):
    """The median of some calls in turn, in milliseconds."""

    def call(method, path):
        connection.request(method, path, headers={"Dice-Token": person.token})
        answer = connection.getresponse()
        assert answer.status == 200
        return answer.read()

    times = []
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        for _ in range(CALLS):
            began = time.perf_counter()
            body = call(method, path)
            times.append((time.perf_counter() - began) * 1000)
            if then_quit:
                call("POST", f"/games/{json.loads(body)['id']}/quit")
    return statistics.median(times)
