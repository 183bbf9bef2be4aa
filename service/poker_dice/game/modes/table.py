"""Two to six seats ante and roll, may raise or fold, reroll, and the best hand takes the pot."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from msgspec.structs import replace

from poker_dice.game import ending, events, pot
from poker_dice.game.actions import Action, Fold, Raise, Wager
from poker_dice.game.events import Facts, Outcome
from poker_dice.game.modes.base import Betting, ModeRules, Verdict
from poker_dice.game.names import distinguish_name
from poker_dice.game.state import (
    DEFAULT_CREDITS,
    MAX_SEATS,
    Game,
    Phase,
    Reason,
    RoundResult,
    ShownHand,
    Status,
)
from poker_dice.game.turn_order import contenders, contenders_after, next_in_game, seats_from
from poker_dice.rules.comparing import DecidedBy, compare, places_of
from poker_dice.rules.ruleset import Ruleset
from poker_dice.rules.scoring import score

MAX_RAISES = 3


class Table(ModeRules):
    seats = range(2, MAX_SEATS + 1)
    options: ClassVar[Mapping[str, int | None]] = {
        "credits": DEFAULT_CREDITS,
        "wins": None,
        "ante": 1,
        "raise_limit": 0,
        "hidden": None,
        "pool": None,
    }
    wagers = frozenset([Action.CALL, Action.RAISE, Action.FOLD])
    has_lobby = True

    def start(self, game: Game, asker: int | None) -> Outcome:
        lead = next_in_game(game, len(game.seats) - 1)
        return _begin_round(game, 1, lead), [(asker, events.Started())]

    def before_roll(self, game: Game, seat: int) -> Outcome:
        if game.pot:
            return game, []
        poorest = min(each.credits for each in game.seats if each.is_contender)
        ante = min(game.setup.ante or 1, poorest)
        seats = [pot.add_stake(each, ante) if each.is_contender else each for each in game.seats]
        return replace(game, seats=tuple(seats)).without_hands(), [(None, events.Anted(ante))]

    def after_roll(self, game: Game, seat: int) -> Outcome:
        return _pass_turn(game, seat)

    def end_turn(self, game: Game, seat: int) -> Outcome:
        return _pass_turn(game, seat)

    def wager(self, game: Game, seat: int, move: Wager) -> Outcome:
        own = game.seats[seat]
        to_call = _to_call(game, seat)
        fact: events.Fact
        if isinstance(move, Fold):
            own = replace(own, standing=Status.FOLDED)
            fact = events.Folded()
        elif isinstance(move, Raise):
            own = pot.add_stake(own, to_call + move.amount)
            fact = events.Raised(move.amount)
            game = replace(game, raises=game.raises + 1, to_answer=tuple(seats_from(game, seat)))
        else:
            own = pot.add_stake(own, to_call)
            fact = events.Called(to_call)
        game, facts = _pass_turn(game.with_seat(seat, own), seat)
        return game, [(seat, fact), *facts]

    def leave(self, game: Game, seat: int, reason: Reason) -> Outcome:
        game = ending.mark_out(game, [seat], Status.LEFT)
        facts: Facts = []
        if game.phase is Phase.WAITING:
            game, facts = ending.finish(game, reason, leaver=seat)
        elif _too_few(game):
            takings = pot.split_pot(game, contenders(game))
            game = ending.clear_folds(pot.pay_out(game, takings))
            game, facts = ending.finish(game, reason, _places(game), leaver=seat)
        elif seat == game.turn or len(contenders(game)) == 1:
            game, facts = _pass_turn(game, seat)
        return game, [(seat, events.Left(reason)), *facts]

    def betting(self, game: Game) -> Betting | None:
        if game.phase is not Phase.RAISE or game.turn is None:
            return None
        return Betting(_to_call(game, game.turn), _max_raise(game))

    def judge(self, ruleset: Ruleset, result: RoundResult, names: Sequence[str]) -> Verdict:
        showdown = result.showdown or ()
        winners = [distinguish_name(names, each.seat) for each in showdown if each.place == 1]
        prize = f"the pot of {pot.spell_credits(sum(each.won for each in showdown))}"
        if len(showdown) == 1:
            why = "Nobody else stayed in the round."
            return Verdict(DecidedBy.FOLD, f"{winners[0]} takes {prize}. {why}")
        scores = [score(ruleset, each.dice) for each in showdown]
        if len(winners) > 1:
            who = f"{', '.join(winners[:-1])} and {winners[-1]}"
            return Verdict(None, f"{who} share {prize}. Their hands tie: {scores[0].label}.")
        comparison = compare(scores)
        explanation = f"{winners[0]} takes {prize}. {comparison.explanation}"
        return Verdict(comparison.decided_by, explanation)


def _begin_round(game: Game, number: int, lead: int) -> Game:
    return replace(
        game,
        round=number,
        chosen_lead=lead,
        phase=Phase.ROLL,
        turn=lead,
        rerolls_left=0,
        raises=0,
        to_answer=(),
    )


def _pass_turn(game: Game, seat: int) -> Outcome:
    """Passes the turn to the next contender in this phase, or else begins the next phase."""
    order = contenders(game)
    if len(order) == 1:
        return _settle(game)
    if game.phase is Phase.RAISE:
        to_answer = [each for each in game.to_answer if each != seat and each in order]
        if to_answer:
            return _begin_raise_turn(game, to_answer)
        return _begin_reroll_turn(game, order[0])
    later = contenders_after(game, seat)
    if game.phase is Phase.REROLL:
        return _begin_reroll_turn(game, later[0]) if later else _settle(game)
    if later:
        return replace(game, turn=later[0]), []
    if _max_raise(game):
        return _begin_raise_turn(game, order)
    if game.setup.ruleset.rerolls:
        return _begin_reroll_turn(game, order[0])
    return _settle(game)


def _begin_raise_turn(game: Game, to_answer: list[int]) -> Outcome:
    return replace(game, phase=Phase.RAISE, turn=to_answer[0], to_answer=tuple(to_answer)), []


def _begin_reroll_turn(game: Game, seat: int) -> Outcome:
    rerolls = game.setup.ruleset.rerolls
    return replace(game, phase=Phase.REROLL, turn=seat, rerolls_left=rerolls, to_answer=()), []


def _highest_bet(game: Game) -> int:
    return max([each.bet or 0 for each in game.seats if each.is_contender])


def _to_call(game: Game, seat: int) -> int:
    return _highest_bet(game) - (game.seats[seat].bet or 0)


def _max_raise(game: Game) -> int:
    """A raise is capped at what the poorest contender can match, so there are no side pots."""
    if not game.setup.raise_limit or game.raises >= MAX_RAISES:
        return 0
    poorest = min([each.credits + (each.bet or 0) for each in game.seats if each.is_contender])
    return min(game.setup.raise_limit, poorest - _highest_bet(game))


def _settle(game: Game) -> Outcome:
    order = contenders(game)
    bets = pot.bets(game)
    hands = [game.seats[seat].dice or () for seat in order]
    scores = [score(game.setup.ruleset, hand) for hand in hands]
    places = places_of(scores)
    winners = [seat for seat, place in zip(order, places, strict=True) if place == 1]
    winner = winners[0] if len(winners) == 1 else None
    takings = pot.split_pot(game, winners)
    shown = map(ShownHand, order, hands, places, (takings[seat] for seat in order))
    game = pot.pay_out(game, takings, winner)
    result = RoundResult(
        game.round,
        hands=(),
        winner=winner,
        bets=bets,
        credit_changes=tuple(taken - bet for taken, bet in zip(takings, bets, strict=True)),
        credits=pot.credits(game),
        showdown=tuple(sorted(shown, key=lambda each: each.place)),
    )
    game = ending.clear_folds(replace(game, last_round=result))
    game = ending.mark_broke_seats_out(game)
    settled = (None, events.RoundSettled(result))
    if reason := ending.reason_to_end(game, _too_few(game)):
        game, finished = ending.finish(game, reason, _places(game))
        return game, [settled, *finished]
    return _begin_round(game, game.round + 1, next_in_game(game, game.lead)), [settled]


def _too_few(game: Game) -> bool:
    in_game = [each for each in game.seats if each.is_in_game]
    return len(in_game) == 1 or not any(each.is_human for each in in_game)


def _places(game: Game) -> ending.Places:
    merits: list[tuple[int, ...] | None] = []
    for seat, each in enumerate(game.seats):
        if each.is_in_game:
            merits.append((1, *ending.merit_of(game, seat)))
        elif each.status is Status.EMPTY:
            merits.append(None)
        else:
            merits.append((0, each.gone_order))
    return ending.rank_seats(merits)
