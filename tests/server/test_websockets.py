"""WebSocket clients that send too much, send too fast or never read."""

import asyncio
import gc
import struct
from contextlib import suppress
from socket import SO_LINGER, SOL_SOCKET, create_connection

import pytest
from fastapi import Depends, Request
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect as open_socket

from poker_dice.app import create_app
from poker_dice.server.connection import GuardedConnection
from poker_dice.server.websocket import GuardedWebSocket
from tests.support.playing import Seat
from tests.support.servers import served, wait_until
from tests.support.sockets import Socket

HANDSHAKE = (
    b"GET %b HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


def frame(opcode, data=b"", fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


def socket_to(server, path="/echo"):
    return open_socket(f"ws://127.0.0.1:{server.port}{path}", proxy=None)


@pytest.fixture
def bare_socket(echo, connect):
    def upgraded(path):
        client = connect(echo, HANDSHAKE % path)
        assert client.read_until(b"\r\n\r\n").startswith(b"HTTP/1.1 101")
        return client

    return upgraded


def test_an_idle_socket_outlasts_a_stalled_request_and_is_not_compressed(echo, connect):
    with socket_to(echo) as socket:
        assert "Sec-WebSocket-Extensions" not in socket.response.headers
        wait_until(connect(echo).is_dropped)
        socket.send("🎲" * 1024)
        assert socket.recv(30) == "🎲" * 1024


def test_a_connection_that_has_served_a_request_can_become_a_socket(echo, connect):
    client = connect(echo, b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")
    client.read_until(b"\r\n\r\n")
    client.sendall(HANDSHAKE % b"/echo")
    assert client.read_until(b"\r\n\r\n").startswith(b"HTTP/1.1 101")


@pytest.mark.parametrize(
    ("message", "code"),
    [(b"x" * 16_385, 1009), ([b"x" * 16_000] * 2, 1009), (b"x" * 2**23, 1009), (b"\xff", 1007)],
    ids=["just over", "in fragments", "huge", "not UTF-8"],
)
def test_a_message_that_cannot_be_taken_closes_with_its_code(echo, message, code):
    with socket_to(echo) as socket, pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        socket.send(message, text=True)
        socket.recv(30)
    assert closed.value.rcvd.code == code


def test_bad_text_and_a_close_in_one_packet_end_the_connection(bare_socket):
    client = bare_socket(b"/echo")
    client.sendall(frame(Opcode.TEXT, b"\xff") + frame(Opcode.CLOSE))
    assert wait_until(client.is_dropped, seconds=10)


def test_a_ping_behind_bad_text_gets_the_close_and_logs_no_failure(echo, bare_socket):
    client = bare_socket(b"/echo")
    client.sendall(frame(Opcode.TEXT, b"\xff") + frame(Opcode.PING))
    assert client.read_until(b"\x03\xef").endswith(b"\x88\x02\x03\xef")  # 1007
    assert echo.http.get("/healthz").is_success
    assert "Fatal error" not in echo.log


def test_a_socket_that_is_never_read_is_dropped_and_little_is_held_for_it(echo, bare_socket):
    before = echo.megabytes("VmHWM")
    assert wait_until(bare_socket(b"/talk").is_dropped, seconds=10)
    assert echo.megabytes("VmHWM") < before + 10


@pytest.mark.parametrize(
    ("path", "flood"),
    [(b"/deaf", frame(Opcode.TEXT)), (b"/echo", frame(Opcode.PING, b"x" * 125))],
    ids=["messages that the app does not take", "pings whose pongs are not read"],
)
def test_a_flood_stays_with_its_sender(echo, bare_socket, path, flood):
    before = echo.megabytes()
    clients = [bare_socket(path) for _ in range(4)]
    for client in clients:
        client.settimeout(0.1)
        with suppress(TimeoutError, ConnectionError):
            client.sendall(flood * (2**25 // len(flood)))
            pytest.fail("all of it was read")
    assert echo.http.get("/healthz").is_success
    assert echo.megabytes() < before + 5


def test_a_burst_is_answered_whole_with_a_turn_for_others_between_messages(echo):
    with socket_to(echo, "/turns") as socket:
        socket.socket.sendall(frame(Opcode.TEXT, b"move") * 1000)
        turns = [int(socket.recv(30)) for _ in range(1000)]
    assert len(set(turns)) == 1000


def test_a_message_may_come_in_any_number_of_empty_fragments(bare_socket):
    client = bare_socket(b"/echo")
    nothing = frame(Opcode.CONT, fin=False) * 5000
    client.sendall(frame(Opcode.TEXT, b"di", fin=False) + nothing + frame(Opcode.CONT, b"ce"))
    assert client.read_until(b"dice") == b"\x81\x04dice"


def test_tiny_fragments_take_little_more_memory_than_their_data(echo, bare_socket):
    fragments = frame(Opcode.TEXT, fin=False) + frame(Opcode.CONT, b"  ", fin=False) * 8000
    clients = [bare_socket(b"/echo") for _ in range(20)]
    before = echo.megabytes()
    for client in clients:
        client.sendall(fragments + frame(Opcode.PING, b"dice"))
        client.read_until(b"dice")
    assert (echo.megabytes() - before) * 1024 / len(clients) < 100


def test_the_server_holds_under_30_kb_for_an_idle_socket(echo, bare_socket):
    before = echo.megabytes()
    for _ in range(500):
        bare_socket(b"/echo")
    assert (echo.megabytes() - before) * 1024 / 500 < 30


@pytest.mark.parametrize("is_reset", [False, True])
def test_a_client_that_hangs_up_at_any_moment_of_its_handshake_logs_no_error(caplog, is_reset):
    clients, handled = [], []

    async def hang_up(request: Request):
        if "after" in request.query_params:
            clients.pop().close()
            for _ in range(int(request.query_params["after"])):
                await asyncio.sleep(0)
            handled.append(request)

    with served(create_app(dependencies=[Depends(hang_up)])) as http:
        game_id = Seat.create(http).id
        for iterations in range(4):
            clients.append(client := create_connection(("127.0.0.1", http.base_url.port)))
            client.setsockopt(SOL_SOCKET, SO_LINGER, struct.pack("ii", is_reset, 0))
            client.sendall(HANDSHAKE % f"/games/{game_id}/socket?after={iterations}".encode())
            wait_until(lambda: handled and handled.pop())
    assert [each.getMessage() for each in caplog.records if each.levelname == "ERROR"] == []


def test_closed_connections_are_freed_without_the_garbage_collector(serve, request):
    def connections():
        kinds = (GuardedConnection, GuardedWebSocket)
        return {id(each) for each in gc.get_objects() if type(each) in kinds}

    seat = Seat.create(serve())
    gc.collect()
    gc.disable()
    request.addfinalizer(gc.enable)
    before = connections()
    with Socket(seat) as socket, seat.stream() as stream:
        socket.ask("hello")
        socket.ask("roll")
        next(stream)
        assert connections() - before
    wait_until(lambda: connections() <= before)
