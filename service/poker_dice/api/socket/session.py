"""One open socket: moves in, replies and updates out."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from typing import TypeVar

import msgspec
from fastapi import WebSocket, WebSocketDisconnect, status
from pydantic import BaseModel, ValidationError

from poker_dice.api.deps import Service
from poker_dice.api.games.views import show_own_hand, show_time
from poker_dice.api.http.body import parse_json
from poker_dice.api.moves.schemas import MOVES
from poker_dice.api.operations.access_log import Entry
from poker_dice.api.operations.request_ids import read_request_id, with_request_id
from poker_dice.api.problems.validation import body_flaw
from poker_dice.api.problems.views import show_problem
from poker_dice.api.socket import schemas
from poker_dice.api.socket.handshake import Admission
from poker_dice.api.socket.logs import MessageLine, log_closing
from poker_dice.api.socket.sign_in import SignIn
from poker_dice.errors import (
    MAX_FLAWS,
    BodyTooLarge,
    GameNotFound,
    InternalError,
    InvalidRequest,
    Refusal,
    Unavailable,
)
from poker_dice.play.caller import Caller
from poker_dice.play.games.move import Preconditions, play_move
from poker_dice.play.limits.store_deadline import StoreDeadline
from poker_dice.play.live.feed import Ending
from poker_dice.play.live.watches import Ping, Update, Watch

Model = TypeVar("Model", bound=BaseModel)

UNKNOWN_GAME = 4404

_CLOSE_CODES = {
    Ending.OVER: status.WS_1000_NORMAL_CLOSURE,
    Ending.EXPIRED: UNKNOWN_GAME,
    Ending.STOPPED: status.WS_1012_SERVICE_RESTART,
}

log = logging.getLogger(__name__)


async def serve_socket(
    websocket: WebSocket, service: Service, game_id: str, admission: Admission
) -> None:
    sign_in = SignIn(websocket, service, admission.sender)
    log_entry = admission.log_entry
    # Accepted first, since a browser can read a close code but not the status of a refusal.
    await websocket.accept(headers=with_request_id((), read_request_id(websocket.scope)))
    await asyncio.sleep(0)  # lets uvicorn notice a client that left during the handshake
    with suppress(WebSocketDisconnect):
        try:
            async with service.watches.open(game_id, admission.after, admission.watcher) as watch:
                code = await _Session(websocket, service, game_id, watch, sign_in, log_entry).run()
        except GameNotFound as refusal:
            log_closing(log_entry, refusal)
            code = UNKNOWN_GAME
        except Unavailable as refusal:
            log_closing(log_entry, refusal)
            code = status.WS_1013_TRY_AGAIN_LATER
        if code is not None:
            await websocket.close(code)


class _Session:
    def __init__(
        self,
        websocket: WebSocket,
        service: Service,
        game_id: str,
        watch: Watch,
        sign_in: SignIn,
        log_entry: Entry | None,
    ) -> None:
        self._websocket = websocket
        self._context = service.context
        self._game_id = game_id
        self._watch = watch
        self._identifier = service.identifier
        self._sign_in = sign_in
        self._log_entry = log_entry
        # Held from a move to its reply, so that no other update shows the move first.
        self._sending = asyncio.Lock()
        self._rematched = False

    async def run(self) -> int | None:
        """Returns the code to close with, or None if the client has gone."""
        await self._send(await self._watch.update())
        tasks = [asyncio.create_task(self._push()), asyncio.create_task(self._listen())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            codes = [task.result() for task in done]
            return None if None in codes else codes[0]
        finally:
            for task in tasks:
                task.cancel()

    async def _push(self) -> int | None:
        while not self._rematched:
            await self._watch.wait()
            async with self._sending:
                if message := await self._watch.message():
                    await self._send(message)
                elif ending := self._watch.ending:
                    return _CLOSE_CODES[ending]
        return status.WS_1000_NORMAL_CLOSURE

    async def _listen(self) -> int | None:
        watch = self._watch
        while not self._rematched:
            message = await self._websocket.receive()
            if message["type"] == "websocket.disconnect":
                # The server may enforce the limit on a message's size before the check below.
                if message.get("code") == status.WS_1009_MESSAGE_TOO_BIG:
                    log_closing(self._log_entry, BodyTooLarge())
                return None
            data = message.get("bytes") or (message.get("text") or "").encode()
            if len(data) > schemas.MAX_MESSAGE_BYTES:
                log_closing(self._log_entry, BodyTooLarge())
                return status.WS_1009_MESSAGE_TOO_BIG
            async with self._sending:
                watch.is_busy = True
                await self._reply(data)
                watch.is_busy = False
            if self._sign_in.is_lost:
                return status.WS_1012_SERVICE_RESTART
            if watch.is_due:
                watch.wake()
        return status.WS_1000_NORMAL_CLOSURE

    async def _reply(self, data: bytes) -> None:
        line = MessageLine(self._log_entry) if self._log_entry else None
        ref = None
        action = None
        refusal = None
        try:
            given = parse_json(data)
            ref = _ref_in(given)
            action = _action_in(given)
            sender = await self._sign_in.sender()
            with StoreDeadline():
                update, viewer = await self._move(sender, action, given)
            own_hand = msgspec.json.encode(show_own_hand(update.game, viewer))
            reply = partial(self._send, update, ref, b',"own_hand":' + own_hand)
        except Refusal as error:
            refusal = error
        except Exception:
            log.exception("A move on a socket failed")
            refusal = InternalError()
        if refusal:
            reply = partial(self._refuse, refusal, ref)
        if line:
            line.write(action, refusal)
        # Yields, so that a flood of messages cannot hog the event loop.
        await asyncio.sleep(0)
        await reply()

    async def _move(
        self, sender: Caller, action: str | None, given: object
    ) -> tuple[Update, int | None]:
        # Without a known action, the general model refuses the message and lists its flaws.
        sent = _validated(schemas.MESSAGES[action] if action else schemas.SocketMove, given)
        _, move_of = MOVES[sent.action]
        caller = await self._identifier.identify(sender, (sent.token or "").strip())
        preconditions = Preconditions(None if sent.version is None else (sent.version,), sent.key)
        stored, _, replayed, viewer = await play_move(
            self._context, caller, self._game_id, move_of(sent), sent.seat, preconditions
        )
        await self._watch.catch_up(None if replayed else stored.version)
        return await self._watch.update(), viewer

    async def _refuse(self, refusal: Refusal, ref: str | None) -> None:
        problem = show_problem(refusal, self._websocket.scope.get("root_path", ""))
        reply: schemas.SocketProblem = {"type": "problem", "ref": ref, "problem": problem}
        await self._websocket.send_text(msgspec.json.encode(reply).decode())

    async def _send(
        self, message: Update | Ping, ref: str | None = None, more_fields: bytes = b""
    ) -> None:
        if isinstance(message, Ping):
            ping: schemas.SocketPing = {"type": "ping", "time": show_time(message.at)}
            text = msgspec.json.encode(ping)
        else:
            _, rendered, events = message
            text = b'{"type":"update","ref":%b,"game":%b,"events":[%b]%b}'
            text %= (msgspec.json.encode(ref), rendered, events, more_fields)
        await self._websocket.send_text(text.decode())
        self._rematched = isinstance(message, Update) and message.game.next_game_id is not None


def _ref_in(given: object) -> str | None:
    """Read before validation, so that the reply to an invalid message has its `ref` too."""
    ref = given.get("ref") if isinstance(given, dict) else None
    if isinstance(ref, str) and len(ref) <= schemas.MAX_REF_LENGTH:
        return ref.encode(errors="replace").decode()
    return None


def _action_in(given: object) -> str | None:
    action = given.get("action") if isinstance(given, dict) else None
    return action if isinstance(action, str) and action in MOVES else None


def _validated(model: type[Model], given: object) -> Model:
    try:
        return model.model_validate(given)
    except ValidationError as error:
        errors = error.errors()[:MAX_FLAWS]
        raise InvalidRequest(*(body_flaw(each, each["loc"], model) for each in errors)) from None
