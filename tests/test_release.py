"""What was written against an earlier release works against this one.

Their clients and OpenAPI documents come out of git. Stored games are in tests/store.
"""

import json
import os
import shutil
import subprocess
import sys

import pytest
from jsonschema import Draft202012Validator

from tests.support import node
from tests.support.compatibility import unannounced_changes
from tests.support.document import committed
from tests.support.playing import WITH_BOT, Seat, ready_for
from tests.support.releases import FORMAT_1, FORMAT_2, RELEASE_2_0, checkout, javascript_client
from tests.support.servers import ROOT
from tests.support.tables import BOT


@pytest.fixture(scope="module")
def release():
    return checkout(FORMAT_1)


@pytest.fixture(scope="module")
def document(release):
    return json.loads((release / "openapi" / "openapi.json").read_text("utf-8"))


def run_command(release, *arguments, typed=""):
    return subprocess.run(
        [sys.executable, "-m", "poker_dice", *arguments],
        env=os.environ | {"PYTHONPATH": str(release / "service")},
        input=typed,
        capture_output=True,
        text=True,
        timeout=60,
    )


def test_the_document_breaks_none_of_its_clients(document):
    assert unannounced_changes(document, committed()) == []


def test_the_second_releases_document_has_lost_only_what_the_changelog_names():
    second = json.loads((checkout(FORMAT_2) / "openapi" / "openapi.json").read_text("utf-8"))
    breaks = unannounced_changes(second, committed())
    removed = ("/responses/501 changed", "ProblemCode/anyOf/0/enum lost store_unsupported")
    assert [each for each in breaks if not any(part in each for part in removed)] == []


def test_so_has_that_of_release_2_0():
    released = committed(checkout(RELEASE_2_0) / "openapi" / "openapi.json")
    assert unannounced_changes(released, committed()) == []


def test_its_example_requests_get_answers_that_fit_its_document(http, document):
    sent = 0
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            content = operation.get("requestBody", {}).get("content", {})
            examples = content.get("application/json", {}).get("examples", {"": {"value": None}})
            for example in examples.values():
                seat = ready_for(http, path)
                body = json.dumps(example["value"]).replace("<invite>", seat.invite or "")
                url = path.replace("{id}", "classic" if path.startswith("/rulesets") else seat.id)
                answer = http.request(method, url, content=body if content else None)
                assert answer.is_success, answer.text
                described = operation["responses"][str(answer.status_code)]["content"]
                if as_json := described.get("application/json"):
                    schema = as_json["schema"] | {"components": document["components"]}
                    Draft202012Validator(schema).validate(answer.json())
                sent += 1
    assert sent > len(document["paths"])


@pytest.mark.parametrize(
    ("commit", "flags", "answers"),
    [
        (FORMAT_1, [], "0\n-1\nn\n"),
        (FORMAT_1, ["--mode=credits"], "-1\nn\n"),
        (FORMAT_1, ["--bot"], "2\n1\n-1\nn\n"),
        (FORMAT_2, ["--bot"], "2\n1\n-1\nn\n"),
        (FORMAT_2, ["--people=2", "--raise-limit=3"], "2\nc\n0\n-1\n-1\nn\n"),
    ],
)
def test_a_released_terminal_client_plays_and_verifies(server, commit, flags, answers):
    def run(*arguments, typed=""):
        done = run_command(checkout(commit), *arguments, typed=typed)
        assert done.returncode == 0, done.stderr
        return done

    played = run("play", "--url", server.url, *flags, typed=answers)
    assert "final dice" in played.stdout
    assert "match" in run(*played.stderr.partition("poker-dice ")[2].split()).stdout


@pytest.mark.parametrize(
    "options",
    [
        {"mode": "duel", "players": [{"credits": 9}, BOT]},
        WITH_BOT | {"mode": "table", "hidden": True},
    ],
)
def test_a_released_dice_check_declines_a_game_that_it_would_call_forged(server, options):
    seat = Seat.create(server.http, **options)
    seat.play("quit")
    done = run_command(checkout(FORMAT_2), "verify", f"{server.url}/games/{seat.id}")
    assert (done.returncode, "hmac-sha256-v2" in done.stderr) == (2, True)


@pytest.mark.parametrize("commit", [FORMAT_2, RELEASE_2_0])
def test_a_released_javascript_client_plays_every_kind_of_game(node_modules, serve, commit):
    client, url = javascript_client(commit), str(serve().base_url).rstrip("/")
    script = ROOT / "tests" / "client" / "released.js"
    printed = node.run("node", "--experimental-websocket", script, client, url)
    assert printed.splitlines() == [
        f"{kind}: passed" for kind in ("bot", "table", "rematch", "match")
    ]


def test_a_client_generated_from_its_document_compiles_and_plays(node_modules, server, release):
    node.link_folder(release / "node_modules", node_modules)
    (release / "package.json").write_text('{"type": "module"}')
    shutil.copy(release / "tests" / "web" / "typescript" / "play.ts", release)
    programs = node_modules / ".bin"
    node.run(
        programs / "openapi-typescript",
        "openapi/openapi.json",
        "-o",
        "poker-dice.d.ts",
        cwd=release,
    )
    node.tsc("--strict", "--skipLibCheck", "--module", "nodenext", "play.ts", cwd=release)
    script = "import('./play.js').then(m => m.play(process.argv[1]))"
    script += ".then(game => console.log(game.result.reason))"
    assert node.run("node", "-e", script, server.url, cwd=release).endswith("rounds_played\n")
