"""Reading a game."""

from poker_dice.play.records import StoredGame
from poker_dice.play.unit_of_work import UnitOfWork, transactional


@transactional
async def read_and_advance(work: UnitOfWork, game_id: str) -> StoredGame:
    """The game as it stands now. This writes if the game's deadline has passed."""
    return await work.load_and_advance(game_id)
