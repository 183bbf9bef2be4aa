"""Finding players: by id, and by who is calling."""

import asyncio
import hmac
from contextvars import ContextVar
from typing import Protocol

from poker_dice.errors import SignInRequired
from poker_dice.game.state import Game
from poker_dice.play.caller import Caller
from poker_dice.play.context import Context
from poker_dice.play.games import tokens
from poker_dice.play.players.player_links import player_ids
from poker_dice.play.records import Profile


class PlayerNote(Protocol):
    player_id: str | None


# Whoever sets this learns the caller's player, if a use case looks it up anyway.
player_note: ContextVar[PlayerNote | None] = ContextVar("player_note", default=None)


def note_player(profile: Profile | None) -> None:
    if profile and (note := player_note.get()):
        note.player_id = profile.id


async def find_profile(context: Context, player_id: str) -> Profile | None:
    """Returns None for a profile that has expired, even if it is still in the store."""
    profile = await context.repository.load_profile(player_id) if tokens.is_id(player_id) else None
    return unless_expired(context, profile)


async def missing_players(context: Context, game: Game) -> set[str]:
    """The ids of the game's players who have been deleted or have expired."""
    ids = player_ids(game)
    profiles = await asyncio.gather(*(find_profile(context, each) for each in ids))
    return {each for each, profile in zip(ids, profiles, strict=True) if profile is None}


async def player_of(context: Context, caller: Caller) -> Profile | None:
    """Returns None if the caller is no player, or is a user whose player is yet to be made."""
    caller.raise_if_rejected()
    if caller.user:
        profile = unless_expired(context, await context.repository.load_user(caller.user.id))
        note_player(profile)
        return profile
    token = caller.token
    if token is None or not token.startswith(tokens.PLAYER_PREFIX):
        return None
    profile = await find_profile(context, tokens.player_id_in(token))
    if profile is None or not hmac.compare_digest(tokens.digest(token), profile.token_digest):
        raise tokens.invalid_token(
            token,
            "This token is no player's: it is cut short, or the player was deleted or has "
            "expired. Create one with POST /players.",
        )
    note_player(profile)
    return profile


def is_admitted_user(context: Context, caller: Caller) -> bool:
    """An anonymous account is a user only on a server that admits guests."""
    return caller.user is not None and (context.guests or not caller.has_anonymous_account)


def require_sign_in(context: Context, caller: Caller) -> None:
    """Refuses a bad JWT, and on a server without guests anyone but a user or the owner."""
    caller.raise_if_rejected()
    if context.guests or caller.is_owner or is_admitted_user(context, caller):
        return
    fault = "this JWT is an anonymous account's" if caller.user else "no user came with the request"
    raise SignInRequired(
        f"This server has no guests, and {fault}. Sign in to its app, and send the JWT or the "
        "session that it gives you."
    )


def unless_expired(context: Context, profile: Profile | None) -> Profile | None:
    if profile and profile.expires_at is not None and profile.expires_at <= context.expiry_time():
        return None
    return profile
