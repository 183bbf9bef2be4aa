"""A socket's lines in the access log. The metrics count only its handshake as a request."""

from time import perf_counter

from poker_dice.api.operations.access_log import Entry
from poker_dice.api.problems.statuses import status_of
from poker_dice.errors import Refusal
from poker_dice.play.players.authentication import player_note

# Stands where a request's line has its method.
_METHOD = "WS"


class MessageLine:
    """The line of one message. It has the address, the game and the request id of the handshake."""

    def __init__(self, handshake: Entry) -> None:
        self._began = perf_counter()
        self._entry = Entry(
            handshake.client,
            _METHOD,
            handshake.path,
            handshake.game_id_prefix,
            handshake.request_id,
        )
        player_note.set(self._entry)

    def write(self, action: str | None, refusal: Refusal | None) -> None:
        """The path ends in the action, as a move's does over HTTP, or else in `socket`."""
        entry = self._entry
        if action:
            entry.path = entry.path.removesuffix("socket") + action
        status = 200
        if refusal:
            entry.code = refusal.code
            status = status_of(type(refusal))
        entry.write(status, perf_counter() - self._began)


def log_closing(handshake: Entry | None, refusal: Refusal) -> None:
    """For a refusal that the client sees only as a close code."""
    if handshake:
        MessageLine(handshake).write(None, refusal)
