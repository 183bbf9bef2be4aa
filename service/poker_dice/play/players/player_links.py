"""The links between a game's seats and players, which make each player's list of games."""

from operator import attrgetter

from msgspec.structs import replace

from poker_dice.game.ending import has_just_finished
from poker_dice.game.state import Game
from poker_dice.play.clock import expiry
from poker_dice.play.records import Listing, StoredGame
from poker_dice.play.repository import Commit

_PLAYER_ID = attrgetter("player_id")
_RENEWALS_PER_LIFETIME = 20


def player_ids(game: Game) -> list[str]:
    return [each.player_id for each in game.seats if each.player_id]


def seat_of_player(game: Game, player_id: str) -> int | None:
    linked = (seat for seat, each in enumerate(game.seats) if each.player_id == player_id)
    return next(linked, None)


def update_listings(
    commit: Commit, before: Game | None, stored: StoredGame, now: int, player_ttl_seconds: int
) -> StoredGame:
    """Adds the listings that have changed to `commit`. Returns the game to save."""
    game = stored.game
    if not _has_links(game) and not _has_links(before):
        return stored
    old = listings_of(before) if before else {}
    new = listings_of(game)
    changed = [listing for player_id, listing in new.items() if listing != old.get(player_id)]
    removed = [listing for player_id, listing in old.items() if player_id not in new]
    if has_just_finished(before, game):
        # Clearing `absent` keeps the version, so a concurrent move can undo it after the player's
        # listing was saved. That listing must be closed too.
        absent = [each.player_id for each in game.seats if each.absent and each.player_id]
        closed = [Listing(player_id, stored.id, False, None) for player_id in absent]
        commit.relisted = (*commit.relisted, *closed)
    if _is_renewal_due(stored, now, player_ttl_seconds):
        stored = replace(stored, renewed_at=now)
        changed = list(new.values())
    commit.listings = (*commit.listings, *changed)
    commit.unlisted = (*commit.unlisted, *removed)
    commit.players_expire_at = expiry(now, player_ttl_seconds)
    return stored


def listings_of(game: Game) -> dict[str, Listing]:
    """The game's listings, by player id. A player has one only after sitting down."""
    is_open = game.result is None
    # A match against bots allows a day a turn, so it must not keep its player from a new match.
    in_match = game.setup.is_match and is_open and not game.against_bots
    listings = {}
    for each in game.seats:
        if each.player_id and each.seated and not each.absent:
            pool = game.setup.pool if in_match and each.is_in_game else None
            listings[each.player_id] = Listing(each.player_id, game.setup.id, is_open, pool)
    return listings


def _is_renewal_due(stored: StoredGame, now: int, player_ttl_seconds: int) -> bool:
    """Saving a listing extends its player's expiry, so a long game saves them all periodically.

    A waiting match does not, or it would bring back a player who expired while waiting.
    """
    if not player_ttl_seconds or stored.waiting_pool:
        return False
    interval = player_ttl_seconds * 1000 / _RENEWALS_PER_LIFETIME
    return now - stored.renewed_at >= interval


def _has_links(game: Game | None) -> bool:
    return game is not None and any(map(_PLAYER_ID, game.seats))
