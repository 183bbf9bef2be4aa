"""The owner's check, and how the owner finds games and users."""

from collections.abc import Callable
from typing import TypeVar

from poker_dice.errors import OwnerOnly, StoreUnsupported
from poker_dice.play.caller import Caller
from poker_dice.play.context import Context
from poker_dice.play.players.authentication import unless_expired
from poker_dice.play.records import GameFilter, Position, Profile, Rating, StoredGame
from poker_dice.play.unit_of_work import read_listed

# A profile shows few ratings, but an export of a user's data needs them all.
_ALL_POOLS = 10_000

_T = TypeVar("_T")


def require_owner(context: Context, caller: Caller, what: str) -> None:
    if caller.is_owner:
        return
    how = "Send its key as the token."
    if not context.has_owner_key:
        how = (
            "This server has no owner yet. Start it with POKER_DICE_OWNER_KEY set to a secret of "
            "32 or more characters, and send that as the token."
        )
    raise OwnerOnly(f"Only the service's owner may {what}. {how}")


async def find_games(
    context: Context,
    caller: Caller,
    wanted: GameFilter,
    before: Position | None,
    limit: int,
    show: Callable[[StoredGame], _T],
) -> tuple[list[_T], Position | None]:
    """Returns a page, and the `before` of the next page if there is one."""
    # A host's store need not inherit from `Repository`.
    if not hasattr(context.repository, "find_games"):
        raise StoreUnsupported
    found = await context.repository.find_games(wanted, before, limit + 1)
    ids = [game_id for _, game_id in found[:limit]]
    page = await read_listed(context, caller, ids, wanted.is_open, show)
    return page, found[limit - 1] if len(found) > limit else None


async def find_user(context: Context, user_id: str) -> tuple[Profile, list[Rating]] | None:
    profile = unless_expired(context, await context.repository.load_user(user_id))
    if profile is None:
        return None
    return profile, await context.repository.latest_ratings(profile.id, _ALL_POOLS)
