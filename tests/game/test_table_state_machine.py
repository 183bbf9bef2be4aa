"""Random tables, with leavers and timeouts at any moment, checked after every step."""

from itertools import compress

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from poker_dice.errors import Conflict, RaiseTooHigh
from poker_dice.game import legality, seating
from poker_dice.game.actions import Action, Bet, Call, Fold, Quit, Raise, Reroll, Roll, Start
from poker_dice.game.events import Left, Missed
from poker_dice.game.lobby import Occupant
from poker_dice.game.moves import bot_on_turn, make_bot_move, make_move, pass_deadline
from poker_dice.game.options import SeatOptions
from poker_dice.game.owner_moves import cancel
from poker_dice.game.state import Access, Kind, Mode, Phase, Reason, Result, Status
from poker_dice.rules.catalog import CLASSIC, THREE_DICE
from poker_dice.rules.house import house_ruleset
from tests.support.clock import START
from tests.support.games import created

MOVES = [Bet(1), Roll(), Reroll((0,)), Call(), Raise(1), Fold(), Start(), Quit()]
CHOICES = st.lists(st.integers(0, 99), min_size=1, max_size=12)


class Tables(RuleBasedStateMachine):
    @initialize(
        ruleset=st.sampled_from([THREE_DICE, CLASSIC, house_ruleset(THREE_DICE, rerolls=0)]),
        human=st.sampled_from([Kind.LOCAL, Kind.REMOTE]),
        bots=st.lists(st.booleans(), min_size=1, max_size=5),
        credits=st.sampled_from([1, 3, 10, 100]),
        purses=st.lists(st.sampled_from([None, None, 2, 500]), min_size=6, max_size=6),
        ante=st.sampled_from([1, 4]),
        raise_limit=st.sampled_from([0, 1, 5, 1000]),
        grace_moves=st.sampled_from([0, 0, 2]),
        turn_seconds=st.sampled_from([1, 30]),
        wins=st.sampled_from([None, 2]),
        seed=st.integers(0, 99),
    )
    def create(self, ruleset, human, bots, purses, raise_limit, seed, **options):
        kinds = [Kind.LOCAL, *(Kind.BOT if bot else human for bot in bots)]
        players = tuple(SeatOptions(kind=k, credits=n) for k, n in zip(kinds, purses, strict=False))
        self.purses = [each.credits or options["credits"] for each in players]
        self.misses = [0] * len(players)
        online = any(each.kind is Kind.REMOTE for each in players)
        options |= {"raise_limit": raise_limit if ruleset.rerolls else 0, "seed": str(seed)}
        access = Access("invite", ("token",)) if online else None
        self.game = created(ruleset, Mode.TABLE, access, players=players, rounds=4, **options).game

    @precondition(lambda self: self.game.phase is Phase.WAITING)
    @rule(guests=st.integers(1, 5))
    def join(self, guests):
        for _ in range(guests):
            if self.game.phase is Phase.WAITING:
                self.game = seating.join(self.game, Occupant(token_digest="token"), START)[0].game

    @rule(choices=CHOICES)
    def make_the_moves_that_are_due(self, choices):
        for choice in choices:
            if self.game.turn is not None:
                self.move_on_turn(choice)
                self.all_is_well()

    @rule(seat=st.integers(0, 5), move=st.sampled_from([Quit(), Start()]))
    def leave_or_start(self, seat, move):
        if move.action in legality.actions(self.game, seat):
            self.game = make_move(self.game, seat, move, START).game

    @precondition(lambda self: self.game.turn_deadline and bot_on_turn(self.game) is None)
    @rule()
    def time_out(self):
        seat = self.game.turn
        self.game, events = pass_deadline(self.game, START)
        self.misses[seat] += 1
        grace_left = self.game.setup.grace_moves - self.misses[seat]
        assert events[0].fact == (Left(Reason.TIMEOUT) if grace_left < 0 else Missed(grace_left))
        assert (self.game.seats[seat].status is Status.LEFT) == (grace_left < 0)

    @invariant()
    def a_cancel_would_return_every_bet(self):
        if self.game.result is None:
            cancelled = cancel(self.game, START).game
            held = [each.credits + (each.bet or 0) for each in self.game.seats]
            assert [each.credits for each in cancelled.seats] == held
            assert cancelled.result == Result(Reason.CANCELLED, None, None)

    def move_on_turn(self, choice):
        game = self.game
        betting = legality.betting(self.game)
        moves = [Roll()] if game.phase is Phase.ROLL else [Reroll(()), Reroll((0, 2))]
        if betting:
            raises = [Raise(1), Raise(betting.max_raise)] if betting.max_raise else []
            moves = [Call(), Call(), Fold(), *raises]
        self.misses[game.turn] = 0
        make = make_move if bot_on_turn(game) is None else make_bot_move
        self.game = make(game, game.turn, moves[choice % len(moves)], START).game

    @invariant()
    def all_is_well(self):
        game = self.game
        held = [(each.credits, each.bet or 0) for each in game.seats]
        assert min(map(min, held)) >= 0
        taken = [each.status is not Status.EMPTY for each in game.seats]
        assert sum(map(sum, held)) == sum(compress(self.purses, taken))
        if game.phase in (Phase.WAITING, Phase.FINISHED):
            assert (game.turn, game.pot) == (None, 0)
        else:
            assert game.seats[game.turn].status is Status.PLAYING
            assert sum(each.is_contender for each in game.seats) >= 2
            movers = [n for n in range(6) if set(legality.actions(game, n)) - {Action.QUIT}]
            assert movers == ([game.turn] if bot_on_turn(game) is None else [])

    @invariant()
    def every_listed_action_is_accepted_and_every_other_refused(self):
        game = self.game
        for seat in range(6):
            for move in MOVES:
                if move.action in legality.actions(game, seat):
                    assert make_move(game, seat, move, START).game.version > game.version
                else:
                    with pytest.raises(Conflict):
                        make_move(game, seat, move, START)
        if (betting := legality.betting(game)) and bot_on_turn(game) is None:
            with pytest.raises(RaiseTooHigh):
                make_move(game, game.turn, Raise(betting.max_raise + 1), START)

    def teardown(self):
        """Every game ends."""
        if not hasattr(self, "game"):
            return
        self.join(5)
        for choice in range(400):
            if self.game.result is None:
                self.move_on_turn(choice)
        self.all_is_well()
        winner = self.game.result.winner
        places = self.game.result.places
        if places is not None:
            assert [place is None for place in places] == [
                each.status is Status.EMPTY for each in self.game.seats
            ]
            assert winner == (places.index(1) if places.count(1) == 1 else None)


TestTables = Tables.TestCase
TestTables.settings = settings(max_examples=120, stateful_step_count=15)
