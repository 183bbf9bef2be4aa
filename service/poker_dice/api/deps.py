"""The dependencies that the routers share."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from fastapi import Depends, Header, Path, Request
from fastapi.security import APIKeyHeader, HTTPAuthorizationCredentials, HTTPBearer
from pydantic import WithJsonSchema
from starlette.requests import HTTPConnection

from poker_dice.api.callers.host_users import HOST_USER
from poker_dice.api.callers.identification import Identifier
from poker_dice.api.http.preconditions import versions_to_match
from poker_dice.api.operations.access_log import AccessLog, note_user
from poker_dice.api.operations.metrics import Metrics
from poker_dice.play.caller import Caller
from poker_dice.play.context import Context
from poker_dice.play.games.idempotency import MAX_KEY_LENGTH
from poker_dice.play.games.move import Preconditions
from poker_dice.play.live.history import History
from poker_dice.play.live.watches import Watches

_BEARER = HTTPBearer(
    scheme_name="token",
    description="""Give one of these, without the word Bearer:

- A **seat's** `token`, from creating or joining a game, moves for that seat.
- A **player's** `token`, from `POST /players`, moves in all of that player's games.
- A **user's JWT**, if the server is set up for your app's sign-in, works as a player's token.
  Your back end signs one with HS256 and the server's `POKER_DICE_JWT_SECRET`. It needs the user's
  id as `sub`, and an `exp`. With PyJWT:
  `jwt.encode({"sub": "example-ann", "exp": time.time() + 3600}, secret)`
- The **owner's key**, `POKER_DICE_OWNER_KEY`, manages players and creates games for users.""",
    auto_error=False,
)
_DICE_TOKEN = APIKeyHeader(
    name="Dice-Token",
    scheme_name="diceToken",
    description="Use this if your app already uses `Authorization`, which is then ignored.",
    auto_error=False,
)


@dataclass(frozen=True)
class Service:
    """The objects that one app's endpoints share."""

    context: Context
    history: History
    watches: Watches
    metrics: Metrics
    access_log: AccessLog
    identifier: Identifier
    cors_origins: tuple[str, ...]
    has_guards: bool


def service_of(connection: HTTPConnection) -> Service:
    service: Service = connection.app.state["poker_dice"]
    return service


def sender_of(request: Request) -> Caller:
    """The caller, leaving aside any token."""
    client = request.scope.get("client")
    user = request.scope.get(HOST_USER)
    address = str(client[0]) if client else ""
    return Caller(address, user=user, account=user.id) if user else Caller(address)


async def get_service(connection: HTTPConnection) -> Service:
    return service_of(connection)


async def get_context(request: Request) -> Context:
    return service_of(request).context


async def get_token(
    request: Request,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)],
    dice_token: Annotated[str | None, Depends(_DICE_TOKEN)],
) -> str | None:
    if dice_token:
        return dice_token.strip()
    # When the host has found a user, `Authorization` is the host's.
    if bearer is None or request.scope.get(HOST_USER):
        return None
    return bearer.credentials


TokenDep = Annotated[str | None, Depends(get_token)]


async def get_caller(request: Request, token: TokenDep) -> Caller:
    """A host's `current_user` runs first on exactly those routes that depend on this."""
    caller = await service_of(request).identifier.identify(sender_of(request), token)
    if caller.user:
        note_user(request.scope, caller.user.id)
    return caller


async def get_any_caller(request: Request) -> Caller:
    """For a route that is the same for everyone. It needs the caller only to count limits, so the
    token is no dependency, which the OpenAPI document would show."""
    identifier = service_of(request).identifier
    if not (identifier.owner_key or identifier.jwts):
        return sender_of(request)
    token = await get_token(request, await _BEARER(request), await _DICE_TOKEN(request))
    caller = await identifier.identify_for_limits(sender_of(request), token)
    if caller.user:
        note_user(request.scope, caller.user.id)
    return caller


ServiceDep = Annotated[Service, Depends(get_service)]
ContextDep = Annotated[Context, Depends(get_context)]
AnyCallerDep = Annotated[Caller, Depends(get_any_caller)]
CallerDep = Annotated[Caller, Depends(get_caller)]
GameId = Annotated[str, Path(alias="id", description="The `id` from creating the game.")]

_IfMatch = Annotated[
    list[str] | None,
    # HTTP lets a list of tags come on several lines, but a client sends one string.
    WithJsonSchema({"type": "string"}),
    Header(alias="If-Match", description='Move only if the game is at this version: `"4"`.'),
]
_MoveKey = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        min_length=1,
        max_length=MAX_KEY_LENGTH,
        description="New for each move. Repeat it after a lost answer to get that answer.",
    ),
]


class MoveParams(NamedTuple):
    """What every move's endpoint needs besides its body."""

    context: Context
    caller: Caller
    game_id: str
    preconditions: Preconditions


async def get_move_params(
    request: Request,
    game_id: GameId,
    caller: CallerDep,
    if_match: _IfMatch = None,
    key: _MoveKey = None,
) -> MoveParams:
    """For moves over HTTP. A check that must also hold on the socket belongs in `play_move`."""
    versions = versions_to_match(if_match) if if_match else None
    return MoveParams(service_of(request).context, caller, game_id, Preconditions(versions, key))


MoveParamsDep = Annotated[MoveParams, Depends(get_move_params)]
