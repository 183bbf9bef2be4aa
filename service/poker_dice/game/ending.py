"""How seats go, and how a game ends, in any mode."""

from collections.abc import Collection, Sequence

from poker_dice.game import pot
from poker_dice.game.events import Event, Finished, Outcome
from poker_dice.game.state import MAX_ROUNDS, Game, Phase, Reason, Result, Status

Places = tuple[int | None, ...]


def gone(game: Game, seats: Collection[int], standing: Status) -> Game:
    order = 1 + max(player.gone_order for player in game.players)
    players = [
        player._replace(standing=standing, gone_order=order) if seat in seats else player
        for seat, player in enumerate(game.players)
    ]
    return game._replace(players=tuple(players))


def without_the_broke(game: Game) -> Game:
    broke = [seat for seat, each in enumerate(game.players) if not each.credits and each.is_in_game]
    return gone(game, broke, Status.OUT) if broke else game


def reason_to_end(game: Game, too_few: bool) -> Reason | None:
    """After a round is settled. `too_few` is whether going broke has left no game to play."""
    wins = game.setup.wins
    if wins is not None and any(player.rounds_won >= wins for player in game.players):
        return Reason.WINS_REACHED
    if too_few:
        return Reason.OUT_OF_CREDITS
    return Reason.ROUNDS_PLAYED if game.round >= (game.setup.rounds or MAX_ROUNDS) else None


def places_by(merits: Sequence[tuple[int, ...] | None]) -> Places:
    """The higher merit first, and equal ones sharing a place."""
    present = [merit for merit in merits if merit is not None]
    return tuple(
        None if merit is None else 1 + sum(other > merit for other in present) for merit in merits
    )


def finish(
    game: Game, reason: Reason, places: Places | None = None, leaver: int | None = None
) -> Outcome:
    """Without `places` there was no contest."""
    winner = places.index(1) if places and places.count(1) == 1 else None
    credits = None if game.setup.starting_credits is None else pot.credits(game)
    game = game._replace(
        phase=Phase.FINISHED,
        turn=None,
        rerolls_left=0,
        to_answer=(),
        result=Result(reason, winner, places),
    )
    return game, [(leaver, Finished(reason, winner, credits))]


def lacks_places(game: Game) -> bool:
    return game.result is not None and game.result.places == ()


def completed(game: Game, last_events: Sequence[Event]) -> Game:
    """Fills in a finished game that was stored with no places, and no word of who had gone."""
    seat, finished = next(
        (event.seat, event.fact) for event in last_events if isinstance(event.fact, Finished)
    )
    if finished.reason is Reason.OUT_OF_CREDITS:
        game = without_the_broke(game)
    elif seat is not None:
        game = gone(game, [seat], Status.LEFT)
    contested = len(game.players) > 1 and game.all_seated
    places = places_by([(each == finished.winner,) for each in range(len(game.players))])
    return game._replace(
        result=Result(finished.reason, finished.winner, places if contested else None)
    )
