"""Clients that send too much, send too slowly or never read, under a cap on memory."""

import re
import resource
import socket
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from tests.support.playing import Seat, at_once, ok
from tests.support.servers import Server, wait_until

HEADROOM_MB = 250
IMPATIENT = (
    sys.executable,
    "-c",
    "from poker_dice.server import connection; connection.STALL_SECONDS = 1.5;"
    "from poker_dice.cli import main; main()",
)


class Client(socket.socket):
    server_port = None


def head(path, length):
    return b"POST %b HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n" % (path, length)


def capped(server):
    limit = int(server.megabytes("VmData") + HEADROOM_MB) * 2**20
    resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (limit, limit))
    return server


@pytest.fixture(scope="module")
def impatient():
    with Server(command=IMPATIENT) as server:
        yield capped(server)
        assert "Traceback" not in server.log


@pytest.fixture
def connect():
    with ExitStack() as stack:

        def open_and_send(server, data=b""):
            client = stack.enter_context(Client())
            client.server_port = server.port
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            client.settimeout(30)
            client.connect(("127.0.0.1", server.port))
            with suppress(ConnectionError):
                client.sendall(data)
            return client

        yield open_and_send


def is_dropped(client):
    """Asks the kernel about the server's end. A read or a write would change what is tested."""
    ends = rf":{client.server_port:04X} \w+:{client.getsockname()[1]:04X} 01 "
    return not re.search(ends, Path("/proc/net/tcp").read_text())


def drip(client):
    with suppress(ConnectionError):
        client.send(b"\r\n")
    return is_dropped(client)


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
    assert not is_dropped(client)
    assert_serving(impatient)
    assert wait_until(lambda: drip(client))


def test_a_request_in_pieces_and_an_idle_stream_are_left_alone(impatient, connect):
    seat = Seat.create(impatient.http)
    with seat.stream() as messages:
        next(messages)
        pieces = iter([b'{"dice": [1, 1', b", 1, 1, 1]}"])
        assert ok(impatient.http.post("/score", content=pieces))["rank"] == 7
        silent = connect(impatient)
        wait_until(lambda: is_dropped(silent))
        seat.play("roll")
        assert next(messages)["id"] == "2"


def test_a_reader_that_never_reads_is_dropped(impatient, connect):
    client = connect(
        impatient, b"GET /swagger-ui/swagger-ui-bundle.js HTTP/1.1\r\nHost: x\r\n\r\n" * 8
    )
    assert_serving(impatient)
    assert wait_until(lambda: is_dropped(client))


def test_a_stream_that_is_never_read_holds_up_no_move_and_is_dropped(impatient, connect):
    seat = Seat.create(impatient.http)
    client = connect(
        impatient, b"GET /games/%b/stream HTTP/1.1\r\nHost: x\r\n\r\n" % seat.id.encode()
    )
    assert client.recv(12) == b"HTTP/1.1 200"
    while "poker_dice_open_streams 1.0" in impatient.http.get("/metrics").text:
        for _ in range(50):
            seat.play("roll", client_seed="🎲" * 64)
            seat.play("reroll", indices=[])
    assert seat.game["result"] is None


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
