from typing import Annotated

from fastapi import APIRouter, Query, Request, Response, WebSocket

from poker_dice.api.callers.origins import is_from_own_or_named_origin
from poker_dice.api.deps import CallerDep, GameId, Service, ServiceDep, sender_of
from poker_dice.api.http.routing import JsonRoute
from poker_dice.api.operations.access_log import ENTRY
from poker_dice.api.operations.request_ids import read_request_id, with_request_id
from poker_dice.api.socket.handshake import HANDSHAKE, Admission, Handshake, send_as_get
from poker_dice.api.socket.session import serve_socket
from poker_dice.errors import UpgradeRequired

_PATH = "/games/{id}/socket"

# A host's guards are added to `handshake_router`, whose response decides if the socket opens.
handshake_router = APIRouter(route_class=JsonRoute, include_in_schema=False)
router = APIRouter()


@handshake_router.get(_PATH)
async def admit_socket(
    request: Request, caller: CallerDep, after: Annotated[int | None, Query(ge=0)] = None
) -> Response:
    if (handshake := request.scope.get(HANDSHAKE)) is None:
        raise UpgradeRequired(
            "Open this as a WebSocket, with ws:// or wss://. A proxy in between must pass on the "
            "headers Upgrade and Connection."
        )
    handshake.admission = Admission(after, caller, sender_of(request), request.scope.get(ENTRY))
    return Response(status_code=101)


@router.websocket(_PATH)
async def game_socket(websocket: WebSocket, game_id: GameId, service: ServiceDep) -> None:
    # CORS does not cover sockets.
    origins = service.cors_origins
    if "*" not in origins and not is_from_own_or_named_origin(websocket, origins):
        await _refuse_origin(websocket, service)
        return
    response = await send_as_get(websocket, handshake := Handshake())
    if handshake.admission:
        await serve_socket(websocket, service, game_id, handshake.admission)
    else:
        await websocket.send_denial_response(response)


async def _refuse_origin(websocket: WebSocket, service: Service) -> None:
    request_id = read_request_id(websocket.scope)
    response = Response(status_code=403)
    response.raw_headers = with_request_id(response.raw_headers, request_id)
    if entry := service.access_log.begin(websocket.scope, "GET", request_id):
        entry.write(response.status_code, 0)
    await websocket.send_denial_response(response)
