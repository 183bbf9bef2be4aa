"""The client as an npm package: its types, and the manual's TypeScript samples."""

import json
import re
import shutil
from pathlib import Path

from tests.support import declarations
from tests.support.manual import blocks
from tests.support.needs import need_program
from tests.support.node import NPM_FLAGS, install_client, run, tsc
from tests.support.servers import ROOT

# Each marked line must be refused, which shows that the types are not simply `any`.
MISTAKES = """
import { PokerDice, Problem, Replay, type Game } from "poker-dice";
declare const dice: PokerDice, error: unknown;
const game = await dice.create({ mode: "duel" });
const state: Game = await game.bet(1);
await dice.create({ ruleset: state.ruleset, mode: state.mode });
if (error instanceof Problem && error.code === "unreachable") error.retryAfter?.toFixed();
new PokerDice("", { storage: localStorage, WebSocket, headers: async () => ({ Cookie: "" }) });
new PokerDice("", { token: async ({ expired }) => (expired ? "new" : null) });
await dice.usePlayer(await dice.createPlayer());
await dice.advise({ dice: [1, 2, 3], rivals: [{ dice: [4, 4, 5], final: true }] });
const puzzle = await dice.puzzle();
await dice.answerPuzzle(puzzle.id, { ruleset: puzzle.ruleset, answers: [[0, 2], []] });
// @ts-expect-error
(await game.review()).seats[0].accuracy.toFixed();
// @ts-expect-error
new PokerDice("", { token: "a JWT" });
// @ts-expect-error
await dice.create({ player: [] });
// @ts-expect-error
await game.reroll(0);
// @ts-expect-error
game.subscribe((_, [event]) => event.hand);
// @ts-expect-error
(await dice.me()).name;
// @ts-expect-error
new Replay(game).advance([])[0].table.turn;
"""


def test_the_declared_schemas_are_the_documents(node_modules):
    assert declarations.PATH.read_text("utf-8") == declarations.generate(), "run `make openapi`"


def test_the_javascript_is_strictly_typed_and_is_what_is_declared(node_modules):
    tsc("--project", Path(__file__).parent)


def test_the_samples_compile_and_play_on_the_installed_package(node_modules, server, tmp_path):
    names = ("sample.ts", "presence.ts", "replay.ts", "hidden.ts", "errors.ts")
    for name, sample in zip(names, blocks("docs/client.md", "ts"), strict=True):
        (tmp_path / name).write_text(sample.replace("http://localhost:8000", server.url))
    (tmp_path / "mistakes.ts").write_text(MISTAKES)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    install_client(tmp_path)
    strictly = ("--strict", "--skipDefaultLibCheck", "--module", "nodenext")
    tsc(*strictly, *names, "mistakes.ts", cwd=tmp_path)

    explanation, verdict = run("node", "sample.js", cwd=tmp_path).splitlines()
    assert explanation.endswith(".")
    assert verdict == "The dice check has passed."
    assert re.fullmatch(r"(\d+ ){5}null\n", run("node", "hidden.js", cwd=tmp_path))
    assert run("node", "errors.js", cwd=tmp_path) == "422 wrong_count\n"
    heard = run("node", "--experimental-websocket", "presence.js", cwd=tmp_path)
    assert heard.splitlines() == ["Here: unknown", "Here: [ 0 ]", "Player 1 Good luck!"]
    steps = re.findall(r"^(\w+) 2 ", run("node", "replay.js", cwd=tmp_path), re.MULTILINE)
    assert steps == ["anted", "rolled", "rolled"]
    assert not (tmp_path / "node_modules" / "react").exists()


def test_from_a_git_url_it_installs_only_the_client_and_its_readme_plays(
    node_modules, server, tmp_path
):
    repository, project = tmp_path / "repository", tmp_path / "project"
    shutil.copytree(ROOT / "frontend", repository / "frontend")
    for name in ("package.json", "README.md", ".gitignore", "Makefile"):
        shutil.copy(ROOT / name, repository)
    git = (need_program("git"), "-c", "user.name=Ann", "-c", "user.email=ann@example.com")
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=All"]):
        run(*git, *command, cwd=repository)
    project.mkdir()
    (project / "package.json").write_text('{"type": "module"}')
    options = ("--offline", "--allow-git=root", f"--cache={tmp_path / 'cache'}", *NPM_FLAGS)
    run("npm", "install", *options, f"git+{repository.as_uri()}", cwd=project)

    installed = project / "node_modules" / "poker-dice"
    client = {f"frontend/client/{name}" for name in files_in(ROOT / "frontend" / "client")}
    # npm packs the README at the root whatever `files` says.
    assert files_in(installed) == client | {"package.json", "README.md"}
    (sample,) = blocks(installed / "frontend" / "client" / "README.md", "js")
    (project / "sample.js").write_text(sample.replace("http://localhost:8000", server.url))
    assert re.fullmatch(r"[A-Z].+\n", run("node", "sample.js", cwd=project))


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_nothing_makes_npm_install_tools_before_it_packs_a_git_url():
    manifest = json.loads((ROOT / "package.json").read_text("utf-8"))
    assert not manifest.keys() & {"scripts", "workspaces", "devDependencies"}


def test_the_served_client_has_the_packages_exports(node_modules, http, tmp_path):
    served = tmp_path / "client.mjs"
    served.write_bytes(http.get("/client.js").content)
    script = "import(process.argv[1]).then((module) => console.log(...Object.keys(module)))"
    for module in (served.as_uri(), "poker-dice"):
        assert run("node", "-e", script, module) == "PokerDice Problem Replay readLink\n"
