"""The client in Chromium, on another origin's page, over plain http and not on localhost."""

import json
import subprocess
from pathlib import Path

import pytest
from fastapi import FastAPI
from fastapi.responses import FileResponse, HTMLResponse
from playwright.sync_api import expect

from tests.support.manual import blocks
from tests.support.servers import Server, served
from tests.web.visitor import PLAIN_HTTP_HOST

HERE = Path(__file__).parent
(SAMPLE,) = blocks("docs/client.md", "html")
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
OUTAGE_IN_PAGE = """async (url) => {
  const [{ PokerDice }, { begin }] = [await import(`${url}/client.js`), await import("/outage.js")];
  window.finished = (await begin(PokerDice, url))();
}"""
OUTAGE_IN_NODE = """
import { PokerDice } from "poker-dice";
import { begin } from "./outage.js";
setTimeout(process.exit, 90_000, 1).unref();
const finish = await begin(PokerDice, process.argv[1]);
console.log("begun");
console.log(JSON.stringify(await finish()));
"""


@pytest.fixture(scope="module")
def api(server):
    return f"http://{PLAIN_HTTP_HOST}:{server.port}"


@pytest.fixture(scope="module")
def site(api):
    app = FastAPI()
    app.get("/")(lambda: HTMLResponse(SAMPLE.replace("http://localhost:8000", api)))
    app.get("/blank")(lambda: HTMLResponse(""))
    app.get("/outage.js")(lambda: FileResponse(HERE / "outage.js"))
    with served(app) as client:
        yield f"http://{PLAIN_HTTP_HOST}:{client.base_url.port}/"


@pytest.fixture
def new_page(browser):
    errors = []

    def make():
        page = browser.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        return page

    yield make
    for context in browser.contexts:
        context.close()
    assert errors == []


def test_the_manuals_online_game_takes_15_lines():
    assert len(SAMPLE.splitlines()) <= 15


def test_the_manuals_online_game_is_played_to_a_checked_end(new_page, site, api):
    ann, bob = new_page(), new_page()
    moves_by_socket = []
    ann.on("websocket", lambda socket: socket.on("framesent", lambda f: moves_by_socket.append(f)))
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
    assert moves_by_socket


def test_hidden_tabs_without_sockets_leave_connections_for_moves(new_page, site, api):
    page = new_page()
    page.goto(f"{site}blank")
    assert page.evaluate(HIDDEN_TABS, api) == "reroll"


# Node takes part here so that one slow restart serves both.
def test_games_in_a_page_and_in_node_outlast_lost_answers_and_a_kill(
    new_page, site, node_modules, tmp_path
):
    store = f"sqlite:///{tmp_path}/games.db"
    page = new_page()
    page.goto(f"{site}blank")
    command = ["node", "--experimental-websocket", "--input-type=module", "-e", OUTAGE_IN_NODE]
    with (
        Server(store=store) as first,
        subprocess.Popen([*command, first.url], cwd=HERE, stdout=subprocess.PIPE) as node,
    ):
        page.evaluate(OUTAGE_IN_PAGE, f"http://{PLAIN_HTTP_HOST}:{first.port}")
        assert node.stdout.readline() == b"begun\n"
        first.kill()
        with Server(store=store, port=first.port) as second:
            for outcome in (json.load(node.stdout), page.evaluate("finished")):
                history = second.http.get(f"/games/{outcome['id']}/events?after=2").json()["events"]
                assert [event["type"] for event in history].count("bet") == 2
                assert outcome["heard"] == [history, history]
                assert outcome["lost"] == ["socket", "http"]
                assert outcome["verdicts"] == ["passed", "passed"]
