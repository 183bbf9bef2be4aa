"""The access log. Its records are made without secrets, since a host formats them itself."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import quote

from starlette.types import Scope

from poker_dice.api.operations import request_ids
from poker_dice.api.operations.redaction import cut_secrets
from poker_dice.play.clock import Clock
from poker_dice.play.limits.throttled_log import ThrottledLog
from poker_dice.play.limits.windows import FixedWindows

# Where a request's scope holds its `Entry`, if the log is on.
ENTRY = "poker_dice.log_entry"
# The attribute of a log record that holds the line's fields as a dict.
FIELDS = "access"

_MAX_PATH_LENGTH = 200
_MAX_ADDRESS_LENGTH = 64
_MAX_SOCKET_LINES = 1000
_SOCKET_WINDOW_SECONDS = 10
# Anything may stand where an id belongs, such as a user's id in place of a player's.
_ID_IN_PATH = re.compile(
    r"/(?P<kind>games|players)/(?!me(/|$))(?=[^/])(?P<digits>[0-9a-f]{6}(?=[0-9a-f]{26}))?[^/]*"
)

log = logging.getLogger("poker_dice.access")


@dataclass(slots=True)
class Entry:
    """One line of the log, which is filled in while its request runs."""

    client: str
    method: str
    path: str
    game_id_prefix: str | None
    request_id: str | None
    code: str | None = None
    player_id: str | None = None

    def write(self, status: int, seconds: float) -> None:
        milliseconds = seconds * 1000
        ending = ""
        if self.code:
            ending += f" code={self.code}"
        if self.player_id:
            ending += f" player_id={self.player_id}"
        if self.request_id:
            ending += f" request_id={self.request_id}"
        fields = {
            "client": self.client,
            "method": self.method,
            "path": self.path,
            "status": status,
            "duration_ms": round(milliseconds, 1),
            "game_id_prefix": self.game_id_prefix,
            "code": self.code,
            "player_id": self.player_id,
            "request_id": self.request_id,
        }
        values = (self.client, self.method, self.path, status, milliseconds, ending)
        log.info("%s %s %s %d %.1fms%s", *values, extra={FIELDS: fields})


class AccessLog:
    """`secrets` are those of the settings, which have no form to know them by."""

    def __init__(self, is_on: bool, secrets: Sequence[str], clock: Clock) -> None:
        self.is_on = is_on
        self._secrets = secrets
        self._socket_lines = FixedWindows(_SOCKET_WINDOW_SECONDS, clock)
        self._warnings = ThrottledLog(__name__)

    def begin(self, scope: Scope, method: str, request_id: str | None) -> Entry | None:
        """Returns None if nothing is to be logged."""
        if not (self.is_on and log.isEnabledFor(logging.INFO)):
            return None
        address = self._hide_settings(scope["client"][0]) if scope.get("client") else "-"
        path, game = _show_path(self._hide_settings(scope["path"]), scope.get("root_path", ""))
        if request_id and self._is_private(request_id, scope):
            request_id = None
        return Entry(_show_address(address[:_MAX_ADDRESS_LENGTH]), method, path, game, request_id)

    def admit_socket_line(self, client: str) -> bool:
        """A proxy's rate limit cannot see a socket's messages, and a flood of lines would fill a
        disk, or block the process on a slow pipe."""
        if self._socket_lines.used(client) < _MAX_SOCKET_LINES:
            self._socket_lines.add(client, 1)
            return True
        self._warnings.warning(
            "A client sent over %d WebSocket messages in %d s. More are served, but not logged.",
            _MAX_SOCKET_LINES,
            _SOCKET_WINDOW_SECONDS,
        )
        return False

    def _hide_settings(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "...")
        return text

    def _is_private(self, request_id: str, scope: Scope) -> bool:
        """A game's id and an invite look like nginx's ids, so only their source can tell."""
        if self._hide_settings(request_id) != request_id:
            return True
        return request_ids.is_copied_from(request_id, request_ids.private_parts(scope))


def note_code(scope: Scope, code: str) -> None:
    if entry := scope.get(ENTRY):
        entry.code = code


def note_body(entry: Entry, body: bytes) -> None:
    """Leaves out a request id that is also in the body, as an invite would be."""
    if entry.request_id and request_ids.is_copied_from(entry.request_id, body):
        entry.request_id = None


def note_user(scope: Scope, user_id: str) -> None:
    """Leaves out a request id that holds the id of the caller's user."""
    entry = scope.get(ENTRY)
    if entry and entry.request_id and request_ids.names_user(entry.request_id, user_id):
        entry.request_id = None


@lru_cache(maxsize=4096)
def _show_address(address: str) -> str:
    """Escaped, since a proxy may pass on any text as an address."""
    return cut_secrets(quote(address, safe=":", errors="replace"))


def _show_path(path: str, root_path: str) -> tuple[str, str | None]:
    """Returns the path, escaped and without secrets, and the first digits of its game's id."""
    path = path[:_MAX_PATH_LENGTH].partition("#")[0]
    game = None
    if found := _ID_IN_PATH.match(path, len(root_path) if path.startswith(root_path) else 0):
        kind, digits = found.group("kind", "digits")
        path = f"{path[: found.start()]}/{kind}/{digits or ''}...{path[found.end() :]}"
        game = digits if kind == "games" else None
    return cut_secrets(quote(path, errors="replace")), game
