"""The caller's own player. A user of the owner's app gets one at the first call that needs it."""

from contextlib import suppress

from poker_dice.errors import NotYourPlayer, TokenRequired
from poker_dice.game.names import tidy_name
from poker_dice.play.caller import User
from poker_dice.play.games import tokens
from poker_dice.play.players.authentication import (
    note_player,
    player_of,
    require_sign_in,
    unless_expired,
)
from poker_dice.play.records import Profile
from poker_dice.play.unit_of_work import UnitOfWork


async def resolve_player(work: UnitOfWork) -> Profile | None:
    if user := work.caller.user:
        return await find_or_create_player(work, user)
    return await player_of(work.context, work.caller)


async def require_player(work: UnitOfWork) -> Profile:
    if profile := await resolve_player(work):
        return profile
    how = (
        "Send the `token` from POST /players, or a user's JWT, as 'Authorization: Bearer <token>'."
    )
    if work.caller.is_owner:
        raise NotYourPlayer(f"The owner is no player. {how}")
    if work.caller.token is None:
        raise TokenRequired(f"This needs a player's token. {how}")
    raise tokens.invalid_token(work.caller.token, f"This is not a player's token. {how}")


async def find_or_create_player(work: UnitOfWork, user: User) -> Profile:
    stored = await work.context.repository.load_user(user.id)
    profile = unless_expired(work.context, stored) or await _create_player(work, user, stored)
    # The owner also comes here, for the users whom it names.
    if work.caller.user and work.caller.user.id == user.id:
        note_player(profile)
    return profile


async def _create_player(work: UnitOfWork, user: User, expired: Profile | None) -> Profile:
    """A new player is committed at once. A call that loses the race retries, and then finds it."""
    require_sign_in(work.context, work.caller)
    if expired:
        work.delete_profile(expired)
        await work.commit()
    player_id = tokens.new_id()
    name = f"Player {player_id[:4]}"
    with suppress(ValueError):
        name = tidy_name(user.name or "")
    profile = work.create_profile(player_id, name, user_id=user.id)
    await work.commit()
    return profile
