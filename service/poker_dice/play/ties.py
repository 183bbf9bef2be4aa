"""What a change to a game means for the players whose seats are tied to it."""

from operator import attrgetter

from poker_dice.game.state import Game
from poker_dice.play import ratings
from poker_dice.play.clock import expiry
from poker_dice.play.profile import Listing
from poker_dice.play.repository import Commit, Repository

_PLAYER_ID = attrgetter("player_id")
_RENEWALS_IN_A_LIFETIME = 20


def has_ties(game: Game | None) -> bool:
    return game is not None and any(map(_PLAYER_ID, game.players))


async def with_ties(
    repository: Repository, before: Game | None, game: Game, commit: Commit, now: int, ttl: int
) -> tuple[Game, Commit]:
    """Adds ratings and listings to the commit. `ttl` is a player's, in seconds."""
    if game.rated and before and not before.rated:
        game = await ratings.with_skills(repository, game)
    if game.rated and game.result and before and not before.result:
        rated = await ratings.new_ratings(repository, game, game.result, now)
        commit = commit._replace(ratings=rated)
    old, new = listings_of(before) if before else {}, listings_of(game)
    changed = [listing for player_id, listing in new.items() if listing != old.get(player_id)]
    # A listing renews its player, so a long game saves them all again now and then.
    if 0 < ttl * 1000 / _RENEWALS_IN_A_LIFETIME <= now - game.renewed_at:
        game, changed = game._replace(renewed_at=now), list(new.values())
    return game, commit._replace(
        listings=(*commit.listings, *changed),
        unlisted=[listing for player_id, listing in old.items() if player_id not in new],
        players_expire_at=expiry(now, ttl),
    )


def listings_of(game: Game) -> dict[str, Listing]:
    """By player id."""
    setup, is_open = game.setup, game.result is None
    return {
        each.player_id: Listing(
            each.player_id, setup.id, is_open, setup.pool if is_open and each.is_in_game else None
        )
        for each in game.players
        if each.player_id
    }
