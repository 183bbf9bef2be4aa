import json
import re
import subprocess
import sys

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from poker_dice.api.problems.statuses import REFUSALS
from tests.support.compatibility import breaking_changes
from tests.support.document import PATH, committed
from tests.support.playing import ok, online_duel, play_on, ready_for
from tests.support.servers import ROOT, Server

DOCUMENT = committed()
MODE = "#/components/schemas/Mode"
BASELINE = json.loads(PATH.with_name("baseline.json").read_text("utf-8"))
OPERATIONS = {
    operation["operationId"]: (method, path, operation)
    for path, methods in DOCUMENT["paths"].items()
    for method, operation in methods.items()
}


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


def assert_conforms(value, schema):
    Draft202012Validator(schema | {"components": DOCUMENT["components"]}).validate(value)


def test_the_committed_document_is_valid_and_current(http):
    validate(DOCUMENT)
    assert ok(http.get("/openapi.json")) == DOCUMENT, "stale: run `make openapi`"


def test_every_problem_is_declared_where_it_can_occur_and_is_in_the_guide():
    guide = (ROOT / "docs" / "api.md").read_text("utf-8")
    declared = set(re.findall(r"`(\w+)`: ", json.dumps(DOCUMENT["paths"])))
    codes = {kind.code for kind in REFUSALS}
    assert codes - declared == {"not_found", "method_not_allowed", "upgrade_required"}
    assert [code for code in codes if f"`{code}`" not in guide] == []


@pytest.mark.parametrize(("name", "ruleset", "body"), list(examples()))
def test_every_example_succeeds_unedited_and_its_answer_fits_the_document(
    http, name, ruleset, body
):
    method, path, operation = OPERATIONS[name]
    seat = ready_for(http, path)
    # As docs.js does in Swagger UI.
    content = None if body is None else json.dumps(body).replace("<invite>", seat.invite or "")
    response = http.request(method, path.replace("{id}", ruleset or seat.id), content=content)

    assert response.is_success, response.text
    media = response.headers["content-type"].partition(";")[0]
    schema = operation["responses"][str(response.status_code)]["content"][media]["schema"]
    if media == "text/event-stream":
        data = json.loads(response.text.partition("data: ")[2])
        assert_conforms(data, schema["anyOf"][0]["properties"]["data"]["contentSchema"])
    else:
        assert_conforms(response.json() if media == "application/json" else response.text, schema)


def test_every_type_of_event_fits_the_document(http):
    seats = online_duel(http, rounds=1)
    while not (game := seats[0].game)["result"]:
        play_on(seats, game)
    seats[0].play("rematch")
    history, event = seats[0].history, DOCUMENT["components"]["schemas"]["Event"]
    assert {each["type"] for each in history} == set(event["discriminator"]["mapping"])
    assert_conforms(history, {"items": event})


def test_generated_requests_get_no_5xx_and_only_documented_answers():
    with Server(access_log=False) as server:
        command = [sys.executable, "-m", "tests.support.fuzzing", server.url, "15"]
        result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=600)
        assert result.returncode == 0, result.stdout + result.stderr
        metrics = server.http.get("/metrics").text
    succeeded = set(re.findall(r'requests_total{method="\w+",route="(.+?)",status="20\d"', metrics))
    assert set(DOCUMENT["paths"]) - succeeded == set()


def test_the_document_breaks_no_client_of_the_baseline():
    assert breaking_changes(BASELINE, DOCUMENT) == []


@pytest.mark.parametrize(
    ("place", "change", "breaks"),
    [
        ("paths", {"/score": None}, True),
        ("paths /score post", {"operationId": "scoreHand"}, True),
        ("paths /games post responses", {"201": None}, True),
        ("paths /games post requestBody", {"required": True}, True),
        (
            "paths /rulesets get",
            {"parameters": [{"in": "query", "name": "x", "required": True}]},
            True,
        ),
        ("components schemas", {"Score": None}, True),
        ("components schemas Score properties", {"description": None}, True),
        ("components schemas Score properties rank", {"type": "string"}, True),
        ("components schemas Score", {"required": ["dice"]}, True),
        ("components schemas BetRequest", {"required": ["amount", "seat"]}, True),
        ("components schemas BetRequest properties amount", {"maximum": 2}, True),
        ("components schemas JoinRequest properties invite", {"minLength": 32}, True),
        ("components schemas Phase anyOf 0", {"enum": ["bet"]}, True),
        ("components schemas StreamPing properties", {"time": None}, True),
        ("components schemas ScoreRequest properties ruleset anyOf 0", {"$ref": MODE}, True),
        ("paths /games/{id}/roll post", {"security": [{"diceToken": []}, {}]}, True),
        ("paths /score post", {"security": [{"token": []}]}, True),
        ("paths /score post", {"security": [{"token": []}, {}]}, False),
        ("paths", {"/new": {"get": {}}}, False),
        ("paths /score post", {"summary": "Reworded"}, False),
        ("paths /rulesets get", {"parameters": [{"in": "query", "name": "x"}]}, False),
        ("components schemas Score properties", {"new": {"type": "string"}}, False),
        ("components schemas BetRequest properties amount", {"maximum": 5}, False),
        ("components schemas BetRequest", {"required": []}, False),
    ],
)
def test_the_compatibility_check_tells_a_break_from_growth(place, change, breaks):
    part = changed = committed()
    for step in place.split():
        part = part[int(step) if isinstance(part, list) else step]
    for key, value in change.items():
        if value is None:
            del part[key]
        else:
            part[key] = value
    assert bool(breaking_changes(DOCUMENT, changed)) == breaks
