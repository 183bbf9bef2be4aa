"""One open socket: messages in, replies and updates out."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

from fastapi import WebSocket, WebSocketDisconnect, status

from poker_dice.api.deps import Service
from poker_dice.api.http.body import parse_json
from poker_dice.api.moves.schemas import MOVES
from poker_dice.api.operations.request_ids import read_request_id, with_request_id
from poker_dice.api.socket import schemas, views
from poker_dice.api.socket.handshake import Admission
from poker_dice.api.socket.logs import MessageLine, log_closing
from poker_dice.api.socket.reading import action_in, read_message, ref_in
from poker_dice.api.socket.sign_in import SignIn
from poker_dice.errors import (
    BodyTooLarge,
    GameNotFound,
    InternalError,
    Refusal,
    Unavailable,
)
from poker_dice.game.state import Game
from poker_dice.play.caller import Caller
from poker_dice.play.games.move import Preconditions, play_move
from poker_dice.play.limits.store_deadline import StoreDeadline
from poker_dice.play.live.feed import Ending, Update
from poker_dice.play.live.watches import Ping, Watch
from poker_dice.play.presence.visit import Visit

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
    log_entry = admission.log_entry
    # Accepted first, since a browser can read a close code but not the status of a refusal.
    await websocket.accept(headers=with_request_id((), read_request_id(websocket.scope)))
    await asyncio.sleep(0)  # lets uvicorn notice a client that left during the handshake
    with suppress(WebSocketDisconnect):
        try:
            async with service.watches.open(game_id, admission.after, admission.watcher) as watch:
                code = await _Session(websocket, service, game_id, watch, admission).run()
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
        admission: Admission,
    ) -> None:
        self._websocket = websocket
        self._context = service.context
        self._game_id = game_id
        self._watch = watch
        self._visit = Visit(service.context, game_id, watch)
        self._identifier = service.identifier
        self._sign_in = SignIn(websocket, service, admission.sender)
        self._access_log = service.access_log
        self._log_entry = admission.log_entry
        self._client = admission.watcher.client
        # Held from a move to its reply, so that no other update shows the move first.
        self._sending = asyncio.Lock()
        self._rematched = False

    async def run(self) -> int | None:
        """Returns the code to close with, or None if the client has gone."""
        await self._send_news(await self._watch.update())
        tasks = [asyncio.create_task(self._push()), asyncio.create_task(self._listen())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            codes = [task.result() for task in done]
            return None if None in codes else codes[0]
        finally:
            for task in tasks:
                task.cancel()
            self._visit.end()

    async def _push(self) -> int | None:
        watch = self._watch
        while not self._rematched:
            await watch.wait()
            async with self._sending:
                if message := await watch.message():
                    await self._send_news(message)
                elif ending := watch.ending:
                    return _CLOSE_CODES[ending]
                else:
                    for notice in self._visit.member.take_notices():
                        await self._send(views.render_notice(notice))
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
        line = None
        if self._log_entry and self._access_log.admit_socket_line(self._client):
            line = MessageLine(self._log_entry)
        ref = None
        action = None
        refusal = None
        try:
            given = parse_json(data)
            ref = ref_in(given)
            action = action_in(given)
            sender = await self._sign_in.sender()
            with StoreDeadline():
                reply = await self._handle(sender, read_message(action, given), ref)
        except Refusal as error:
            refusal = error
        except Exception:
            log.exception("A message on a socket failed")
            refusal = InternalError()
        if refusal:
            reply = views.render_problem(refusal, self._websocket.scope.get("root_path", ""), ref)
        if line:
            line.write(action, refusal)
        # Yields, so that a flood of messages cannot hog the event loop.
        await asyncio.sleep(0)
        await self._send(reply)

    async def _handle(self, sender: Caller, sent: Any, ref: str | None) -> str:
        """Returns the reply."""
        caller = await self._identifier.identify(sender, (sent.token or "").strip())
        match sent.action:
            case "hello":
                return views.render_notice(await self._visit.say_hello(caller), ref)
            case "react":
                reacted = await self._visit.react(caller, sent.reaction, sent.seat)
                return views.render_notice(reacted, ref)
        _, move_of = MOVES[sent.action]
        preconditions = Preconditions(None if sent.version is None else (sent.version,), sent.key)
        stored, _, replayed, viewer = await play_move(
            self._context, caller, self._game_id, move_of(sent), sent.seat, preconditions
        )
        await self._watch.catch_up(None if replayed else stored.game.version)
        update = await self._watch.update()
        self._follow(update.game)
        return views.render_move_reply(update, viewer, ref)

    def _send_news(self, message: Update | Ping) -> Awaitable[None]:
        if isinstance(message, Ping):
            return self._send(views.render_ping(message))
        self._follow(message.game)
        return self._send(views.render_update(message))

    def _follow(self, game: Game) -> None:
        self._rematched = game.next_game_id is not None
        self._visit.see(game)

    def _send(self, message: str) -> Awaitable[None]:
        return self._websocket.send({"type": "websocket.send", "text": message})
