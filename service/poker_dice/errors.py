"""The errors that a caller can get. Any layer may raise one.

A refusal's message says what is wrong and what would work. Its base class says what kind of error
it is, from which the API takes the HTTP status.
"""

from collections.abc import Iterable
from itertools import islice
from typing import ClassVar

MAX_FLAWS = 20

Path = tuple[str | int, ...]


class Refusal(Exception):
    code: ClassVar[str] = "refused"
    title: ClassVar[str] = "The request was refused"


class Invalid(Refusal):
    """The request itself is at fault."""


class Unidentified(Refusal):
    """The caller has not shown who it is."""


class Forbidden(Refusal):
    """The caller may not do this."""


class Missing(Refusal):
    """What the request names does not exist."""


class Conflict(Refusal):
    """The game's state does not allow this now."""


class Unavailable(Refusal):
    """The same request may work later."""

    retry_after = 2


class Flaw:
    """One validation error, at a path in the request's body or in a named parameter.

    A front end words it from `code` and `values`, which docs/api.md lists. They never change.
    """

    def __init__(self, where: Path | str, code: str, detail: str, /, **values: object) -> None:
        self.where = where
        self.code = code
        self.detail = detail
        self.values = values


def out_of_range(where: Path, least: int, most: int, detail: str) -> Flaw:
    return Flaw(where, "out_of_range", detail, min=least, max=most)


class InvalidRequest(Invalid, ValueError):
    code = "invalid_request"
    title = "The request is not valid"

    def __init__(self, *flaws: Flaw) -> None:
        super().__init__(flaws[0].detail)
        self.flaws = flaws

    def __reduce__(self) -> tuple[type["InvalidRequest"], tuple[Flaw, ...]]:
        # The library's callers may be in a process pool, which pickles what they raise.
        return type(self), self.flaws


def invalid(where: Path | str, code: str, detail: str, /, **values: object) -> InvalidRequest:
    return InvalidRequest(Flaw(where, code, detail, **values))


def refuse_any(flaws: Iterable[Flaw]) -> None:
    if found := tuple(islice(flaws, MAX_FLAWS)):
        raise InvalidRequest(*found)


class MalformedJson(Invalid):
    code = "malformed_json"
    title = "The body is not JSON"

    def __init__(self, fault: str, line: int, column: int) -> None:
        super().__init__(f"The body is not JSON. {fault}: line {line}, column {column}.")
        self.line = line
        self.column = column


class BodyTooLarge(Invalid):
    code = "body_too_large"
    title = "The body is over 1 MiB"

    def __init__(self) -> None:
        super().__init__("The body is over 1 MiB. Send less; a batch may be split into several.")


class IdempotencyKeyReused(Invalid):
    code = "idempotency_key_reused"
    title = "The key was used for another request"

    def __init__(self) -> None:
        super().__init__(
            "This Idempotency-Key was used for another request in this game. Make a new key for "
            "each move, and repeat a key only with the same route and body."
        )


class MethodNotAllowed(Invalid):
    code = "method_not_allowed"
    title = "The route takes another method"


class UpgradeRequired(Invalid):
    code = "upgrade_required"
    title = "The route is a WebSocket"


class TokenRequired(Unidentified):
    code = "token_required"
    title = "This needs a token"


class InvalidToken(Unidentified):
    code = "invalid_token"
    title = "The token is not valid here"


class TokenExpired(InvalidToken):
    code = "token_expired"
    title = "The token has expired"


class SignInRequired(Unidentified):
    code = "sign_in_required"
    title = "This needs a signed-in user"


class OwnerOnly(Forbidden):
    code = "owner_only"
    title = "Only the service's owner may do this"


class InvalidInvite(Forbidden):
    code = "invalid_invite"
    title = "The invite is not for this game"


class NotYourPlayer(Forbidden):
    code = "not_your_player"
    title = "The token is another player's"


class NotFound(Missing):
    code = "not_found"
    title = "No such route"


class GameNotFound(Missing):
    code = "game_not_found"
    title = "No such game, or it has expired"

    def __init__(self) -> None:
        super().__init__(
            "No game has this id: it is mistyped, or the game has expired. "
            "Create a game with POST /games and use the `id` in the answer."
        )


class PlayerNotFound(Missing):
    code = "player_not_found"
    title = "No such player"

    def __init__(self) -> None:
        super().__init__(
            "No player has this id: it is mistyped, or the player was deleted or has expired. "
            "Create one with POST /players."
        )


class RulesetNotFound(Missing):
    code = "ruleset_not_found"
    title = "No such ruleset"


class GameFinished(Conflict):
    code = "game_finished"
    title = "The game is finished"


class WrongPhase(Conflict):
    code = "wrong_phase"
    title = "The game is in another phase"


class NotYourTurn(Conflict):
    code = "not_your_turn"
    title = "It is not this seat's move"


class NotEnoughCredits(Conflict):
    code = "not_enough_credits"
    title = "The bet is too high"


class RaiseTooHigh(Conflict):
    code = "raise_too_high"
    title = "The raise is too high"


class GameFull(Conflict):
    code = "game_full"
    title = "The game has no free seat"


class VersionMismatch(Conflict):
    code = "version_mismatch"
    title = "The game has moved on"


class RateLimited(Unavailable):
    code = "rate_limited"
    title = "Too many requests from this client"

    def __init__(self, detail: str, retry_after: int) -> None:
        super().__init__(detail)
        self.retry_after = retry_after


class StoreUnavailable(Unavailable):
    """A commit that fails with this may or may not have been saved, but never in part."""

    code = "store_unavailable"
    title = "The store is unavailable"

    def __init__(self, cause: str) -> None:
        super().__init__(
            f"{cause} Try again shortly. A move may have been saved all the same, so repeat it "
            "with the same Idempotency-Key."
        )


class StoreFull(Unavailable):
    code = "store_full"
    title = "The store is full"


class SignInUnavailable(Unavailable):
    code = "sign_in_unavailable"
    title = "The sign-in provider is unavailable"


class TooManyStreams(Unavailable):
    code = "too_many_streams"
    title = "Too many open streams"


class StoreUnsupported(Refusal):
    code = "store_unsupported"
    title = "The store cannot do this"

    def __init__(self) -> None:
        super().__init__(
            "This server's own store cannot list games. Add the method `find_games` to it, as "
            "`Repository` describes."
        )


class InternalError(Refusal):
    code = "internal_error"
    title = "The server failed"

    def __init__(self) -> None:
        super().__init__(
            "The server failed, through no fault of this request, and has logged why. "
            "Get the game to see where it stands."
        )
