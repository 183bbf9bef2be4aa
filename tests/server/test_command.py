import json
import re
import socket
import subprocess
import sys
from importlib.metadata import version

import pytest

from poker_dice.cli import main
from poker_dice.settings import BadSetting, Settings, read_settings
from poker_dice.store.database import CannotOpenStore
from poker_dice.store.location import InPostgres, repository_at
from tests.support.manual import page
from tests.support.servers import COMMAND, Server, environment


@pytest.fixture
def refusal(capsys):
    """The one line with which `serve` stops. It does so before it changes this process."""

    def serve(*flags):
        status, printed = main(["serve", "--port", "0", *flags]), capsys.readouterr()
        assert (status, printed.out) == (2, "")
        (line,) = printed.err.splitlines()
        return line

    return serve


def test_the_command_says_what_it_is():
    def answer(flag):
        return subprocess.check_output([*COMMAND, flag], text=True, timeout=60)

    assert answer("--version") == f"poker-dice {version('poker-dice')}\n"
    assert "serve" in answer("--help")


def test_flags_override_the_environment(monkeypatch):
    monkeypatch.setenv("POKER_DICE_PORT", "1")
    monkeypatch.setenv("POKER_DICE_ROOT_PATH", "dice/")
    monkeypatch.setenv("POKER_DICE_STORE", "")
    assert (read_settings().port, read_settings(port="2").port) == (1, 2)
    assert read_settings().root_path == "/dice"


KUBERNETES = {
    "POKER_DICE_SERVICE_HOST": "10.0.0.7",
    "POKER_DICE_SERVICE_PORT": "80",
    "POKER_DICE_SERVICE_PORT_HTTP": "80",
    "POKER_DICE_PORT": "tcp://10.0.0.7:80",
    "POKER_DICE_PORT_80_TCP": "tcp://10.0.0.7:80",
    "POKER_DICE_PORT_80_TCP_PROTO": "tcp",
    "POKER_DICE_PORT_80_TCP_PORT": "80",
    "POKER_DICE_PORT_80_TCP_ADDR": "10.0.0.7",
    "POKER_DICE_STORE_PORT": "tcp://10.0.0.8:5432",
    "POKER_DICE_STORE_SERVICE_HOST": "10.0.0.8",
}


def test_what_kubernetes_sets_for_a_service_changes_no_setting(monkeypatch):
    monkeypatch.delenv("PORT", raising=False)
    defaults = dict(Settings())
    for name, value in KUBERNETES.items():
        monkeypatch.setenv(name, value)
    assert dict(Settings()) == dict(read_settings()) == defaults


@pytest.mark.parametrize(("ours", "port"), [("", 3), ("tcp://[fd00::7]:80", 3), ("8000", 8000)])
def test_a_hosts_port_is_used_unless_ours_is_set(monkeypatch, ours, port):
    monkeypatch.setenv("PORT", "3")
    monkeypatch.setenv("POKER_DICE_PORT", ours)
    assert (read_settings().port, read_settings(port="2").port) == (port, 2)


def test_a_bad_port_from_the_host_stops_the_command_but_no_program_that_embeds(monkeypatch):
    monkeypatch.setenv("PORT", "http")
    assert Settings().port == 8000
    with pytest.raises(BadSetting, match="Bad PORT: it should be a valid integer"):
        read_settings()


def test_the_images_health_check_asks_at_the_port_that_is_served(server):
    dockerfile = page("Dockerfile")
    assert "PORT=" not in dockerfile
    _, *check = json.loads(re.search(r"HEALTHCHECK.*\n\s*CMD (.*)", dockerfile)[1])
    host = environment() | KUBERNETES | {"PORT": str(server.port)}
    assert subprocess.run([sys.executable, *check], env=host, timeout=60).returncode == 0


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("PORT", "http", "Bad POKER_DICE_PORT: it should be a valid integer"),
        ("STORE", "mysql://u:secret@h/d", "Bad POKER_DICE_STORE: use memory://"),
        ("WORKERS", "2", "More than one worker needs PostgreSQL"),
        ("CORS_ORIGINS", "example.com", "such as https://example.com"),
        ("GAME_TTL_SECONDS", "-1", "greater than or equal to 0"),
        ("TRUSTED_PROXIES", "nginx", "such as 10.0.0.0/8"),
        ("ROOT_PATH", "/a b", "such as /dice"),
        ("KEEP_ALIVE_SECONDS", "0", "greater than or equal to 1"),
        ("PLAYER_TTL_SECONDS", "-1", "greater than or equal to 0"),
        ("ACCESS_LOG", "maybe", "valid boolean"),
    ],
)
def test_a_bad_setting_is_named_with_what_would_work(monkeypatch, name, value, advice):
    monkeypatch.setenv(f"POKER_DICE_{name}", value)
    with pytest.raises(BadSetting, match=advice) as refused:
        read_settings()
    assert "secret" not in str(refused.value)


def test_a_start_that_cannot_work_stops_with_one_line(refusal, tmp_path):
    assert "Bad --port" in refusal("--port", "x")
    missing = f"sqlite:///{tmp_path}/nowhere/games.db"
    assert "its folder does not exist" in refusal("--store", missing)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in refusal("--port", str(taken.getsockname()[1]))


def test_a_missing_folder_for_metrics_is_made_or_refused_in_one_line(
    refusal, monkeypatch, tmp_path
):
    monkeypatch.setenv("PROMETHEUS_MULTIPROC_DIR", str(tmp_path / "new" / "metrics"))
    with Server() as server:
        assert 'route="/healthz"' in server.http.get("/metrics").text
    (tmp_path / "file").touch()
    monkeypatch.setenv("PROMETHEUS_MULTIPROC_DIR", str(tmp_path / "file"))
    assert "Name a writable folder" in refusal()


def test_a_refused_database_login_stops_the_start_without_the_password(refusal, postgres):
    line = refusal("--store", postgres.url("postgres").replace("hush-", "wrong-"))
    assert "password authentication failed" in line
    assert "hush" not in line


def test_postgres_without_its_extra_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(CannotOpenStore, match=r"pip install '\.\[postgres\]'"):
        repository_at(InPostgres("postgresql://"), 0)
