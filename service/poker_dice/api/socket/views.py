"""The server's messages, as JSON."""

from functools import lru_cache

from msgspec.json import encode

from poker_dice.api.games.views import show_own_hand, show_time
from poker_dice.api.problems.views import show_problem
from poker_dice.api.socket import schemas
from poker_dice.errors import Refusal
from poker_dice.play.live.feed import Update
from poker_dice.play.live.watches import Ping
from poker_dice.play.presence.member import Presence
from poker_dice.play.presence.messages import Reacted

# The game and its events are rendered once for all sockets, so the message is joined as bytes.
_UPDATE = b'{"type":"update","ref":%b,"game":%b,"events":[%b]%b}'


# A game's sockets are woken one after another, and most of them get the same update.
@lru_cache(maxsize=1)
def render_update(update: Update) -> str:
    return (_UPDATE % (b"null", update.rendered_game, update.rendered_events, b"")).decode()


def render_move_reply(update: Update, viewer: int | None, ref: str | None) -> str:
    own_hand = b',"own_hand":' + encode(show_own_hand(update.game, viewer))
    return (
        _UPDATE % (encode(ref), update.rendered_game, update.rendered_events, own_hand)
    ).decode()


def render_ping(ping: Ping) -> str:
    return encode(schemas.SocketPing(type="ping", time=show_time(ping.at))).decode()


def render_problem(refusal: Refusal, root_path: str, ref: str | None) -> str:
    problem = show_problem(refusal, root_path)
    return encode(schemas.SocketProblem(type="problem", ref=ref, problem=problem)).decode()


def render_notice(notice: Presence | Reacted, ref: str | None = None) -> str:
    if isinstance(notice, Reacted):
        reaction: schemas.SocketReaction = {
            "type": "reaction",
            "ref": ref,
            "seat": notice.seat,
            "reaction": notice.reaction,
        }
        return encode(reaction).decode()
    presence: schemas.SocketPresence = {
        "type": "presence",
        "ref": ref,
        "here": notice.here,
        "away": notice.away,
        "watchers": notice.watchers,
    }
    return encode(presence).decode()
