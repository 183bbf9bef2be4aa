"""What the service's owner can do to a game. The events say who did it."""

from msgspec.structs import replace

from poker_dice.game import ending, pot
from poker_dice.game.actions import Quit
from poker_dice.game.events import Event, Finished, Left, Step, record
from poker_dice.game.legality import finished_error
from poker_dice.game.moves import make_move
from poker_dice.game.state import Game, Reason


def cancel(game: Game, now: int) -> Step:
    if game.result is not None:
        raise finished_error(game, "Its result stands.")
    refunded = ending.clear_folds(pot.pay_out(game, pot.bets(game)))
    outcome = ending.finish(replace(refunded, rated=False), Reason.CANCELLED)
    return _mark_as_owners(record(game, *outcome, now), None)


def quit_for(game: Game, seat: int, now: int) -> Step:
    return _mark_as_owners(make_move(game, seat, Quit(), now), seat)


def _mark_as_owners(step: Step, seat: int | None) -> Step:
    def mark(event: Event) -> Event:
        if event.seat == seat and isinstance(event.fact, Left | Finished):
            return replace(event, fact=replace(event.fact, by_owner=True))
        return event

    return Step(step.game, tuple(map(mark, step.events)))
