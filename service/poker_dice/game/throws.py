"""Rolling and rerolling, which are the same in every mode."""

from collections.abc import Sequence

from msgspec.structs import replace

from poker_dice.errors import refuse_any
from poker_dice.game.actions import Reroll, Roll
from poker_dice.game.dice import throw_values
from poker_dice.game.events import Outcome, Rerolled, Rolled
from poker_dice.game.modes import MODES
from poker_dice.game.state import Game
from poker_dice.rules.checks import index_flaws
from poker_dice.rules.ruleset import Dice


def roll(game: Game, seat: int, move: Roll) -> Outcome:
    mode = MODES[game.setup.mode]
    game, staked = mode.before_roll(game, seat)
    game, dice = _throw(game, seat, 0, range(game.setup.ruleset.dice_count), move.client_seed)
    rolled = (seat, Rolled(dice, game.client_seed))
    game, after = mode.after_roll(game, seat)
    return game, [*staked, rolled, *after]


def reroll(game: Game, seat: int, move: Reroll) -> Outcome:
    ruleset = game.setup.ruleset
    indices = move.indices
    refuse_any(index_flaws(ruleset, indices, ("indices",)))
    throw = ruleset.rerolls - game.rerolls_left + 1
    game, dice = _throw(game, seat, throw, indices, move.client_seed)
    rerolled = (seat, Rerolled(dice, game.client_seed, throw, indices))
    if indices and throw < ruleset.rerolls:
        return replace(game, rerolls_left=game.rerolls_left - 1), [rerolled]
    game, after = MODES[game.setup.mode].end_turn(game, seat)
    return game, [rerolled, *after]


def _throw(
    game: Game, seat: int, throw: int, indices: Sequence[int], client_seed: str | None
) -> tuple[Game, Dice]:
    setup = game.setup
    own = game.seats[seat]
    used = game.script_used
    seed = game.client_seed if client_seed is None else client_seed
    if indices and used < len(setup.script):
        values = setup.script[used]
        used += 1
    else:
        values = throw_values(setup.ruleset, setup.server_seed, game.round, seat, throw, seed)
    showing = own.dice or values
    dice = tuple([values[i] if i in indices else die for i, die in enumerate(showing)])
    seats = game.seats_with(seat, replace(own, dice=dice, own_dice=dice if setup.hidden else None))
    return replace(game, seats=seats, client_seed=seed, script_used=used), dice
