"""The HTTP status of each refusal, by its family unless it is named here."""

from poker_dice import errors
from poker_dice.errors import Refusal

_STATUSES: dict[type, int] = {
    Refusal: 400,
    errors.MalformedJson: 400,
    errors.Unidentified: 401,
    errors.Forbidden: 403,
    errors.Missing: 404,
    errors.MethodNotAllowed: 405,
    errors.Conflict: 409,
    errors.VersionMismatch: 412,
    errors.BodyTooLarge: 413,
    errors.Invalid: 422,
    errors.UpgradeRequired: 426,
    errors.RateLimited: 429,
    errors.InternalError: 500,
    errors.StoreUnsupported: 501,
    errors.Unavailable: 503,
}


def status_of(refusal: type[Refusal]) -> int:
    return next(_STATUSES[each] for each in refusal.__mro__ if each in _STATUSES)


# Every refusal that has a code of its own, by status.
REFUSALS: list[type[Refusal]] = sorted(
    (
        each
        for each in vars(errors).values()
        if isinstance(each, type) and issubclass(each, Refusal) and each.code != Refusal.code
    ),
    key=status_of,
)
