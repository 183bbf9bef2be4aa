"""The settings, from flags and POKER_DICE_* environment variables."""

import os
import re
import sys
from collections.abc import Callable
from ipaddress import ip_network
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    HttpUrl,
    PlainValidator,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_core import PydanticUseDefault
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from poker_dice.play.webhooks import Topic
from poker_dice.store.location import InMemory, InPostgres, Location, read_location

PREFIX = "POKER_DICE_"

_ORIGIN = re.compile(r"\*|null|[a-z][a-z0-9+.-]*://[a-z0-9._:\[\]-]+")
# Kubernetes gives every pod POKER_DICE_PORT=tcp://10.0.0.7:8000 if a Service is named poker-dice.
_SERVICE_LINKS = ("tcp://", "udp://", "sctp://")
_CENTURY = 100 * 365 * 86_400
# Base64 of 18 bytes or more.
_WEBHOOK_SECRET = re.compile(r"whsec_([A-Za-z0-9+/]{4}){6,}([A-Za-z0-9+/]{2,3})?=*")

LogFormat = Literal["text", "json"]
_Words = Annotated[tuple[str, ...], NoDecode]


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _location(given: str | Location) -> Location:
    return read_location(given) if isinstance(given, str) else given


def _url_as_written(given: str | HttpUrl) -> str:
    """Validates it but keeps the text, since HttpUrl normalises it, which breaks a signed URL."""
    HttpUrl(given)
    return str(given)


def _secret_rule(holds: Callable[[str], object], advice: str) -> AfterValidator:
    def check(secret: SecretStr) -> SecretStr:
        if not holds(secret.get_secret_value()):
            raise ValueError(advice)
        return secret

    return AfterValidator(check)


_ExactUrl = Annotated[str, BeforeValidator(_url_as_written)]
_LONG_ENOUGH = _secret_rule(
    lambda text: len(text) >= 32, "use 32 characters or more, such as from `openssl rand -hex 32`"
)
_NO_PUBLIC_KEY = _secret_rule(
    lambda text: "-----BEGIN" not in text,
    f"use a shared secret, or give public keys with {PREFIX}JWKS_URL",
)
_FITS_A_HEADER = _secret_rule(
    re.compile("[ -~]+").fullmatch, "use only ASCII letters, digits and punctuation"
)
_WHSEC = _secret_rule(
    lambda text: all(map(_WEBHOOK_SECRET.fullmatch, _words(text) or [""])),
    "use whsec_ and then base64, such as from `openssl rand -base64 32`",
)


class BadSetting(Exception):
    """The message is one line, and never repeats the value, which may hold a password."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    host: str = "127.0.0.1"
    port: Annotated[int, Field(ge=0, le=65_535)] = 8000
    store: Annotated[Location, NoDecode, PlainValidator(_location)] = InMemory()
    workers: Annotated[int, Field(ge=1, le=256)] = 1
    cors_origins: _Words = ("*",)
    game_ttl_seconds: Annotated[int, Field(ge=0, le=_CENTURY)] = 604_800
    player_ttl_seconds: Annotated[int, Field(ge=0, le=_CENTURY)] = 365 * 86_400
    creates_per_minute: Annotated[int, Field(ge=0)] = 600
    memory_limit_mb: Annotated[int, Field(ge=1)] = 512
    stored_mb_per_day: Annotated[int, Field(ge=0)] = 256
    max_streams: Annotated[int, Field(ge=0)] = 10_000
    client_share: Annotated[float, Field(gt=0, le=1)] = 0.1
    access_log: bool = True
    log_format: LogFormat = "text"
    root_path: str = ""
    trusted_proxies: _Words = ("127.0.0.1", "::1")
    # Longer than a proxy usually keeps an idle connection, or it could reuse one as it closes.
    keep_alive_seconds: Annotated[int, Field(ge=1, le=86_400)] = 75
    test_games: bool = False

    jwt_secret: Annotated[SecretStr, _LONG_ENOUGH, _NO_PUBLIC_KEY] | None = None
    jwks_url: HttpUrl | None = None
    jwt_issuer: str | None = None
    jwt_audience: str | None = None
    guests: bool = True
    owner_key: Annotated[SecretStr, _LONG_ENOUGH, _FITS_A_HEADER] | None = None
    webhook_url: Annotated[_ExactUrl | None, Field(repr=False)] = None
    webhook_secret: Annotated[SecretStr, _WHSEC] | None = None
    webhook_events: Annotated[tuple[Topic, ...], NoDecode, Field(min_length=1)] = (Topic.FINISHED,)

    @field_validator("port", mode="before")
    @classmethod
    def _ignore_service_link(cls, given: object) -> object:
        if isinstance(given, str) and given.startswith(_SERVICE_LINKS):
            raise PydanticUseDefault
        return given

    @field_validator("cors_origins", "trusted_proxies", "webhook_events", mode="before")
    @classmethod
    def _split(cls, given: object) -> object:
        return _words(given) if isinstance(given, str) else given

    @field_validator("cors_origins")
    @classmethod
    def _origins(cls, given: tuple[str, ...]) -> tuple[str, ...]:
        # Normalised to what a browser sends: lower case, with no trailing slash.
        origins = tuple(each.lower().rstrip("/") for each in given)
        if not all(map(_ORIGIN.fullmatch, origins)):
            raise ValueError("use * or origins such as https://example.com, separated by commas")
        return origins

    @field_validator("trusted_proxies")
    @classmethod
    def _networks(cls, given: tuple[str, ...]) -> tuple[str, ...]:
        try:
            networks = [ip_network(each, False) for each in given if each != "*"]
        except ValueError:
            raise ValueError(
                "use * or addresses and networks such as 10.0.0.0/8, separated by commas"
            ) from None
        # 0.0.0.0/0 is another way to write *, and needs the same care.
        trusts_all = "*" in given or any(each.prefixlen == 0 for each in networks)
        return ("*",) if trusts_all else tuple(map(str, networks))

    @field_validator("root_path")
    @classmethod
    def _prefix(cls, given: str) -> str:
        path = given.strip().strip("/")
        if not re.fullmatch(r"[\w.~/-]*", path, re.ASCII):
            raise ValueError("use a path such as /dice")
        return path and f"/{path}"

    @field_validator(
        "store",
        "jwt_secret",
        "jwks_url",
        "jwt_issuer",
        "jwt_audience",
        "owner_key",
        "webhook_url",
        "webhook_secret",
        mode="before",
    )
    @classmethod
    def _strip(cls, given: object) -> object:
        """A value that comes from a secrets file often ends with a line break."""
        if isinstance(given, SecretStr):
            given = given.get_secret_value()
        if not isinstance(given, str | bytes):
            return given
        # Taking it as unset would turn a check off.
        if given.isspace():
            raise ValueError("it is only white space. Give it a value, or unset it")
        return given.strip()

    @model_validator(mode="after")
    def _sign_in_is_whole(self) -> Self:
        claims = (self.jwt_issuer, self.jwt_audience)
        if self.jwt_secret and self.jwks_url:
            raise ValueError(f"Set {PREFIX}JWT_SECRET or {PREFIX}JWKS_URL, not both")
        if self.jwks_url and not all(claims):
            raise ValueError(
                f"{PREFIX}JWKS_URL needs {PREFIX}JWT_ISSUER and {PREFIX}JWT_AUDIENCE, or any "
                "other app's users at that provider could sign in"
            )
        if any(claims) and not (self.jwt_secret or self.jwks_url):
            raise ValueError(
                f"A JWT's issuer and audience need {PREFIX}JWT_SECRET or {PREFIX}JWKS_URL too"
            )
        return self

    @model_validator(mode="after")
    def _webhook_is_whole(self) -> Self:
        if bool(self.webhook_url) != bool(self.webhook_secret):
            raise ValueError(f"Set both {PREFIX}WEBHOOK_URL and {PREFIX}WEBHOOK_SECRET, or neither")
        return self

    @model_validator(mode="after")
    def _workers_can_run(self) -> Self:
        if self.workers > 1 and sys.platform == "win32":
            raise ValueError(
                "On Windows, several workers would get an event loop that holds only 512 sockets: "
                "use --workers 1"
            )
        if self.workers > 1 and not isinstance(self.store, InPostgres):
            raise ValueError(
                "More than one worker needs PostgreSQL: use --store postgresql://… or --workers 1"
            )
        return self

    @property
    def webhook_secrets(self) -> list[str]:
        """There are two while a secret is being replaced."""
        return _words(self.webhook_secret.get_secret_value()) if self.webhook_secret else []

    @property
    def secrets(self) -> list[str]:
        keys = [each.get_secret_value() for each in (self.owner_key, self.jwt_secret) if each]
        return [*keys, *self.webhook_secrets]

    def require_a_way_to_play(self) -> None:
        """Not a validator, since an app that mounts the service may bring users of its own."""
        if not (self.guests or self.jwt_secret or self.jwks_url or self.owner_key):
            raise BadSetting(
                f"With {PREFIX}GUESTS=false nobody could play. Also set {PREFIX}JWT_SECRET, "
                f"{PREFIX}JWKS_URL or {PREFIX}OWNER_KEY."
            )


def read_settings(**flags: Any) -> Settings:
    """Flags override POKER_DICE_* variables, which override a hosting platform's PORT."""
    sources = {name: f"--{name}" for name in flags}
    if "port" not in flags and (port := _port_from_host()):
        flags["port"] = port
        sources["port"] = "PORT"
    try:
        return Settings(**flags)
    except ValidationError as error:
        first = error.errors()[0]
        fault = first["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        for name in map(str, first["loc"][:1]):
            fault = f"Bad {sources.get(name, PREFIX + name.upper())}: {fault}"
        raise BadSetting(f"{fault}.") from None


def _port_from_host() -> str | None:
    """Not part of Settings, since in a program that embeds the service PORT may mean anything."""
    ours = os.environ.get(f"{PREFIX}PORT", "")
    return os.environ.get("PORT") if not ours or ours.startswith(_SERVICE_LINKS) else None
