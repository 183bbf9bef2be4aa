"""`poker-dice verify` and the client's dice check pass the same games, and fail the same."""

import json
import re
from copy import deepcopy
from pathlib import Path

import pytest
from msgspec import ValidationError

from poker_dice.console.failures import Mismatch
from poker_dice.console.responses import EventPage, Game, read_response
from poker_dice.console.verifying import verify_game
from tests.fairness.forgeries import FORGERIES, other, result
from tests.fairness.games import (
    KINDS,
    Record,
    called_off,
    club_game,
    online_endings,
    played_at_random,
)
from tests.store.test_format import FORMATS, said_of
from tests.support import node
from tests.support.databases import SQLITE, SqliteFile
from tests.support.manual import page
from tests.support.playing import Seat
from tests.support.servers import ROOT
from tests.support.users import OWNED, OWNER_KEY, owner_of

pytestmark = pytest.mark.usefixtures("node_modules")

# Those that give each forgery something to work on, such as a fold or a seat that goes out.
SEEDS = {"duel with purses": 6, "table with purses": 3, "short of credits": 4}
# The numbers in a result that decide nothing.
UNCHECKED = {
    "round_settled": {"seat", "rank", "counts", "scoring_indices", "decided_by"},
    "finished": {"seat", "round", "ratings"},
}


def in_the_terminal(record):
    """The fault that `verify` reports, or None."""
    game = read_response(Game, json.dumps(record.game).encode())
    history = {"events": record.events, "has_more": False}
    events = read_response(EventPage, json.dumps(history).encode()).events
    payouts = {row["category"]: row["payout"] for row in record.ruleset["categories"]}
    try:
        verify_game(game, events, payouts, None)
    except Mismatch as mismatch:
        return str(mismatch)
    return None


def in_the_browser(records):
    """By name: the first failed finding, or None."""
    script = Path(__file__).with_name("judge.js")
    checks = json.loads(node.run("node", script, input=json.dumps([*records.values()])))
    faults = [next((f for f in each["findings"] if not f["passed"]), None) for each in checks]
    assert [each["verdict"] for each in checks] == ["failed" if f else "passed" for f in faults]
    return dict(zip(records, faults, strict=True))


def assert_both_pass(records):
    assert {name: in_the_terminal(each) for name, each in records.items()} == dict.fromkeys(records)
    assert in_the_browser(records) == dict.fromkeys(records)


@pytest.fixture(scope="module")
def honest(http):
    games = {kind: played_at_random(http, kind, SEEDS.get(kind, 1)) for kind in KINDS}
    return games | {"called off": called_off(http)}


@pytest.fixture(scope="module")
def forged(honest):
    records = {name: deepcopy(honest[each.kind]) for name, each in FORGERIES.items()}
    for name, record in records.items():
        FORGERIES[name].forge(record)
    return records


@pytest.fixture(scope="module")
def findings(forged):
    return in_the_browser(forged)


def test_honest_games_pass_with_folds_leavers_and_shared_pots(http, honest):
    seeds = [(kind, seed) for kind in KINDS for seed in range(5)]
    records = honest | {each: played_at_random(http, *each, leaving=0.04) for each in seeds}
    assert_both_pass(records)

    events = [event for record in records.values() for event in record.events]
    showdowns = [event["showdown"] for event in events if event.get("showdown") is not None]
    shares = [{each["won"] for each in shown if each["place"] == 1} for shown in showdowns]
    assert any(len(each) > 1 for each in shares), "no pot had an odd credit"
    assert [] in showdowns
    assert {"folded", "left", "raised", "thrown"} <= {event["type"] for event in events}
    reasons = {event["reason"] for event in events if event["type"] == "finished"}
    assert reasons == {"quit", "out_of_credits", "rounds_played", "wins_reached"}


def test_online_games_pass_however_they_end(serve, clock):
    records = dict(online_endings(serve(**OWNED), clock))
    assert_both_pass(records)
    reasons = {each.game["result"]["reason"] for each in records.values()}
    assert reasons == {"quit", "timeout", "unmatched", "cancelled"}


def test_games_pass_with_missed_moves_no_shows_and_cancels(serve, clock):
    http = serve(**OWNED, creates_per_minute=0)
    records = {
        (kind, seed): club_game(http, clock, kind, seed) for kind in KINDS for seed in range(8)
    }
    options = {"mode": "table", "rounds": 1, "turn_seconds": 1, "grace_moves": 2}
    empty = Seat(http, owner_of(http).create_game(**options)["id"])
    while not empty.game["result"]:
        clock.advance(1)
    records["played out with nobody there"] = Record.of(empty)
    assert_both_pass(records)

    contests = [each for each in records.values() if len(each.game["players"]) > 1]
    results = [each.game["result"] for each in contests if each.all("missed")]
    endings = {(each["reason"], each["places"] is not None) for each in results}
    for reason in ("timeout", "rounds_played"):
        assert {(reason, True), (reason, False)} <= endings
    assert ("cancelled", False) in endings


def test_a_false_result_of_a_cancel_or_a_no_show_fails_both(serve, clock):
    http = serve(**OWNED)
    cancelled = Seat.create(http, mode="table", seed="1")
    cancelled.play("roll")
    cancelled.but(token=OWNER_KEY).play("cancel")
    # The dice favour seat 0, which misses both its moves.
    late = Seat.create(http, mode="table", seed="2", rounds=1, turn_seconds=1, grace_moves=2)
    for move, body in [("roll", {}), ("reroll", {"indices": []})]:
        clock.advance(1)
        game = late.play(move, seat=1, **body)
    assert (game["last_round"]["winner"], game["result"]["winner"]) == (0, 1)

    def forged(seat, **lie):
        record = Record.of(seat)
        result(**lie)(record)
        return record

    records = {
        "a cancel with a winner": forged(cancelled, winner=0, places=[1, 2]),
        "a cancel that keeps an ante": forged(cancelled, credits=[101, 99]),
        "the no-show as the winner": forged(late, winner=0, places=[1, 2]),
        "no winner, though one played": forged(late, winner=None, places=None),
    }
    assert_both_pass({"cancelled": Record.of(cancelled), "late": Record.of(late)})
    assert all(map(in_the_terminal, records.values()))
    codes = [fault and fault["code"] for fault in in_the_browser(records).values()]
    assert codes == ["wrong_winner", "wrong_final_credits", "wrong_winner", "wrong_winner"]


@SQLITE
@pytest.mark.parametrize("folder", FORMATS)
def test_games_of_earlier_releases_pass(store_url, serve, folder):
    SqliteFile(store_url).load_dump(folder)
    http, games = serve(store=store_url), [each["game"] for each in said_of(folder, "games")]
    ids = [each["id"] for each in games if each["result"] and not each["fairness"].get("scripted")]
    assert len(ids) >= 3
    assert_both_pass({each: Record.of(Seat(http, each)) for each in ids})


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forged_game_fails_both(forged, findings, name):
    assert FORGERIES[name].phrase in (in_the_terminal(forged[name]) or "It passed.")
    assert findings[name], "It passed."
    assert findings[name]["code"] == FORGERIES[name].code


def numbers_in(value, path=()):
    """The path of each number and null. Of a list, only the first item's."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from numbers_in(inner, (*path, key))
    elif isinstance(value, list):
        for inner in value[:1]:
            yield from numbers_in(inner, (*path, 0))
    elif value is None or type(value) is int:
        yield path


def with_other(value, path):
    """A copy with another number at the path."""
    if not path:
        return other(value)
    copy = value.copy()
    copy[path[0]] = with_other(value[path[0]], path[1:])
    return copy


@pytest.mark.parametrize("kind", ["credits", "duel to two wins", "table with bots", "hidden"])
def test_the_checks_agree_whichever_number_is_altered(honest, kind):
    record = honest[kind]
    last_of_each_type = {event["type"]: at for at, event in enumerate(record.events)}
    events = last_of_each_type.values()
    paths = [(1, at, *path) for at in events for path in numbers_in(record.events[at])]
    paths += [(0, *path) for path in numbers_in(record.game) if path[0] != "rules"]
    records, passes = {}, {}
    for path in paths:
        altered = Record(*with_other(list(record), path))
        try:
            passes[path] = in_the_terminal(altered) is None
        except ValidationError:
            continue  # a number where an object or a text belongs
        records[path] = altered
    faults = in_the_browser(records)
    assert [path for path in records if passes[path] != (faults[path] is None)] == []
    for kind, unchecked in UNCHECKED.items():
        own = [path for path in records if path[1] == last_of_each_type[kind]]
        assert len(own) > 5
        assert [path for path in own if passes[path] and unchecked.isdisjoint(path)] == []


def test_the_manual_lists_each_finding_with_its_values(findings):
    table = page("docs/fairness.md").partition("## Findings")[2].partition("\n## ")[0]
    names = re.compile(r"`(\w+)`").findall
    rows = re.findall(r"^\| (`.*?) \|(.*?)\|", table, re.MULTILINE)[1:]
    documented = {code: set(names(values)) for codes, values in rows for code in names(codes)}
    source = (ROOT / "frontend/client/check/findings.js").read_text("utf-8")
    assert documented.keys() == set(re.findall(r"^  (\w+): \(", source, re.MULTILINE))
    for finding in findings.values():
        assert finding["values"].keys() == documented[finding["code"]]
