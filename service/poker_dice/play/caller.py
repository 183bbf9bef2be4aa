"""Who is making a request."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from poker_dice.errors import Refusal
from poker_dice.play.limits.addresses import client_key

MAX_USER_ID = 255
# The `client` of the service's owner, whom no rate limit applies to.
OWNER = "owner"

_USER_ID = re.compile(rf"[^\ud800-\udfff]{{1,{MAX_USER_ID}}}")


@dataclass(frozen=True)
class User:
    """Someone who is signed in to the owner's app. A new player of theirs gets `name`."""

    id: str
    name: str | None = None

    def __post_init__(self) -> None:
        if not (isinstance(self.id, str) and _USER_ID.fullmatch(self.id)):
            raise ValueError(f"A user's id must be text of 1 to {MAX_USER_ID} characters.")


class Caller(NamedTuple):
    """Has at most one of `token`, `user`, `is_owner` and `error`."""

    address: str
    token: str | None = None  # a seat's or a guest's, which is checked against the store later
    user: User | None = None
    is_owner: bool = False
    # Why the caller's JWT was rejected. Only what depends on the caller raises it.
    error: Refusal | None = None
    # The user whom the owner's own code vouches for. Limits count by it, in place of the address.
    account: str | None = None
    # The user never signed in, and counts as a guest. A later sign-in may keep the user's id.
    has_anonymous_account: bool = False

    @property
    def client(self) -> str:
        """The key that rate limits, quotas and fair queues count this caller under."""
        if self.account:
            return f"user {self.account}"
        return OWNER if self.is_owner else client_key(self.address)

    @property
    def is_anonymous(self) -> bool:
        return not (self.token or self.user or self.is_owner or self.error)

    def raise_if_rejected(self) -> None:
        if self.error:
            raise self.error


# The service itself, in work that no request asked for.
BACKGROUND = Caller("")
