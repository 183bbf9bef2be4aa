"""A store that was written for release 2.0 keeps working, and can be brought up to date."""

import json
import runpy

import pytest

from poker_dice.store.format import decode_game
from tests.embedding import own_store
from tests.store.test_format import as_of
from tests.store.test_format_4 import assert_listed
from tests.support.playing import Seat, ok, play_on, refusal
from tests.support.releases import RELEASE_2_0, released_store, run_python, store_file
from tests.support.tables import of_seats, types
from tests.support.users import OWNED, OWNER_KEY, bearer, signed

OWNER = bearer(OWNER_KEY)
LEAGUE = {
    "mode": "table",
    "players": [{"user_id": "ann"}, {"user_id": "bo"}],
    "pool": "league",
    "rounds": 1,
    "turn_seconds": 5,
    "grace_moves": 1,
}
# Release 2.0 plays on its own store: a finished duel, one under way, and a match that waits.
PLAY = """
import json, runpy
from fastapi.testclient import TestClient
from poker_dice.app import create_app

store = runpy.run_path({path!r})["OwnStore"]()
with TestClient(create_app(repository=store)) as http:
    for last, body in (("quit", None), ("bet", {{"amount": 1}})):
        path = "/games/" + http.post("/games", json={{"mode": "duel"}}).json()["id"]
        http.post(path + "/bet", json={{"amount": 2}}).raise_for_status()
        http.post(path + "/" + last, json=body).raise_for_status()
    token = http.post("/players").json()["token"]
    http.post("/matches", headers={{"Dice-Token": token}}).raise_for_status()
    print(json.dumps([
        [row.text, store.events[id], http.get("/games/" + id).json(),
         http.get("/games/" + id + "/events").json()["events"]]
        for id, row in store.games.items()
    ]))
"""


@pytest.fixture(params=["subclass", "no base class"])
def http(request, serve):
    kind = released_store(RELEASE_2_0)
    if request.param == "no base class":
        own = {name: each for name, each in vars(kind).items() if not name.startswith("__")}
        kind = type("PlainStore", (), own | {"__init__": kind.__init__})
    return serve(kind(), **OWNED)


def league_game(http):
    game = ok(http.post("/games", json=LEAGUE, headers=OWNER))
    return game, [Seat(http, game["id"], signed(user)) for user in ("ann", "bo")]


def test_only_the_list_of_games_is_refused(http):
    game, _ = league_game(http)
    response = http.get("/games", headers=OWNER)
    assert refusal(response) == (501, "store_unsupported")
    assert "find_games" in response.json()["detail"]
    (player,) = ok(http.get("/players", params={"user_id": "ann"}, headers=OWNER))["players"]
    assert player["id"] == game["players"][0]["player_id"]
    assert http.get("/readyz").status_code == 200


def test_a_game_is_cancelled_once(http):
    game, seats = league_game(http)
    play_on(seats, game)
    owner = seats[0].but(token=OWNER_KEY)
    cancelled = owner.play("cancel", key="key")
    assert cancelled["result"] == {"reason": "cancelled", "winner": None, "places": None}
    assert of_seats(cancelled, "credits") == [100, 100]
    assert owner.play("cancel", key="key") == cancelled


def test_a_game_with_a_missed_move_is_rated_in_its_named_pool(http, clock):
    game, seats = league_game(http)
    play_on(seats, game)
    clock.advance(5)
    game = seats[0].game
    while not game["result"]:
        game = play_on(seats, game)
    assert types(seats[0].history).count("missed") == 1
    board = ok(http.get("/leaderboard", params={"pool": "league"}))
    assert [each["rated_games"] for each in board["players"]] == [1, 1]


def test_the_text_that_it_saved_under_2_0_opens_and_is_enough_to_index_the_games(serve):
    saved = json.loads(run_python(RELEASE_2_0, PLAY.format(path=str(store_file(RELEASE_2_0)))))
    released = runpy.run_path(store_file(RELEASE_2_0))
    old = released["OwnStore"]()
    updated = own_store.OwnStore()
    for text, events, game, _ in saved:
        assert json.loads(text)["format"] == 3
        row = own_store.row_of(decode_game(text), text)
        updated.games[game["id"]] = row
        old.games[game["id"]] = released["GameRow"](*row[:4], text)
        old.events[game["id"]] = events

    games = [game for _, _, game, _ in saved]
    assert_listed(serve(updated, **OWNED), games)
    http = serve(old)
    for _, _, game, history in saved:
        seat = Seat(http, game["id"])
        assert as_of(game, seat.game) == game
        assert as_of(history, seat.history) == history
    assert Seat(http, games[1]["id"]).play("roll", key="key")["phase"] == "reroll"
