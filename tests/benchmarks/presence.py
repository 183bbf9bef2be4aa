"""What presence and reactions cost."""

import json
import subprocess
from functools import partial

from tests.benchmarks.load import HERE, allow_many_connections, medians, report, service
from tests.benchmarks.rivals.starting import install_node_packages, socket_moves
from tests.benchmarks.speed import RUNS, SECONDS, compare, stores

VISITORS = 1000
EXTRAS = {"neither": [], "presence": ["hello"], "presence and reactions": ["hello", "react"]}


def presence():
    install_node_packages()
    with stores() as kinds:
        for kind, new_url in kinds.items():
            with service(store=new_url()) as server:
                load = partial(socket_moves, HERE / "table-load.js", server.port, SECONDS)
                rate = medians(RUNS, {name: partial(load, *each) for name, each in EXTRAS.items()})
            base = rate.pop("neither")
            for name, moves in rate.items():
                compare(f"Moves with {name}, {kind}", moves, base, 0.95)


def visitors():
    install_node_packages()
    allow_many_connections()
    with stores() as kinds:
        for kind, new_url in kinds.items():
            with service(store=new_url()) as server:
                load = ["node", "visitors.js", str(server.port), str(VISITORS), "20"]
                seen = json.loads(subprocess.check_output(load, cwd=HERE))
            figure = "{visits:,} visits, {rate:.2f} messages a second at most".format(**seen)
            report(f"{VISITORS:,} who come and go, {kind}", figure, "1 or less", seen["rate"] <= 1)
            figure = "{median:.0f} ms as a rule, {worst:.0f} at most".format(**seen)
            report(f"Moves beside them, {kind}", figure, "100 ms", seen["worst"] < 100)
