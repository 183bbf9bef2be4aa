"""The README and the manual say what is so."""

import json
import re
import subprocess

import pytest

from poker_dice.rules.catalog import RULESETS
from poker_dice.settings import Settings
from poker_dice.strategy.odds import roll_counts
from tests.support.manual import PAGES, blocks, page
from tests.support.playing import ok


@pytest.mark.parametrize("name", ["README.md", "docs/api.md", "docs/advice.md"])
def test_the_curl_calls_succeed(server, name):
    lines = [line for block in blocks(name, "sh") for line in block.splitlines() if "curl" in line]
    script = "; echo\n".join(lines).replace("localhost:8000", f"--fail --noproxy '*' {server.url}")
    printed = subprocess.check_output(["bash", "-euo", "pipefail", "-c", script], text=True)
    answers = [json.loads(line) for line in printed.splitlines() if line]
    assert len(answers) == sum(line.startswith("curl") for line in lines) > 0
    rerolls = [each for each in answers if each.get("version", 0) > 2 and each["round"] == 2]
    assert len(rerolls) == script.count("/reroll")


def test_the_example_of_checking_a_throw_holds():
    (example,) = blocks("docs/fairness.md", "python")
    assert "assert" in example
    exec(example, {})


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
