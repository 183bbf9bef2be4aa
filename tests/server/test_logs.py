"""The access log's fields and both formats, on real servers."""

import json
import logging
import re
import secrets
import subprocess
import sys
import uuid
from contextlib import contextmanager

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.server.metrics import measured
from tests.support.playing import ONLINE, Seat, ok, online_duel, refusal
from tests.support.receiver import WEBHOOK_SECRET, Receiver
from tests.support.servers import COMMAND, ROOT, ForkedServer, Server, environment, wait_until
from tests.support.sockets import Socket
from tests.support.tables import Person
from tests.support.users import OWNED, OWNER_KEY, SECRET, bearer, me, owner_of, signed, user_of

TEXT_LINE = re.compile(
    r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ INFO (?P<client>\S+) (?P<method>[A-Z]+) (?P<path>\S+)"
    r" (?P<status>\d{3}) \d+\.\dms( code=(?P<code>\w+))?( player_id=(?P<player_id>\w+))?"
    r"( request_id=(?P<request_id>\S+))?"
)
ORIGIN = "https://game.example"
NOISY = (sys.executable, "-m", "tests.server.noisy")


@pytest.fixture(scope="module", params=["text", "json"])
def logged(request):
    with ForkedServer(log_format=request.param, cors_origins=ORIGIN, **OWNED) as server:
        server.log_format = request.param
        yield server


def fields_of(line, log_format):
    if log_format == "json":
        fields = json.loads(line)
        return {name: fields[name] for name in TEXT_LINE.groupindex}
    fields = TEXT_LINE.fullmatch(line).groupdict()
    return fields | {"status": int(fields["status"])}


@contextmanager
def new_lines(server):
    """A list that gets the fields of each line that is logged meanwhile."""
    lines = []
    before = len(server.log)
    yield lines
    lines += [fields_of(line, server.log_format) for line in server.log[before:].splitlines()]


def line(method, path, status, **more):
    known = {"client": "127.0.0.1", "method": method, "path": path, "status": status}
    return dict.fromkeys(TEXT_LINE.groupindex) | known | more


def with_id(request_id):
    return {"X-Request-ID": request_id}


def test_a_refused_move_says_why_and_leads_to_its_game_and_player(logged):
    ann = Person.create(logged.http, "Ann")
    game = ann.create_game(token_required=True)
    request_id = secrets.token_hex(16)
    with new_lines(logged) as lines:
        ann.send("POST", f"/games/{game['id']}/call", headers=with_id(request_id))
    path = f"/games/{game['id'][:6]}.../call"
    more = {"code": "wrong_phase", "player_id": ann.id, "request_id": request_id}
    assert lines == [line("POST", path, 409, **more)]
    assert ok(logged.http.get(f"/players/{lines[0]['player_id']}"))["name"] == "Ann"


def test_every_kind_of_error_has_its_code(logged):
    http = logged.http
    with new_lines(logged) as lines:
        responses = [
            http.get("/nowhere"),
            http.put("/score"),
            http.post("/score", content="{"),
            http.post("/score", json={"dice": []}),
            http.get(f"/games/{'0' * 32}/stream"),
            http.get("/metrics"),
        ]
    assert [(each["status"], each["code"]) for each in lines] == list(map(refusal, responses))


def test_only_the_callers_own_player_is_named(logged):
    http = logged.http
    bo = user_of(http, f"bo-{logged.log_format}")
    guest = Person.create(http)
    with new_lines(logged) as lines:
        player_id = me(bo)["id"]
        game = bo.create_game()
        bo.seat_in(game).play("roll")
    assert [each["player_id"] for each in lines] == [player_id] * 3

    owner = owner_of(http, player_id)
    named = [{"kind": "remote", "user_id": name} for name in (f"bo-{logged.log_format}", "cy")]
    with new_lines(logged) as lines:
        owner.create_game(mode="duel", players=named)
        owner.games()
        ok(guest.send("GET", f"/players/{player_id}"))
        forged = guest.token[:-64] + "0" * 64
        assert http.get("/players/me", headers=bearer(forged)).status_code == 401
    assert [each["player_id"] for each in lines] == [None] * 4


@pytest.mark.parametrize(
    "request_id",
    [
        "0123456789abcdef0123456789abcdef",
        "3f2b8c1e-9a4d-4e7b-8c6f-1d2e3f4a5b6c",
        "8a1b2c3d4e5f6a7b-LHR",
        "1",
        "x" * 64,
    ],
)
def test_a_sane_request_id_is_echoed_and_logged_whole(logged, request_id):
    user = user_of(logged.http, "23")
    with new_lines(logged) as lines:
        response = user.send("POST", "/games", json={"rounds": 1}, headers=with_id(request_id))
    assert response.headers.get_list("x-request-id") == [request_id]
    assert [each["request_id"] for each in lines] == [request_id]


@pytest.mark.parametrize(
    "request_id", [b"", b"a b", b"code=forged", b'a"b', b"a\\nb", b"a\tb", b"a\x85b", b"x" * 65]
)
def test_any_other_request_id_is_ignored(logged, request_id):
    with new_lines(logged) as lines:
        response = logged.http.get("/healthz", headers=with_id(request_id))
    assert "x-request-id" not in response.headers
    assert lines == [line("GET", "/healthz", 200)]


def test_a_path_or_an_address_cannot_forge_a_field_or_a_line(logged):
    with new_lines(logged) as lines:
        headers = {"X-Forwarded-For": 'a code=x"'}
        logged.http.get("/a%0A%20player_id=b%22%E2%80%A8%FF", headers=headers)
    path = "/a%0A%20player_id%3Db%22%E2%80%A8%EF%BF%BD"
    assert lines == [line("GET", path, 404, code="not_found", client="a%20code%3Dx%22")]


@pytest.mark.parametrize("access_log", [True, False])
def test_every_kind_of_response_echoes_the_id_to_a_page(serve, access_log):
    def current_user(fail: bool = False):
        if fail:
            raise LookupError

    http = serve(access_log=access_log, current_user=current_user)
    seat = Seat.create(http)
    headers = {"Origin": ORIGIN, **with_id("mine")}
    with http.stream("GET", f"/games/{seat.id}/stream", headers=headers) as stream:
        paths = ("/client.js", "/client.js", "/nowhere", "/players/me?fail=true")
        responses = [stream, *(http.get(path, headers=headers) for path in paths)]
    assert [each.status_code for each in responses] == [200, 200, 200, 404, 500]
    for response in responses:
        assert response.headers.get_list("x-request-id") == ["mine"]
        assert "X-Request-ID" in response.headers["access-control-expose-headers"]
    assert "x-request-id" not in http.get("/client.js").headers
    with Socket(seat, with_id("mine")) as socket:
        assert socket.connection.response.headers["x-request-id"] == "mine"


def test_each_message_on_a_socket_is_one_line(logged):
    ann = Person.create(logged.http)
    seat = ann.seat_in(ann.create_game(token_required=True))
    with new_lines(logged) as lines, Socket(seat, with_id("mine")) as socket:
        socket.ask("roll")
        socket.ask("roll")
        socket.ask("reroll", indices="all")
        socket.ask("reroll", indices=[], token=None)
        socket.ask("roll\nforged")
        socket.connection.send("{")
        socket.receive()
    game = f"/games/{seat.id[:6]}..."
    expected = [
        line("GET", f"{game}/socket", 101),
        line("WS", f"{game}/roll", 200, player_id=ann.id),
        line("WS", f"{game}/roll", 409, player_id=ann.id, code="wrong_phase"),
        line("WS", f"{game}/reroll", 422, code="invalid_request"),
        line("WS", f"{game}/reroll", 401, code="token_required"),
        line("WS", f"{game}/socket", 422, code="invalid_request"),
        line("WS", f"{game}/socket", 400, code="malformed_json"),
    ]
    assert lines == [each | {"request_id": "mine"} for each in expected]


def test_a_socket_that_is_refused_or_closed_says_why(logged):
    seat = Seat.create(logged.http)
    with new_lines(logged) as lines:
        for options in ({"after": -1}, {}):
            origin = ORIGIN if options else "https://other.example"
            headers = {"Origin": origin, **with_id("mine")}
            with pytest.raises(InvalidStatus) as refused, Socket(seat, headers, **options):
                pass
            assert refused.value.response.headers["x-request-id"] == "mine"
        with pytest.raises(ConnectionClosed), Socket(seat.but(id="0" * 32)):
            pass
        with Socket(seat) as socket:
            socket.connection.send("x" * 20_000)
            assert socket.close_code() == 1009
        wait_until(lambda: "body_too_large" in logged.log)
    path = f"/games/{seat.id[:6]}.../socket"
    assert lines == [
        line("GET", path, 422, code="invalid_request", request_id="mine"),
        line("GET", path, 403, request_id="mine"),
        line("GET", "/games/000000.../socket", 101),
        line("WS", "/games/000000.../socket", 404, code="game_not_found"),
        line("GET", path, 101),
        line("WS", path, 413, code="body_too_large"),
    ]


def test_a_flood_on_sockets_is_served_but_only_its_start_is_logged(serve, clock, caplog):
    caplog.set_level(logging.INFO, "poker_dice.access")
    seat = Seat.create(serve())

    def logged_messages():
        return [each.access["path"].rpartition("/")[2] for each in caplog.records if is_ws(each)]

    def is_ws(record):
        return getattr(record, "access", {}).get("method") == "WS"

    with (
        Socket(seat) as first,
        Socket(seat) as second,
        Socket(seat, {"X-Forwarded-For": "192.0.2.7"}) as stranger,
    ):
        for _ in range(510):
            first.ask("bet")
            second.ask("bet")
        assert stranger.ask("call")["type"] == "problem"
        assert first.ask("roll")["type"] == "update"
        assert logged_messages() == ["bet"] * 1000 + ["call"]
        assert caplog.text.count("served, but not logged") == 1
        clock.advance(10)
        first.ask("fold")
    assert logged_messages()[-1] == "fold"


def test_a_short_user_id_in_place_of_a_players_id_is_not_logged(logged):
    with new_lines(logged) as lines:
        logged.http.get("/players/482913")
    assert [each["path"] for each in lines] == ["/players/..."]


def test_a_sockets_messages_are_no_requests_in_the_metrics(serve):
    http = serve()
    with Socket(Seat.create(http)) as socket:
        socket.ask("roll")
        socket.ask("roll")
    assert measured(http, "requests_total") == 2
    assert measured(http, "requests_total", route="/games/{id}/socket", status="101") == 1


@pytest.fixture(params=["text", "json"])
def with_every_secret(request):
    with (
        Receiver() as receiver,
        ForkedServer(log_format=request.param, **OWNED, **receiver.settings) as server,
    ):
        yield server


def test_no_secret_is_logged_wherever_a_client_puts_it(with_every_secret):
    http = with_every_secret.http
    user_id = "ann.smith"
    jwt = signed(user_id)
    guest = Person.create(http)
    host = Seat.create(http, **ONLINE)
    finished, _ = online_duel(http)
    seed = finished.play("quit")["fairness"]["server_seed"]
    key = str(uuid.uuid4())
    tokens = [host.token, guest.token, jwt, OWNER_KEY]
    known_by_form = [*tokens, guest.token[-64:], seed, SECRET, WEBHOOK_SECRET]

    for secret in [*known_by_form, host.id, host.invite]:
        for path in (
            "/{}",
            "/games/{}",
            "/games/{}/roll",
            "/players/{}",
            "/rulesets/x{}",
            "/?a={}",
        ):
            http.get(path.format(secret), headers=with_id(secret))
        http.get("/healthz", headers=with_id(f"try-{secret}"))
        http.get("/healthz", headers={"X-Forwarded-For": secret})
        with Socket(host) as socket:
            socket.ask(secret, token=secret, key=secret)
            socket.ask("roll", token=secret, ref=secret[:64])
    for secret in known_by_form:
        http.get("/healthz", headers=with_id(secret))
    for token in tokens:
        http.get("/players/me", headers=bearer(token) | with_id(token[-32:]))
        http.get("/players/me", headers={"Dice-Token": token} | with_id(token[-32:]))
    for request_id in (host.id, host.id.upper(), str(uuid.UUID(host.id))):
        host.read(headers=with_id(request_id))
        with Socket(host, with_id(request_id)) as socket:
            socket.ask("roll")
    for request_id in (user_id, f"{user_id}-7"):
        ok(http.get("/players/me", headers=bearer(jwt) | with_id(request_id)))
        ok(http.get("/rulesets/classic/odds", headers=bearer(jwt) | with_id(request_id)))
    for path in ("/players/{}", "/players/{}/games", "/players?user_id={}"):
        http.get(path.format(user_id), headers=bearer(OWNER_KEY))
    ok(http.post("/games", headers={"Idempotency-Key": key} | with_id(key)))
    join = {"json": {"invite": host.invite}, "headers": with_id(host.invite)}
    ok(http.post(f"/games/{host.id}/join", **join))

    log = with_every_secret.log.lower().replace("-", "")
    assert f"/games/{host.id[:6]}.../join 200" in log
    hidden = [*known_by_form, *jwt.split("."), host.id, host.invite, key, user_id]
    # A guest's token begins with the player's id, which is public.
    endings = [each.lower().replace("-", "")[-16:] for each in hidden]
    assert [each for each in endings if each in log] == []


def test_a_host_gets_records_with_fields_and_without_secrets(serve, caplog):
    def current_user():
        raise LookupError

    caplog.set_level(logging.INFO, "poker_dice.access")
    serve(current_user=current_user).post(f"/games/{'ab' * 16}/roll", headers=with_id("mine"))
    (record,) = [each for each in caplog.records if each.name == "poker_dice.access"]
    path = "/games/ababab.../roll"
    milliseconds = record.access["duration_ms"]
    more = {"game_id_prefix": "ababab", "code": "internal_error", "request_id": "mine"}
    assert record.access == line("POST", path, 500, duration_ms=milliseconds, **more)
    ending = f"{milliseconds}ms code=internal_error request_id=mine"
    assert record.getMessage() == f"127.0.0.1 POST {path} 500 {ending}"


def test_with_the_access_log_off_a_socket_logs_nothing(serve, caplog):
    caplog.set_level(logging.INFO, "poker_dice.access")
    with Socket(Seat.create(serve(access_log=False))) as socket:
        assert socket.ask("roll")["type"] == "update"
    assert caplog.messages == []


@pytest.mark.parametrize("workers", [1, 2])
def test_in_json_every_line_is_an_object(request, workers):
    store = request.getfixturevalue("postgres").new_database() if workers > 1 else "memory://"
    with Server(command=NOISY, cwd=ROOT, log_format="json", store=store, workers=workers) as server:
        assert server.http.get("/noise").status_code == 500
        server.process.terminate()
        server.process.wait(15)
        log = server.log
    lines = [json.loads(each) for each in log.splitlines()]
    assert all(each.keys() >= {"time", "level", "logger", "message"} for each in lines)
    messages = "\n".join(each["message"] for each in lines)
    for source in ("opening the store", "a warning", "a thread", "a finaliser", "a request"):
        assert f"from {source} ababab... \u2028" in messages
    assert "Poker Dice is at" in messages
    assert "Traceback" in messages
    assert "ab" * 8 not in log


@pytest.mark.parametrize("setting", [{"port": "x"}, {"store": "sqlite:///no/such/games.db"}])
def test_in_json_so_is_a_failure_to_start(setting, tmp_path):
    variables = environment(**{"log_format": "json", "port": 0, **setting})
    ended = subprocess.run(
        [*COMMAND, "serve"], env=variables, cwd=tmp_path, capture_output=True, timeout=60
    )
    assert (ended.returncode, json.loads(ended.stderr)["level"]) == (2, "ERROR")
