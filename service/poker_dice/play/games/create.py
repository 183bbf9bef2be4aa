"""Creating a game."""

from typing import NamedTuple

from poker_dice.errors import refuse_any
from poker_dice.game import seating
from poker_dice.game.lobby import Occupant
from poker_dice.game.option_checks import foreknowledge_flaws, option_flaws
from poker_dice.game.options import Options
from poker_dice.game.state import Access
from poker_dice.play.caller import OWNER, Caller, User
from poker_dice.play.games import idempotency, tokens
from poker_dice.play.games.tokens import Invitation
from poker_dice.play.owner import require_owner
from poker_dice.play.players.authentication import require_sign_in
from poker_dice.play.players.users import find_or_create_player, resolve_player
from poker_dice.play.records import Profile, StoredGame
from poker_dice.play.unit_of_work import UnitOfWork, transactional


class Created(NamedTuple):
    stored: StoredGame
    invitation: Invitation | None
    replayed: bool


@transactional
async def create(work: UnitOfWork, options: Options, key: str | None, request: str) -> Created:
    """`request` is the body in canonical form. The game's id is derived from it and the key."""
    caller = work.caller
    if options.names_users:
        require_owner(work.context, caller, "create a game for named users")
    if options.pool:
        require_owner(work.context, caller, "name a game's pool")
    require_sign_in(work.context, caller)
    if not work.context.test_games:
        refuse_any(foreknowledge_flaws(options))
    profile = await resolve_player(work)
    game_id = None if key is None else await _derive_id(work, key, request, profile)
    secrets = tokens.new_secrets(game_id)
    needs_token = _needs_token(options, caller)
    gets_token = needs_token and not options.names_users

    if key and (first := await work.advance_or_purge(secrets.id)):
        invitation = tokens.derive_invitation(first.game.setup.secret, key) if gets_token else None
        return Created(first, invitation, replayed=True)

    invitation = None
    access = None
    if gets_token:
        invitation = tokens.derive_invitation(secrets.secret, key)
        access = invitation.access
    elif needs_token:
        # Named users play by signing in, so there is no token and no invite.
        access = Access(invite="", tokens=())

    if profile:
        players = {0: profile.as_occupant()}
    else:
        players = await _resolve_named_users(work, options)
    step = seating.create(options, secrets, access, work.now(), players, by_owner=caller.is_owner)
    change = await work.create_game(step)
    return Created(change.stored, invitation, replayed=False)


async def _derive_id(work: UnitOfWork, key: str, request: str, profile: Profile | None) -> str:
    creator = None
    if work.caller.is_owner:
        creator = OWNER
    elif profile:
        creator = profile.id
    idempotency.check_create_key(key, creator)
    store_secret = await work.context.repository.load_secret()
    return idempotency.derive_game_id(store_secret, key, request, creator)


def _needs_token(options: Options, caller: Caller) -> bool:
    if options.token_required is not None:
        return options.token_required
    return options.always_needs_token or caller.user is not None


async def _resolve_named_users(work: UnitOfWork, options: Options) -> dict[int, Occupant]:
    """Finds or creates each named user's player, by seat."""
    if not options.names_users:
        return {}
    # Validated first, so that a bad request creates no player.
    refuse_any(option_flaws(options))
    occupants = {}
    for seat, wanted in enumerate(options.seats):
        if wanted.user_id:
            profile = await find_or_create_player(work, User(wanted.user_id, wanted.name))
            occupants[seat] = profile.as_occupant()
    return occupants
