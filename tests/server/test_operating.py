"""Metrics, logs and path prefixes."""

import logging
import re

from poker_dice.server.log_formats import RedactingFormatter
from tests.server.metrics import measured
from tests.support.playing import Seat, ok
from tests.support.servers import ForkedServer


def test_metrics_count_by_route_template(serve):
    http = serve()
    seat = Seat.create(http, mode="credits")
    for key in ("once", "once", "too late"):
        seat.send("roll", key=key)
    seat.play("quit")
    http.get("/nowhere")
    roll = {"route": "/games/{id}/roll"}
    assert measured(http, "requests_total", **roll, method="POST", status="200") == 2
    assert measured(http, "requests_total", **roll, status="409") == 1
    assert measured(http, "request_seconds_count", **roll) == 3
    assert measured(http, "requests_total", route="other", status="404") == 1
    assert measured(http, "games_created_total", ruleset="three-dice", mode="credits") == 1
    assert measured(http, "games_finished_total", reason="quit") == 1
    assert (measured(http, "moves_total", move="roll"), measured(http, "moves_total")) == (1, 2)


def test_each_request_is_one_log_line_whatever_it_holds(server):
    before = len(server.log)
    server.http.get("/a%0Aforged%1B[2J?secret=1", headers={"X-Forwarded-For": "192.0.2.7"})
    assert re.fullmatch(
        r"\S+Z INFO 192\.0\.2\.7 GET /a%0Aforged%1B%5B2J 404 [\d.]+ms code=not_found\n",
        server.log[before:],
    )


def test_the_access_log_can_be_turned_off(serve, caplog):
    caplog.set_level(logging.INFO, "poker_dice.access")
    serve(access_log=False).get("/healthz")
    serve().get("/readyz")
    assert [each.args[2] for each in caplog.records if each.name == "poker_dice.access"] == [
        "/readyz"
    ]


def test_secrets_are_cut_from_tracebacks_too():
    error = KeyError(f"{'ab' * 16} at postgresql://me:hush@db/x?password=hush")
    line = RedactingFormatter().format(logging.makeLogRecord({"exc_info": (KeyError, error, None)}))
    assert "ababab... at postgresql://me:***@db/x?password=***" in line


def test_links_carry_the_path_prefix_and_strangers_cannot_claim_an_address():
    with ForkedServer(root_path="/dice", trusted_proxies="192.0.2.0/24") as server:
        created = server.http.post("/games", headers={"X-Forwarded-For": "198.51.100.1"})
        assert created.headers["location"] == f"/dice/games/{created.json()['id']}"
        assert "127.0.0.1 POST /dice/games 201" in server.log
        assert ok(server.http.get("/openapi.json"))["servers"] == [{"url": "/dice"}]
        assert server.http.get("/nowhere").json()["type"] == "/dice/problems/not_found"
        assert server.http.get("/docs/").headers["location"] == f"{server.url}/dice/docs"
        links = re.findall(r'(?:src|href)="(.+?)"', server.http.get("/docs").text)
        assert links
        assert all(link[0] != "/" and server.http.get(link).is_success for link in links)
