"""Reviewing a game from its history."""

import asyncio
from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import NamedTuple, TypeVar

from poker_dice.errors import GameNotFound, WrongPhase
from poker_dice.game.events import Event, Folded, Left, Missed, Rerolled, Rolled, RoundSettled
from poker_dice.game.hiding import hides_dice
from poker_dice.game.state import Game, Setup
from poker_dice.play.caller import Caller
from poker_dice.play.context import Context
from poker_dice.play.limits.store_deadline import StoreDeadline
from poker_dice.play.repository import GameStore
from poker_dice.play.solver.positions import goal_of, question_at, require_rerolls
from poker_dice.play.unit_of_work import read_and_advance
from poker_dice.rules.ruleset import Dice
from poker_dice.strategy.question import Goal
from poker_dice.strategy.review import Choice, Turn, TurnReview, review_turn

ROUNDS_PER_PAGE = 100
_EVENTS_PER_READ = 100

T = TypeVar("T")


class Review(NamedTuple):
    goal: Goal
    seats: int
    turns: list[TurnReview]
    next_round: int | None


async def review_game(
    context: Context, caller: Caller, game_id: str, first_round: int, render: Callable[[Review], T]
) -> T:
    """A client's requests for the same review share the work, and the rendering of it too."""
    game = (await read_and_advance(context, caller, game_id)).game
    require_rerolls(game.setup, "review")
    if hides_dice(game):
        raise WrongPhase("A review would show hidden dice. Ask again when the game is finished.")
    settled = game.last_round.round if game.last_round else 0
    rounds = range(first_round, min(first_round + ROUNDS_PER_PAGE, settled + 1))
    next_round = rounds.stop if rounds.stop <= settled else None

    async def review() -> T:
        turns = []
        events = _read_events(context.repository, game, rounds)
        async for turn in _collect_turns(game.setup, events):
            work = partial(review_turn, turn=turn)
            turns.append(await context.solver.solve(work, turn.choices[0].question, caller))
        return render(Review(goal_of(game.setup), len(game.seats), turns, next_round))

    return await context.reviews.run((game_id, rounds, next_round), review, caller.client)


async def _collect_turns(setup: Setup, events: AsyncIterator[Event]) -> AsyncIterator[Turn]:
    hands: dict[int, Dice] = {}
    choices: dict[int, list[Choice]] = {}
    missed: set[int] = set()
    async for event in events:
        seat = event.seat or 0
        match event.fact:
            case Rolled(dice=dice):
                hands[seat] = dice
            case Rerolled(dice=dice, throw=throw, indices=indices):
                question = question_at(setup, hands, seat, setup.ruleset.rerolls - throw + 1)
                choices.setdefault(seat, []).append(Choice(event.seq, question, indices, dice))
                hands[seat] = dice
            case Folded() | Left():
                hands.pop(seat, None)
                if seat in choices and not choices[seat][-1].ends_turn:
                    del choices[seat]
            case Missed():
                missed.add(seat)
            case RoundSettled():
                for seat, own in choices.items():
                    if seat not in missed:
                        yield Turn(event.round, seat, own)
                hands = {}
                choices = {}
                missed = set()


async def _read_events(repository: GameStore, game: Game, rounds: range) -> AsyncIterator[Event]:
    async def read(after: int, until: int) -> list[Event]:
        await asyncio.sleep(0)
        # Each read has its own timeout, since the work between them can take seconds.
        with StoreDeadline():
            if events := await repository.load_events(game.setup.id, after, until):
                return events
        raise GameNotFound

    # A store finds events only by `seq`, so a later page's are found by binary search.
    start = 0
    end = game.version
    while rounds.start > 1 and end - start > _EVENTS_PER_READ:
        middle = (start + end) // 2
        (event,) = await read(middle - 1, middle)
        if event.round < rounds.start:
            start = middle
        else:
            end = middle
    for after in range(start, game.version, _EVENTS_PER_READ):
        for event in await read(after, after + _EVENTS_PER_READ):
            if event.round >= rounds.stop:
                return
            if event.round >= rounds.start:
                yield event
