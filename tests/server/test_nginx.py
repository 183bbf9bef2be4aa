"""The manual's nginx configuration, on a real nginx."""

import json
import re

from websockets.sync.client import connect as open_socket

from tests.support import nginx
from tests.support.playing import Seat

proxied = nginx.proxied


def test_links_lead_back_through_the_proxy(proxied):
    created = proxied.post("/games")
    assert proxied.get(proxied.base_url.join(created.headers["location"])).is_success
    assert proxied.get("/docs/", follow_redirects=True).url == f"{proxied.base_url}docs"


def test_the_proxy_replaces_a_clients_request_id(proxied):
    response = proxied.get("/healthz", headers={"X-Request-ID": "mine"})
    assert re.fullmatch("[0-9a-f]{32}", response.headers["x-request-id"])


def test_the_stream_brings_each_move_at_once(proxied):
    seat = Seat.create(proxied)
    with seat.stream() as messages:
        assert next(messages)["id"] == "1"
        seat.play("roll")
        assert next(messages)["id"] == "2"


def test_a_move_goes_over_the_socket_from_a_page_of_the_proxys_origin(proxied):
    place = proxied.base_url.netloc.decode()
    url = f"ws://{place}/dice/games/{Seat.create(proxied).id}/socket"
    with open_socket(url, origin=f"http://{place}", proxy=None) as game:
        assert json.loads(game.recv(30))["game"]["version"] == 1
        game.send(json.dumps({"action": "roll", "ref": "first"}))
        reply = json.loads(game.recv(30))
        assert (reply["ref"], reply["game"]["version"]) == ("first", 2)
