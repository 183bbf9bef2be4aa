"""What one client's load does to another's moves, and what a crowd of watchers costs."""

import asyncio
import statistics
import subprocess
import time
from contextlib import suppress

from tests.benchmarks.load import HERE, allow_many_connections, play, report, service
from tests.benchmarks.rivals.starting import install_node_packages
from tests.benchmarks.speed import stores
from tests.support.playing import Seat

WATCHERS = 1000
NESTED = b"[" + b"[[[[[[[[]]]]]]]]," * 61_000 + b"0]"
MOVES = [("roll", b""), ("reroll", b'{"indices":[0]}')]


def neighbours():
    with stores() as kinds:
        for kind, new_url in kinds.items():
            with service(store=new_url()) as server:
                long_game = Seat.create(server.http)
                while long_game.game["version"] <= 1000:
                    for route, body in MOVES * 20:
                        server.http.post(f"/games/{long_game.id}/{route}", content=body)
                play(server, 1)
                loads = {
                    "250 long histories": (250, f"GET /games/{long_game.id}/events?limit=1000"),
                    "300 streams from 0": (300, f"GET /games/{long_game.id}/stream?after=0"),
                    "a nested 1 MiB body": (1, "POST /score", NESTED),
                    "the first /openapi.json": (1, "GET /openapi.json"),
                }
                for what, load in loads.items():
                    waits = asyncio.run(moves_beside(server, *load))
                    figure = (
                        f"{statistics.median(waits):.0f} ms as a rule, {max(waits):.0f} at most"
                    )
                    report(f"Moves beside {what}, {kind}", figure, "100 ms", max(waits) < 100)


def watchers():
    allow_many_connections()
    with stores() as kinds:
        for kind, new_url in kinds.items():
            with service(store=new_url()) as server:
                answered, seen = asyncio.run(_watched_moves(server))
            most = 37 if kind == "memory" else 102
            figure = f"answered in {answered:.0f} ms, seen by all in {seen:.0f} ms"
            report(f"A move with {WATCHERS:,} watchers, {kind}", figure, f"{most} ms", seen <= most)


def people():
    install_node_packages()
    allow_many_connections()
    with service(max_streams=50_000) as server:
        load = ["node", "people.js", str(server.port), "500", "16000", "6"]
        steps = [line.split() for line in subprocess.check_output(load, cwd=HERE).splitlines()]
    served = [
        (int(count), float(ms))
        for count, ms, made in steps
        if float(ms) <= 100 and float(made) >= 0.97
    ]
    count, slowest = served[-1] if served else (0, 0)
    report("People on one core, at tables of four", f"{count:,}, 99% seen within {slowest:.0f} ms")


class _Connection:
    """Bare HTTP, since a client library would be most of what is measured."""

    @classmethod
    async def to(cls, server):
        self = cls()
        self.reader, self.writer = await asyncio.open_connection(
            "127.0.0.1", server.port, limit=2**22
        )
        return self

    def send(self, line, body=b""):
        head = f"{line} HTTP/1.1\r\nHost: x\r\nContent-Length: {len(body)}\r\n\r\n"
        self.writer.write(head.encode() + body)

    async def answer(self):
        """Reads a whole answer, or a stream's first message, and gives its status."""
        head = await self.reader.readuntil(b"\r\n\r\n")
        if length := head.partition(b"content-length: ")[2].partition(b"\r")[0]:
            await self.reader.readexactly(int(length))
        else:
            await self.reader.readuntil(b"\n\n")
        return int(head[9:12])

    async def move(self, seat, number):
        route, body = MOVES[number % 2]
        self.send(f"POST /games/{seat.id}/{route}", body)
        assert await self.answer() == 200

    async def close(self):
        self.writer.close()
        with suppress(ConnectionError):
            await self.writer.wait_closed()


async def moves_beside(server, count, *request):
    seat, player, waits = Seat.create(server.http), await _Connection.to(server), []
    crowd = [await _Connection.to(server) for _ in range(count)]
    for each in crowd:
        each.send(*request)
    answers = asyncio.gather(*(each.answer() for each in crowd))
    while not waits or not answers.done():
        began = time.perf_counter()
        await player.move(seat, len(waits))
        waits.append((time.perf_counter() - began) * 1000)
        await asyncio.sleep(0.005)
    assert max(await answers) < 500
    await asyncio.gather(*(each.close() for each in [player, *crowd]))
    return waits


async def _watched_moves(server):
    seat, player, times = Seat.create(server.http), await _Connection.to(server), []
    crowd = [await _Connection.to(server) for _ in range(WATCHERS)]
    for each in crowd:
        each.send(f"GET /games/{seat.id}/stream")
        assert await each.answer() == 200
    for number in range(40):
        began = time.perf_counter()
        await player.move(seat, number)
        answered = time.perf_counter()
        for each in crowd:
            await each.reader.readuntil(b"\n\n")
        times.append(((answered - began) * 1000, (time.perf_counter() - began) * 1000))
    await asyncio.gather(*(each.close() for each in [player, *crowd]))
    return map(statistics.median, zip(*times, strict=True))
