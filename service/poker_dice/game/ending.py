"""How seats drop out and how a game ends, in any mode."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from poker_dice.game import pot
from poker_dice.game.events import Finished, Outcome
from poker_dice.game.state import MAX_ROUNDS, Game, Phase, Reason, Result, Seat, Status

Places = tuple[int | None, ...]


def mark_out(game: Game, leavers: Collection[int], standing: Status) -> Game:
    order = 1 + max(each.gone_order for each in game.seats)
    seats = [
        replace(each, standing=standing, gone_order=order) if seat in leavers else each
        for seat, each in enumerate(game.seats)
    ]
    return replace(game, seats=tuple(seats))


def mark_broke_seats_out(game: Game) -> Game:
    broke = [seat for seat, each in enumerate(game.seats) if not each.credits and each.is_in_game]
    return mark_out(game, broke, Status.OUT) if broke else game


def clear_folds(game: Game) -> Game:
    seats = [
        replace(each, standing=Status.PLAYING) if each.standing is Status.FOLDED else each
        for each in game.seats
    ]
    return replace(game, seats=tuple(seats))


def reason_to_end(game: Game, too_few: bool) -> Reason | None:
    """Called after each round. `too_few` means that too few seats have credits to play on."""
    wins = game.setup.wins
    if wins is not None and any(each.rounds_won >= wins for each in game.seats):
        return Reason.WINS_REACHED
    if too_few:
        return Reason.OUT_OF_CREDITS
    if game.round >= (game.setup.rounds or MAX_ROUNDS):
        return Reason.ROUNDS_PLAYED
    return None


def merit_of(game: Game, seat: int) -> tuple[int, int]:
    """Ranks those who stayed: by rounds won if the game is for `wins`, then by credits gained."""
    own = game.seats[seat]
    wins = own.rounds_won if game.setup.wins else 0
    gain = own.credits - game.setup.purse_of(seat)
    return wins, gain


def rank_seats(merits: Sequence[tuple[int, ...] | None]) -> Places:
    """Ranks the seats by merit, highest first. Equal merits share a place."""
    present = [merit for merit in merits if merit is not None]
    return tuple(
        None if merit is None else 1 + sum(other > merit for other in present) for merit in merits
    )


def has_just_finished(before: Game | None, game: Game) -> bool:
    return game.result is not None and before is not None and before.result is None


def finish(
    game: Game, reason: Reason, places: Places | None = None, leaver: int | None = None
) -> Outcome:
    """`places` is None if there was no contest, as in a solo game or one that never started."""
    places = _allow_for_no_shows(game, reason, places)
    winner = places.index(1) if places and places.count(1) == 1 else None
    credits = None if game.setup.starting_credits is None else pot.credits(game)
    game = replace(
        game,
        phase=Phase.FINISHED,
        turn=None,
        rerolls_left=0,
        to_answer=(),
        result=Result(reason, winner, places),
        rated=game.rated and not game.awaits_first_move,
    )
    return game, [(leaver, Finished(reason, winner, credits))]


def _allow_for_no_shows(game: Game, reason: Reason, places: Places | None) -> Places | None:
    """A quit is left as it is, or it would be a way to beat a seat that is late for one move."""
    if places is None or reason is Reason.QUIT:
        return places
    turned_up = [each for each in game.seats if each.seated and not each.yet_to_move]
    if game.setup.by_owner and not any(each.is_human for each in turned_up):
        return None
    if not turned_up:
        return places

    def merit(seat: Seat, place: int) -> tuple[int, ...]:
        return (0,) if seat.missed_every_move else (1, -place)

    pairs = zip(game.seats, places, strict=True)
    return rank_seats([None if place is None else merit(seat, place) for seat, place in pairs])
