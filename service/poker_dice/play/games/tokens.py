"""Ids, tokens and invites: generating them, and checking which seat they belong to."""

import hashlib
import hmac
import re
import secrets
from typing import NamedTuple

from poker_dice.errors import InvalidInvite, InvalidToken, TokenRequired
from poker_dice.game.seating import Secrets
from poker_dice.game.state import Access, Game

# Every secret is a long run of hex digits, which is what the log formatter redacts.
_ID = re.compile("[0-9a-f]{32}")
_SEAT_TOKEN = re.compile("[0-9a-f]{64}")
PLAYER_PREFIX = "player_"


class Invitation(NamedTuple):
    """The secrets that the creator of a game that needs tokens is given."""

    token: str
    invite: str

    @property
    def access(self) -> Access:
        return Access(invite=digest(self.invite), tokens=(digest(self.token),))


def digest(text: str) -> str:
    # Tokens and invites are long and random, so a slow or salted hash would add nothing.
    return hashlib.sha256(text.encode()).hexdigest()


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def is_own_kind(token: str) -> bool:
    """Whether it has the form of a seat's or a guest's token, which this service hands out."""
    return token.startswith(PLAYER_PREFIX) or _SEAT_TOKEN.fullmatch(token) is not None


def new_id() -> str:
    return secrets.token_hex(16)


def new_secrets(game_id: str | None = None) -> Secrets:
    return Secrets(game_id or new_id(), secrets.token_bytes(32), secrets.token_bytes(32))


def new_player_token(player_id: str) -> str:
    """The token contains the player's id, so that the store needs no index of tokens."""
    return f"{PLAYER_PREFIX}{player_id}{secrets.token_hex(32)}"


def player_id_in(token: str) -> str:
    return token.removeprefix(PLAYER_PREFIX)[:32]


def derive_invitation(secret: bytes, key: str | None) -> Invitation:
    """Derived from the idempotency key, so a retry gets the same secrets with none stored."""
    key = key or secrets.token_hex(32)
    return Invitation(derive(secret, f"token:{key}"), derive(secret, f"invite:{key}")[:32])


def derive_join_token(game: Game, key: str | None, sitting: int) -> str:
    """Derived from the idempotency key. A guest who rejoins has a new `sitting`, so a new token."""
    if key is None:
        return secrets.token_hex(32)
    return derive(game.setup.secret, f"join{sitting or ''}:{key}")


def seat_joined_with(game: Game, key: str) -> int | None:
    for seat, each in enumerate(game.seats):
        if _seat_with(game, derive_join_token(game, key, each.sitting)) == seat:
            return seat
    return None


def seat_of_token(game: Game, token: str | None) -> int:
    if token is None:
        raise TokenRequired(
            "This game has `token_required`, so its id only lets you watch. Send the header "
            "'Authorization: Bearer <token>' with the token from creating or joining it."
        )
    seat = _seat_with(game, token)
    if seat is None:
        raise invalid_token(
            token,
            "This token is for no seat of this game. Use the one from creating or joining it.",
        )
    return seat


def invalid_token(token: str, otherwise: str) -> InvalidToken:
    if token.lower().startswith("bearer "):
        return InvalidToken(
            'The token itself begins with "Bearer ". Give only the token: Swagger UI\'s Authorize '
            "and most clients add that word, and `Dice-Token` takes none."
        )
    return InvalidToken(otherwise)


def check_invite(game: Game, invite: str) -> None:
    expected = game.access.invite if game.access else ""
    if game.has_remote_seat and not hmac.compare_digest(digest(invite), expected):
        raise InvalidInvite(
            "This is not the game's invite. Its creator got that in `invites` when creating it; "
            "a match, or the rematch of a table, has none."
        )


def _seat_with(game: Game, token: str) -> int | None:
    given = digest(token)
    known = game.access.tokens if game.access else ()
    matches = [hmac.compare_digest(given, each) for each in known]
    return matches.index(True) if True in matches else None


def derive(secret: bytes, purpose: str) -> str:
    return hmac.digest(secret, purpose.encode(), "sha256").hex()
