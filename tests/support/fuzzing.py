"""Schemathesis over every route of a running server, following the document's links.

For a long run, with a server started with POKER_DICE_CREATES_PER_MINUTE=0:

    .venv/bin/python -m tests.support.fuzzing http://127.0.0.1:8000 250 --max-time=600
"""

import contextlib
import gc
import itertools
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import schemathesis
from hypothesis.configuration import set_hypothesis_home_dir
from schemathesis.cli import schemathesis as command

from tests.support.playing import ONLINE, Seat, ok, play_on, ready_for
from tests.support.servers import ROOT, http_client

CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
    "unsupported_method",
)
_BOT, _REMOTE = {"kind": "bot", "level": "easy"}, {"kind": "remote"}
TABLE = {"mode": "table", "players": [{}, _BOT, _BOT], "raise_limit": 5}
PLAYABLE = [
    TABLE,
    {"ruleset": "classic"},
    TABLE | {"hidden": True},
    {"mode": "table", "players": [{}, _REMOTE, _REMOTE]},
    {"mode": "duel"},
    ONLINE,
    {"mode": "credits"},
]
MATCH = {"ruleset": "three-dice", "raise_limit": 5}

MOVES = ("bet", "roll", "reroll", "call", "raise", "fold")
# Among all the links, those from one move to the next are seldom chosen.
ONLY_PLAY = (
    "--phases=stateful",
    "--mode=positive",
    f"--include-path-regex=^/(games|matches)$|/({'|'.join(MOVES)})$",
)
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
    # By id and seat, since a link carries a value for one step only.
    tokens, turns = defaultdict(dict), {}
    # By path. Most requests change nothing, and so leave their game ready for the next.
    ready = {}
    linked_moves = Counter()

    def play_until_due(game_id, action):
        """A link names a move that may follow, but seldom one that is due at once."""
        seats = [Seat(http, game_id, tokens[game_id].get(n)) for n in range(3)]
        game = seats[0].game
        for _ in range(8):
            if game["turn"] is None or action in game["players"][game["turn"]]["actions"]:
                break
            game = play_on(seats, game)
        turns[game_id] = game["turn"]

    @schemathesis.hook
    def before_call(context, case, kwargs):
        path = case.operation.path
        if path.endswith("/stream"):
            kwargs["timeout"] = 0.1  # an unfinished game's stream never closes
        # Random ids, options and headers are nearly always refused, so few requests would get far.
        if case.meta.generation.mode.is_negative or next(calls) % 4 == 0:
            return
        for header in ("If-Match", "Idempotency-Key", "Authorization", "Dice-Token"):
            case.headers.pop(header, None)
        is_linked = case.meta.phase.name.value == "stateful"
        if path == "/games":
            case.body, case.media_type = next(playable), "application/json"
        elif path == "/matches":
            case.headers["Dice-Token"] = ready_for(http, path).token
            if is_linked:
                case.body, case.media_type = MATCH, "application/json"
        elif path.startswith(("/games/", "/players/")) and not is_linked:
            seat = ready[path] = ready.get(path) or ready_for(http, path)
            case.path_parameters["id"], tokens[seat.id][0] = seat.id, seat.token
            if path.endswith("/join"):
                case.body = case.body | {"invite": seat.invite}
        if isinstance(case.body, dict) and is_linked:
            case.body = {name: value for name, value in case.body.items() if name != "seat"}
        named = case.path_parameters.get("id")
        if is_linked and named in turns and (action := path.rpartition("/")[2]) in MOVES:
            play_until_due(named, action)
        if not path.endswith("/join") and (token := tokens[named].get(turns.get(named) or 0)):
            case.headers["Dice-Token"] = token

    @schemathesis.hook
    def after_call(context, case, response):
        if response.status_code < 300 and response.request.method != "GET":
            ready.pop(case.operation.path, None)
        if response.status_code not in (200, 201) or not response.content.startswith(b'{"id"'):
            return
        answer = response.json()
        is_move = case.operation.path.rpartition("/")[2] in MOVES
        if is_move and case.meta.phase.name.value == "stateful":
            linked_moves["match" if answer["pool"] else answer["mode"]] += 1
        if case.operation.path == "/matches":
            answer["token"] = response.request.headers.get("Dice-Token")
            if case.body == MATCH and answer["phase"] == "waiting":
                rival = {"Dice-Token": ready_for(http, "/matches").token}
                seat = ok(http.post("/matches", json=MATCH, headers=rival))["seat"]
                tokens[answer["id"]][seat] = rival["Dice-Token"]
        tokens[answer["id"]].setdefault(answer.get("seat", 0), answer.get("token"))
        turns[answer["id"]] = answer.get("turn")

    with http, tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("schemathesis.toml").write_text(SETTINGS.format(examples=examples))
        playable = itertools.cycle(PLAYABLE)
        run(url, *options)
        playable = itertools.repeat(TABLE)
        run(url, *options, *ONLY_PLAY)
    print("Moves made through links:", dict(linked_moves))
    assert {"table", "match"} <= linked_moves.keys()


def run(url, *options):
    try:
        command(
            ["run", f"{url}/openapi.json", f"--checks={','.join(CHECKS)}", "--no-color", *options]
        )
    except SystemExit as ending:
        if ending.code:
            raise


if __name__ == "__main__":
    # Hypothesis would otherwise build its Unicode tables anew, in the temporary folder.
    set_hypothesis_home_dir(ROOT / ".hypothesis")
    gc.set_threshold(100_000)
    fuzz(*sys.argv[1:])
