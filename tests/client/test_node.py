"""Runs the `*.test.js` files here, which drive the client in Node against real servers."""

import re
from pathlib import Path

from fastapi import Depends, FastAPI, HTTPException, Request

from poker_dice.app import create_app
from tests.support.node import run
from tests.support.servers import environment, served

FILES = sorted(Path(__file__).parent.glob("*.test.js"))


async def signed_in(request: Request):
    if request.headers.get("Authorization") != "Bearer signed-in":
        raise HTTPException(401)


def test_the_client_in_node(node_modules, server):
    dice = create_app(dependencies=[Depends(signed_in)])
    host = FastAPI(lifespan=dice.router.lifespan_context)
    host.mount("/dice", dice)
    with served(host) as guarded:
        places = {
            "SERVER_URL": server.url,
            "GUARDED_URL": str(guarded.base_url.join("/dice")),
        }
        report = run(
            *("node", "--experimental-websocket", "--test", "--test-reporter=spec"),
            *(f"--test-concurrency={len(FILES)}", "--test-timeout=90000", *FILES),
            env=environment() | places,
        )
    assert int(re.search(r"pass (\d+)", report)[1]) > len(FILES)
