"""The stored format: games, events and retry records as JSON.

Every key is spelled out here, so that renaming a field elsewhere cannot change what is stored.
A change to any of it needs a new format version and a migration in `schema.py`.
"""

import json
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar

import orjson

from poker_dice.game import events
from poker_dice.game.events import Event, Fact, Step
from poker_dice.game.state import (
    Access,
    Game,
    Kind,
    Mode,
    Phase,
    Player,
    Reason,
    Result,
    RoundResult,
    Setup,
)
from poker_dice.rules.catalog import RULESETS
from poker_dice.rules.ruleset import Category, Row, Ruleset, TieBreak

T = TypeVar("T")
_Json = dict[str, Any]


@lru_cache(maxsize=32)
def write_rules(ruleset: Ruleset) -> str:
    return _text(
        {
            "id": ruleset.id,
            "name": ruleset.name,
            "dice_count": ruleset.dice_count,
            "faces": ruleset.faces,
            "rerolls": ruleset.rerolls,
            "ranking": [(row.category, row.label, row.payout) for row in ruleset.ranking],
            "tie_break": ruleset.tie_break,
        }
    )


@lru_cache(maxsize=32)
def read_rules(text: str) -> Ruleset:
    data = orjson.loads(text)
    ruleset = Ruleset(
        id=data["id"],
        name=data["name"],
        dice_count=data["dice_count"],
        faces=tuple(data["faces"]),
        rerolls=data["rerolls"],
        ranking=tuple(Row(Category(each), label, pay) for each, label, pay in data["ranking"]),
        tie_break=TieBreak(data["tie_break"]),
    )
    # The published object finds its tables by identity, without comparing every field.
    published = RULESETS.get(ruleset.id, ruleset)
    return published if published == ruleset else ruleset


def write_setup(setup: Setup) -> str:
    return _text(
        {
            "mode": setup.mode,
            "rounds": setup.rounds,
            "starting_credits": setup.starting_credits,
            "turn_seconds": setup.turn_seconds,
            "server_seed": setup.server_seed.hex(),
            "seeded": setup.seeded,
            "secret": setup.secret.hex(),
            "created_at": setup.created_at,
        }
    )


def read_setup(game_id: str, rules: str, text: str) -> Setup:
    data = orjson.loads(text)
    return Setup(
        id=game_id,
        ruleset=read_rules(rules),
        mode=Mode(data["mode"]),
        rounds=data["rounds"],
        starting_credits=data["starting_credits"],
        turn_seconds=data["turn_seconds"],
        server_seed=bytes.fromhex(data["server_seed"]),
        seeded=data["seeded"],
        secret=bytes.fromhex(data["secret"]),
        created_at=data["created_at"],
    )


def write_state(game: Game) -> str:
    return _text(_state(game))


def read_state(setup: Setup, text: str) -> Game:
    return _read_state(setup, orjson.loads(text))


def write_event(event: Event) -> str:
    kind, details = _fact(event.fact)
    return _text(
        {"type": kind, "at": event.at, "round": event.round, "seat": event.seat, **details}
    )


def read_events(texts: Iterable[str], after: int) -> list[Event]:
    return [
        Event(seq, data["at"], data["round"], data["seat"], _read_fact(data))
        for seq, data in enumerate(map(orjson.loads, texts), after + 1)
    ]


def write_retry(request: str, step: Step) -> str:
    return _text({"request": request, "after": step.version_before, "state": _state(step.game)})


def read_retry(setup: Setup, text: str) -> tuple[str, int, Game]:
    """The request's digest, the version before it and the game after it."""
    data = orjson.loads(text)
    return data["request"], data["after"], _read_state(setup, data["state"])


def _text(data: _Json) -> str:
    text = orjson.dumps(data).decode()
    # ASCII, so that any name fits a database of any encoding.
    return text if text.isascii() else json.dumps(data, separators=(",", ":"))


def _state(game: Game) -> _Json:
    result, access = game.result, game.access
    return {
        "version": game.version,
        "phase": game.phase,
        "round": game.round,
        "turn": game.turn,
        "rerolls_left": game.rerolls_left,
        "client_seed": game.client_seed,
        "turn_deadline": game.turn_deadline,
        "players": [
            {
                "name": player.name,
                "kind": player.kind,
                "seated": player.seated,
                "credits": player.credits,
                "bet": player.bet,
                "rounds_won": player.rounds_won,
                "dice": player.dice,
            }
            for player in game.players
        ],
        "last_round": game.last_round and _round(game.last_round),
        "result": result and {"reason": result.reason, "winner": result.winner},
        "next_game_id": game.next_game_id,
        "access": access and {"invite": access.invite, "tokens": access.tokens},
        "expires_at": game.expires_at,
    }


def _read_state(setup: Setup, data: _Json) -> Game:
    last_round, result, access = data["last_round"], data["result"], data["access"]
    return Game(
        setup=setup,
        version=data["version"],
        phase=Phase(data["phase"]),
        round=data["round"],
        turn=data["turn"],
        rerolls_left=data["rerolls_left"],
        client_seed=data["client_seed"],
        turn_deadline=data["turn_deadline"],
        players=tuple(map(_read_player, data["players"])),
        last_round=last_round and _read_round(last_round),
        result=result and Result(Reason(result["reason"]), result["winner"]),
        next_game_id=data["next_game_id"],
        access=access and Access(access["invite"], tuple(access["tokens"])),
        expires_at=data["expires_at"],
    )


def _read_player(data: _Json) -> Player:
    return Player(
        name=data["name"],
        kind=Kind(data["kind"]),
        seated=data["seated"],
        credits=data["credits"],
        bet=data["bet"],
        rounds_won=data["rounds_won"],
        dice=_tuple(data["dice"]),
    )


def _round(result: RoundResult) -> _Json:
    return {
        "round": result.round,
        "hands": result.hands,
        "winner": result.winner,
        "bets": result.bets,
        "credit_changes": result.credit_changes,
        "credits": result.credits,
    }


def _read_round(data: _Json) -> RoundResult:
    return RoundResult(
        round=data["round"],
        hands=tuple(map(tuple, data["hands"])),
        winner=data["winner"],
        bets=_tuple(data["bets"]),
        credit_changes=_tuple(data["credit_changes"]),
        credits=_tuple(data["credits"]),
    )


def _fact(fact: Fact) -> tuple[str, _Json]:
    match fact:
        case events.Rolled():
            return "rolled", {"dice": fact.dice, "client_seed": fact.client_seed}
        case events.Rerolled():
            return "rerolled", {
                "dice": fact.dice,
                "client_seed": fact.client_seed,
                "throw": fact.throw,
                "indices": fact.indices,
            }
        case events.RoundSettled():
            return "round_settled", _round(fact.result)
        case events.BetPlaced():
            return "bet", {"amount": fact.amount}
        case events.Created():
            return "created", {}
        case events.Joined():
            return "joined", {"name": fact.name}
        case events.Finished():
            return "finished", {
                "reason": fact.reason,
                "winner": fact.winner,
                "credits": fact.credits,
            }
        case events.Rematched():
            return "rematched", {"next_game_id": fact.next_game_id}


def _read_fact(data: _Json) -> Fact:
    match data["type"]:
        case "rolled":
            return events.Rolled(tuple(data["dice"]), data["client_seed"])
        case "rerolled":
            dice, indices = tuple(data["dice"]), tuple(data["indices"])
            return events.Rerolled(dice, data["client_seed"], data["throw"], indices)
        case "round_settled":
            return events.RoundSettled(_read_round(data))
        case "bet":
            return events.BetPlaced(data["amount"])
        case "created":
            return events.Created()
        case "joined":
            return events.Joined(data["name"])
        case "finished":
            return events.Finished(Reason(data["reason"]), data["winner"], _tuple(data["credits"]))
        case "rematched":
            return events.Rematched(data["next_game_id"])
    raise ValueError(f"unknown stored event type {data['type']!r}")


def _tuple(items: list[T] | None) -> tuple[T, ...] | None:
    return None if items is None else tuple(items)
