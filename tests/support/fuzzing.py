"""Schemathesis over every route of a running server, following the document's links.

For a long run, with a server started with POKER_DICE_CREATES_PER_MINUTE=0:

    .venv/bin/python -m tests.support.fuzzing http://127.0.0.1:8000 250 --max-time=600
"""

import contextlib
import itertools
import sys
import tempfile
from pathlib import Path

import schemathesis
from schemathesis.cli import schemathesis as command

from tests.support.playing import ONLINE, ready_for
from tests.support.servers import http_client

CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
    "unsupported_method",
)
PLAYABLE = itertools.cycle([{"ruleset": "classic"}, {"mode": "duel"}, ONLINE, {"mode": "credits"}])


SETTINGS = """
seed = 1
suppress-health-check = ["all"]
generation = {{ max-examples = {examples}, database = "none" }}

[phases.stateful]
max-steps = 12
inference.algorithms = []
"""


def fuzz(url, examples, *options):
    calls, http = itertools.count(), http_client(url)

    @schemathesis.hook
    def before_call(context, case, kwargs):
        path = case.operation.path
        if path.endswith("/stream"):
            kwargs["timeout"] = 0.1  # an unfinished game's stream never closes
        # Random ids, options and headers are nearly always refused, so few requests would get far.
        if case.meta.generation.mode.is_negative or next(calls) % 4 == 0:
            return
        case.headers.pop("If-Match", None)
        case.headers.pop("Idempotency-Key", None)
        if path == "/games":
            case.body, case.media_type = next(PLAYABLE), "application/json"
        elif path.startswith("/games/") and case.meta.phase.name.value != "stateful":
            seat = ready_for(http, path)
            case.path_parameters["id"] = seat.id
            if seat.invite:
                case.body = case.body | {"invite": seat.invite}

    with http, tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("schemathesis.toml").write_text(SETTINGS.format(examples=examples))
        command(
            ["run", f"{url}/openapi.json", f"--checks={','.join(CHECKS)}", "--no-color", *options]
        )


if __name__ == "__main__":
    fuzz(*sys.argv[1:])
