"""`poker-dice serve` with little patience, around an app that needs no game.

Run as `python -m tests.server.echo serve`.
"""

import asyncio
from contextlib import suppress

from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocketDisconnect

from poker_dice.cli import main
from poker_dice.server import serving, stalls


async def echo(websocket):
    await websocket.accept()
    async for text in websocket.iter_text():
        await websocket.send_text(text)


async def talk(websocket):
    await websocket.accept()
    with suppress(WebSocketDisconnect):
        for _ in range(20_000):
            await websocket.send_text("x" * 50_000)


async def deaf(websocket):
    await websocket.accept()
    await asyncio.sleep(60)


async def turns(websocket):
    """Answers each message with the number of turns that the event loop gave to another task."""
    count = 0

    async def other_client():
        nonlocal count
        while True:
            count += 1
            await asyncio.sleep(0)

    await websocket.accept()
    other = asyncio.create_task(other_client())
    try:
        async for _ in websocket.iter_text():
            await websocket.send_text(str(count))
    finally:
        other.cancel()


async def body(request):
    return Response(await request.body())


async def zeros(request):
    return Response(bytes(request.path_params["size"]))


app = Starlette(
    routes=[
        Route("/healthz", body),
        Route("/body", body, methods=["POST"]),
        Route("/zeros/{size:int}", zeros),
        *(WebSocketRoute(f"/{each.__name__}", each) for each in (echo, talk, deaf, turns)),
    ]
)

if __name__ == "__main__":
    stalls.STALL_SECONDS = 0.5
    serving.create_app = lambda _: app
    main()
