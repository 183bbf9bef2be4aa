"""Which dice a hidden table shows. It is played and stored as any table is.

There is one public view, the same for every caller, and it asks this module before it shows dice.
"""

from poker_dice.game.state import Game, RoundResult, Setup, ShownHand


def hides_dice(game: Game) -> bool:
    """A finished game shows its seed, from which anyone could work out all its dice."""
    return game.setup.hidden and game.result is None


def public_showdown(setup: Setup, result: RoundResult) -> tuple[ShownHand, ...] | None:
    """A lone contender takes the pot without showing its hand."""
    return () if setup.hidden and len(result.showdown or ()) == 1 else result.showdown
