"""`poker-dice/react` as it is installed, built by Vite, in StrictMode and on a server.

Also the pages that the manual builds without React.
"""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
from fastapi import Depends, FastAPI, HTTPException, Request
from fastapi.staticfiles import StaticFiles
from playwright.sync_api import expect

from poker_dice.app import create_app
from poker_dice.settings import Settings
from tests.support import node
from tests.support.manual import blocks
from tests.support.servers import served, wait_until
from tests.web.chromium import new_page, with_back_forward_cache
from tests.web.visitor import Visitor

SAMPLE, INVITING = blocks("docs/react.md", "tsx")
(PLAIN_PAGE,), (PLAIN_INVITING,) = (blocks("docs/client.md", each) for each in ("html", "js"))
SHOW_INVITING = """
import { OnlineGame } from "./inviting.tsx";
if (location.search === "?inviting") render(<OnlineGame />);
"""
DUEL = {"mode": "duel", "players": [{}, {"kind": "remote"}]}
# Each marked line must be refused, which shows that the types are not simply `any`.
MISTAKES = """
import type { PokerDice } from "poker-dice";
import { useGame } from "poker-dice/react";
declare const dice: PokerDice, id: string | null;
const { game, state, reroll } = useGame(dice, id ? { join: id, invite: null } : { match: {} });
if (game) state.round.toFixed();
// @ts-expect-error
state.round;
// @ts-expect-error
reroll(0);
// @ts-expect-error
useGame(dice, { open: id });
"""


async def signed_in(request: Request):
    if request.cookies.get("session") != "valid":
        raise HTTPException(401, "Sign in first.")


@pytest.fixture(scope="module")
def project(node_modules, server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("react")
    shutil.copytree(Path(__file__).parent / "react", folder, dirs_exist_ok=True)
    (folder / "public").mkdir()
    samples = {
        "sample.tsx": SAMPLE,
        "inviting.tsx": INVITING,
        "public/plain.html": PLAIN_PAGE,
        "public/inviting.html": re.sub(r"const game = .*", PLAIN_INVITING, PLAIN_PAGE),
    }
    for name, sample in samples.items():
        (folder / name).write_text(sample.replace("http://localhost:8000", server.url), "utf-8")
    (folder / "public" / "favicon.ico").touch()
    with (folder / "browser.jsx").open("a") as entry:
        entry.write(SHOW_INVITING)
    (folder / "package.json").write_text('{"type": "module"}')
    node.install_client(folder)
    for name in ("react", "react-dom", "@types"):
        node.link_folder(folder / "node_modules" / name, node_modules / name)
    return folder


@pytest.fixture(scope="module")
def site(project, node_modules, server):
    # Only React's development build runs effects twice in StrictMode.
    variables = os.environ | {"NODE_ENV": "development", "VITE_API": server.url}
    node.run(node_modules / ".bin" / "vite", "build", cwd=project, env=variables)
    guarded = create_app(Settings(access_log=False), dependencies=[Depends(signed_in)])
    app = FastAPI(lifespan=guarded.router.lifespan_context)
    app.mount("/guarded", guarded)
    app.mount("/", StaticFiles(directory=project / "dist", html=True))
    with served(app) as client:
        yield str(client.base_url)


class App:
    def __init__(self, visitor, site):
        self.page, self.run = visitor.page, visitor.page.evaluate
        self.expect_failed_requests = visitor.expect_failed_requests
        self._posts, self._sockets = [], []
        self.page.on("request", lambda sent: sent.method == "POST" and self._posts.append(sent.url))
        self.page.on("websocket", lambda socket: self._sockets.append(socket))
        self.page.goto(site)

    def show(self, source, mode="visible", **expected):
        self.run("([source, mode]) => { renders.length = 0; show(source, mode) }", [source, mode])
        return self.shows(**expected)

    def shows(self, **expected):
        def shown():
            fields = json.loads(self.page.locator("pre").text_content())
            return all(fields.get(name) == value for name, value in expected.items()) and fields

        return wait_until(shown)

    def posted(self):
        return [url.rsplit("/", 1)[1] for url in self._posts]

    def has_sockets(self, *ids):
        def open_ids():
            self.run("0")  # Playwright delivers events only during a call.
            return tuple(each.url.split("/")[-2] for each in self._sockets if not each.is_closed())

        wait_until(lambda: open_ids() == ids)


@pytest.fixture
def app(visit, site):
    return App(visit(), site)


def test_the_hook_gives_presence_and_reactions(app):
    game_id = app.show({"create": {}}, phase="roll")["id"]
    app.page.wait_for_function("hook.presence")
    assert app.run("hook.presence") == {"here": [0], "away": [], "watchers": 0}
    assert app.run("hook.roll()")
    app.shows(phase="reroll")
    assert app.run("Promise.all([hook.react('wow'), hook.react('Not a code')])") == [True, False]
    assert app.run("reactions") == [{"seat": 0, "reaction": "wow", "phase": "reroll"}]
    app.shows(id=game_id, pending=None, error=None)

    app.show(None, id=None)
    assert app.run("Promise.all([hook.presence, hook.react('wow')])") == [None, False]


def test_the_samples_are_strictly_typed(project):
    (project / "mistakes.ts").write_text(MISTAKES)
    strictly = ("--strict", "--skipDefaultLibCheck", "--noEmit", "--module", "nodenext")
    files = ("--jsx", "react-jsx", "sample.tsx", "inviting.tsx", "mistakes.ts")
    node.tsc(*strictly, *files, cwd=project)


def test_a_server_renders_the_samples_as_loading_and_sends_nothing(project, node_modules):
    build = ("build", "--ssr", "server.jsx", "--outDir", "ssr")
    node.run(node_modules / ".bin" / "vite", *build, cwd=project)
    assert node.run("node", "ssr/server.js", cwd=project) == "<p>Loading…</p>\n" * 2


def test_the_sample_plays_a_game_step_by_step_and_its_rematch(app):
    page = app.page
    app.run("showSample()")
    page.get_by_role("button", name="Roll").wait_for()
    app.run("""() => {
      window.seen = [];
      const main = document.querySelector("main");
      const note = () => seen.push([...main.querySelectorAll("p")].map((p) => p.textContent));
      const changes = { subtree: true, childList: true, characterData: true };
      new MutationObserver(note).observe(main, changes);
    }""")
    page.get_by_role("button", name="Roll").click()
    page.get_by_role("checkbox").nth(2).check()
    page.get_by_role("button", name="Reroll").click()
    expect(page.get_by_role("status")).to_contain_text("the pot of 2 credits")

    seen = app.run("seen")
    assert ["Ann: 99 credits. ", "Bot: 99 credits. ", ""] in seen
    assert any(re.search(r"99 credits\. \w", own) for own, _, _ in seen)
    assert all(bots.endswith("credits. ") for _, bots, result in seen if not result)
    page.get_by_role("button", name="Rematch").click()
    expect(page.get_by_role("button", name="Roll")).to_be_enabled()
    expect(page.get_by_role("status")).to_be_empty()
    assert app.posted().count("games") == app.posted().count("rematch") == 1


def test_the_sample_shows_the_hidden_dice_of_a_missed_roll_and_plays_on(visit, site):
    visitor = visit()
    app, page = App(visitor, site), visitor.page
    visitor.rig("games", turn_seconds=3, grace_moves=2)
    app.run("showSample()")
    expect(page.get_by_role("checkbox", disabled=False)).to_have_count(5)
    expect(page.get_by_text("Ann: 99 credits")).to_have_text(re.compile(r"credits\. \w"))
    expect(page.get_by_text("Bot: 99 credits")).to_have_text("Bot: 99 credits.")
    expect(page.get_by_role("status")).to_contain_text("the pot of 2 credits")


def test_the_inviting_sample_seats_a_friend_and_resumes_after_a_reload(visit, site):
    host, friend = visit().page, visit().page
    host.goto(f"{site}/?inviting")
    link = host.get_by_text("Send a friend").text_content().rpartition(" ")[2]
    host.wait_for_url(link)
    friend.goto(link)
    expect(friend.get_by_role("button", name="Roll")).to_be_disabled()
    host.get_by_role("button", name="Roll").click()
    friend.reload()
    expect(friend.get_by_role("button", name="Roll")).to_be_enabled()
    expect(host.get_by_role("button", name="Roll")).to_be_disabled()
    friend.get_by_role("button", name="Roll").click()
    for page in (host, friend):
        page.get_by_role("button", name="Keep").click()
    expect(friend.get_by_role("button", name="Roll")).to_be_enabled()


def test_the_plain_page_plays_a_whole_game_and_rerolls_the_dice_picked(visit, site, http):
    page = visit().page
    with page.expect_response(lambda each: each.status == 201) as created:
        page.goto(f"{site}/plain.html")
    for number in (1, 2, 3):
        expect(page.locator("#table")).to_contain_text(f"Round {number}: roll")
        page.get_by_role("button", name="roll", exact=True).click()
        page.get_by_role("button", name="reroll").wait_for()
        page.get_by_role("checkbox").nth(number).check()
        page.get_by_role("button", name="reroll").click()
    expect(page.locator("#table")).to_contain_text("finished")
    expect(page.locator("#message")).to_contain_text("the pot")

    events = http.get(f"{created.value.headers['location']}/events").json()["events"]
    rerolls = [each for each in events if (each["type"], each["seat"]) == ("rerolled", 0)]
    assert [each["indices"] for each in rerolls] == [[1], [2], [3]]


def test_the_plain_page_seats_a_friend_and_resumes_after_a_reload(visit, site):
    host, friend = visit().page, visit().page
    host.goto(f"{site}/inviting.html")
    expect(host.locator("#table")).to_contain_text("waiting")
    link = host.evaluate("location.href")
    assert re.search(r"#game=\w+&invite=.+", link)
    friend.goto(link)
    expect(host.locator("#table")).to_contain_text("Bo: ")
    for page in (host, friend):
        page.reload()
        page.get_by_role("button", name="roll", exact=True).click()
        expect(page.get_by_role("checkbox")).to_have_count(5)
    expect(host.get_by_role("button")).to_have_text("reroll")


def test_a_game_is_made_once_and_closed_when_it_is_no_longer_shown(app, http):
    first = app.show({"create": DUEL}, phase="waiting", seat=0)["id"]
    assert app.run("effects") == 2
    app.has_sockets(first)

    app.show({"create": DUEL}, "hidden")
    app.has_sockets()
    app.show({"create": DUEL}, id=first)
    for source in ({"join": first}, {"open": first}):
        app.show(source)
        wait_until(lambda: app.run("renders.length"))
        assert {each.get("id") for each in app.run("renders")} == {first}
    assert app.posted() == ["games"]

    other = http.post("/games", json=DUEL).json()
    joining = {"join": other["id"], "invite": other["invites"][0]["invite"], "name": "Bo"}
    app.show(joining, id=other["id"], seat=1, phase="bet")
    assert first not in [each.get("id") for each in app.run("renders")]
    assert app.posted() == ["games", "join"]
    app.has_sockets(other["id"])

    app.show(None, id=None, loading=False)
    app.has_sockets()
    app.show({"open": first}, id=first)
    app.has_sockets(first)
    app.run("unmount()")
    app.has_sockets()


def test_failures_and_pending_moves_are_shown(app):
    app.expect_failed_requests()
    app.show("an id", error="TypeError")
    app.show({"open": "0" * 32}, error="game_not_found", loading=False)
    first = app.show({"create": {}}, phase="roll", error=None)["id"]
    assert app.run("hook.reroll([0])") is False
    app.shows(error="wrong_phase", pending=None)

    app.page.context.set_offline(True)
    app.run("() => { window.taps = Promise.all([hook.roll(), hook.roll()]) }")
    app.shows(pending="roll", connected=False, error=None)
    app.page.context.set_offline(False)
    assert app.run("taps") == [True, False]
    app.shows(phase="reroll", pending=None, connected=True, error=None)

    app.run("hook.restart()")
    assert app.shows(phase="roll")["id"] != first


def test_a_hosts_refusal_is_shown_until_the_sign_in_is_renewed(app):
    app.expect_failed_requests()
    app.run("connect('/guarded'); document.cookie = 'session=valid'")
    game = app.show({"create": {}}, phase="roll")["id"]
    # The event makes the client connect again, with the cookie that it has then.
    reconnect = "(cookie) => { document.cookie = cookie; dispatchEvent(new Event('online')) }"
    app.run(reconnect, "session=expired")
    app.shows(id=game, error="unexpected_answer", connected=False)
    assert app.run("hook.roll()") is False
    app.shows(error="unexpected_answer", pending=None)
    assert app.run("[hook.error.status, hook.error.message]") == [401, "Sign in first."]

    app.run(reconnect, "session=valid")
    app.shows(id=game, phase="roll", error=None, connected=True)
    assert app.run("hook.roll()") is True


@pytest.mark.parametrize("how", ["unmounting", "closing the tab"])
def test_a_waiting_match_is_left_by(app, http, how):
    game = app.show({"match": {"credits": 61}}, phase="waiting")["id"]
    assert app.posted() == ["players", "matches"]
    if how == "unmounting":
        app.run("unmount()")
    else:
        app.page.close(run_before_unload=True)
    assert wait_until(lambda: http.get(f"/games/{game}").json()["result"])["reason"] == "unmatched"


def test_a_match_is_searched_for_again_after_back_from_the_back_forward_cache(browser, site, http):
    with with_back_forward_cache(browser) as caching:
        app = App(Visitor(new_page(caching), site), site)
        left = app.show({"match": {"credits": 62}}, phase="waiting")["id"]
        app.run("addEventListener('pageshow', ({ persisted }) => (window.cached = persisted))")
        app.page.goto(f"{site}/guarded/healthz")
        wait_until(lambda: http.get(f"/games/{left}").json()["result"])
        app.page.go_back(wait_until="commit")
        assert app.run("window.cached")

        wait_until(lambda: app.run("hook.state?.id ?? ''") not in ("", left))
        assert app.run("[hook.state.phase, hook.state.starting_credits]") == ["waiting", 62]
