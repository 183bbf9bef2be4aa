"""The client in Chromium, on another origin's page, over plain http and not on localhost."""

import pytest
from fastapi import FastAPI
from fastapi.responses import HTMLResponse
from playwright.sync_api import expect

from tests.support.manual import blocks
from tests.support.servers import served
from tests.web.visitor import PLAIN_HTTP_HOST

(SAMPLE,) = blocks("README.md", "html")
CHECK = """async (url) => {
  const { PokerDice, readLink } = await import(`${url}/client.js`);
  const game = await new PokerDice(url).open(readLink(location.href).id);
  const { verdict, findings } = await game.checkDice();
  return [isSecureContext, verdict, findings.at(-1).text];
}"""
HIDDEN_TABS = """async (url) => {
  Object.defineProperty(document, "hidden", { value: true });
  const { PokerDice } = await import(`${url}/client.js`);
  const dice = new PokerDice(url, { WebSocket: null });
  const games = [];
  for (let tab = 0; tab < 7; tab++) games.push(await dice.create({ rounds: tab + 1 }));
  return (await games[0].roll()).phase;
}"""


@pytest.fixture(scope="module")
def api(server):
    return f"http://{PLAIN_HTTP_HOST}:{server.port}"


@pytest.fixture(scope="module")
def site(api):
    app = FastAPI()
    app.get("/")(lambda: HTMLResponse(SAMPLE.replace("http://localhost:8000", api)))
    app.get("/blank")(lambda: HTMLResponse(""))
    with served(app) as client:
        yield f"http://{PLAIN_HTTP_HOST}:{client.base_url.port}/"


def test_the_readmes_online_game_takes_15_lines():
    assert len(SAMPLE.splitlines()) <= 15


def test_the_readmes_online_game_is_played_to_a_checked_end(visit, site, api):
    ann, bob = visit().page, visit().page
    sent_by_socket = []
    ann.on("websocket", lambda socket: socket.on("framesent", lambda f: sent_by_socket.append(f)))
    bob.add_init_script("delete window.WebSocket")
    ann.goto(site)
    expect(ann.locator("#info")).to_contain_text("Send a friend")
    bob.goto(ann.locator("#info").inner_text().removeprefix("Send a friend "))

    for order in [(ann, bob), (bob, ann), (ann, bob)]:
        for action in ("roll", "reroll"):
            for page in order:
                page.get_by_role("button", name=action, exact=True).dispatch_event("click")
        expect(order[0].locator("#info")).not_to_contain_text("reroll")
        order[0].reload()

    for page in (ann, bob):
        expect(page.locator("#info")).to_contain_text("finished")
        secure, verdict, own_throws = page.evaluate(CHECK, api)
        assert (secure, verdict) == (False, "passed")
        assert "6 looked for" in own_throws
    assert any('"action":"roll"' in message for message in sent_by_socket)


def test_hidden_tabs_without_sockets_leave_connections_for_moves(visit, site, api):
    page = visit().page
    page.goto(f"{site}blank")
    assert page.evaluate(HIDDEN_TABS, api) == "reroll"
