"""What was stored keeps opening.

Each `format_*/` holds a dump of each database and what the API said of all in it. Those files stand
for users' data: never make them anew.
"""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from poker_dice.store.format import FORMAT
from poker_dice.store.sql.migrations import MIGRATIONS
from tests.support.databases import DURABLE
from tests.support.needs import need_posix
from tests.support.playing import Seat, ok, play_on
from tests.support.receiver import Receiver
from tests.support.servers import ROOT, wait_until
from tests.support.users import OWNED, OWNER_KEY, bearer

NEWEST = f"format_{FORMAT}"
FORMATS = [f"format_{number}" for number in range(1, FORMAT + 1)]
SENTENCES = ("description", "explanation")
THROWING = ("roll", "reroll", "finished")
PHASES = {"solo": THROWING, "credits": THROWING, "duel": ("waiting", "bet", *THROWING)}
WITH_TABLES = {**PHASES, "table": ("waiting", "raise", *THROWING)}


def said_of(folder, what):
    return json.loads((Path(__file__).parent / folder / f"{what}.json").read_text("utf-8"))


def as_of(old, new):
    """`new` with only the fields that `old` has: answers may grow, and sentences change."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: old[key] if key in SENTENCES else as_of(old[key], new[key]) for key in old}
    if isinstance(old, list) and isinstance(new, list):
        return [as_of(*pair) for pair in zip(old, new, strict=True)]
    return new


def seats_of(http, stored):
    return [Seat(http, stored["game"]["id"], token) for token in stored["tokens"]]


def settled_rerolls(stored):
    settled = {each["round"] for each in stored["events"] if each["type"] == "round_settled"}
    by_service = {each["seq"] + 1 for each in stored["events"] if each["type"] == "missed"}
    own = [each for each in stored["events"] if each["seq"] not in by_service]
    return [each["seq"] for each in own if each.get("throw") and each["round"] in settled]


def ended_in_the_lobby(stored):
    return stored["game"]["result"] and stored["invite"] and len(stored["tokens"]) == 1


def under_way(seats, invite):
    """Brings a game, or else its rematch, to where a move is due. Returns its seats."""
    game = seats[0].game
    if game["phase"] == "finished":
        (following,) = {seat.play("rematch")["id"] for seat in seats}
        assert game["next_game_id"] in (None, following)
        return [seat.but(id=following) for seat in seats]
    if game["phase"] == "waiting":
        guest = seats[0].but(token=None).play("join", invite=invite)
        return [*seats, seats[0].but(token=guest["token"])]
    return seats


@pytest.mark.parametrize("folder", FORMATS)
def test_the_dump_has_games_in_every_mode_and_phase(folder):
    phases = PHASES if folder == "format_1" else WITH_TABLES
    found = {(each["game"]["mode"], each["game"]["phase"]) for each in said_of(folder, "games")}
    assert found == {(mode, phase) for mode in phases for phase in phases[mode]}


def open_through_kills(url):
    """Returns how often the process that opened the store was killed before one got through."""
    need_posix("fork")
    command = [sys.executable, "-m", "tests.store.killed_migration", url]
    return int(subprocess.check_output(command, cwd=ROOT, timeout=120))


@DURABLE
@pytest.mark.parametrize("folder", FORMATS)
def test_games_open_whole_and_play_on_though_the_migration_was_killed(database, serve, folder):
    database.load_dump(folder)
    if folder != NEWEST:
        assert open_through_kills(database.url) > len(MIGRATIONS[-1].sqlite)
    http = serve(store=database.url, **OWNED)
    games = said_of(folder, "games")
    for stored in games:
        seats = seats_of(http, stored)
        assert as_of(stored["game"], seats[0].game) == stored["game"]
        assert as_of(stored["events"], seats[0].history) == stored["events"]
        for seat, own in zip(seats, stored.get("own", ()), strict=False):
            assert as_of(own, ok(seat.read("/seat", headers=bearer(seat.token)))) == own
        is_hidden = stored["game"].get("hidden") and not stored["game"]["result"]
        if stored["game"]["rules"]["rerolls"] and not is_hidden:
            turns = ok(seats[0].read("/review"))["turns"]
            assert [d["seq"] for turn in turns for d in turn["decisions"]] == settled_rerolls(
                stored
            )
        for seat, route, request, answer in stored["retries"]:
            again = seats[seat].send(route, **request)
            assert again.headers["idempotent-replayed"] == "true"
            assert as_of(answer, again.json()) == answer

    for stored in games:
        if stored["game"].get("pool") or ended_in_the_lobby(stored):
            continue
        seats = under_way(seats_of(http, stored), stored["invite"])
        game = seats[0].game
        settled = game["last_round"]
        for _ in range(30):
            if (game := play_on(seats, game))["last_round"] != settled:
                break
        assert game["last_round"] != settled


@DURABLE
@pytest.mark.parametrize("folder", FORMATS[1:])
def test_players_and_leaderboards_open_whole(database, serve, folder):
    database.load_dump(folder)
    http = serve(store=database.url, **OWNED)
    for stored in said_of(folder, "players"):
        path = f"/players/{stored['profile']['id']}"
        token = {"Dice-Token": stored["token"]}
        assert as_of(stored["profile"], ok(http.get(path))) == stored["profile"]
        listed = ok(http.get(f"{path}/games", headers=token))["games"]
        assert [[game["id"], game["seat"]] for game in listed] == stored["games"]
        assert ok(http.get(path, headers=bearer(OWNER_KEY)))["user_id"] == stored.get("user_id")
    for board in said_of(folder, "leaderboards"):
        assert as_of(board, ok(http.get("/leaderboard", params={"pool": board["pool"]}))) == board


@DURABLE
@pytest.mark.parametrize("folder", FORMATS[2:])
def test_creates_are_replayed_and_webhooks_delivered(database, serve, clock, folder):
    database.load_dump(folder)
    with Receiver() as receiver:
        http = serve(store=database.url, **OWNED, **receiver.settings)
        for first in said_of(folder, "creates"):
            again = ok(http.post("/games", json=first.pop("body"), headers=first.pop("headers")))
            assert as_of(first, again) == first
        clock.advance(16)  # past every retry's delay, and short of every deadline
        waiting = {each["id"]: each["body"].encode() for each in said_of(folder, "webhooks")}
        wait_until(lambda: len(receiver.attempts) >= len(waiting))
    assert dict(receiver.attempts) == waiting


@DURABLE
def test_the_matches_of_format_2_go_on(database, serve):
    database.load_dump("format_2")
    http = serve(store=database.url)
    players = said_of("format_2", "players")
    boards = {board["pool"]: board for board in said_of("format_2", "leaderboards")}
    matches = {
        each["game"]["phase"]: each for each in said_of("format_2", "games") if each["game"]["pool"]
    }
    same_pool, caller = (
        {"ruleset": "three-dice", "raise_limit": 3},
        {"Dice-Token": players[-1]["token"]},
    )
    joined = ok(http.post("/matches", json=same_pool, headers=caller))
    assert (joined["id"], joined["phase"]) == (matches["waiting"]["game"]["id"], "roll")

    seats = seats_of(http, matches["reroll"])
    game = matches["reroll"]["game"]
    for _ in seats:
        game = play_on(seats, game)
    after = ok(http.get("/leaderboard", params={"pool": game["pool"]}))
    assert [each["rated_games"] for each in boards[game["pool"]]["players"]] == [2] * 3
    assert [each["rated_games"] for each in after["players"]] == [3] * 3
