"""The TypeScript recipe in the docs: generate types, compile a client strictly, and play."""

import re
import shutil
from functools import partial
from pathlib import Path

from tests.support import node
from tests.support.servers import ROOT

CLIENT = Path(__file__).parent / "typescript" / "play.ts"
# Each marked line must be refused, which shows that the types are not simply `any`.
MISTAKES = """
import createClient from "openapi-fetch";
import type { components, paths } from "./poker-dice.js";
declare const event: components["schemas"]["Event"];
declare const game: components["schemas"]["Game"];
const api = createClient<paths>();
// What an answer holds can be sent back.
api.POST("/games", { body: { ruleset: game.ruleset, mode: game.mode } });
// @ts-expect-error
event.hand;
// @ts-expect-error
api.POST("/games", { body: { mode: 2 } });
// @ts-expect-error
api.POST("/games/{id}/reroll", { params: { path: { id: "" } }, body: {} });
"""


def test_the_client_has_no_way_around_the_types():
    assert not re.search(r"\b(as|any)\b|[\w)\]]!|@ts-", CLIENT.read_text())


def test_a_client_on_generated_types_compiles_and_plays(node_modules, server, tmp_path):
    run = partial(node.run, cwd=tmp_path)
    node.link_folder(tmp_path / "node_modules", node_modules)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    (tmp_path / "mistakes.ts").write_text(MISTAKES)
    shutil.copy(CLIENT, tmp_path)
    programs = node_modules / ".bin"
    # Not .d.ts, which --skipLibCheck would skip along with the libraries' own declarations.
    run(programs / "openapi-typescript", ROOT / "openapi" / "openapi.json", "-o", "poker-dice.ts")
    strictly = ("--strict", "--skipLibCheck", "--module", "nodenext")
    node.tsc(*strictly, "play.ts", "mistakes.ts", cwd=tmp_path)

    script = "import('./play.js').then(m => m.play(process.argv[1])).then(g => console.log(g.id))"
    *printed, game_id = run("node", "-e", script, server.url).splitlines()

    game = server.http.get(f"/games/{game_id}").json()
    own, bots = (player["hand"]["description"] for player in game["players"])
    assert game["result"]["reason"] == "rounds_played"
    assert printed == [
        "Bets come first.",
        f"Seat 0: {own}",
        f"Seat 1: {bots}",
        game["last_round"]["explanation"],
    ]
