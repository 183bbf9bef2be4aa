import socket
import subprocess
import sys
from importlib.metadata import version

import pytest

from poker_dice.settings import BadSetting, read_settings
from poker_dice.store.database import CannotOpenStore
from poker_dice.store.location import InPostgres, repository_at
from tests.support.servers import COMMAND, environment


def run(*arguments, **settings):
    return subprocess.run(
        [*COMMAND, *arguments],
        env=environment(**settings),
        capture_output=True,
        text=True,
        timeout=60,
    )


def one_line(result):
    assert (result.returncode, result.stdout) == (2, "")
    (line,) = result.stderr.splitlines()
    return line


def test_the_command_says_what_it_is():
    assert run("--version").stdout == f"poker-dice {version('poker-dice')}\n"
    assert "serve" in run("--help").stdout


def test_flags_override_the_environment(monkeypatch):
    monkeypatch.setenv("POKER_DICE_PORT", "1")
    monkeypatch.setenv("POKER_DICE_ROOT_PATH", "dice/")
    monkeypatch.setenv("POKER_DICE_STORE", "")
    assert (read_settings().port, read_settings(port="2").port) == (1, 2)
    assert read_settings().root_path == "/dice"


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
        ("ACCESS_LOG", "maybe", "valid boolean"),
    ],
)
def test_a_bad_setting_is_named_with_what_would_work(monkeypatch, name, value, advice):
    monkeypatch.setenv(f"POKER_DICE_{name}", value)
    with pytest.raises(BadSetting, match=advice) as refused:
        read_settings()
    assert "secret" not in str(refused.value)


def test_a_start_that_cannot_work_stops_with_one_line(tmp_path):
    assert "Bad --port" in one_line(run("serve", "--port", "x"))
    missing = f"sqlite:///{tmp_path}/nowhere/games.db"
    assert "its folder does not exist" in one_line(run("serve", "--store", missing, port=0))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in one_line(run("serve", port=taken.getsockname()[1]))


def test_a_refused_database_login_stops_the_start_without_the_password(postgres):
    line = one_line(run("serve", port=0, store=postgres.url("postgres").replace("hush-", "wrong-")))
    assert "password authentication failed" in line
    assert "hush" not in line


def test_postgres_without_its_extra_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(CannotOpenStore, match=r"pip install '\.\[postgres\]'"):
        repository_at(InPostgres("postgresql://"), 0)
