"""A game's history. An event's `seq` is its position, and is not in its text."""

from collections.abc import Iterable

import orjson

from poker_dice.game import events
from poker_dice.game.events import Event, Fact
from poker_dice.game.state import Reason
from poker_dice.store.format.values import Json, as_text, as_tuple, round_from_json, round_to_json


def write_event(event: Event) -> str:
    kind, details = _fact_to_json(event.fact)
    return as_text(
        {"type": kind, "at": event.at, "round": event.round, "seat": event.seat, **details}
    )


def read_events(texts: Iterable[str], after: int) -> list[Event]:
    return [
        Event(seq, data["at"], data["round"], data["seat"], _fact_from_json(data))
        for seq, data in enumerate(map(orjson.loads, texts), after + 1)
    ]


def _fact_to_json(fact: Fact) -> tuple[str, Json]:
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
            return "round_settled", round_to_json(fact.result)
        case events.BetPlaced():
            return "bet", {"amount": fact.amount}
        case events.Called():
            return "called", {"amount": fact.amount}
        case events.Anted():
            return "anted", {"amount": fact.amount}
        case events.Raised():
            return "raised", {"amount": fact.amount}
        case events.Folded():
            return "folded", {}
        case events.Created():
            return "created", {}
        case events.Joined():
            return "joined", {"name": fact.name}
        case events.Started():
            return "started", {}
        case events.Left():
            return "left", {"reason": fact.reason}
        case events.Finished():
            return "finished", {
                "reason": fact.reason,
                "winner": fact.winner,
                "credits": fact.credits,
            }
        case events.Rematched():
            return "rematched", {"next_game_id": fact.next_game_id}


def _fact_from_json(data: Json) -> Fact:
    match data["type"]:
        case "rolled":
            return events.Rolled(tuple(data["dice"]), data["client_seed"])
        case "rerolled":
            dice, indices = tuple(data["dice"]), tuple(data["indices"])
            return events.Rerolled(dice, data["client_seed"], data["throw"], indices)
        case "round_settled":
            return events.RoundSettled(round_from_json(data))
        case "bet":
            return events.BetPlaced(data["amount"])
        case "called":
            return events.Called(data["amount"])
        case "anted":
            return events.Anted(data["amount"])
        case "raised":
            return events.Raised(data["amount"])
        case "folded":
            return events.Folded()
        case "created":
            return events.Created()
        case "joined":
            return events.Joined(data["name"])
        case "started":
            return events.Started()
        case "left":
            return events.Left(Reason(data["reason"]))
        case "finished":
            credits = as_tuple(data["credits"])
            return events.Finished(Reason(data["reason"]), data["winner"], credits)
        case "rematched":
            return events.Rematched(data["next_game_id"])
    raise ValueError(f"unknown stored event type {data['type']!r}")
