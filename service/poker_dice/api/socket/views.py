"""The server's messages, as JSON."""

from msgspec.json import encode

from poker_dice.api.games.views import show_own_hand, show_time
from poker_dice.api.problems.views import show_problem
from poker_dice.api.socket import schemas
from poker_dice.errors import Refusal
from poker_dice.play.live.watches import Ping, Update
from poker_dice.play.presence.member import Presence
from poker_dice.play.presence.messages import Reacted

# The game and its events are rendered once for all sockets, so the message is joined as bytes.
_UPDATE = b'{"type":"update","ref":%b,"game":%b,"events":[%b]%b}'


def render_update(update: Update) -> bytes:
    return _UPDATE % (b"null", update.rendered_game, update.rendered_events, b"")


def render_move_reply(update: Update, viewer: int | None, ref: str | None) -> bytes:
    own_hand = b',"own_hand":' + encode(show_own_hand(update.game, viewer))
    return _UPDATE % (encode(ref), update.rendered_game, update.rendered_events, own_hand)


def render_ping(ping: Ping) -> bytes:
    return encode(schemas.SocketPing(type="ping", time=show_time(ping.at)))


def render_problem(refusal: Refusal, root_path: str, ref: str | None) -> bytes:
    problem = show_problem(refusal, root_path)
    return encode(schemas.SocketProblem(type="problem", ref=ref, problem=problem))


def render_notice(notice: Presence | Reacted, ref: str | None = None) -> bytes:
    if isinstance(notice, Reacted):
        reaction: schemas.SocketReaction = {
            "type": "reaction",
            "ref": ref,
            "seat": notice.seat,
            "reaction": notice.reaction,
        }
        return encode(reaction)
    presence: schemas.SocketPresence = {
        "type": "presence",
        "ref": ref,
        "here": notice.here,
        "away": notice.away,
        "watchers": notice.watchers,
    }
    return encode(presence)
