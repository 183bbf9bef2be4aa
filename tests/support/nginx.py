"""A server behind a real nginx, configured as the manual shows."""

import subprocess
from contextlib import suppress

import httpx
import pytest

from tests.support.manual import blocks
from tests.support.needs import need_posix, need_program
from tests.support.postgres import free_port
from tests.support.servers import ForkedServer, http_client, wait_until

TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def answers(http):
    with suppress(httpx.ConnectError):
        return http.get("/healthz").is_success
    return False


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    need_posix("the way that the tests start and stop nginx")
    program = need_program("nginx")
    folder = tmp_path_factory.mktemp("nginx")
    (example,) = blocks("docs/running.md", "nginx")
    with ForkedServer(root_path="/dice", cors_origins="https://example.com") as server:
        address = f"127.0.0.1:{free_port()}"
        site = example.replace(":8000/", f":{server.port}/").replace(" 8080;", f" {address};")
        assert f"listen {address};" in site
        assert server.url in site
        paths = "".join(f"{each}_temp_path {each};" for each in TEMPORARY)
        (folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid pid; events {}"
            f"http {{ access_log off; {paths} {site} }}"
        )
        command = [program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
        with subprocess.Popen(command) as nginx, http_client(f"http://{address}/dice") as http:
            try:
                wait_until(lambda: answers(http))
                yield http
            finally:
                nginx.terminate()
