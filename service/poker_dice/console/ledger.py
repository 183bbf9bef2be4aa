"""Follows a game's credits, and checks each result against the throws and bets before it.

It does not score hands again, but trusts the strengths in the history.
"""

from collections.abc import Mapping, Sequence

from poker_dice.console.failures import Failure, Mismatch
from poker_dice.console.responses import (
    Anted,
    BetPlaced,
    Called,
    Event,
    Finished,
    Folded,
    Game,
    Hand,
    Left,
    Raised,
    Rolled,
    RoundSettled,
    SeatEvent,
    Started,
    Throw,
)

_STAKE = 1


class Ledger:
    def __init__(self, game: Game, payouts: Mapping[str, int]) -> None:
        if game.mode not in ("solo", "credits", "duel", "table"):
            raise Failure(f'This version cannot check the mode "{game.mode}".')
        self._game = game
        self._payouts = payouts
        self._seats = range(len(game.players))
        self._in_game = {seat for seat in self._seats if game.players[seat].status != "empty"}
        self._purses = [
            each.starting_credits or game.starting_credits or 0 for each in game.players
        ]
        # Balances at the start of the round: the current bets have not been deducted.
        self._credits = [self._purses[seat] if seat in self._in_game else 0 for seat in self._seats]
        self._wins = [0] * len(self._seats)
        self._started = not game.is_table
        self._thrown = False
        self._begin_round(after=-1)

    def enter(self, event: Event) -> None:
        if not (self._started or isinstance(event, Throw)):
            # Ignore the seats that join and leave before a table starts.
            self._started = isinstance(event, Started)
            return
        if isinstance(event, SeatEvent):
            entitled = self._in_game if isinstance(event, Left) else self._contenders
            if not self._started or event.seat not in entitled:
                raise Mismatch(f"Event {event.seq} is by seat {event.seat}, which is not playing.")
        match event:
            case Throw():
                self._hands[event.seat], self._thrown = event.hand, True
                if isinstance(event, Rolled) and self._game.mode == "credits":
                    self._bets[event.seat] = _STAKE
            case Anted():
                for seat in self._contenders:
                    self._bets[seat] += event.amount
            case BetPlaced() | Called():
                self._bets[event.seat] += event.amount
            case Raised():
                highest = max(self._bets[seat] for seat in self._contenders)
                self._bets[event.seat] = highest + event.amount
            case Folded():
                self._contenders.remove(event.seat)
            case Left():
                self._leave(event.seat)
            case RoundSettled():
                self._settle(event)
            case Finished():
                self._finish(event)

    def _begin_round(self, after: int) -> None:
        """Contenders are kept in turn order, from the next seat in the game after the last lead."""
        self._contenders = sorted(self._in_game, key=lambda seat: (seat <= after, seat))
        self._lead = next(iter(self._contenders), 0)
        self._bets = [0] * len(self._seats)
        self._hands: dict[int, Hand] = {}

    def _leave(self, seat: int | None) -> None:
        self._in_game = {each for each in self._in_game if each != seat}
        self._contenders = [each for each in self._contenders if each != seat]

    def _settle(self, event: RoundSettled) -> None:
        name = f"The result of round {event.round} (event {event.seq})"
        if not self._contenders or not self._hands.keys() >= set(self._contenders):
            raise Mismatch(f"{name} is out of sequence.")
        hands = {seat: self._hands[seat] for seat in self._contenders}
        _check_hands(name, event, {} if self._game.hidden and len(hands) == 1 else hands)
        places = {
            seat: 1 + sum(other.strength > hand.strength for other in hands.values())
            for seat, hand in hands.items()
        }
        best = [seat for seat in self._contenders if places[seat] == 1]
        winner = best[0] if len(best) == 1 and len(self._seats) > 1 else None
        _check(name, "winner", event.winner, winner)
        if self._game.mode != "solo":
            _check(name, "bets", event.bets, self._bets)
            takings = self._takings(best)
            for shown in event.showdown or []:
                _check(name, f"place for seat {shown.seat}", shown.place, places[shown.seat])
                _check(name, f"share for seat {shown.seat}", shown.won, takings[shown.seat])
            _check(name, "credit changes", event.credit_changes, self._pay(takings))
            _check(name, "credits", event.credits, self._credits)
            self._in_game = {seat for seat in self._in_game if self._credits[seat]}
        if winner is not None:
            self._wins[winner] += 1
        self._begin_round(after=self._lead)

    def _takings(self, best: Sequence[int]) -> list[int]:
        if self._game.mode == "credits":
            return [_STAKE + self._payouts.get(self._hands[seat].category, 0) for seat in best]
        if self._game.mode == "duel" and len(best) > 1:
            return self._bets
        return self._shared(best)

    def _shared(self, takers: Sequence[int]) -> list[int]:
        """Splits the pot evenly. Any remainder goes to the first takers, one credit each."""
        shares = [0] * len(self._seats)
        for position, seat in enumerate(takers):
            share, odd = divmod(sum(self._bets), len(takers))
            shares[seat] = share + (position < odd)
        return shares

    def _pay(self, takings: Sequence[int]) -> list[int]:
        changes = [taken - bet for taken, bet in zip(takings, self._bets, strict=True)]
        self._credits = [had + change for had, change in zip(self._credits, changes, strict=True)]
        return changes

    def _finish(self, event: Finished) -> None:
        game, name = self._game, f"The game's result (event {event.seq})"
        present = self._in_game
        self._leave(event.seat)
        if game.mode != "solo":
            self._pay(self._shared(self._contenders) if self._hands else self._bets)
            _check(name, "credits", event.credits, self._credits)
        # Leaving concedes a duel only if it has a set length or goal.
        ranked = self._in_game if game.is_table or game.rounds or game.wins else present
        gains = [now - start for now, start in zip(self._credits, self._purses, strict=True)]
        merits = {seat: (self._wins[seat] if game.wins else 0, gains[seat]) for seat in ranked}
        best = [seat for seat in merits if merits[seat] == max(merits.values())]
        winner = best[0] if len(best) == 1 and len(self._seats) > 1 else None
        # A game that ends before any throw is also allowed to have no winner.
        if self._thrown or event.winner is not None:
            _check(name, "winner", event.winner, winner)


def _check_hands(name: str, event: RoundSettled, thrown: Mapping[int, Hand]) -> None:
    shown = [*enumerate(event.hands), *((each.seat, each.hand) for each in event.showdown or [])]
    if sorted((seat, hand.dice) for seat, hand in shown) != sorted(
        (seat, hand.dice) for seat, hand in thrown.items()
    ):
        raise Mismatch(f"{name} has other dice than were thrown.")
    if dict(shown) != thrown:
        raise Mismatch(f"{name} scores a hand otherwise than its throw did.")


def _check(name: str, what: str, shown: object, expected: object) -> None:
    if shown != expected:
        shown, expected = ("none" if each is None else each for each in (shown, expected))
        raise Mismatch(f"{name} has the wrong {what}: it shows {shown}, the play gives {expected}.")
