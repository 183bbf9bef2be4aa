"""The one check behind both "what may I do?" and every refused move."""

from enum import StrEnum

from poker_dice.errors import Refusal
from poker_dice.game.state import MAX_BET, Game, Kind, Mode, Phase


class Action(StrEnum):
    BET = "bet"
    ROLL = "roll"
    REROLL = "reroll"
    QUIT = "quit"
    REMATCH = "rematch"


class GameFinished(Refusal):
    pass


class WrongPhase(Refusal):
    pass


class NotYourTurn(Refusal):
    pass


class NotEnoughCredits(Refusal):
    pass


class GameFull(Refusal):
    pass


_ACTIONS_IN = {
    Phase.WAITING: (Action.QUIT,),
    Phase.BET: (Action.BET, Action.QUIT),
    Phase.ROLL: (Action.ROLL, Action.QUIT),
    Phase.REROLL: (Action.REROLL, Action.QUIT),
    Phase.FINISHED: (Action.REMATCH,),
}
_NOT_NOW = {
    Action.BET: "No bet is due.",
    Action.ROLL: "No roll is due.",
    Action.REROLL: "No hand is waiting for a reroll.",
    Action.REMATCH: "A rematch comes after the game is finished.",
}
_OUT_OF_TURN = (Action.QUIT, Action.REMATCH)


def actions(game: Game, seat: int) -> tuple[Action, ...]:
    """What a request may do now for this seat. No request acts for a bot."""
    if seat >= len(game.players):
        return ()
    player = game.players[seat]
    if player.kind is Kind.BOT or not player.seated:
        return ()
    if seat == game.turn:
        return _open_actions(game)
    return tuple(action for action in _open_actions(game) if action in _OUT_OF_TURN)


def require(game: Game, seat: int, action: Action) -> None:
    if action not in actions(game, seat):
        require_phase(game, action)
        raise NotYourTurn(_why_not(game, seat))


def require_phase(game: Game, action: Action) -> None:
    if action in _open_actions(game):
        return
    if game.phase is not Phase.FINISHED:
        never = action is Action.BET and game.setup.mode is not Mode.DUEL
        fault = "Only a duel has bets." if never else _NOT_NOW[action]
        raise WrongPhase(f"{fault} {_what_is_due(game)}")
    if action is Action.REMATCH:
        raise WrongPhase("Nobody joined this game, so it has no rematch. Create a new game.")
    raise GameFinished("This game is finished. Ask for a rematch or create a new game.")


def max_bet(game: Game, seat: int) -> int:
    return min(MAX_BET, game.players[seat].credits)


def _open_actions(game: Game) -> tuple[Action, ...]:
    if game.result is not None and not game.all_seated:
        return ()
    return _ACTIONS_IN[game.phase]


def _what_is_due(game: Game) -> str:
    if game.phase is Phase.WAITING:
        return "The game is waiting for the second player to join with the invite."
    keep = ' (or keep the hand with "indices": [])' if game.phase is Phase.REROLL else ""
    return f"Seat {game.turn} is to {game.phase}{keep}."


def _why_not(game: Game, seat: int) -> str:
    if seat >= len(game.players):
        return f"This game has no seat {seat}. Use seat 0."
    if game.players[seat].kind is Kind.BOT:
        return f"Seat {seat} is the bot's, which moves by itself. Use seat 0."
    return f"It is not seat {seat}'s turn. {_what_is_due(game)}"
