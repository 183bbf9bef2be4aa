"""Telling a plain move from a commit that needs more work."""

from poker_dice.play.repository import Commit


def changes_players(commit: Commit) -> bool:
    return bool(
        commit.listings or commit.unlisted or commit.ratings or commit.profiles or commit.deleted
    )
