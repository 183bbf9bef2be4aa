"""Guest accounts that outlive games."""

import hmac
from contextlib import suppress

from poker_dice.errors import NotYourPlayer, PlayerNotFound, TokenRequired
from poker_dice.game.actions import Quit
from poker_dice.game.moves import make_move
from poker_dice.play import access
from poker_dice.play.access import Caller
from poker_dice.play.clock import expiry
from poker_dice.play.games import Games
from poker_dice.play.profile import Profile, Rating
from poker_dice.play.repository import Commit, GameChange, VersionConflict

POOLS_SHOWN = 20


async def create(games: Games, name: str | None, client: str) -> tuple[Profile, str]:
    """The profile and its token."""
    games.creation_limit.spend(client)
    player_id, now = access.new_id(), games.clock.now()
    token = access.new_player_token(player_id)
    name = name or f"Guest {player_id[:4]}"
    expires_at = expiry(now, games.player_ttl_seconds)
    profile = Profile(player_id, name, access.digest(token), now, expires_at)
    await games.repository.commit(Commit(profiles=[profile], client=client))
    return profile, token


async def get(games: Games, player_id: str) -> Profile:
    if (profile := await _find(games, player_id)) is None:
        raise PlayerNotFound
    return profile


async def ratings_of(games: Games, profile: Profile) -> list[Rating]:
    return await games.repository.latest_ratings(profile.id, POOLS_SHOWN)


async def player_of(games: Games, token: str | None) -> Profile | None:
    """None for no token, or one that is not of a player's kind."""
    if token is None or not token.startswith(access.PLAYER_PREFIX):
        return None
    profile = await _find(games, access.player_id_in(token))
    if profile is None or not hmac.compare_digest(access.digest(token), profile.token_digest):
        raise access.invalid_token(
            token,
            "This token is no player's: it is cut short, or the player was deleted or has "
            "expired. Create one with POST /players.",
        )
    return profile


async def require_player(games: Games, token: str | None) -> Profile:
    how = "Send the `token` from POST /players as 'Authorization: Bearer <token>'."
    if token is None:
        raise TokenRequired(f"This needs a player's token. {how}")
    if (profile := await player_of(games, token)) is None:
        raise access.invalid_token(token, f"This is not a player's token. {how}")
    return profile


async def require_own(games: Games, player_id: str, token: str | None) -> Profile:
    if access.player_id_in(token or "") != player_id:
        await get(games, player_id)
    profile = await require_player(games, token)
    if profile.id != player_id:
        raise NotYourPlayer("This token is another player's. Use the id that came with it.")
    return profile


async def rename(games: Games, player_id: str, name: str, caller: Caller) -> Profile:
    while True:
        profile = await require_own(games, player_id, caller.token)
        profile = profile._replace(name=name, version=profile.version + 1)
        with suppress(VersionConflict):
            await games.repository.commit(Commit(profiles=[profile], client=caller.address))
            return profile


async def delete(games: Games, player_id: str, caller: Caller) -> None:
    """Taking a seat in a match changes the profile's version, so none can slip in between."""
    commit = Commit(client=caller.address, essential=True)
    while True:
        profile = await require_own(games, player_id, caller.token)
        with suppress(VersionConflict):
            for game_id in (await games.repository.matches_of(player_id)).values():
                game = await games.find(game_id, caller.address)
                seat = access.seat_of_player(game, player_id) if game else None
                if game and game.waiting_pool and seat is not None:
                    step = make_move(game, seat, Quit(), games.clock.now())
                    await games.save(game, GameChange(step), commit)
            await games.repository.commit(commit._replace(deleted=[profile]))
            return


async def _find(games: Games, player_id: str) -> Profile | None:
    profile = await games.repository.load_profile(player_id) if access.is_id(player_id) else None
    if profile and profile.expires_at is not None and profile.expires_at <= games.clock.now():
        return None
    return profile
