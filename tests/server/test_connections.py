"""Clients that send too much, send too slowly or never read, under a cap on memory."""

import gc
import socket
import struct
import sys
import time
from contextlib import suppress

import pytest

from poker_dice.server.connection import GuardedConnection
from tests.support.needs import need_linux, need_posix
from tests.support.playing import Seat, at_once, ok
from tests.support.servers import ForkedServer, Server, wait_until

HEADROOM_MB = 250
IMPATIENT = (
    sys.executable,
    "-c",
    "from poker_dice.server import stalls; stalls.STALL_SECONDS = 1;"
    "from poker_dice.cli import main; main()",
)


def head(path, length):
    return b"POST %b HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n" % (path, length)


def capped(server):
    need_linux("prlimit")
    import resource

    limit = int(server.megabytes("VmData") + HEADROOM_MB) * 2**20
    resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (limit, limit))
    return server


@pytest.fixture(scope="module")
def impatient():
    with Server(command=IMPATIENT) as server:
        yield capped(server)
        assert "Traceback" not in server.log


def drip(client):
    with suppress(ConnectionError):
        client.send(b"\r\n")
    return client.is_dropped()


def assert_serving(server):
    assert Seat.create(server.http).play("roll")["phase"] == "reroll"


def test_a_body_declared_too_large_is_refused_before_it_is_sent(impatient, connect):
    assert connect(impatient, head(b"/score", 2**40)).recv(99).startswith(b"HTTP/1.1 413")


def test_an_endless_body_or_header_is_cut_off(impatient, connect):
    chunked = b"POST /score HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\nffffffff\r\n"
    for start in (chunked, b"GET / HTTP/1.1\r\nX-Long: "):
        client = connect(impatient, start)
        with pytest.raises(ConnectionError):  # noqa: PT012
            for _ in range(4 * HEADROOM_MB):
                client.sendall(b"x" * 2**20)
    assert_serving(impatient)


def test_many_deeply_nested_bodies_are_refused(impatient):
    answers = at_once(16, lambda _: impatient.http.post("/score", content=b"[" * 2**20))
    assert {answer.status_code for answer in answers} == {422}


@pytest.mark.parametrize("start", [b"", head(b"/score", 2**20)], ids=["no request", "a body"])
def test_a_drip_is_dropped_while_others_are_served(impatient, connect, start):
    client = connect(impatient, start)
    assert not client.is_dropped()
    assert_serving(impatient)
    assert wait_until(lambda: drip(client))


def test_a_request_in_pieces_and_an_idle_stream_are_left_alone(impatient, connect):
    seat = Seat.create(impatient.http)
    with seat.stream() as messages:
        next(messages)
        pieces = iter([b'{"dice": [1, 1', b", 1, 1, 1]}"])
        assert ok(impatient.http.post("/score", content=pieces))["rank"] == 7
        silent = connect(impatient)
        wait_until(silent.is_dropped)
        seat.play("roll")
        assert next(messages)["id"] == "2"


def test_a_reader_that_never_reads_is_dropped(impatient, connect):
    client = connect(
        impatient, b"GET /swagger-ui/swagger-ui-bundle.js HTTP/1.1\r\nHost: x\r\n\r\n" * 8
    )
    assert_serving(impatient)
    assert wait_until(client.is_dropped)


def test_a_stream_that_is_never_read_holds_up_no_move_and_is_dropped(impatient, connect):
    seat = Seat.create(impatient.http)
    client = connect(
        impatient, b"GET /games/%b/stream HTTP/1.1\r\nHost: x\r\n\r\n" % seat.id.encode()
    )
    assert client.recv(12) == b"HTTP/1.1 200"
    assert "poker_dice_open_streams 1.0" in impatient.http.get("/metrics").text
    for _ in range(100):
        seat.play("roll", client_seed="🎲" * 64)
        seat.play("reroll", indices=[])
    wait_until(client.is_dropped, seconds=10)
    wait_until(lambda: "poker_dice_open_streams 0.0" in impatient.http.get("/metrics").text)
    assert seat.play("roll")["round"] == 101


def test_a_slow_and_steady_reader_gets_its_whole_answer(echo, connect):
    need_posix("an event loop that reports a write's progress")
    size = 8 * 2**20
    client = connect(echo, b"GET /zeros/%d HTTP/1.0\r\n\r\n" % size)
    with client.makefile("rb") as answer:
        # 200 kB in each of the server's waits: far less than a kernel would buffer.
        for _ in range(24):
            answer.read(20_000)
            time.sleep(0.05)
        assert len(answer.read()) > size - 24 * 20_000


def test_a_slow_and_steady_sender_is_answered(echo, connect):
    client = connect(echo, head(b"/body", 16 * 20_000))
    for _ in range(16):
        time.sleep(0.05)
        client.sendall(b"x" * 20_000)
    assert client.recv(12) == b"HTTP/1.1 200"


@pytest.mark.parametrize(("size", "status"), [(65_536, 200), (65_537, 400), (100_000, 400)])
def test_a_head_may_be_64_kib(echo, connect, size, status):
    request = b"GET /healthz HTTP/1.1\r\nHost: x\r\nX-Long: ".ljust(size - 4, b"x") + b"\r\n\r\n"
    assert connect(echo, request).recv(12) == b"HTTP/1.1 %d" % status


def test_a_body_does_not_count_toward_the_next_head(echo, connect):
    client = connect(echo, head(b"/healthz", 65_536) + b"x" * 65_536 + b"GET /healthz HT")
    client.read_until(b"Method Not Allowed")
    client.sendall(b"TP/1.1\r\nHost: x\r\n\r\n")
    assert client.read_until(b"HTTP/1.1 200")


def test_a_flood_of_pipelined_requests_is_dropped(impatient, connect):
    client = connect(impatient, b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n" * 1000)
    answers = b""
    with suppress(ConnectionError):
        while answers.count(b"200 OK") < 1000 and (more := client.recv(2**16)):
            answers += more
    assert answers.count(b"200 OK") < 1000
    assert_serving(impatient)


def test_more_unfinished_bodies_than_fit_in_memory_do_not_bring_the_server_down(connect):
    with Server() as server:
        capped(server)
        for _ in range(2 * HEADROOM_MB):
            connect(server, head(b"/score", 2**20) + b" " * (2**20 - 1))
        assert_serving(server)
        assert "Error" not in server.log


def test_clients_that_reset_before_they_are_accepted_do_not_stop_the_listening(connect):
    with ForkedServer() as server:
        for _ in range(100):
            client = connect(server)
            client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            client.close()
        client = connect(server, b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")
        assert client.recv(12) == b"HTTP/1.1 200"


def test_nothing_is_kept_of_a_connection_that_was_reset_while_idle(serve, connect):
    def held():
        gc.collect()
        connections = [each for each in gc.get_objects() if type(each) is GuardedConnection]
        return [each for each in connections if each.client == address]

    client = connect(serve().base_url, b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")
    assert client.read_until(b"}").startswith(b"HTTP/1.1 200")
    address = client.getsockname()
    assert len(held()) == 1
    client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    client.close()
    wait_until(lambda: not held(), seconds=10)
