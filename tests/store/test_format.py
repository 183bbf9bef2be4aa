"""What was stored keeps opening.

Each `format_*/` holds a dump of each database and what the API said of all in it. Those files stand
for users' data: never make them anew.
"""

import json
from pathlib import Path

import pytest

from poker_dice.store.sql.migrations import MIGRATIONS
from tests.support.databases import DURABLE
from tests.support.playing import Seat, ok, play_on

# The newest format gets its dump when it is released.
FORMATS = [f"format_{number + 1}" for number in range(len(MIGRATIONS) - 1)]
SENTENCES = ("description", "explanation")
THROWING = ("roll", "reroll", "finished")
PHASES = {"solo": THROWING, "credits": THROWING, "duel": ("waiting", "bet", *THROWING)}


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
    return [e["seq"] for e in stored["events"] if e["type"] == "rerolled" and e["round"] in settled]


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


@pytest.mark.parametrize(
    ("folder", "phases"),
    [("format_1", PHASES), ("format_2", {**PHASES, "table": ("waiting", "raise", *THROWING)})],
)
def test_the_dump_has_games_in_every_mode_and_phase(folder, phases):
    found = {(each["game"]["mode"], each["game"]["phase"]) for each in said_of(folder, "games")}
    assert found == {(mode, phase) for mode in phases for phase in phases[mode]}


@DURABLE
@pytest.mark.parametrize("folder", FORMATS)
def test_games_open_whole_and_play_on(database, serve, folder):
    database.load_dump(folder)
    http, games = serve(store=database.url), said_of(folder, "games")
    for stored in games:
        seats = seats_of(http, stored)
        assert as_of(stored["game"], seats[0].game) == stored["game"]
        assert as_of(stored["events"], seats[0].history) == stored["events"]
        if stored["game"]["rules"]["rerolls"]:
            turns = ok(seats[0].read("/review"))["turns"]
            assert [d["seq"] for turn in turns for d in turn["decisions"]] == settled_rerolls(
                stored
            )
        for seat, route, request, answer in stored["retries"]:
            again = seats[seat].send(route, **request)
            assert again.headers["idempotent-replayed"] == "true"
            assert as_of(answer, again.json()) == answer

    for stored in games:
        if stored["game"].get("pool"):
            continue
        seats = under_way(seats_of(http, stored), stored["invite"])
        game = seats[0].game
        settled = game["last_round"]
        for _ in range(30):
            if (game := play_on(seats, game))["last_round"] != settled:
                break
        assert game["last_round"] != settled


@DURABLE
def test_players_open_whole_and_their_matches_go_on(database, serve):
    database.load_dump("format_2")
    http = serve(store=database.url)
    for stored in (players := said_of("format_2", "players")):
        path, token = f"/players/{stored['profile']['id']}", {"Dice-Token": stored["token"]}
        assert as_of(stored["profile"], ok(http.get(path))) == stored["profile"]
        listed = ok(http.get(f"{path}/games", headers=token))["games"]
        assert [[game["id"], game["seat"]] for game in listed] == stored["games"]
    boards = {board["pool"]: board for board in said_of("format_2", "leaderboards")}
    for pool, board in boards.items():
        assert as_of(board, ok(http.get("/leaderboard", params={"pool": pool}))) == board

    matches = {
        each["game"]["phase"]: each for each in said_of("format_2", "games") if each["game"]["pool"]
    }
    same_pool, caller = (
        {"ruleset": "three-dice", "raise_limit": 3},
        {"Dice-Token": players[-1]["token"]},
    )
    joined = ok(http.post("/matches", json=same_pool, headers=caller))
    assert (joined["id"], joined["phase"]) == (matches["waiting"]["game"]["id"], "roll")

    seats, game = seats_of(http, matches["reroll"]), matches["reroll"]["game"]
    for _ in seats:
        game = play_on(seats, game)
    after = ok(http.get("/leaderboard", params={"pool": game["pool"]}))
    assert [each["rated_games"] for each in boards[game["pool"]]["players"]] == [2] * 3
    assert [each["rated_games"] for each in after["players"]] == [3] * 3
