"""Ids, tokens and invites: making them, and checking who may move."""

import hashlib
import hmac
import re
import secrets
from typing import NamedTuple

from poker_dice.errors import Refusal
from poker_dice.game.seating import Secrets
from poker_dice.game.state import Access, Game

# Everything secret here is a long run of hex digits, which is how the log formatter finds it.
_GAME_ID = re.compile("[0-9a-f]{32}")


class TokenRequired(Refusal):
    pass


class InvalidToken(Refusal):
    pass


class InvalidInvite(Refusal):
    pass


class Invitation(NamedTuple):
    """What the creator of a game with a remote seat is told, once."""

    token: str
    invite: str

    @property
    def access(self) -> Access:
        return Access(invite=digest(self.invite), tokens=(digest(self.token),))


def digest(text: str) -> str:
    # What this guards is random and long, so a slow or salted hash would add nothing.
    return hashlib.sha256(text.encode()).hexdigest()


def is_game_id(text: str) -> bool:
    return _GAME_ID.fullmatch(text) is not None


def new_secrets(game_id: str | None = None) -> Secrets:
    return Secrets(
        game_id or secrets.token_hex(16), secrets.token_bytes(32), secrets.token_bytes(32)
    )


def new_invitation() -> Invitation:
    return Invitation(token=secrets.token_hex(32), invite=secrets.token_hex(16))


def join_token(game: Game, key: str | None) -> str:
    """With a key the token can be made again, although neither of them is stored."""
    return secrets.token_hex(32) if key is None else _derive(game, f"join:{key}")


def rematch_id(game: Game, now: int) -> str:
    """The same for requests that race, which so make one game between them. It differs for a later
    one, which so does not take up a game that a crash left unlinked with its clock running."""
    return _derive(game, f"rematch:{now // 2000}")[:32]


def seat_of(access: Access, token: str) -> int | None:
    given = digest(token)
    matches = [hmac.compare_digest(given, known) for known in access.tokens]
    return matches.index(True) if any(matches) else None


def authorise(game: Game, token: str | None) -> int | None:
    """The token's seat, or None in a game that anyone with its id may play."""
    if game.access is None:
        return None
    if token is None:
        raise TokenRequired(
            "This game has a remote seat, so its id only lets you watch. Send the header "
            "'Authorization: Bearer <token>' with the token from creating or joining it."
        )
    seat = seat_of(game.access, token)
    if seat is None:
        raise InvalidToken(
            "This token is for no seat of this game. Use the one from creating or joining it."
        )
    return seat


def check_invite(game: Game, invite: str) -> None:
    if game.access is not None and not hmac.compare_digest(digest(invite), game.access.invite):
        raise InvalidInvite(
            "This is not the game's invite. Its creator got that in `invites` when creating it."
        )


def _derive(game: Game, purpose: str) -> str:
    return hmac.digest(game.setup.secret, purpose.encode(), "sha256").hex()
