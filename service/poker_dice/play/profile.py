"""A player who outlives games, and what is kept about one."""

from typing import NamedTuple

from poker_dice.game.state import Skill


class Profile(NamedTuple):
    id: str
    name: str
    token_digest: str
    created_at: int
    expires_at: int | None
    version: int = 1


class Rating(NamedTuple):
    """One player's, in one pool."""

    pool: str
    player_id: str
    skill: Skill
    rated_games: int
    wins: int
    rated_at: int

    @property
    def points(self) -> int:
        return round(40 * self.skill.mu)


class Listing(NamedTuple):
    """A game in a player's list."""

    player_id: str
    game_id: str
    is_open: bool
    pool: str | None  # for as long as the player is waiting or in the game of a match
