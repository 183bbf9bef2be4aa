"""The table from refusals to RFC 9457 problems, and how one is written."""

from typing import Annotated, NamedTuple, NotRequired

from starlette.types import Scope
from typing_extensions import TypeAliasType, TypedDict

from poker_dice.api.answers import about, open_enum
from poker_dice.api.body import BodyTooLarge, MalformedJson
from poker_dice.api.responses import JsonResponse
from poker_dice.errors import Flaw, InvalidRequest, Refusal
from poker_dice.game import legality
from poker_dice.play import access, games, repository
from poker_dice.play.creation_limit import RateLimited
from poker_dice.play.retries import IdempotencyKeyReused
from poker_dice.play.watching import TooManyStreams

MEDIA_TYPE = "application/problem+json"

_SECONDS_BEFORE_RETRY = 2


class RulesetNotFound(Refusal):
    pass


class NotFound(Refusal):
    pass


class MethodNotAllowed(Refusal):
    pass


class InternalError(Refusal):
    pass


class ProblemType(NamedTuple):
    status: int
    code: str
    title: str


PROBLEMS: dict[type[Refusal], ProblemType] = {
    MalformedJson: ProblemType(400, "malformed_json", "The body is not JSON"),
    access.TokenRequired: ProblemType(401, "token_required", "This game needs a token"),
    access.InvalidToken: ProblemType(401, "invalid_token", "The token is not for this game"),
    access.InvalidInvite: ProblemType(403, "invalid_invite", "The invite is not for this game"),
    games.GameNotFound: ProblemType(404, "game_not_found", "No such game, or it has expired"),
    RulesetNotFound: ProblemType(404, "ruleset_not_found", "No such ruleset"),
    NotFound: ProblemType(404, "not_found", "No such route"),
    MethodNotAllowed: ProblemType(405, "method_not_allowed", "The route takes another method"),
    legality.GameFinished: ProblemType(409, "game_finished", "The game is finished"),
    legality.WrongPhase: ProblemType(409, "wrong_phase", "The game is in another phase"),
    legality.NotYourTurn: ProblemType(409, "not_your_turn", "It is not this seat's move"),
    legality.NotEnoughCredits: ProblemType(409, "not_enough_credits", "The bet is too high"),
    legality.GameFull: ProblemType(409, "game_full", "The game has no free seat"),
    games.VersionMismatch: ProblemType(412, "version_mismatch", "The game has moved on"),
    BodyTooLarge: ProblemType(413, "body_too_large", "The body is over 1 MiB"),
    InvalidRequest: ProblemType(422, "invalid_request", "The request is not valid"),
    IdempotencyKeyReused: ProblemType(
        422, "idempotency_key_reused", "The key was used for another request"
    ),
    RateLimited: ProblemType(429, "rate_limited", "Too many new games from this address"),
    InternalError: ProblemType(500, "internal_error", "The server failed"),
    repository.StoreUnavailable: ProblemType(503, "store_unavailable", "The store is unavailable"),
    repository.StoreFull: ProblemType(503, "store_full", "The store is full"),
    TooManyStreams: ProblemType(503, "too_many_streams", "Too many open streams"),
}

ProblemCode = TypeAliasType(
    "ProblemCode", Annotated[str, open_enum(each.code for each in PROBLEMS.values())]
)


class FieldError(TypedDict):
    pointer: NotRequired[Annotated[str, about("A JSON Pointer into the body, such as `/dice/2`.")]]
    parameter: NotRequired[Annotated[str, about("The query parameter or header at fault.")]]
    detail: str


class Problem(TypedDict):
    """RFC 9457 problem details."""

    type: Annotated[str, about("A path on this server that describes the problem.")]
    title: str
    status: int
    detail: Annotated[str, about("What is wrong and what would work. Its wording may change.")]
    code: Annotated[ProblemCode, about("Stable: branch on this.")]
    errors: NotRequired[Annotated[list[FieldError], about("For `invalid_request`; at most 20.")]]
    line: NotRequired[Annotated[int, about("For `malformed_json`, from 1.")]]
    column: NotRequired[Annotated[int, about("For `malformed_json`, from 1.")]]


def problem_response(refusal: Refusal, scope: Scope) -> JsonResponse:
    status, code, title = PROBLEMS[type(refusal)]
    problem: Problem = {
        "type": f"{scope.get('root_path', '')}/problems/{code}",
        "title": title,
        "status": status,
        "detail": str(refusal),
        "code": code,
    }
    headers = {}
    if isinstance(refusal, InvalidRequest):
        problem["errors"] = errors = list(map(_field_error, refusal.flaws))
        place = errors[0].get("pointer") or errors[0].get("parameter") or "The body"
        more = " See `errors` for more." if len(errors) > 1 else ""
        problem["detail"] = f"{place}: {errors[0]['detail']}{more}"
    elif isinstance(refusal, MalformedJson):
        problem["line"], problem["column"] = refusal.line, refusal.column
    elif isinstance(refusal, RateLimited):
        headers["Retry-After"] = str(refusal.retry_after)
    elif status == 503:
        headers["Retry-After"] = str(_SECONDS_BEFORE_RETRY)
    elif status == 401:
        invalid = isinstance(refusal, access.InvalidToken)
        headers["WWW-Authenticate"] = 'Bearer error="invalid_token"' if invalid else "Bearer"
    return JsonResponse(problem, status, headers, MEDIA_TYPE)


def _field_error(flaw: Flaw) -> FieldError:
    if isinstance(flaw.where, str):
        return {"parameter": flaw.where, "detail": flaw.detail}
    steps = (str(step).replace("~", "~0").replace("/", "~1") for step in flaw.where)
    return {"pointer": "".join(f"/{step}" for step in steps), "detail": flaw.detail}
