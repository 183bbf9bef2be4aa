"""The moves. Each takes a game and gives the next one, with its events."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from poker_dice.errors import Flaw, refuse_any
from poker_dice.game import rounds
from poker_dice.game.dice import throw_values
from poker_dice.game.events import BetPlaced, Facts, Rerolled, Rolled, Step, record
from poker_dice.game.legality import Action, NotEnoughCredits, max_bet, require
from poker_dice.game.state import STAKE, Game, Kind, Mode, Phase, Player, Reason
from poker_dice.rules.ruleset import Dice, Ruleset


@dataclass(frozen=True, slots=True)
class Bet:
    action: ClassVar = Action.BET
    amount: int


@dataclass(frozen=True, slots=True)
class Roll:
    action: ClassVar = Action.ROLL
    client_seed: str | None = None


@dataclass(frozen=True, slots=True)
class Reroll:
    action: ClassVar = Action.REROLL
    indices: tuple[int, ...]
    client_seed: str | None = None


@dataclass(frozen=True, slots=True)
class Quit:
    action: ClassVar = Action.QUIT


Move = Bet | Roll | Reroll | Quit


def make_move(game: Game, seat: int, move: Move, now: int) -> Step:
    require(game, seat, move.action)
    return _apply(game, seat, move, now)


def bot_on_turn(game: Game) -> int | None:
    """The bot's seat, if the game is waiting for it."""
    if game.turn is not None and game.players[game.turn].kind is Kind.BOT:
        return game.turn
    return None


def make_bot_move(game: Game, move: Move, now: int) -> Step:
    seat = bot_on_turn(game)
    if seat is None or move.action.value != game.phase.value:
        raise ValueError(f"no bot is to {move.action}")
    return _apply(game, seat, move, now)


def time_out(game: Game, now: int) -> Step | None:
    """The end of the game, dated at its deadline, if that has passed."""
    if game.turn is None or game.turn_deadline is None or now < game.turn_deadline:
        return None
    return record(game, *rounds.leave(game, game.turn, Reason.TIMEOUT), game.turn_deadline)


def _apply(game: Game, seat: int, move: Move, now: int) -> Step:
    match move:
        case Roll():
            after, facts = _roll(game, seat, move)
        case Reroll():
            after, facts = _reroll(game, seat, move)
        case Bet():
            after, facts = _bet(game, seat, move)
        case Quit():
            after, facts = rounds.leave(game, seat, Reason.QUIT)
    return record(game, after, facts, now)


def _bet(game: Game, seat: int, move: Bet) -> tuple[Game, Facts]:
    most = max_bet(game, seat)
    if move.amount > most:
        raise NotEnoughCredits(f"Seat {seat} cannot afford {move.amount}. Bet at most {most}.")
    game = game._replace(
        players=game.players_with(seat, _staked(game.players[seat], move.amount)),
        phase=Phase.BET if seat == game.lead else Phase.ROLL,
        turn=1 - seat,
    )
    return game, [(seat, BetPlaced(move.amount))]


def _roll(game: Game, seat: int, move: Roll) -> tuple[Game, Facts]:
    client_seed, dice = _throw(game, seat, 0, move.client_seed)
    player = game.players[seat]._replace(dice=dice)
    if game.setup.mode is Mode.CREDITS:
        player = _staked(player, STAKE)
    players = game.players_with(seat, player)
    if seat == game.lead:
        players = tuple(each if each is player else each._replace(dice=None) for each in players)
    game = game._replace(
        players=players,
        phase=Phase.REROLL,
        rerolls_left=game.setup.ruleset.rerolls,
        client_seed=client_seed,
    )
    return game, [(seat, Rolled(dice, client_seed))]


def _reroll(game: Game, seat: int, move: Reroll) -> tuple[Game, Facts]:
    ruleset, player = game.setup.ruleset, game.players[seat]
    refuse_any(_index_flaws(ruleset, move.indices))
    throw = ruleset.rerolls - game.rerolls_left + 1
    client_seed, values = _throw(game, seat, throw, move.client_seed)
    dice = tuple(
        values[index] if index in move.indices else die
        for index, die in enumerate(player.dice or ())
    )
    game = game._replace(
        players=game.players_with(seat, player._replace(dice=dice)),
        rerolls_left=game.rerolls_left - 1,
        client_seed=client_seed,
    )
    rerolled: Facts = [(seat, Rerolled(dice, client_seed, throw, move.indices))]
    if move.indices and game.rerolls_left:
        return game, rerolled
    game, ended = rounds.end_turn(game, seat)
    return game, rerolled + ended


def _throw(game: Game, seat: int, throw: int, client_seed: str | None) -> tuple[str, Dice]:
    """The client seed in effect and the values that it gives."""
    seed = game.client_seed if client_seed is None else client_seed
    setup = game.setup
    return seed, throw_values(setup.ruleset, setup.server_seed, game.round, seat, throw, seed)


def _staked(player: Player, amount: int) -> Player:
    return player._replace(credits=player.credits - amount, bet=amount)


def _index_flaws(ruleset: Ruleset, indices: tuple[int, ...]) -> Iterator[Flaw]:
    for position, index in enumerate(indices):
        if not 0 <= index < ruleset.dice_count:
            yield Flaw(
                ("indices", position),
                f"This game has {ruleset.dice_count} dice, "
                f"so an index is from 0 to {ruleset.dice_count - 1}, not {index}.",
            )
