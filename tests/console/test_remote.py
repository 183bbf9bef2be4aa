"""`play --url`: what is sent, and what happens when the network or the server misbehaves."""

import json
import re
import socket

import httpx
import pytest

from poker_dice.console.urls import service_url

ONE_ROUND = ("0", "-1", "n")


def game_of(result, http):
    return http.get(re.search(r"verify (\S+)", result.err)[1]).json()


def complaint(result):
    assert result.status == 2
    (line,) = result.err.splitlines()
    return line.removeprefix("poker-dice: ")


@pytest.mark.parametrize(
    ("typed", "status"), [(ONE_ROUND, 0), (["0"], 0), (["0", KeyboardInterrupt], 130)]
)
def test_every_way_of_leaving_quits_the_game(run, server, typed, status):
    result = run("play", "--url", server.url, typed=typed)
    assert result.status == status
    assert result.out.endswith("\nGoodbye!\n")
    assert game_of(result, server.http)["result"]["reason"] == "quit"


def test_the_command_shown_on_leaving_checks_the_game(run, server):
    played = run("play", "--url", server.url, typed=ONE_ROUND)
    checked = run(*played.err.partition("poker-dice ")[2].split())
    assert checked.status == 0
    assert "2 throws checked" in checked.out


def test_each_throw_has_its_own_seed_and_each_move_its_own_key(run, server, intercept):
    sent = []
    intercept(lambda request, forward: sent.append(request) or forward(request))
    run("play", "--url", server.url, "--mode", "duel", typed=["1", "1", "0", "-1", "-1", "n"])
    moves = [request for request in sent if "/games/" in request.url.path]
    throws = [request for request in moves if request.url.path.endswith("roll")]
    assert len({request.headers["Idempotency-Key"] for request in moves}) == len(moves) == 7
    assert len({json.loads(request.content)["client_seed"] for request in throws}) == 4


def test_a_move_whose_answer_is_lost_is_repeated_and_made_once(run, server, intercept, pauses):
    keys = []

    def lossy(request, forward):
        response = forward(request)
        if request.url.path.endswith("/reroll"):
            keys.append(request.headers["Idempotency-Key"])
            if len(keys) == 1:
                raise httpx.ReadError("lost")
            if len(keys) == 2:
                return httpx.Response(503, headers={"Retry-After": "3600"})
        return response

    intercept(lossy)
    result = run("play", "--url", server.url, typed=ONE_ROUND)
    assert result.status == 0
    assert keys == [keys[0]] * 3
    assert pauses == [0.25, 5]
    assert game_of(result, server.http)["round"] == 2


def test_a_server_that_goes_away_is_given_up_after_a_few_tries(run, server, intercept, pauses):
    def failing(request, forward):
        if request.url.path.endswith(("/reroll", "/quit")):
            raise httpx.ReadTimeout("timed out")
        return forward(request)

    intercept(failing)
    result = run("play", "--url", server.url, typed=ONE_ROUND)
    assert complaint(result) == f"Cannot reach {server.url}: timed out."
    assert len(pauses) == 3


def test_an_unreachable_server_gives_one_line_without_the_password(run):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{unheard.getsockname()[1]}"
        result = run("play", "--url", f"http://me:secret@{place}")
        with pytest.raises(ConnectionRefusedError) as refused:
            socket.create_connection(unheard.getsockname())
    assert complaint(result) == f"Cannot reach http://{place}: {refused.value.strerror}."


@pytest.mark.parametrize(
    "url",
    [
        *("", "http://", "ftp://localhost", "http://[::1", "localhost:port", "localhost:99999"),
        *("localhost:-1", "local host", "a..b", "x" * 64, "xn--", "\udcff", "localhost/\x1b"),
    ],
    ids=ascii,
)
def test_a_malformed_url_is_refused_before_anything_is_sent(run, intercept, url):
    intercept(lambda *_: pytest.fail("a request was sent"))
    assert complaint(run("play", "--url", url)).startswith("That is not a URL.")


@pytest.mark.parametrize(
    ("typed", "root"),
    [
        ("localhost:8000", "http://localhost:8000/"),
        (" [::1]:8000// ", "http://[::1]:8000/"),
        ("HTTPS://localhost/a%20b/dice/?x=1#y", "https://localhost/a%20b/dice/"),
    ],
)
def test_a_url_is_read_as_meant(typed, root):
    assert str(service_url(typed)) == root


def test_a_path_prefix_and_a_redirect_to_it_are_followed(run, server, intercept):
    def proxy(request, forward):
        if not request.url.path.startswith("/dice/"):
            return httpx.Response(301, headers={"Location": "/dice/rulesets"})
        inner = request.url.copy_with(raw_path=request.url.raw_path.removeprefix(b"/dice"))
        return forward(httpx.Request(request.method, inner, content=request.read()))

    intercept(proxy)
    for path in ("/dice", "/dice/", "/old"):
        played = run("play", "--url", f"127.0.0.1:{server.port}{path}", typed=ONE_ROUND)
        game_url = re.search(rf"{server.url}/dice/games/\S+", played.err)[0]
        assert run("verify", f"{game_url}/").status == 0


@pytest.mark.parametrize(
    ("status", "body"),
    [
        (200, b"<html>"),
        (200, b"[]"),
        (200, b"\xff"),
        (200, b'{"rulesets": [{"faces": ["\xff"]}]}'),
        pytest.param(200, b'{"other":' + b"[" * 100_000, id="deep"),
        (404, b'{"detail": "Not Found"}'),
        (500, b""),
    ],
)
def test_another_service_is_named_as_such_and_gets_no_post(run, server, intercept, status, body):
    methods = []
    intercept(lambda sent, _: methods.append(sent.method) or httpx.Response(status, content=body))
    result = run("play", "--url", server.url)
    assert "does not answer as a Poker Dice service does" in complaint(result)
    assert methods == ["GET"]


@pytest.mark.parametrize(
    "options",
    [{"ruleset": "six"}, {"mode": "team"}, {"mode": "credits", "ruleset": "classic"}],
    ids=str,
)
def test_a_bad_ruleset_or_mode_shows_the_problems_detail(run, server, options):
    flags = [f"--{name}={value}" for name, value in options.items()]
    detail = server.http.post("/games", json=options).json()["detail"]
    assert complaint(run("play", "--url", server.url, *flags)) == detail


def test_no_control_character_from_the_server_reaches_the_terminal(run, server, rewrite):
    text = "Zoë\x1b[2J\x9b\r\n\u202e"

    def edit(body):
        for player in body.get("players", []):
            player["name"] = text
        if "detail" in body:
            body["detail"] = text

    rewrite(edit)
    played = run("play", "--url", server.url, "--mode", "duel")
    assert "Zoë?[2J????, place your bet" in played.out
    assert played.out.replace("\n", "").isprintable()
    assert complaint(run("play", "--url", server.url, "--mode", "team")) == "Zoë?[2J????"


def test_unknown_fields_and_events_are_ignored(run, server, rewrite):
    def edit(body):
        body["novelty"] = 1
        body.get("events", []).append({"type": "cheered", "seq": 999, "hand": "waving"})

    rewrite(edit)
    result = run("play", "--url", server.url, typed=ONE_ROUND)
    assert result.status == 0
    assert result.out.count("Your final dice") == 1
