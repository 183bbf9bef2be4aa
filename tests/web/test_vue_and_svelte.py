"""The client as it is installed, in the manual's Vue and Svelte samples and in Vue's proxies."""

import shutil
from pathlib import Path

import pytest
from fastapi.staticfiles import StaticFiles
from playwright.sync_api import expect
from starlette.applications import Starlette
from starlette.routing import Mount

from tests.support import node
from tests.support.manual import blocks
from tests.support.servers import served

# Every kind of object that the client hands out is held by Vue, used, and handed back.
THROUGH_VUE = """async ([url, holder]) => {
  const hold = (object) => (holder === "ref" ? vue.ref(object).value : vue.reactive(object));
  const dice = hold(new client.PokerDice(url));
  await dice.usePlayer(hold(await dice.createPlayer({ name: "Ann" })));
  const script = [[6, 6, 6, 6, 2], [1, 2, 3, 4, 6], [1, 1, 1, 1, 6]];
  const players = [{}, { kind: "bot" }];
  const game = hold(await dice.create(hold({ mode: "table", players, rounds: 1, script })));
  const replay = hold(new client.Replay(game));
  const steps = [];
  game.subscribe((_, events) => steps.push(...hold(replay.advance(hold(events)))));

  const problem = hold(await game.reroll([]).catch((error) => error));
  await game.roll();
  const picked = hold([4]);
  const rerolling = game.reroll(picked);
  picked.length = 0;
  await rerolling;
  const next = hold(await game.rematch());
  const seen = {
    problem: [problem instanceof client.Problem, problem.code],
    dice: steps.find(({ event }) => event.type === "rerolled").table.players[0].hand.dice,
    hand: game.hand.category,
    next: [next.state.players[0].name, ...next.actions],
    connected: dice.connected,
  };
  for (const each of [game, next]) each.close();
  return seen;
}"""


@pytest.fixture(scope="module")
def site(node_modules, server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("frameworks")
    shutil.copytree(Path(__file__).parent / "frameworks", folder, dirs_exist_ok=True)
    for language in ("vue", "svelte"):
        (sample,) = blocks("docs/client.md", language)
        sample = sample.replace("http://localhost:8000", server.url)
        (folder / f"Game.{language}").write_text(sample, "utf-8")
    (folder / "package.json").write_text('{"type": "module"}')
    node.install_client(folder)
    for name in ("vue", "svelte", "@vitejs", "@sveltejs"):
        node.link_folder(folder / "node_modules" / name, node_modules / name)
    node.run(node_modules / ".bin" / "vite", "build", cwd=folder)
    files = Mount("/", StaticFiles(directory=folder / "dist", html=True))
    with served(Starlette(routes=[files])) as client:
        yield str(client.base_url)


@pytest.mark.parametrize("framework", ["vue", "svelte"])
def test_the_sample_plays_rounds_with_the_dice_picked_and_closes(visit, site, http, framework):
    page = visit().page
    page.goto(site)
    with (
        page.expect_response(lambda each: each.status == 201) as created,
        page.expect_websocket() as socket,
    ):
        page.evaluate("(name) => { window.unmount = mount[name]() }", framework)
    for index in (1, 3):
        page.get_by_role("button", name="Roll", exact=True).click()
        page.get_by_role("checkbox").nth(index).check()
        page.get_by_role("button", name="Reroll").click()
    page.get_by_role("button", name="Roll", exact=True).wait_for()

    events = http.get(f"{created.value.headers['location']}/events").json()["events"]
    rerolls = [each for each in events if each["type"] == "rerolled"]
    assert [each["indices"] for each in rerolls] == [[1], [3]]
    expect(page.get_by_role("paragraph")).to_have_text(rerolls[-1]["hand"]["description"])
    with socket.value.expect_event("close"):
        page.evaluate("unmount()")


@pytest.mark.parametrize("framework", ["vue", "svelte"])
def test_the_sample_counts_watchers(visit, site, server, framework):
    page = visit().page
    page.goto(site)
    with page.expect_response(lambda each: each.status == 201) as created:
        page.evaluate("(name) => { mount[name]() }", framework)
    expect(page.locator("small")).to_have_text("0 watching")
    watch = "([url, id]) => new client.PokerDice(url).open(id).then(() => {})"
    watcher = visit().page
    watcher.goto(site)
    watcher.evaluate(watch, [server.url, created.value.json()["id"]])
    expect(page.locator("small")).to_have_text("1 watching")


@pytest.mark.parametrize("holder", ["ref", "reactive"])
def test_every_object_of_the_client_works_in_vues(visit, site, server, holder):
    visitor = visit()
    visitor.expect_failed_requests()
    page = visitor.page
    page.goto(site)
    assert page.evaluate(THROUGH_VUE, [server.url, holder]) == {
        "problem": [True, "wrong_phase"],
        "dice": [6, 6, 6, 6, 6],
        "hand": "five_of_a_kind",
        "next": ["Ann", "roll", "quit"],
        "connected": True,
    }
