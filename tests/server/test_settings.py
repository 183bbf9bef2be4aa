"""Settings, as flags and as the environment gives them."""

import json
import re
import subprocess
import sys

import pytest
from pydantic import SecretStr

from poker_dice.app import create_app
from poker_dice.cli import main
from poker_dice.settings import BadSetting, Settings, read_settings
from tests.support.manual import page
from tests.support.receiver import WEBHOOK_SECRET
from tests.support.servers import environment
from tests.support.users import OWNED, OWNER_KEY, SECRET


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
        ("WORKERS", "2", "--workers 1"),
        ("CORS_ORIGINS", "example.com", "such as https://example.com"),
        ("GAME_TTL_SECONDS", "-1", "greater than or equal to 0"),
        ("TRUSTED_PROXIES", "nginx", "such as 10.0.0.0/8"),
        ("ROOT_PATH", "/a b", "such as /dice"),
        ("KEEP_ALIVE_SECONDS", "0", "greater than or equal to 1"),
        ("PLAYER_TTL_SECONDS", "-1", "greater than or equal to 0"),
        ("ACCESS_LOG", "maybe", "valid boolean"),
        ("LOG_FORMAT", "xml", "'text' or 'json'"),
        ("JWT_SECRET", "short secret", "Bad POKER_DICE_JWT_SECRET: use 32 characters or more"),
        ("JWT_SECRET", f"-----BEGIN PUBLIC KEY-----{'A' * 32}", "POKER_DICE_JWKS_URL"),
        ("JWKS_URL", "id.example/secret", "Bad POKER_DICE_JWKS_URL: it should be a valid URL"),
        ("JWKS_URL", "https://id.example/jwks", "needs POKER_DICE_JWT_ISSUER and"),
        ("JWT_AUDIENCE", "dice", "need POKER_DICE_JWT_SECRET or"),
        ("OWNER_KEY", "short secret", "Bad POKER_DICE_OWNER_KEY: use 32 characters or more"),
        ("OWNER_KEY", "secret é" * 5, "only ASCII"),
        ("WEBHOOK_URL", "https://app.example/secret", "Set both"),
        ("WEBHOOK_URL", "app.example/secret", "Bad POKER_DICE_WEBHOOK_URL: it should be a valid"),
        ("WEBHOOK_SECRET", "secret" * 9, "use whsec_ and then base64"),
        ("WEBHOOK_SECRET", "whsec_secret", "use whsec_ and then base64"),
        ("WEBHOOK_EVENTS", "game.over", "'game.finished' or 'game.turn'"),
    ],
)
def test_a_bad_setting_is_named_with_what_would_work(monkeypatch, name, value, advice):
    monkeypatch.setenv(f"POKER_DICE_{name}", value)
    with pytest.raises(BadSetting, match=advice) as refused:
        read_settings()
    assert "secret" not in str(refused.value).replace("a shared secret", "")


def test_settings_that_cannot_go_together_stop_the_start(monkeypatch, capsys):
    provider = {"jwks_url": "https://id.example", "jwt_issuer": "id", "jwt_audience": "dice"}
    with pytest.raises(BadSetting, match="not both"):
        read_settings(**provider, jwt_secret=SECRET)
    hooked = Settings(webhook_url="https://app.example", webhook_secret=f"{WEBHOOK_SECRET}\n")
    with pytest.raises(BadSetting, match="not both"):
        create_app(hooked, on_event=print)

    monkeypatch.setenv("POKER_DICE_GUESTS", "false")
    assert main(["serve", "--port", "0"]) == 2
    assert "nobody could play" in capsys.readouterr().err
    with pytest.raises(BadSetting, match="nobody could play"):
        create_app()


WITH_A_SECRET = OWNED | {
    "store": "postgresql://dice:hush@db.example/dice",
    "jwt_issuer": "https://id.example/",
    "jwt_audience": "dice",
    "webhook_url": "https://app.example/events?key=hush",
    "webhook_secret": WEBHOOK_SECRET,
}
WITH_A_PROVIDER = {"jwks_url": "https://id.example/keys", "jwt_issuer": "id", "jwt_audience": "a"}


@pytest.mark.parametrize("values", [WITH_A_SECRET, WITH_A_PROVIDER], ids=["secret", "provider"])
def test_white_space_around_a_value_from_a_file_is_ignored(monkeypatch, values):
    expected = Settings(**values)
    from_files = {name: f" {value}\r\n" for name, value in values.items()}
    for kind in (str, SecretStr):
        assert Settings(**{name: kind(text) for name, text in from_files.items()}) == expected
    for name, text in from_files.items():
        monkeypatch.setenv(f"POKER_DICE_{name.upper()}", text)
    assert read_settings() == expected


@pytest.mark.parametrize("name", WITH_A_SECRET | WITH_A_PROVIDER)
def test_a_value_that_is_only_white_space_stops_the_start(monkeypatch, name):
    monkeypatch.setenv(f"POKER_DICE_{name.upper()}", " " * 40 + "\n")
    with pytest.raises(BadSetting, match=f"POKER_DICE_{name.upper()}: it is only white space"):
        read_settings()


@pytest.mark.parametrize("short", ["x" * 31 + "\n", b"x" * 31 + b"\n"])
def test_white_space_does_not_make_a_secret_long_enough(short):
    with pytest.raises(BadSetting, match="32 characters or more"):
        read_settings(jwt_secret=short)


def test_printing_the_settings_shows_no_secret():
    settings = Settings(
        **OWNED, webhook_url="https://app.example/hush", webhook_secret=WEBHOOK_SECRET
    )
    assert not re.search(f"{SECRET}|{OWNER_KEY}|whsec_|hush", f"{settings} {settings!r}")
