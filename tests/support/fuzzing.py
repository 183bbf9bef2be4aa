"""Schemathesis over every route of a server, as every kind of caller, following the links.

For a long run, with up to 250 examples for each operation and 10 minutes for each pass:

    .venv/bin/python -m tests.support.fuzzing 250 --max-time=600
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

from poker_dice.api.http.cursors import ID, NUMBER
from poker_dice.game.matches import NAMED_POOL
from poker_dice.game.state import MAX_GRACE_MOVES
from poker_dice.play.games.tokens import is_id
from tests.support.document import committed, with_enums
from tests.support.playing import ONLINE, Seat, ok, play_on, ready_for
from tests.support.recorder import operations_in
from tests.support.servers import ROOT, Server, http_client
from tests.support.users import OWNED, OWNER_KEY, bearer, signed

LABELS = {f"{verb.upper()} {path}" for verb, path, _ in operations_in(committed()).values()}
OWNER_ONLY = {"GET /games", "GET /players", "POST /games/{id}/cancel"}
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
FOR_USERS = TABLE | {"players": [{"user_id": "ann"}, {"user_id": "bo", "credits": 7}, _BOT]}
LEAGUE = FOR_USERS | {"hidden": True, "pool": "league", "grace_moves": 1}
PLAYABLE = [
    TABLE,
    {"ruleset": "classic"},
    TABLE | {"hidden": True},
    {"mode": "table", "players": [{}, _REMOTE, _REMOTE]},
    LEAGUE,
    {"mode": "duel", "token_required": True},
    ONLINE,
    {"mode": "credits"},
]
MATCH = {"ruleset": "three-dice", "raise_limit": 5, "hidden": True, "grace_moves": 1}

PLAYERS = {"guest", "user", "anonymous account"}
KINDS = PLAYERS | {"nobody", "seat", "owner", "expired user", "bad token"}
_VALID = KINDS - {"expired user", "bad token"}

# Random requests seldom have one of these fields in a valid form, and with the options that it
# needs. So each gets a pass in which it is required.
FORMS = {
    "pool": {"type": "string", "pattern": f"^{NAMED_POOL}$"},
    "grace_moves": {"type": "integer", "minimum": 1, "maximum": MAX_GRACE_MOVES},
    "id_prefix": {"type": "string", "pattern": "^[0-9a-f]{6,32}$"},
    "cursor": {"type": "string", "pattern": f"^{NUMBER}_{ID}$"},
}
REST_OF_BODY = {
    ("pool", "POST /games"): FOR_USERS,
    ("grace_moves", "POST /games"): ONLINE,
    ("grace_moves", "POST /matches"): MATCH,
}
ACCEPTED_FROM = {
    ("pool", "POST /games"): {"owner"},
    ("pool", "GET /games"): {"owner"},
    ("pool", "GET /leaderboard"): _VALID,
    ("grace_moves", "POST /games"): _VALID,
    ("grace_moves", "POST /matches"): PLAYERS,
    ("id_prefix", "GET /games"): {"owner"},
    ("cursor", "GET /games"): {"owner"},
}

MOVES = ("bet", "roll", "reroll", "call", "raise", "fold")
# Among all the links, those from one move to the next are seldom chosen.
ONLY_PLAY = ("--phases=stateful", "--mode=positive", f"--include-path-regex=/({'|'.join(MOVES)})$")
SETTINGS = """
seed = 1
suppress-health-check = ["all"]
generation = {{ max-examples = {examples}, database = "none" }}

[phases.stateful]
max-steps = 12
inference.algorithms = []
"""


class Callers:
    """Sends each operation's requests as one kind of caller after another."""

    def __init__(self, http, stack):
        self._tokens = {
            "nobody": None,
            "seat": Seat.create(http, token_required=True).token,
            "guest": ok(http.post("/players"))["token"],
            "user": signed("ann", seconds=86_400),
            "anonymous account": signed("passer-by", seconds=86_400, is_anonymous=True),
            "expired user": signed("ann", seconds=-600),
            "bad token": "not-a-token",
            "owner": OWNER_KEY,
        }
        # Players' games are created with their tokens, and so are theirs to play.
        self._creators = defaultdict(lambda: http)
        for kind in sorted(PLAYERS):
            client = http_client(http.base_url, headers=bearer(self._tokens[kind]))
            self._creators[kind] = stack.enter_context(client)
        self._turns = defaultdict(lambda: itertools.cycle(self._tokens))
        # Most requests change nothing, and so leave their game ready for the next.
        self._ready = {}
        self.statuses = defaultdict(lambda: defaultdict(set))  # by kind and operation
        self.field = None  # the one of FORMS that this pass requires
        self.accepted = defaultdict(dict)  # by field and operation, and then by kind
        self._last_kind = None

    def prepare(self, case):
        path, label = case.operation.path, case.operation.label
        kind = self._last_kind = next(self._turns[label])
        token = self._tokens[kind]
        if self.field:
            self._keep_only_the_field(case)
        if path.startswith(("/games/", "/players/")):
            if (path, kind) not in self._ready:
                self._ready[path, kind] = ready_for(self._creators[kind], path)
            seat = self._ready[path, kind]
            case.path_parameters["id"] = seat.id
            if kind == "seat" or (kind == "guest" and path.startswith("/players/")):
                token = seat.token
            if path.endswith("/join"):
                case.body = case.body | {"invite": seat.invite}
        if token:
            case.headers["Dice-Token"] = token

    def send_as_owner(self, case):
        self._last_kind = "owner"
        case.headers.pop("Authorization", None)
        case.headers["Dice-Token"] = OWNER_KEY

    def note(self, case, response):
        kind, self._last_kind = self._last_kind, None
        if kind:
            self.statuses[kind][case.operation.label].add(response.status_code)
            if self.field:
                accepted = self.accepted[self.field, case.operation.label]
                accepted[kind] = accepted.get(kind) or response.status_code < 300
            if response.status_code < 300 and response.request.method != "GET":
                self._ready.pop((case.operation.path, kind), None)

    def not_yet_sent_by_all(self):
        return {label for kind in self._tokens for label in LABELS - self.statuses[kind].keys()}

    def succeeded(self, kind):
        return {label for label, seen in self.statuses[kind].items() if min(seen) < 300}

    def _keep_only_the_field(self, case):
        if rest := REST_OF_BODY.get((self.field, case.operation.label)):
            case.body = rest | {self.field: case.body[self.field]}
        else:
            case.query = {self.field: case.query[self.field]}


class Links:
    """Makes the requests that follow links playable, with the token of the seat on turn."""

    def __init__(self, http):
        self.playable = itertools.cycle(PLAYABLE)
        self.moves = Counter()
        self._http = http
        # By id and seat, since a link carries a value for one step only.
        self._tokens, self._turns = defaultdict(dict), {}
        self._invites = {}
        self._users = (signed(f"user {n}", seconds=86_400) for n in itertools.count())

    def prepare(self, case):
        path, named = case.operation.path, case.path_parameters.get("id")
        if path == "/games":
            case.body, case.media_type = next(self.playable), "application/json"
            if "user_id" in case.body.get("players", [{}])[0]:
                case.headers["Dice-Token"] = OWNER_KEY
        elif path == "/matches":
            case.body, case.media_type = MATCH, "application/json"
            case.headers["Dice-Token"] = next(self._users)
        elif isinstance(case.body, dict):
            case.body = {name: value for name, value in case.body.items() if name != "seat"}
        if path.endswith("/join") and named in self._invites:
            case.body = {"invite": self._invites[named]}
        if named in self._turns and (action := path.rpartition("/")[2]) in MOVES:
            self._play_until_due(named, action)
        token = self._tokens[named].get(self._turns.get(named) or 0)
        if case.operation.label in OWNER_ONLY:
            token = OWNER_KEY
        if token and not path.endswith("/join"):
            case.headers["Dice-Token"] = token

    def note(self, case, response):
        if response.status_code not in (200, 201) or not response.content.startswith(b'{"id"'):
            return
        answer, sent_with = response.json(), response.request.headers.get("Dice-Token")
        tokens, self._turns[answer["id"]] = self._tokens[answer["id"]], answer.get("turn")
        if case.operation.path.rpartition("/")[2] in MOVES:
            is_match = answer["pool"] not in (None, LEAGUE["pool"])
            self.moves["match" if is_match else answer["mode"]] += 1
        if answer.get("invites"):
            self._invites[answer["id"]] = answer["invites"][0]["invite"]
        if case.operation.path == "/games" and sent_with == OWNER_KEY:
            tokens.update(enumerate(signed(user, seconds=86_400) for user in ("ann", "bo")))
        if case.operation.path == "/matches":
            answer["token"] = sent_with
            if case.body == MATCH and answer["phase"] == "waiting":
                rival = ready_for(self._http, "/matches").token
                match = ok(self._http.post("/matches", json=MATCH, headers=bearer(rival)))
                tokens[match["seat"]] = rival
        tokens.setdefault(answer.get("seat", 0), answer.get("token"))

    def _play_until_due(self, game_id, action):
        """A link names a move that may follow, but seldom one that is due at once."""
        seats = [Seat(self._http, game_id, self._tokens[game_id].get(n)) for n in range(3)]
        game = seats[0].game
        for _ in range(8):
            if game["turn"] is None or action in game["players"][game["turn"]]["actions"]:
                break
            # A request that was left as it was generated may have seated a stranger.
            if game["token_required"] and not seats[game["turn"] % len(seats)].token:
                break
            game = play_on(seats, game)
        self._turns[game_id] = game["turn"]


def operations_with(field):
    return [label for name, label in ACCEPTED_FROM if name == field]


def require(document, field):
    form = FORMS[field]
    for verb, path in map(str.split, operations_with(field)):
        operation = document["paths"][path][verb.lower()]
        for parameter in operation.get("parameters", ()):
            if parameter["name"] == field:
                parameter.update(required=True, schema=form)
        if "requestBody" in operation:
            operation["requestBody"]["required"] = True
    for name in ("CreateGameRequest", "MatchRequest"):
        body = document["components"]["schemas"][name]
        if field in body["properties"]:
            body["properties"][field], body["required"] = form, [field]


def add_hooks(http, callers, links):
    # By operation, or one that is called once in each pass could be the fourth call every time.
    calls = defaultdict(lambda: itertools.count(1))
    finished = ready_for(http, "/games/{id}/stream")

    def steering(case):
        return links if case.meta.phase.name.value == "stateful" else callers

    @schemathesis.hook
    def before_load_schema(context, document):
        # Random text is never a mode or a ruleset.
        document.update(with_enums(document))
        if callers.field:
            require(document, callers.field)

    @schemathesis.hook
    def before_call(context, case, kwargs):
        # Schemathesis reuses ids from responses, and an unfinished game's stream never closes.
        if case.operation.path.endswith("/stream") and is_id(str(case.path_parameters["id"])):
            case.path_parameters["id"] = finished.id
        # Random ids, options and headers are nearly always refused, so few requests would get far.
        if case.meta.generation.mode.is_negative or next(calls[case.operation.label]) % 4 == 0:
            # Anyone else is refused before the parameters are read.
            if case.operation.label in OWNER_ONLY and steering(case) is callers:
                callers.send_as_owner(case)
            return
        for header in ("If-Match", "Idempotency-Key", "Authorization", "Dice-Token"):
            case.headers.pop(header, None)
        steering(case).prepare(case)

    @schemathesis.hook
    def after_call(context, case, response):
        steering(case).note(case, response)


def fuzz(examples, *options):
    with contextlib.ExitStack() as stack:
        server = stack.enter_context(Server(access_log=False, **OWNED))
        stack.enter_context(contextlib.chdir(stack.enter_context(tempfile.TemporaryDirectory())))
        Path("schemathesis.toml").write_text(SETTINGS.format(examples=examples))
        callers, links = Callers(server.http, stack), Links(server.http)
        add_hooks(server.http, callers, links)
        run(server.url, *options)
        # An operation with no parameters gets only one request in a pass.
        for _ in range(10):
            if names := [f"--include-name={each}" for each in callers.not_yet_sent_by_all()]:
                run(server.url, *options, "--phases=fuzzing", "--mode=positive", *names)
        # Each kind needs its turn, and every fourth request is left as it was generated.
        enough = f"--max-examples={max(int(examples), 2 * len(KINDS))}"
        for field in FORMS:
            callers.field = field
            names = [f"--include-name={each}" for each in operations_with(field)]
            run(server.url, *options, "--phases=fuzzing", "--mode=positive", enough, *names)
        callers.field = None
        links.playable = itertools.cycle([TABLE, LEAGUE])
        for start in ("POST /games", "POST /matches"):
            run(server.url, *options, *ONLY_PLAY, f"--include-name={start}")
        assert "Traceback" not in server.log, server.log
    check_reach(callers, links)


def check_reach(callers, links):
    """A run whose requests were all refused would find nothing."""
    print("Moves made through links:", dict(links.moves))
    assert {"table", "match"} <= links.moves.keys()
    succeeded = {kind: callers.succeeded(kind) for kind in callers.statuses}
    print("Operations that succeeded:", {kind: len(each) for kind, each in succeeded.items()})
    assert not callers.not_yet_sent_by_all(), callers.not_yet_sent_by_all()
    assert LABELS - set().union(*succeeded.values()) == set()
    for label in OWNER_ONLY:
        assert {200, 422} <= callers.statuses["owner"][label], label
        assert all(callers.statuses[kind][label] == {403} for kind in KINDS - {"owner"}), label
    for use, kinds in ACCEPTED_FROM.items():
        found = callers.accepted[use]
        assert found == {kind: kind in kinds for kind in KINDS}, (use, found)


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
