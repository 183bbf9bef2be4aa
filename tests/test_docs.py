"""The README and the manual say what is so."""

import json
import re
import subprocess

import pytest

from poker_dice.app import create_app
from poker_dice.game.modes import MODES
from poker_dice.game.state import Mode
from poker_dice.rules.catalog import RULESETS
from poker_dice.settings import Settings
from poker_dice.strategy.odds import roll_counts
from tests.support.manual import PAGES, blocks, page
from tests.support.playing import Seat, ok
from tests.support.servers import served

WITH_CURL = [
    "README.md",
    *(f"docs/{name}.md" for name in ("api", "advice", "rules", "testing", "players")),
]


def test_no_page_has_curl_calls_that_are_not_run():
    assert {path.name for path in PAGES if "curl -s" in path.read_text("utf-8")} == {
        name.rpartition("/")[2] for name in WITH_CURL
    }


@pytest.mark.parametrize("name", WITH_CURL)
def test_the_curl_calls_succeed_and_show_what_the_page_says(server, name):
    """A comment such as `# … text …` is part of the answer to the call above it."""
    lines = [line for block in blocks(name, "sh") if "curl" in block for line in block.splitlines()]
    script = "\necho\n".join(lines).replace("curl -s", "curl -s --fail --noproxy '*'")
    script = script.replace("localhost:8000", server.url)
    printed = subprocess.check_output(["bash", "-euo", "pipefail", "-c", script], text=True)
    for line, answer in zip(lines, printed.split("\n"), strict=True):
        if line.startswith("curl"):
            last = answer
            assert json.loads(answer)
        elif line.startswith("# … "):
            assert line.strip("# …") in last


def test_the_readmes_online_game_is_the_one_that_is_tested():
    assert blocks("README.md", "html") == blocks("docs/client.md", "html")[:1]


@pytest.mark.parametrize("name", ["docs/fairness.md", "docs/online.md"])
def test_the_python_examples_hold(server, name):
    (example,) = blocks(name, "python")
    assert "assert" in example
    exec(example.replace("localhost:8000", server.url.removeprefix("http://")), {})


def test_both_ways_of_mounting_serve_only_those_signed_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in blocks("docs/embedding.md", "python"):
        exec(example, names)
        with served(names["app"]) as http:
            assert http.post("/dice/games").status_code == 401
            assert http.post("/dice/games", headers={"Cookie": "session=let-me-in"}).is_success


def test_the_recipes_add_an_endpoint_and_a_mode(monkeypatch):
    names, app = {}, create_app()
    for recipe in blocks("docs/architecture.md", "python"):
        exec(recipe, names)
    app.include_router(names["router"])
    monkeypatch.setitem(MODES, Mode.SOLO, names["OneThrow"]())
    with served(app) as http:
        assert Seat.create(http).play("roll")["round"] == 2
        duel = Seat.create(http, mode="duel")
        duel.play("bet", amount=3)
        assert ok(duel.read("/pot")) == {"pot": 3}


def test_the_odds_table_and_the_worked_example_are_the_services(http):
    text = page("docs/advice.md")
    for column, ruleset in enumerate(RULESETS.values()):
        for category, count in roll_counts(ruleset).items():
            cells = re.search(rf"^\| `{category}` \|(.*)", text, re.MULTILINE)[1].split("|")
            assert cells[column].strip() == f"{count:,}"
    options = ok(http.post("/advice", json={"dice": [3, 3, 4], "goal": "payout"}))["options"]
    rows = re.findall(r"^\| `(\[\d?\])`.*`(.+)` \|$", text, re.MULTILINE)
    assert rows == [(str(each["indices"]), each["exact"]) for each in options[:3]]


def test_the_typescript_example_is_the_one_that_is_tested():
    assert blocks("docs/api.md", "ts") == [page("tests/web/typescript/play.ts")]


def test_every_setting_is_described():
    text = page("docs/running.md")
    assert [name for name in Settings.model_fields if f"`{name.upper()}`" not in text] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        linked = path.parent / (target or path.name)
        assert linked.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [each.lower().replace(" ", "-") for each in headings]
