"""Follows a game's credits, and checks each result against the throws and bets before it.

It does not score hands again, but trusts the strengths in the history.
"""

from collections.abc import Mapping, Sequence

from poker_dice.console import responses as api
from poker_dice.console.failures import Failure, Mismatch
from poker_dice.console.responses import Event, Game, Hand

_STAKE = 1
_ENDINGS_IN_MID_ROUND = ("quit", "timeout", "cancelled")


class Ledger:
    def __init__(self, game: Game, payouts: Mapping[str, int]) -> None:
        if game.mode not in ("solo", "credits", "duel", "table"):
            raise Failure(f'This version cannot check the mode "{game.mode}".')
        self._game = game
        self._payouts = payouts
        self._seats = range(len(game.players))
        self._in_game = {seat for seat in self._seats if game.players[seat].status != "empty"}
        self._purses = [each.starting_credits or 0 for each in game.players]
        # Balances at the start of the round: the current bets have not been deducted.
        self._credits = [self._purses[seat] if seat in self._in_game else 0 for seat in self._seats]
        self._wins = [0] * len(self._seats)
        self._gone_at: dict[int, int] = {}  # the event at which a seat left or ran out
        self._misses = [0] * len(self._seats)
        self._moves = [0] * len(self._seats)  # one of them is the service's for each miss
        self.finished = False
        self._started = not game.is_table
        self._thrown = False
        self._begin_round(after=-1)

    def enter(self, event: Event) -> None:
        if self.finished and isinstance(event, api.KnownEvent):
            raise Mismatch(f"Event {event.seq} comes after the end of the game.")
        if not (self._started or isinstance(event, api.Throw | api.Finished)):
            # Ignore the seats that join and leave before a table starts.
            self._started = isinstance(event, api.Started)
            return
        if isinstance(event, api.SeatEvent):
            entitled = self._in_game if isinstance(event, api.Left) else self._contenders
            if not self._started or event.seat not in entitled:
                raise Mismatch(f"Event {event.seq} is by seat {event.seat}, which is not playing.")
            if isinstance(event, api.Missed):
                self._misses[event.seat] += 1
            elif not isinstance(event, api.Left):
                self._moves[event.seat] += 1
        match event:
            case api.Throw():
                self._hands[event.seat] = event.hand
                self._thrown = True
                if isinstance(event, api.Rolled) and self._game.mode == "credits":
                    self._bets[event.seat] = _STAKE
            case api.Anted():
                for seat in self._contenders:
                    self._bets[seat] += event.amount
            case api.BetPlaced() | api.Called():
                self._bets[event.seat] += event.amount
            case api.Raised():
                highest = max(self._bets[seat] for seat in self._contenders)
                self._bets[event.seat] = highest + event.amount
            case api.Folded():
                self._contenders.remove(event.seat)
            case api.Left():
                self._remove([event.seat], event.seq)
            case api.RoundSettled():
                self._settle(event)
            case api.Finished():
                self._finish(event)

    def _begin_round(self, after: int) -> None:
        """Contenders are kept in turn order, from the next seat in the game after the last lead."""
        self._contenders = sorted(self._in_game, key=lambda seat: (seat <= after, seat))
        self._lead = next(iter(self._contenders), 0)
        self._bets = [0] * len(self._seats)
        self._hands: dict[int, Hand] = {}

    def _remove(self, seats: Sequence[int], seq: int) -> None:
        self._gone_at |= dict.fromkeys(seats, seq)
        self._in_game = self._in_game.difference(seats)
        self._contenders = [each for each in self._contenders if each not in seats]

    def _settle(self, event: api.RoundSettled) -> None:
        name = f"The result of round {event.round} (event {event.seq})"
        if not self._contenders or not self._hands.keys() >= set(self._contenders):
            raise Mismatch(f"{name} is out of sequence.")
        hands = {seat: self._hands[seat] for seat in self._contenders}
        _check_hands(name, event, {} if self._game.hidden and len(hands) == 1 else hands)
        places = _rank({seat: (hand.strength,) for seat, hand in hands.items()})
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
            self._remove([seat for seat in self._in_game if not self._credits[seat]], event.seq)
        if winner is not None:
            self._wins[winner] += 1
        self._begin_round(after=self._lead)

    def _takings(self, best: Sequence[int]) -> list[int]:
        if self._game.mode == "credits":
            return [_STAKE + self._payouts.get(self._hands[seat].category, 0) for seat in best]
        if self._game.mode == "duel" and len(best) > 1:
            return self._bets
        return self._split_pot(best)

    def _split_pot(self, takers: Sequence[int]) -> list[int]:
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

    def _finish(self, event: api.Finished) -> None:
        game = self._game
        name = f"The game's result (event {event.seq})"
        self.finished = True
        if self._hands and event.reason not in _ENDINGS_IN_MID_ROUND:
            raise Mismatch(f"{name} cuts a round short.")
        cancelled = event.reason == "cancelled"
        if game.mode != "solo" and self._started:
            stayers = [seat for seat in self._contenders if seat != event.seat]
            self._pay(self._split_pot(stayers) if self._hands and not cancelled else self._bets)
            _check(name, "credits", event.credits, self._credits)
            _check(name, "credits", [each.credits for each in game.players], self._credits)
        # Leaving concedes a duel only if it has a set length or goal.
        if event.seat in self._in_game and (game.rounds or game.wins):
            self._remove([event.seat], event.seq)
        # A game that ends before any throw, or any human's move, is allowed to have no places.
        humans = [seat for seat in self._seats if game.players[seat].kind != "bot"]
        played = self._thrown and any(map(self._has_moved, humans))
        contested = self._started and len(self._seats) > 1 and (played or event.places)
        places = self._places(event.reason) if contested and not cancelled else None
        winner = places.index(1) if places and places.count(1) == 1 else None
        for shown in (event, game.result):
            _check(name, "winner", shown and shown.winner, winner)
            _check(name, "places", shown and shown.places, places)

    def _has_moved(self, seat: int) -> bool:
        return self._moves[seat] > self._misses[seat]

    def _places(self, reason: str) -> list[int | None]:
        """Seats still in the game rank by wins and then gain. The rest follow, latest out first."""
        merits: dict[int, tuple[int, ...]] = {
            seat: (0, seq, 0) for seat, seq in self._gone_at.items()
        }
        for seat in self._in_game:
            wins = self._wins[seat] if self._game.wins else 0
            merits[seat] = (1, wins, self._credits[seat] - self._purses[seat])
        if reason != "quit" and any(map(self._has_moved, self._seats)):
            # Seats that missed every move share the last place.
            for seat in merits:
                if self._misses[seat] and not self._has_moved(seat):
                    merits[seat] = (-1,)
        places = _rank(merits)
        return [places.get(seat) for seat in self._seats]


def _rank(merits: Mapping[int, tuple[int, ...]]) -> dict[int, int]:
    """Each seat's place. Equal merits share one."""
    return {seat: 1 + sum(other > own for other in merits.values()) for seat, own in merits.items()}


def _check_hands(name: str, event: api.RoundSettled, thrown: Mapping[int, Hand]) -> None:
    shown = [*enumerate(event.hands), *((each.seat, each.hand) for each in event.showdown or [])]
    shown_dice = sorted((seat, hand.dice) for seat, hand in shown)
    thrown_dice = sorted((seat, hand.dice) for seat, hand in thrown.items())
    if shown_dice != thrown_dice:
        raise Mismatch(f"{name} has other dice than were thrown.")
    if dict(shown) != thrown:
        raise Mismatch(f"{name} scores a hand otherwise than its throw did.")


def _check(name: str, what: str, shown: object, expected: object) -> None:
    if shown != expected:
        shown, expected = ("none" if each is None else each for each in (shown, expected))
        raise Mismatch(f"{name} has the wrong {what}: it shows {shown}, the play gives {expected}.")
