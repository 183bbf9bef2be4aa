"""What processes tell each other. Replicas of two releases must understand the same JSON."""

from typing import NamedTuple

import msgspec


class Sitter(NamedTuple):
    """A seat's occupant. Whoever takes a seat that was freed has a higher `sitting`."""

    seat: int
    sitting: int


class Report(msgspec.Struct, frozen=True, tag="report"):
    """All that one process has at a game. It replaces that process's earlier report."""

    game_id: str
    here: frozenset[Sitter]
    watchers: int
    seen: tuple[Sitter, ...]  # everyone who has been here, for a process that started later


class Reacted(msgspec.Struct, frozen=True, tag="reacted"):
    game_id: str
    seat: int
    reaction: str


class PlayerDeleted(msgspec.Struct, frozen=True, tag="player_deleted"):
    player_id: str


class ReportAgain(msgspec.Struct, frozen=True, tag="report_again"):
    """Asks for every report, after some may have been missed."""


Message = Report | Reacted | PlayerDeleted | ReportAgain

_DECODER = msgspec.json.Decoder[Message](Message)


def encode(message: Message) -> str:
    return msgspec.json.encode(message).decode()


def decode(text: str) -> Message | None:
    """Returns None for a message that only a later release knows."""
    try:
        return _DECODER.decode(text)
    except msgspec.DecodeError:
        return None
