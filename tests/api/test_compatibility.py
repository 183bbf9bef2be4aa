"""The document only grows, and the check of that can tell."""

import json

import pytest

from tests.support.compatibility import breaking_changes
from tests.support.document import PATH, committed

DOCUMENT = committed()
MODE = "#/components/schemas/Mode"
BASELINE = json.loads(PATH.with_name("baseline.json").read_text("utf-8"))
SCHEMAS = DOCUMENT["components"]["schemas"]


def part_of(part, place):
    for step in place.split():
        part = part[int(step) if isinstance(part, list) else step]
    return part


def test_the_document_lacks_nothing_of_the_baseline():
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
        ("components schemas Phase", {"x-extensible-enum": ["bet"]}, True),
        ("components schemas StreamPing properties", {"time": None}, True),
        ("components schemas ScoreRequest properties ruleset anyOf 0", {"$ref": MODE}, True),
        ("paths /games/{id}/roll post", {"security": [{"diceToken": []}, {}]}, True),
        ("paths /score post", {"security": [{"token": []}]}, True),
        ("paths /score post", {"security": [{"token": []}, {}]}, False),
        ("components schemas Event", {"oneOf": SCHEMAS["Event"]["oneOf"][1:]}, True),
        ("components schemas SocketPing properties type", {"const": "pong"}, True),
        ("components schemas SocketPresence properties", {"away": None}, True),
        ("components schemas SocketHello", {"required": ["action", "token"]}, True),
        ("paths", {"/new": {"get": {}}}, False),
        ("paths /score post", {"summary": "Reworded"}, False),
        ("paths /rulesets get", {"parameters": [{"in": "query", "name": "x"}]}, False),
        ("components schemas Score properties", {"new": {"type": "string"}}, False),
        ("components schemas BetRequest properties amount", {"maximum": 5}, False),
        ("components schemas BetRequest", {"required": []}, False),
    ],
)
def test_the_compatibility_check_tells_a_break_from_growth(place, change, breaks):
    changed = committed()
    part = part_of(changed, place)
    for key, value in change.items():
        if value is None:
            del part[key]
        else:
            part[key] = value
    assert bool(breaking_changes(DOCUMENT, changed)) == breaks


def test_a_streams_messages_are_held_to_the_baselines_wherever_they_are_written():
    changed = committed()
    del changed["components"]["schemas"]["StreamPing"]["properties"]["time"]
    assert any("StreamPing" in each for each in breaking_changes(BASELINE, changed))
