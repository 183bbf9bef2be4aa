"""The README and the manual say what is so."""

import json
import re
import shutil
import subprocess
from decimal import Decimal

import pytest

from poker_dice.app import create_app
from poker_dice.cli import main
from poker_dice.game.state import Skill
from poker_dice.play.players.ratings import skills_after
from poker_dice.rules.catalog import RULESETS
from poker_dice.settings import Settings
from poker_dice.strategy.odds import roll_counts
from tests.support import node
from tests.support.manual import PAGES, blocks, page
from tests.support.playing import WITH_BOT, Seat, ok, refusal
from tests.support.servers import ROOT, Server, served
from tests.support.starting import shell_command

WITH_CURL = [
    "README.md",
    *(f"docs/{name}.md" for name in ("api", "advice", "coaching", "rules", "testing")),
]
# The languages of each page's other samples, which run here or beside the tests of their feature.
OTHER_SAMPLES = {
    "README.md": {"html", "sh"},
    "CHANGELOG.md": {"python"},
    "advice.md": {"json"},
    "api.md": {"json", "sh", "ts"},
    "architecture.md": {"python", "text"},
    "client.md": {"html", "js", "svelte", "ts", "vue"},
    "club.md": {"python", "sh", "text"},
    "coaching.md": {"json"},
    "embedding.md": {"python", "sh"},
    "fairness.md": {"python", "sh", "text"},
    "generators.md": {"sh"},
    "library.md": {"python"},
    "online.md": {"json", "python"},
    "players.md": {"json", "python"},
    "react.md": {"tsx"},
    "rules.md": {"json"},
    "running.md": {"nginx", "sh"},
    "stores.md": {"sh"},
    "terminal.md": {"sh", "text"},
    "users.md": {"js", "python", "sh"},
}
PACKAGE = ROOT / "service" / "poker_dice"


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_no_page_has_a_kind_of_sample_that_is_not_run(path):
    samples = re.findall(r"^```(\w*)\n(.*?)^```", path.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    has_curl = any("curl -s" in text for _, text in samples)
    assert has_curl == (path.relative_to(ROOT).as_posix() in WITH_CURL)
    others = {language for language, text in samples if "curl -s" not in text}
    assert others == OTHER_SAMPLES.get(path.name, set())


def assert_shows(excerpt, response, varying=()):
    """An excerpt may omit fields, round decimals, and cut a text or a list short with "…".

    The fields named in `varying` depend on chance, so only their types are compared.
    """

    def check(shown, actual):
        if isinstance(shown, dict):
            for key, value in shown.items():
                if key in varying:
                    assert type(value) is type(actual[key])
                else:
                    check(value, actual[key])
        elif isinstance(shown, list):
            if shown[-1:] == ["…"]:
                assert len(actual) >= len(shown)
                shown, actual = shown[:-1], actual[: len(shown) - 1]
            for pair in zip(shown, actual, strict=True):
                check(*pair)
        elif isinstance(shown, Decimal):
            assert shown == Decimal(actual).quantize(shown)
        elif isinstance(shown, str) and shown.endswith("…"):
            assert actual.startswith(shown[:-1])
        else:
            assert shown == actual

    check(json.loads(excerpt, parse_float=Decimal), response)


def curl_steps(name):
    """A page's shell commands, comments and JSON excerpts, in order and each on one line."""
    for language, text in re.findall(r"^```(sh|json)\n(.*?)^```", page(name), re.M | re.S):
        if language == "sh" and "curl" in text:
            yield from re.sub(r"\n +", " ", text).splitlines()
        elif language == "json" and "/problems/" not in text:
            yield "# JSON " + text.replace("\n", " ")


@pytest.mark.parametrize("name", WITH_CURL)
def test_the_curl_calls_succeed_and_show_what_the_page_says(server, name):
    """A comment such as `# … text …`, or a JSON block, is part of the response above it."""
    lines = list(curl_steps(name))
    script = "\necho\n".join(lines).replace("curl -s", "curl -s --fail --noproxy '*'")
    script = script.replace("localhost:8000", server.url)
    printed = subprocess.check_output(
        shell_command(f"set -o pipefail; {script}", "bash"), text=True
    )
    for line, answer in zip(lines, printed.split("\n"), strict=True):
        if line.startswith("curl"):
            last = answer
            assert json.loads(answer)
        elif line.startswith("# … "):
            assert line.strip("# …") in last
        elif line.startswith("# JSON "):
            assert_shows(line.removeprefix("# JSON "), json.loads(last))


@pytest.mark.parametrize(
    ("name", "responses", "varying"),
    [
        ("docs/fairness.md", [], ()),
        ("docs/online.md", ["host", "guest"], ()),
        (
            "docs/players.md",
            ["player", "match", "mine", "board"],
            ("seat", "place", "name", "rating", "wins"),
        ),
    ],
)
def test_the_python_examples_hold_and_get_the_responses_shown(name, responses, varying):
    """`responses` names the variable that each JSON block shows."""
    examples, names = blocks(name, "python"), {}
    assert examples
    with Server() as server:  # its own, so that no other test's player waits for a match
        for example in examples:
            assert "assert" in example
            exec(example.replace("localhost:8000", server.url.removeprefix("http://")), names)
    if "api" in names:
        names["api"].close()
    for excerpt, variable in zip(blocks(name, "json"), responses, strict=True):
        assert_shows(excerpt, names[variable], varying)


def test_both_ways_of_mounting_serve_only_those_signed_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in blocks("docs/embedding.md", "python"):
        exec(example, names)
        with served(names["app"]) as http:
            assert http.post("/dice/games").status_code == 401
            assert http.post("/dice/games", headers={"Cookie": "session=let-me-in"}).is_success


def test_the_recipe_adds_an_endpoint():
    names, app = {}, create_app()
    exec(blocks("docs/architecture.md", "python")[0], names)
    app.include_router(names["router"])
    with served(app) as http:
        seat = Seat.create(http, **WITH_BOT)
        seat.play("bet", amount=1)
        dice = seat.play("roll")["players"][0]["hand"]["dice"]
        assert seat.play("keep")["last_round"]["hands"][0]["dice"] == dice
        assert refusal(seat.send("keep")) == (409, "wrong_phase")


def test_the_recipe_adds_a_mode_which_both_dice_checks_say_they_cannot_check(
    tmp_path, capsys, node_modules
):
    game = shutil.copytree(PACKAGE, tmp_path / "poker_dice") / "game"
    (game / "modes" / "one_throw.py").write_text(blocks("docs/architecture.md", "python")[1])
    add_line(game / "state.py", "class Mode(StrEnum):", '    ONE_THROW = "one_throw"')
    add_line(game / "modes" / "__init__.py", "import Solo", "from .one_throw import OneThrow")
    add_line(game / "modes" / "__init__.py", "Solo(),", "    Mode.ONE_THROW: OneThrow(),")

    with Server(cwd=tmp_path, store=f"sqlite:///{tmp_path}/games.db") as server:
        assert Seat.create(server.http).play("roll")["round"] == 1
        seat = Seat.create(server.http, mode="one_throw", rounds=2)
        assert seat.play("roll")["round"] == 2
        assert seat.play("roll")["result"]["reason"] == "rounds_played"

        assert main(["verify", f"{server.url}/games/{seat.id}"]) == 2
        assert 'cannot check the mode "one_throw"' in capsys.readouterr().err
        script = """
            const { PokerDice } = await import("poker-dice");
            const game = await new PokerDice(process.argv[1]).open(process.argv[2]);
            console.log(JSON.stringify(await game.checkDice()));
            game.close();
        """
        command = "node", "--input-type=module", "-e", script, server.url, seat.id
        check = json.loads(node.run(*command, cwd=ROOT))
    assert check["verdict"] == "unchecked"
    assert "one_throw" in check["findings"][0]["text"]


def add_line(path, after, line):
    text = path.read_text("utf-8")
    assert text.count(f"{after}\n") == 1
    path.write_text(text.replace(f"{after}\n", f"{after}\n{line}\n"), "utf-8")


def test_the_odds_table_and_the_worked_example_are_the_services(http):
    text = page("docs/advice.md")
    for column, ruleset in enumerate(RULESETS.values()):
        for category, count in roll_counts(ruleset).items():
            cells = re.search(rf"^\| `{category}` \|(.*)", text, re.MULTILINE)[1].split("|")
            assert cells[column].strip() == f"{count:,}"
    options = ok(http.post("/advice", json={"dice": [3, 3, 4], "goal": "payout"}))["options"]
    rows = re.findall(r"^\| `(\[\d?\])`.*`(.+)` \|$", text, re.MULTILINE)
    assert rows == [(str(each["indices"]), each["exact"]) for each in options[:3]]


def test_a_newcomers_first_win_gives_the_ratings_shown():
    two, six = (skills_after([Skill(25, 25 / 3)] * n, range(1, n + 1))[0].mu for n in (2, 6))
    shown = f"{40 * two:.0f} at a table of two and {40 * six:.0f} at a table of six"
    assert shown in page("docs/players.md")


def test_equal_places_are_a_draw_and_the_places_of_bots_change_nothing():
    """openskill has code to give tied teams the same change, which in 6.2 has no effect."""
    skills = [Skill(30, 5), Skill(20, 5)]
    strong, weak = skills_after(skills, [2, 2])
    assert 20 < weak.mu < strong.mu < 30
    assert skills_after(skills, [5, 2]) == skills_after(skills, [2, 1])


def test_the_problem_shown_is_the_one_given(http):
    (shown,) = [each for each in blocks("docs/api.md", "json") if "/problems/" in each]
    assert json.loads(shown) == http.post("/score", json={"dice": [1, 2, 3]}).json()


def test_the_typescript_example_is_the_one_that_is_tested():
    assert blocks("docs/api.md", "ts") == [page("tests/web/typescript/play.ts")]


@pytest.mark.parametrize("name", Settings.model_fields)
def test_every_setting_is_described_with_its_default(name):
    row = rf"^\| [^|]*`{name.upper()}`[^|]*\|([^|]*)\|"
    (shown,) = re.findall(row, page("docs/running.md"), re.MULTILINE)
    default = getattr(Settings(), name)
    if not (values := re.findall("`(.+?)`", shown)):
        assert (shown.strip(), default or None) == ("none", None)
        return
    assert default == getattr(Settings(**{name: values[-1 if name == "port" else 0]}), name)


def test_the_source_files_and_make_targets_that_are_named_exist():
    text = "".join(path.read_text("utf-8") for path in PAGES)
    (tree,) = blocks("docs/architecture.md", "text")
    paths = re.findall(r"^  (\S+)", tree, re.MULTILINE)
    paths += re.findall(r"`((?:\w+/)+(?:\w+\.(?:py|js))?)`", text)
    assert [
        each for each in paths if not ((PACKAGE / each).exists() or (ROOT / each).exists())
    ] == []
    named = set(re.findall(r"(?:^|`)make ([\w-]+)", text, re.MULTILINE))
    assert named == set(re.findall(r"^([\w-]+):", page("Makefile"), re.MULTILINE))


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        linked = path.parent / (target or path.name)
        assert linked.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [each.lower().replace(" ", "-") for each in headings]
