"""The manual's nginx configuration, on a real nginx."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import suppress

import httpx
import pytest
from websockets.sync.client import connect as open_socket

from tests.support.manual import blocks
from tests.support.playing import Seat
from tests.support.servers import Server, http_client, wait_until

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def answers(http):
    with suppress(httpx.ConnectError):
        return http.get("/healthz").is_success
    return False


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    if not NGINX:
        pytest.skip("nginx is not installed. On Debian or Ubuntu: apt-get install nginx")
    folder = tmp_path_factory.mktemp("nginx")
    (example,) = blocks("docs/running.md", "nginx")
    with Server(root_path="/dice", cors_origins="https://example.com") as server:
        with socket.create_server(("127.0.0.1", 0)) as free:
            address = f"127.0.0.1:{free.getsockname()[1]}"
        site = example.replace(":8000/", f":{server.port}/").replace(" 8080;", f" {address};")
        assert f"listen {address};" in site
        assert server.url in site
        paths = "".join(f"{each}_temp_path {each};" for each in TEMPORARY)
        (folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid pid; events {}"
            f"http {{ access_log off; {paths} {site} }}"
        )
        command = [NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
        with subprocess.Popen(command) as nginx, http_client(f"http://{address}/dice") as http:
            try:
                wait_until(lambda: answers(http))
                yield http
            finally:
                nginx.terminate()


def test_links_lead_back_through_the_proxy(proxied):
    created = proxied.post("/games")
    assert proxied.get(proxied.base_url.join(created.headers["location"])).is_success
    assert proxied.get("/docs/", follow_redirects=True).url == f"{proxied.base_url}docs"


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
