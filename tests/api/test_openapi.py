import json
import re

import pytest
from jsonschema import Draft202012Validator, ValidationError
from openapi_spec_validator import validate
from websockets.sync.client import connect

from poker_dice.api.games.schemas import GameSetup
from poker_dice.api.matches import MatchRequest
from poker_dice.api.problems.statuses import REFUSALS
from poker_dice.game.matches import Pool
from tests.support.document import EXAMPLES, PATH, PORTABLE, committed
from tests.support.examples import record_examples
from tests.support.playing import WITH_BOT, Seat, ok, online_duel, play_on, ready_for
from tests.support.recorder import operations_in
from tests.support.servers import ROOT, ForkedServer
from tests.support.users import OWNED, OWNER_KEY

DOCUMENT = committed()
PORTABLE_DOCUMENT = committed(PORTABLE)
OPERATIONS = operations_in(DOCUMENT)
SCHEMAS = DOCUMENT["components"]["schemas"]


@pytest.fixture(scope="module")
def server():
    with ForkedServer(**OWNED) as running:
        yield running


def examples():
    for name, (_, _, operation) in OPERATIONS.items():
        body = operation.get("requestBody", {}).get("content", {}).get("application/json")
        ids = [
            e["value"]
            for p in operation.get("parameters", ())
            for e in p.get("examples", {}).values()
        ]
        bodies = [each["value"] for each in body["examples"].values()] if body else [None]
        yield from ((name, each_id, each) for each_id in ids or [None] for each in bodies)


def assert_conforms(value, schema, document=DOCUMENT):
    Draft202012Validator(schema | {"components": document["components"]}).validate(value)


def assert_is_an_answer(value, media, content):
    if media == "text/event-stream":
        data = json.loads(value.partition("data: ")[2])
        assert_conforms(data, SCHEMAS["StreamMessage"])
    else:
        assert_conforms(value, content["schema"])
        assert_conforms(value, content["schema"], PORTABLE_DOCUMENT)


@pytest.mark.parametrize("path", [PATH, PORTABLE], ids=lambda path: path.name)
def test_the_committed_document_is_valid_and_current(server, path):
    validate(committed(path))
    served = ok(server.http.get("/" + path.name, headers={"Host": "localhost:8000"}))
    assert served == committed(path), "stale: run `make openapi`"


@pytest.mark.parametrize("path", ["/openapi.json", "/openapi-portable.json"])
def test_the_servers_url_is_absolute_only_where_no_proxy_can_have_changed_it(server, serve, path):
    def url(http, **headers):
        (only,) = ok(http.get(path, headers=headers))["servers"]
        return only["url"]

    assert url(server.http) == server.url
    assert url(server.http, host="dice.example") == "/"
    assert url(server.http, **{"X-Forwarded-For": "198.51.100.1"}) == "/"
    assert url(serve(root_path="/dice")) == "/dice"


def test_the_portable_document_has_no_union_but_with_null_and_no_limit_beyond_32_bits():
    def check(part):
        assert "oneOf" not in part
        assert part.get("anyOf", [None, {"type": "null"}])[1:] == [{"type": "null"}]
        assert part.get("maximum", 0) < 2**31
        return part

    json.loads(PORTABLE.read_text("utf-8"), object_hook=check)


def test_the_examples_of_answers_are_what_the_service_answers():
    recorded = json.loads(EXAMPLES.read_text("utf-8"))
    assert record_examples(DOCUMENT) == recorded, "stale: run `make openapi`"


def test_every_answer_has_an_example_that_fits_and_every_problem_its_own():
    for name, (_, _, operation) in OPERATIONS.items():
        for status, response in operation["responses"].items():
            for media, content in response.get("content", {}).items():
                shared = DOCUMENT["components"]["examples"]
                shown = [
                    (shared[each["$ref"].rpartition("/")[2]] if "$ref" in each else each)["value"]
                    for each in content["examples"].values()
                ]
                assert shown, (name, status)
                for value in shown:
                    assert_is_an_answer(value, media, content)
                if media == "application/problem+json":
                    codes = re.findall(r"`(\w+)`: ", response["description"])
                    expected = [(int(status), code) for code in codes]
                    assert [(each["status"], each["code"]) for each in shown] == expected


def test_the_guide_gives_each_rulesets_dice_and_ranking(server):
    for ruleset in ok(server.http.get("/rulesets"))["rulesets"]:
        row = re.search(rf"^\| `{ruleset['id']}`.*", DOCUMENT["info"]["description"], re.MULTILINE)
        dice, hands = row[0].replace("*", "").split("|")[2:4]
        assert dice.strip() == f"{ruleset['dice_count']}, with {ruleset['sides']} sides"
        ranking = [each["category"].replace("_", " ") for each in ruleset["categories"]]
        assert hands.strip().split(", ") == ranking


def test_the_sockets_sample_message_is_answered(server):
    sample = re.search(r"```json\n(.*)\n", OPERATIONS["streamGame"][2]["description"])[1]
    seat = ready_for(server.http, "/reroll")
    with connect(f"ws://127.0.0.1:{server.port}/games/{seat.id}/socket", proxy=None) as socket:
        socket.recv(timeout=30)
        socket.send(sample)
        reply = json.loads(socket.recv(timeout=30))
    assert_conforms(reply, SCHEMAS["SocketUpdate"])
    assert (reply["ref"], reply["events"][0]["indices"]) == ("my-move-2", [0, 2])


def test_each_enum_is_written_once_and_is_open_so_that_an_answers_value_fits_a_request():
    everything = json.dumps([DOCUMENT["paths"], SCHEMAS | {"UnknownEvent": None}])
    assert '"enum"' not in everything
    enums = re.findall(r'"x-extensible-enum": (\[.*?\])', everything)
    assert len(enums) == len(set(enums))
    assert sum("five-dice" in each for each in enums) == 1
    assert SCHEMAS["TieBreak"] == {
        "type": "string",
        "description": "One of `dice`, `groups`, `none`. Later releases may add more.",
        "x-extensible-enum": ["dice", "groups", "none"],
    }


def test_an_event_of_a_later_release_fits_and_a_known_one_must_be_whole():
    event = {"seq": 1, "at": "2026-01-01T12:00:00.000Z", "round": 1, "seat": None}
    assert_conforms(event | {"type": "cheered"}, SCHEMAS["Event"])
    with pytest.raises(ValidationError):
        assert_conforms(event | {"type": "rolled"}, SCHEMAS["Event"])


def test_a_game_begins_with_its_id_and_what_changes_and_ends_with_its_setup(server):
    host = Seat.create(server.http, mode="table", players=[{}, {"kind": "remote"}], hidden=True)
    joined, move = host.play("join", invite=host.invite), host.play("roll")
    created = ok(server.http.post("/games"))
    for game in (created, joined, move, host.game):
        names = list(game)
        assert names[:7] == ["id", "version", "round", "phase", "turn", "players", "last_round"]
        assert names[names.index("ruleset") :] == list(GameSetup.__annotations__)
    assert list(move["players"][0])[:3] == ["seat", "name", "hand"]


def test_the_stream_is_not_typed_as_a_json_answer():
    content = OPERATIONS["streamGame"][2]["responses"]["200"]["content"]
    assert content["text/event-stream"]["schema"].keys() == {"description"}


def test_every_problem_is_declared_where_it_can_occur_and_is_in_the_guide():
    guide = (ROOT / "docs" / "api.md").read_text("utf-8")
    declared = set(re.findall(r"`(\w+)`: ", json.dumps(DOCUMENT["paths"])))
    codes = {kind.code for kind in REFUSALS}
    assert codes - declared == {"not_found", "method_not_allowed", "upgrade_required"}
    assert [code for code in codes if f"`{code}`" not in guide] == []


@pytest.mark.parametrize(("name", "ruleset", "body"), list(examples()))
def test_every_example_succeeds_unedited_and_its_answer_fits_the_document(
    server, name, ruleset, body
):
    method, path, operation = OPERATIONS[name]
    seat = ready_for(server.http, path)
    # As the page's script does in Swagger UI.
    content = None if body is None else json.dumps(body).replace("<invite>", seat.invite or "")
    is_owners = name == "getMetrics" or operation["tags"] == ["Owner"]
    token = OWNER_KEY if is_owners or "user_id" in (content or "") else seat.token
    headers = {"Dice-Token": token} if token else {}
    url = path.replace("{id}", ruleset or seat.id)
    query = {
        each["name"]: each["schema"]["examples"][0]
        for each in operation.get("parameters", ())
        if each["in"] == "query" and each["required"]
    }
    response = server.http.request(method, url, params=query, content=content, headers=headers)

    assert response.is_success, response.text
    if body is not None:
        schema = operation["requestBody"]["content"]["application/json"]["schema"]
        assert_conforms(body, schema, PORTABLE_DOCUMENT)
    documented = operation["responses"][str(response.status_code)].get("content", {})
    assert bool(documented) == bool(response.content)
    for media, content in documented.items():
        assert response.headers["content-type"].startswith(media)
        value = response.json() if media == "application/json" else response.text
        assert_is_an_answer(value, media, content)


def test_every_example_of_a_match_is_in_a_pool_that_no_front_end_would_offer():
    bodies = [body for name, _, body in examples() if name == "findMatch"]
    assert bodies
    for body in bodies:
        pool = MatchRequest(**body).pool()
        assert pool.credits % 10, "a round number is one that people choose"
        assert pool.turn_seconds != Pool().turn_seconds


def test_every_type_of_event_fits_the_document(server, serve, clock):
    duel = online_duel(server.http, rounds=1)
    while not (game := duel[0].game)["result"]:
        play_on(duel, game)
    duel[0].play("rematch")
    table = Seat.create(server.http, mode="table", players=[{}] * 3, raise_limit=1)
    for route in ("roll", "roll", "roll", "raise", "call", "fold", "quit"):
        table.play(route, **({"amount": 1} if route == "raise" else {}))
    hidden = Seat.create(server.http, **WITH_BOT | {"mode": "table"}, hidden=True)
    hidden.play("roll")
    late = Seat.create(serve(), turn_seconds=1, grace_moves=1)
    clock.advance(1)
    history = duel[0].history + table.history + hidden.history + late.history
    assert {each["type"] for each in history} == set(SCHEMAS["Event"]["discriminator"]["mapping"])
    assert_conforms(history, {"items": SCHEMAS["Event"]})
    flat = PORTABLE_DOCUMENT["components"]["schemas"]["Event"]
    assert_conforms(history, {"items": flat}, PORTABLE_DOCUMENT)
    assert {name for event in history for name in event} == flat["properties"].keys()
    assert set.intersection(*map(set, history)) == set(flat["required"])
