"""A game in phase `waiting`: sitting down, getting up and starting."""

from typing import NamedTuple

from poker_dice.game import ending
from poker_dice.game.events import Joined, Left, Outcome
from poker_dice.game.modes import MODES
from poker_dice.game.state import Access, Game, Kind, Level, Phase, Player, Reason, Status


class Guest(NamedTuple):
    name: str | None = None
    token_digest: str = ""
    player_id: str | None = None
    waits_until: int | None = None


def free_seat(game: Game) -> int | None:
    waiting = (seat for seat, each in enumerate(game.players) if each.status is Status.WAITING)
    return next(waiting, None)


def is_member(game: Game, seat: int) -> bool:
    """Whether someone has a way to act for this seat, sitting in it or not."""
    if game.access is None or game.players[seat].player_id:
        return True
    return any(game.access.tokens[seat : seat + 1])


def has_creator(game: Game) -> bool:
    """Whether seat 0 opened the game, and so may start it, turn guests away or end it."""
    return not game.setup.is_rematch and game.setup.pool is None


def is_starter(game: Game, seat: int) -> bool:
    return seat == 0 or not has_creator(game)


def can_start(game: Game) -> bool:
    if not MODES[game.setup.mode].has_lobby or game.setup.pool is not None:
        return False
    seated = [each for each in game.players if each.seated]
    return len(seated if has_creator(game) else _humans(game)) >= 2


def is_guest(game: Game, seat: int) -> bool:
    """Whether the seat is taken by someone whose quitting would only free it."""
    if game.phase is not Phase.WAITING or not MODES[game.setup.mode].has_lobby:
        return False
    return seat in _humans(game) and not (seat == 0 and has_creator(game))


def sit(game: Game, seat: int, guest: Guest) -> Outcome:
    """A member of a rematch keeps the name and tokens that the seat has, as an empty Guest."""
    player = game.players[seat]
    player = player._replace(
        name=guest.name or player.name,
        seated=True,
        player_id=guest.player_id or player.player_id,
        waits_until=guest.waits_until,
        sitting=game.seats_freed,
    )
    game = game.with_player(seat, player)
    if guest.token_digest:
        game = _with_token(game, seat, guest.token_digest)
    game, started = start(game, None) if game.all_seated else (game, [])
    return game, [(seat, Joined(player.name)), *started]


def get_up(game: Game, seat: int) -> Outcome:
    player = game.players[seat]
    if game.setup.is_rematch:
        game = game.with_player(seat, player._replace(seated=False))
    else:
        vacant = Player(default_name(seat), player.kind, seated=False, credits=player.credits)
        game = _with_token(game.with_player(seat, vacant), seat, "")
        game = game._replace(seats_freed=game.seats_freed + 1)
    left = (seat, Left(Reason.QUIT))
    if _humans(game):
        return game, [left]
    reason = Reason.QUIT if game.setup.pool is None else Reason.UNMATCHED
    game, finished = ending.finish(game, reason, leaver=seat)
    return game, [left, *finished]


def start(game: Game, asker: int | None) -> Outcome:
    """Seats that nobody has taken stay empty."""
    players = [
        each._replace(waits_until=None) if each.seated else empty(each) for each in game.players
    ]
    rated = game.setup.pool is not None and len(_humans(game)) >= 2
    return MODES[game.setup.mode].start(game._replace(players=tuple(players), rated=rated), asker)


def end_wait(game: Game) -> Outcome:
    """A match's wait is over before its seats are all taken."""
    if game.setup.bots_fill_in:
        several = sum(not each.seated for each in game.players) > 1
        players = [
            each
            if each.seated
            else Player(bot_name(seat, several), Kind.BOT, True, each.credits, level=Level.NORMAL)
            for seat, each in enumerate(game.players)
        ]
        game = game._replace(players=tuple(players))
    elif len(_humans(game)) < 2:
        return ending.finish(game, Reason.UNMATCHED)
    return start(game, None)


def empty(player: Player) -> Player:
    return player._replace(seated=False, standing=Status.EMPTY, credits=0)


def default_name(seat: int) -> str:
    return f"Player {seat + 1}"


def bot_name(seat: int, one_of_several: bool) -> str:
    return f"Bot {seat + 1}" if one_of_several else "Bot"


def _humans(game: Game) -> list[int]:
    return [seat for seat, each in enumerate(game.players) if each.seated and each.is_human]


def _with_token(game: Game, seat: int, digest: str) -> Game:
    invite, tokens = game.access or Access("", ())
    padded = [*tokens, *[""] * (len(game.players) - len(tokens))]
    padded[seat] = digest
    return game._replace(access=Access(invite, tuple(padded)))
