"""`make check-clients`: the tools that front ends reach the service through, run for real.

Apart from the suite, since they need Java and the package indexes.
"""

import json
import re
import shutil
from pathlib import Path

import pytest
from fastapi import FastAPI

from poker_dice.app import create_app
from poker_dice.settings import Settings
from tests.generated.later_release import create_later_app
from tests.support import node
from tests.support.document import PATH, PORTABLE
from tests.support.manual import blocks
from tests.support.servers import UV, served

HERE = Path(__file__).parent
# Each in an environment of its own, since openapi-python-client needs an older httpx.
PYTHON_TOOLS = {
    "openapi-generator-cli": ("--from=openapi-generator-cli==7.26.0",),
    "openapi-python-client": ("--from=openapi-python-client==0.29.1",),
}
(COMMANDS,) = (
    block.replace("\\\n", "").splitlines() for block in blocks("docs/generators.md", "sh")
)

SEEN = {
    "is_two_pair": True,
    "comparison": [1, "dice"],
    "actions": ["reroll", "quit"],
    "solo": [6, 6, 6, 6, 6],
    "error": [409, "wrong_phase"],
    "rolls": [[9, 9, 9, 9, 9], [1, 2, 3, 4, 6]],
    "events": ["rerolled", "rerolled", "round_settled", "finished"],
    "result": ["rounds_played", 0],
    # Without the key, the repeated roll would be refused.
    "turns": [1, 1],
}
SEEN_LATER = SEEN | {
    "comparison": [1, "coin_toss"],
    "actions": [*SEEN["actions"], "cheer"],
    "events": [*SEEN["events"], "cheered"],
}


@pytest.fixture(scope="module", autouse=True)
def no_telemetry():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("REDOCLY_TELEMETRY", "off")
        patch.setenv("REDOCLY_SUPPRESS_UPDATE_NOTICE", "true")
        patch.setenv("NEXT_TELEMETRY_DISABLED", "1")
        yield


@pytest.fixture(scope="module")
def later_url():
    with served(create_later_app()) as http:
        yield str(http.base_url)


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    shutil.copy(HERE / "package.json", folder)
    node.run("npm", "install", "--include=dev", *node.NPM_FLAGS, cwd=folder, timeout=600)
    return folder


@pytest.fixture
def project(packages, request):
    """An empty folder in which the npm packages can be imported and run."""
    folder = packages / re.sub(r"\W", "-", request.node.name)
    folder.mkdir()
    return folder


def generate(output, url, folder):
    """Runs the manual's command that writes the folder `output`."""
    (command,) = (each.split() for each in COMMANDS if output in each.split())
    program, *arguments = (word.replace("http://localhost:8000", url) for word in command)
    if program in PYTHON_TOOLS:
        arguments = (*UV, "tool", "run", *PYTHON_TOOLS[program], program, *arguments)
    else:
        arguments = (program, "--no-install", *arguments)
    printed = node.run(*arguments, cwd=folder, timeout=600)
    assert "ERROR" not in printed
    return folder / output


def python_player(client, name):
    script = HERE / "players" / name
    return (*UV, "run", "--no-project", "--isolated", "--with", client, "python", script)


def typescript_player(client, name):
    source = (HERE / "players" / name).read_text("utf-8")
    script = client.parent / "play.ts"
    script.write_text(source.replace("./client/", f"./{client.name}/"), "utf-8")
    programs = client.parents[1] / "node_modules" / ".bin"
    strictly = ("--strict", "--skipLibCheck", "--module", "preserve", "--target", "es2022")
    node.run(programs / "tsc", "--noEmit", *strictly, script, cwd=client.parent)
    return (programs / "tsx", script)


def play(*command):
    return json.loads(node.run(*command, timeout=300))


@pytest.mark.parametrize("document", [PATH, PORTABLE], ids=lambda path: path.name)
def test_redocly_finds_no_error(packages, document):
    node.run("npx", "--no-install", "redocly", "lint", document, cwd=packages)


@pytest.mark.parametrize(
    ("output", "make_player", "script"),
    [
        ("python-client", python_player, "openapi_generator.py"),
        ("httpx-client", python_player, "openapi_python_client.py"),
        ("fetch-client", typescript_player, "openapi-generator.ts"),
        ("hey-client", typescript_player, "hey-api.ts"),
    ],
    ids=["python", "openapi-python-client", "typescript-fetch", "hey-api"],
)
def test_a_client_plays_this_release_and_a_later_one(
    project, server, later_url, output, make_player, script
):
    player = make_player(generate(output, server.url, project), script)
    # That one has no default URL. The others must have taken the server's from the document.
    url = [server.url] if output == "httpx-client" else []
    assert play(*player, *url) == SEEN
    assert play(*player, later_url) == SEEN_LATER


def test_a_client_generated_under_a_prefix_calls_the_service_there(project):
    dice = create_app(Settings(access_log=False))
    host = FastAPI(lifespan=dice.router.lifespan_context)
    host.mount("/dice", dice)
    with served(host) as http:
        client = generate("python-client", str(http.base_url.join("/dice")), project)
        assert play(*python_player(client, "openapi_generator.py")) == SEEN


@pytest.mark.parametrize(
    ("language", "event"),
    [
        ("kotlin", "Event.kt"),
        ("swift", "Event.swift"),
        ("dart", "event.dart"),
        ("csharp", "Event.cs"),
        ("unity", "Event.cs"),
        ("go", "model_event.go"),
        ("java", "Event.java"),
    ],
)
def test_the_portable_document_generates(project, server, language, event):
    (model,) = generate(f"{language}-client", server.url, project).rglob(event)
    assert "client_seed" in model.read_text("utf-8")


def test_next_builds_the_react_samples(project):
    components = ("Game", "OnlineGame")
    (project / "app").mkdir()
    (project / "app" / "layout.jsx").write_text(
        "export default ({ children }) => <html><body>{children}</body></html>;"
    )
    for name, sample in zip(components, blocks("docs/react.md", "tsx"), strict=True):
        (project / "app" / name).mkdir()
        (project / "app" / name / "sample.tsx").write_text(sample, "utf-8")
        page = f'import {{ {name} }} from "./sample"; export default () => <{name} />;'
        (project / "app" / name / "page.jsx").write_text(page)
    (project / "package.json").write_text('{"type": "module"}')
    node.install_client(project)
    config = {"turbopack": {"root": str(project.parent)}}
    (project / "next.config.js").write_text(f"export default {json.dumps(config)};")

    node.run(
        "node",
        project.parent / "node_modules/next/dist/bin/next",
        "build",
        cwd=project,
        timeout=600,
    )
    for name in components:
        assert "Loading…" in (project / f".next/server/app/{name}.html").read_text("utf-8")
