"""What the server's process holds, as its resident size."""

import re
import socket
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import product

from tests.benchmarks.load import allow_many_connections, play, report, service
from tests.support.naive import SHAPES
from tests.support.playing import Seat, ok

STREAMS = 5000
SOAK_MINUTES = 5
LIMIT_MB = 128


def games():
    # Ten rounds happen to fill their last pages of history, so nine are measured as well.
    for rounds, keyed in product((10, 9), (False, True)):
        with service() as server:
            play(server, 1, rounds=rounds, keyed=keyed)
            size, count = server.megabytes(), _finished(server)
            play(server, 15, rounds=rounds, keyed=keyed)
            each = (server.megabytes() - size) * 2**20 / (_finished(server) - count) / 1000
        what = f"A {rounds}-round solo game" + (", with keys and seeds" if keyed else "")
        report(what, f"{each:.1f} kB", "10 kB", each <= 10)


def full():
    for what, options in [("short games", {"rounds": 1}), ("long, keyed games", {"keyed": True})]:
        with service(memory_limit_mb=LIMIT_MB) as server:
            empty = server.megabytes()
            while server.http.post("/games").is_success:
                play(server, 3, may_refuse=True, **options)
            grown = server.megabytes() - empty
        figure = f"{empty:.0f} MB at the start, {grown:.0f} MB more"
        report(f"Full of {what}", figure, f"near {LIMIT_MB} MB", 0.75 < grown / LIMIT_MB < 1.15)


def idle():
    allow_many_connections()
    upgrade = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    upgrade += f"Sec-WebSocket-Key: {'A' * 22}==\r\n"
    for route, headers, status, most in [("stream", "", 200, 300), ("socket", upgrade, 101, 400)]:
        with service() as server, ExitStack() as stack:
            for _ in range(STREAMS):
                client = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
                path = f"/games/{Seat.create(server.http).id}/{route}"
                client.sendall(f"GET {path} HTTP/1.1\r\nHost: x\r\n{headers}\r\n".encode())
                assert client.recv(4096).startswith(b"HTTP/1.1 %d" % status)
            assert f"open_streams {STREAMS}.0" in server.http.get("/metrics").text
            size = server.megabytes()
        what = f"The process with {STREAMS:,} idle {route}s"
        report(what, f"{size:.0f} MB", f"{most} MB", size <= most)


def tables():
    with service() as server, ThreadPoolExecutor() as pool:

        def ask_of_each():
            began = time.perf_counter()
            for ruleset, (count, _) in SHAPES.items():
                ok(server.http.post("/advice", json={"ruleset": ruleset, "dice": [1] * count}))
            return time.perf_counter() - began

        empty, waits = server.megabytes(), []
        building = pool.submit(ask_of_each)
        while not building.done():
            waits.append(server.http.post("/score", json={"dice": [1] * 5}).elapsed.total_seconds())
            time.sleep(0.02)
        seconds, size = building.result(), server.megabytes("VmHWM") - empty
    figure = f"{seconds:.2f} s, {size:.0f} MB at the peak"
    report("All advice tables", figure, "2 s and 100 MB", seconds < 2 and size < 100)
    report("The slowest score while they are built", f"{max(waits) * 1000:.0f} ms")


def soak():
    with service(game_ttl_seconds=10) as server:
        sizes = []
        for _ in range(SOAK_MINUTES * 6):
            play(server, 10, rounds=10, keyed=True)
            sizes.append(server.megabytes())
        count = _finished(server)
    second, last = statistics.median(sizes[6:12]), statistics.median(sizes[-6:])
    figure = f"{second:.0f} MB in minute 2, {last:.0f} MB in minute {SOAK_MINUTES}"
    report(f"A soak of {count:,} games that expire", figure, "flat (5%)", last <= second * 1.05)


def _finished(server):
    found = re.search(r'games_finished_total{reason="\w+"} (\S+)', server.http.get("/metrics").text)
    return int(float(found[1]))
