"""Every route and every socket action, against every kind of caller."""

import uuid
from typing import Annotated, NamedTuple

import jwt
import pytest
from fastapi import Header

from poker_dice.api.moves.schemas import MOVES
from poker_dice.app import User, create_app
from poker_dice.settings import Settings
from tests.support.document import committed
from tests.support.playing import Seat, ok, play_on
from tests.support.recorder import first_example_body, operations_in
from tests.support.servers import served
from tests.support.sockets import Socket
from tests.support.tables import REMOTE
from tests.support.users import OWNED, OWNER_KEY, bearer, claims_of, owner_of, signed

# "seat", "guest", "user" and "host's user" call on their own game or player. The rest call on
# those of someone else.
CALLERS = (
    *("nobody", "seat", "other seat", "guest", "other guest", "user", "other user"),
    *("host's user", "other host's user", "expired", "forged", "owner"),
)
OK = "ok"


def row(default, **exceptions):
    """In a keyword, `_` stands for a space."""
    named = {name.replace("hosts", "host's").replace("_", " "): v for name, v in exceptions.items()}
    assert named.keys() <= set(CALLERS)
    return dict.fromkeys(CALLERS, default) | named


BAD_JWTS = {"expired": "token_expired", "forged": "invalid_token"}
SAME_FOR_ALL = row(OK)
ANY_VALID_CALLER = row(OK, **BAD_JWTS)
STRANGERS = dict.fromkeys(["other_guest", "other_user", "other_hosts_user"], "not_your_player")
NO_PLAYER = {"nobody": "token_required", "seat": "invalid_token", "other_seat": "invalid_token"}
OWN_SEAT = row(
    OK,
    nobody="token_required",
    other_seat="invalid_token",
    owner="not_your_player",
    **STRANGERS,
    **BAD_JWTS,
)
OWN_PLAYER = row(OK, **NO_PLAYER, **STRANGERS, **BAD_JWTS)
ANY_PLAYER = row(OK, **NO_PLAYER, owner="not_your_player", **BAD_JWTS)
OWNER_ONLY = row("owner_only", owner=OK)

TABLE = {
    **dict.fromkeys(["score", "scoreBatch", "compare", "advise", "getGameAdvice"], SAME_FOR_ALL),
    **dict.fromkeys(["listRulesets", "createRuleset", "getRuleset", "getOdds"], SAME_FOR_ALL),
    **dict.fromkeys(["getGame", "listEvents", "streamGame", "getPlayer"], SAME_FOR_ALL),
    **dict.fromkeys(["getGameReview", "getPuzzle", "answerPuzzle"], SAME_FOR_ALL),
    **dict.fromkeys(["getHealth", "getReadiness"], SAME_FOR_ALL),
    **dict.fromkeys(["createGame", "createPlayer", "join", "getCaller"], ANY_VALID_CALLER),
    **dict.fromkeys(["bet", "roll", "reroll", "call", "raise", "fold"], OWN_SEAT),
    **dict.fromkeys(["start", "rematch"], OWN_SEAT),
    **dict.fromkeys(["updatePlayer", "listPlayerGames", "deletePlayer"], OWN_PLAYER),
    "quit": OWN_SEAT | {"owner": OK},
    "getLeaderboard": ANY_VALID_CALLER,
    "getSeat": row(OK, other_seat="invalid_token", **BAD_JWTS),
    "findMatch": ANY_PLAYER,
    **dict.fromkeys(["listGames", "listPlayers", "cancelGame", "getMetrics"], OWNER_ONLY),
}
WITHOUT_GUESTS = row(
    "sign_in_required",
    **dict.fromkeys(["user", "other_user", "hosts_user", "other_hosts_user", "owner"], OK),
    **BAD_JWTS,
)
CHANGED_WITHOUT_GUESTS = {
    **dict.fromkeys(["createGame", "createPlayer", "join"], WITHOUT_GUESTS),
    "findMatch": WITHOUT_GUESTS | {"owner": "not_your_player"},
}

OPERATIONS = operations_in(committed())
# Over HTTP, any other operation is sent its first example.
BODIES = {
    **{name: {"amount": 1} for name in ("bet", "raise")},
    "reroll": {"indices": []},
    "quit": {"seat": 0},
}
QUERIES = {"listPlayers": {"user_id": "ann"}}
PHASES = {
    **dict.fromkeys(["call", "raise", "fold"], "raise"),
    **dict.fromkeys(["reroll", "getGameAdvice"], "reroll"),
    **dict.fromkeys(["rematch", "streamGame"], "finished"),
}


async def current_user(x_user: Annotated[str | None, Header()] = None):
    return x_user and User(x_user)


@pytest.fixture(scope="module")
def servers():
    """Only the first calls the hot routes' dependencies directly."""
    settings = {**OWNED, "creates_per_minute": 0, "access_log": False}
    with (
        served(create_app(Settings(**settings))) as hot,
        served(create_app(Settings(**settings), current_user=current_user)) as mounted,
        served(create_app(Settings(**settings, guests=False), current_user=current_user)) as closed,
    ):
        yield {"hot": hot, "mounted": mounted, "without guests": closed}


class Case(NamedTuple):
    """What the caller sends, and the game and the player that it calls on."""

    token: str | None
    host_headers: dict
    game: Seat
    player_id: str


def new_credentials(http, kind):
    """A token and the host's headers."""
    name = uuid.uuid4().hex
    match kind.removeprefix("other "):
        case "guest":
            return ok(http.post("/players", headers=bearer(OWNER_KEY)))["token"], {}
        case "seat":
            return owner_of(http).create_game(token_required=True)["token"], {}
        case "host's user":
            return None, {"X-User": name}
    forged = jwt.encode(claims_of(name), "someone-elses-secret-of-32-characters")
    tokens = {"user": signed(name), "expired": signed(name, seconds=-1), "forged": forged}
    return (tokens | {"owner": OWNER_KEY, "nobody": None})[kind.removeprefix("other ")], {}


def arranged(http, name, caller, allows_guests):
    """A game in which the operation can succeed."""
    token, host_headers = new_credentials(http, caller)
    is_own = caller in ("user", "host's user") or (caller == "guest" and allows_guests)
    creator = bearer(token) | host_headers if is_own else bearer(signed(uuid.uuid4().hex))
    options = {"mode": "duel" if name == "bet" else "table", "rounds": 1, "token_required": True}
    if name in ("join", "start"):
        options["players"] = [{}, REMOTE, REMOTE]
    elif PHASES.get(name) == "raise":
        options["raise_limit"] = 5
    game = ok(http.post("/games", json=options, headers=creator))
    seat = Seat(http, game["id"], game["token"], *{each["invite"] for each in game["invites"]})
    player_id = game["players"][0]["player_id"]
    if name == "start":
        seat.but(token=OWNER_KEY).play("join", invite=seat.invite)
    while game["phase"] != PHASES.get(name, game["phase"]):
        game = play_on([seat], game)
    return Case(seat.token if caller == "seat" else token, host_headers, seat, player_id)


def outcome_over_http(name, case, player_id=None):
    method, path, operation = OPERATIONS[name]
    ids = {"games": case.game.id, "players": player_id or case.player_id, "rulesets": "classic"}
    bodies = BODIES | {"join": {"invite": case.game.invite}}
    body = bodies.get(name, first_example_body(operation))
    response = case.game.http.request(
        method,
        path.format(id=ids.get(path.split("/")[1], "today")),
        json=body,
        params=QUERIES.get(name),
        headers=bearer(case.token) | case.host_headers,
    )
    return OK if response.is_success else response.json()["code"]


def outcome_on_the_socket(name, case):
    with Socket(case.game.but(token=case.token), headers=case.host_headers) as socket:
        reply = socket.ask(name, **BODIES.get(name, {}))
    return OK if reply["type"] == "update" else reply["problem"]["code"]


def assert_holds(expected, servers, server, name, outcome):
    callers = [each for each in CALLERS if server != "hot" or "host's" not in each]
    cases = {
        each: arranged(servers[server], name, each, server != "without guests") for each in callers
    }
    assert {each: outcome(name, cases[each]) for each in callers} == {
        each: expected[each] for each in callers
    }


def test_the_table_has_every_operation():
    assert TABLE.keys() == OPERATIONS.keys() >= MOVES.keys()


@pytest.mark.parametrize("name", TABLE)
def test_a_route(servers, name):
    assert_holds(TABLE[name], servers, "mounted", name, outcome_over_http)


@pytest.mark.parametrize("name", MOVES)
def test_a_move_on_its_hot_route(servers, name):
    assert_holds(TABLE[name], servers, "hot", name, outcome_over_http)


@pytest.mark.parametrize("name", MOVES)
def test_a_socket_action(servers, name):
    assert_holds(TABLE[name], servers, "mounted", name, outcome_on_the_socket)


@pytest.mark.parametrize("name", ["getPlayer", "updatePlayer", "listPlayerGames", "deletePlayer"])
def test_a_players_route_with_me_for_the_id(servers, name):
    assert_holds(ANY_PLAYER, servers, "mounted", name, lambda *a: outcome_over_http(*a, "me"))


@pytest.mark.parametrize("name", [*CHANGED_WITHOUT_GUESTS, "getGame", "score", "advise"])
def test_a_route_of_a_server_without_guests(servers, name):
    expected = (TABLE | CHANGED_WITHOUT_GUESTS)[name]
    assert_holds(expected, servers, "without guests", name, outcome_over_http)
