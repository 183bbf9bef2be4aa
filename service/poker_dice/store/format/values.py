"""JSON text, and the small values that are stored in more than one place."""

import json
from typing import Any, TypeVar

import orjson

from poker_dice.game.state import RoundResult, ShownHand, Skill

T = TypeVar("T")
Json = dict[str, Any]


def as_text(data: object) -> str:
    text = orjson.dumps(data).decode()
    # ASCII, so that any name fits a database of any encoding.
    return text if text.isascii() else json.dumps(data, separators=(",", ":"))


def as_tuple(items: list[T] | None) -> tuple[T, ...] | None:
    return None if items is None else tuple(items)


def write_name(name: str) -> str:
    return as_text(name)


def read_name(text: str) -> str:
    name: str = orjson.loads(text)
    return name


def write_skill(skill: Skill) -> str:
    return as_text((skill.mu, skill.sigma))


def read_skill(text: str) -> Skill:
    return Skill(*orjson.loads(text))


def round_to_json(result: RoundResult) -> Json:
    data: Json = {
        "round": result.round,
        "hands": result.hands,
        "winner": result.winner,
        "bets": result.bets,
        "credit_changes": result.credit_changes,
        "credits": result.credits,
    }
    if result.showdown is not None:
        data["showdown"] = [
            (hand.seat, hand.dice, hand.place, hand.won) for hand in result.showdown
        ]
    return data


def round_from_json(data: Json) -> RoundResult:
    showdown = data.get("showdown")
    if showdown is not None:
        showdown = [ShownHand(seat, tuple(dice), place, won) for seat, dice, place, won in showdown]
    return RoundResult(
        data["round"],
        tuple(map(tuple, data["hands"])),
        data["winner"],
        as_tuple(data["bets"]),
        as_tuple(data["credit_changes"]),
        as_tuple(data["credits"]),
        as_tuple(showdown),
    )
