"""The one check behind both "what may I do?" and every refused move."""

from poker_dice.errors import (
    GameFinished,
    NotEnoughCredits,
    NotYourTurn,
    RaiseTooHigh,
    Refusal,
    WrongPhase,
)
from poker_dice.game import lobby
from poker_dice.game.actions import Action, Bet, Move, Raise
from poker_dice.game.modes import MODES
from poker_dice.game.modes.base import Betting
from poker_dice.game.state import MAX_BET, Game, Phase, Reason, Status

_ACTIONS_IN = {
    Phase.WAITING: (Action.START, Action.QUIT),
    Phase.BET: (Action.BET, Action.QUIT),
    Phase.ROLL: (Action.ROLL, Action.QUIT),
    Phase.RAISE: (Action.CALL, Action.RAISE, Action.FOLD, Action.QUIT),
    Phase.REROLL: (Action.REROLL, Action.QUIT),
    Phase.FINISHED: (Action.REMATCH,),
}
_WAGERS = (Action.BET, Action.CALL, Action.RAISE, Action.FOLD)
_NOT_NOW = {
    **dict.fromkeys(_WAGERS, "No bet is due."),
    Action.ROLL: "No roll is due.",
    Action.REROLL: "No hand is waiting for a reroll.",
    Action.START: "Play has started already.",
    Action.REMATCH: "A rematch comes after the game is finished.",
}
_ENDINGS = {
    Reason.OUT_OF_CREDITS: "a player ran out of credits",
    Reason.ROUNDS_PLAYED: "its last round has been played",
    Reason.WINS_REACHED: "a player has won enough rounds",
    Reason.QUIT: "a player left",
    Reason.TIMEOUT: "a player's time for a move ran out",
    Reason.UNMATCHED: "no opponent was found",
    Reason.CANCELLED: "the service's owner cancelled it",
}


def actions(game: Game, seat: int) -> tuple[Action, ...]:
    """What a request may do now for this seat. No request acts for a bot."""
    if seat >= len(game.seats) or not game.seats[seat].is_human:
        return ()
    if seat == game.turn:
        if game.phase is Phase.RAISE and not _max_raise(game):
            return (Action.CALL, Action.FOLD, Action.QUIT)
        return _ACTIONS_IN[game.phase]
    if game.phase is Phase.FINISHED:
        return (Action.REMATCH,) if _has_rematch(game) and lobby.is_member(game, seat) else ()
    if not game.seats[seat].is_in_game:
        return ()
    if game.phase is Phase.WAITING and lobby.can_start(game) and lobby.is_starter(game, seat):
        return (Action.START, Action.QUIT)
    return (Action.QUIT,)


def betting(game: Game) -> Betting | None:
    return MODES[game.setup.mode].betting(game)


def max_bet(game: Game, seat: int) -> int:
    return min(MAX_BET, game.seats[seat].credits)


def require(game: Game, seat: int, action: Action) -> None:
    if action not in actions(game, seat):
        raise _refusal(game, seat, action)


def require_move(game: Game, seat: int, move: Move) -> None:
    require(game, seat, move.action)
    if isinstance(move, Bet) and move.amount > max_bet(game, seat):
        most = max_bet(game, seat)
        raise NotEnoughCredits(f"Seat {seat} cannot afford {move.amount}. Bet at most {most}.")
    if isinstance(move, Raise) and move.amount > _max_raise(game):
        raise _raise_too_high(game)


def require_phase(game: Game, action: Action) -> None:
    if refusal := _phase_refusal(game, action):
        raise refusal


def finished_error(game: Game, advice: str) -> GameFinished:
    why = f": {_ENDINGS[game.result.reason]}" if game.result else ""
    return GameFinished(f"This game is finished{why}. {advice}")


def _max_raise(game: Game) -> int:
    limits = betting(game)
    return limits.max_raise if limits else 0


def _has_rematch(game: Game) -> bool:
    return game.setup.is_rematch or game.all_seated


def _refusal(game: Game, seat: int, action: Action) -> Refusal:
    status = game.seats[seat].status if seat < len(game.seats) else None
    if game.result is None and status in (Status.OUT, Status.LEFT):
        gone = "is out of credits" if status is Status.OUT else "has left"
        return NotYourTurn(f"Seat {seat} {gone}, and can only watch until the game is over.")
    if refusal := _phase_refusal(game, action):
        return refusal
    if action is Action.RAISE and seat == game.turn:
        return _raise_too_high(game)
    return NotYourTurn(_why_not(game, seat, action))


def _phase_refusal(game: Game, action: Action) -> Refusal | None:
    if game.phase is Phase.FINISHED:
        if action is not Action.REMATCH:
            return finished_error(game, "Ask for a rematch or create a new game.")
        if not _has_rematch(game):
            return WrongPhase("This game never started, so it has no rematch. Create a new game.")
    elif action not in _ACTIONS_IN[game.phase]:
        never = action in _WAGERS and action not in MODES[game.setup.mode].wagers
        fault = f"A {game.setup.mode} game has no `{action}`." if never else _NOT_NOW[action]
        return WrongPhase(f"{fault} {_what_is_due(game)}")
    elif action is Action.START and not lobby.can_start(game):
        return WrongPhase(f"This game cannot be started by asking now. {_what_is_due(game)}")
    return None


def _raise_too_high(game: Game) -> RaiseTooHigh:
    if most := _max_raise(game):
        return RaiseTooHigh(f"Raise by at most {most}, as `betting.max_raise` says.")
    return RaiseTooHigh(
        "No raise is possible: the round has had three, or a contender could match no more. "
        "Call or fold."
    )


def _what_is_due(game: Game) -> str:
    if game.phase is Phase.WAITING:
        if game.setup.pool is not None:
            return "The match starts when its seats are taken, or at `starts_at`."
        how = "ask for the rematch" if game.setup.is_rematch else "join with the invite"
        return f"The game is waiting for other players to {how}."
    if game.phase is Phase.RAISE:
        return f"Seat {game.turn} is to call, raise or fold."
    keep = ' (or keep the hand with "indices": [])' if game.phase is Phase.REROLL else ""
    return f"Seat {game.turn} is to {game.phase}{keep}."


def _why_not(game: Game, seat: int, action: Action) -> str:
    if seat >= len(game.seats):
        return f"This game has no seat {seat}. Its last is seat {len(game.seats) - 1}."
    if not game.seats[seat].is_human:
        return f"Seat {seat} is a bot's, which moves by itself. Leave `seat` out."
    if not game.seats[seat].seated:
        return f"Nobody is sitting in seat {seat}."
    if action is Action.START:
        return "Only the game's creator, in seat 0, may start it."
    return f"It is not seat {seat}'s turn. {_what_is_due(game)}"
