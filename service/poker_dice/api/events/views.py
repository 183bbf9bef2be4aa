from collections.abc import Iterable

from poker_dice.api.events import schemas
from poker_dice.api.games.views import show_hand, show_round, show_time
from poker_dice.api.http.responses import on_one_line
from poker_dice.game import events, hiding
from poker_dice.game.state import Game


def show_events(game: Game, history: Iterable[events.Event]) -> list[schemas.Event]:
    """`game` must be at the version after these events, or a later one."""
    return [_event(game, event) for event in history]


def render_events(game: Game, history: Iterable[events.Event]) -> bytes:
    """The items of a JSON list, without its brackets."""
    return on_one_line(show_events(game, history))[1:-1]


def _event(game: Game, event: events.Event) -> schemas.Event:
    seq = event.seq
    at = show_time(event.at)
    seat = event.seat
    fact = event.fact
    base: schemas.EventBase = {"seq": seq, "at": at, "round": event.round, "seat": seat}
    match fact:
        case events.Rolled() | events.Rerolled() if game.setup.hidden:
            return _thrown(game, base, fact)
        case events.Rolled():
            hand = show_hand(game.setup.ruleset, fact.dice)
            seed = fact.client_seed
            return {"type": "rolled", **base, "hand": hand, "throw": 0, "client_seed": seed}
        case events.Rerolled():
            return {
                "type": "rerolled",
                **base,
                "hand": show_hand(game.setup.ruleset, fact.dice),
                "throw": fact.throw,
                "client_seed": fact.client_seed,
                "indices": fact.indices,
            }
        case events.RoundSettled():
            result = show_round(game, fact.result)
            return {"type": "round_settled", "seq": seq, "at": at, "seat": seat, **result}
        case events.BetPlaced():
            return schemas.BetEvent(type="bet", **base, amount=fact.amount)
        case events.Anted():
            return schemas.AntedEvent(type="anted", **base, amount=fact.amount)
        case events.Called():
            return schemas.CalledEvent(type="called", **base, amount=fact.amount)
        case events.Raised():
            return schemas.RaisedEvent(type="raised", **base, amount=fact.amount)
        case events.Folded():
            return schemas.FoldedEvent(type="folded", **base)
        case events.Created():
            return schemas.CreatedEvent(type="created", **base)
        case events.Joined():
            return schemas.JoinedEvent(type="joined", **base, name=fact.name)
        case events.Started():
            return schemas.StartedEvent(type="started", **base)
        case events.Left():
            return schemas.LeftEvent(
                type="left", **base, reason=fact.reason, by_owner=fact.by_owner
            )
        case events.Missed():
            return schemas.MissedEvent(type="missed", **base, grace_left=fact.grace_left)
        case events.Finished():
            return schemas.FinishedEvent(
                type="finished",
                **base,
                reason=fact.reason,
                winner=fact.winner,
                places=game.result.places if game.result else None,
                credits=fact.credits,
                ratings=_rating_changes(game),
                by_owner=fact.by_owner,
            )
        case events.Rematched():
            return schemas.RematchedEvent(type="rematched", **base, next_game_id=fact.next_game_id)


def _thrown(
    game: Game, base: schemas.EventBase, fact: events.Rolled | events.Rerolled
) -> schemas.ThrownEvent:
    return {
        "type": "thrown",
        **base,
        "hand": None if hiding.hides_dice(game) else show_hand(game.setup.ruleset, fact.dice),
        "throw": fact.throw if isinstance(fact, events.Rerolled) else 0,
        "client_seed": fact.client_seed,
        "indices": fact.indices if isinstance(fact, events.Rerolled) else [*range(len(fact.dice))],
    }


def _rating_changes(game: Game) -> list[schemas.RatingChange | None] | None:
    changes = game.result.ratings if game.result else ()
    return [{"before": each[0], "after": each[1]} if each else None for each in changes] or None
