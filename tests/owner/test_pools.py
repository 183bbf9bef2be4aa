"""Games that the owner creates for a club: named pools, and no-shows."""

import pytest

from poker_dice.play.players.matchmaking import MAX_MATCHES
from tests.support.databases import ALL_STORES
from tests.support.playing import faults, ok, online_duel, refusal
from tests.support.tables import BOT, REMOTE, of_seats
from tests.support.users import OWNED, me, owner_of, user_of

ANN, BO, CY = ({"user_id": name, "name": name.title()} for name in ("ann", "bo", "cy"))
POOL = "friday-2027-w01"
TABLE = {"mode": "table", "players": [ANN, BO], "pool": POOL, "rounds": 1, "turn_seconds": 5}
NO_CONTEST = {"reason": "timeout", "winner": None, "places": None}


def seats_at(http, **options):
    options = TABLE | options
    game = owner_of(http).create_game(**options)
    users = [each["user_id"] for each in options["players"] if "user_id" in each]
    return [user_of(http, each).seat_in(game) for each in users]


def board(http, pool=POOL):
    entries = ok(http.get("/leaderboard", params={"pool": pool}))["players"]
    return [(each["name"], each["rating"], each["rated_games"]) for each in entries]


def run_out(seat, clock):
    while not seat.game["result"]:
        clock.advance(5)
    return seat.game


@ALL_STORES
def test_a_game_in_a_named_pool_is_rated_there_and_its_rematch_is_not(serve, store_url):
    http = serve(store=store_url, **OWNED)
    ann, bo = seats_at(http)
    assert (ann.game["pool"], ann.game["rated"], ann.game["phase"]) == (POOL, True, "roll")
    ann.play("roll")
    finished = bo.play("quit")["events"][-1]
    assert finished["ratings"] == [{"before": 1000, "after": 1065}, {"before": 1000, "after": 935}]
    assert board(http) == [("Ann", 1065, 1), ("Bo", 935, 1)]
    assert board(http, "friday-2027-w02") == []
    assert [each["pool"] for each in me(user_of(http, "ann"))["ratings"]] == [POOL]

    ann.play("rematch")
    rematch = bo.play("rematch")
    assert (rematch["phase"], rematch["pool"], rematch["rated"]) == ("roll", None, False)


@ALL_STORES
def test_a_user_may_be_in_many_at_once_which_all_count_and_are_no_matches(serve, store_url):
    http = serve(store=store_url, **OWNED)
    games = [seats_at(http) for _ in range(3)]
    for number in range(MAX_MATCHES):
        seats_at(http, pool=f"league-{number}")
    assert user_of(http, "ann").match()["phase"] == "waiting"
    for ann, _ in games:
        ann.play("roll")
    for _, bo in games:
        bo.play("quit")
    assert [(name, count) for name, _, count in board(http)] == [("Ann", 3), ("Bo", 3)]


def test_leaving_before_the_first_move_is_free_as_in_a_match(serve):
    http = serve(**OWNED)
    ann, bo, cy = seats_at(http, players=[ANN, BO, CY, BOT])
    cy.play("quit")
    ann.play("roll")
    bo.play("quit")
    ann.play("quit")
    assert [name for name, _, _ in board(http)] == ["Ann", "Bo"]


def test_a_deleted_user_counts_with_the_rating_from_the_start(serve):
    http = serve(**OWNED)
    ann, bo = seats_at(http)
    ann.play("roll")
    bo.play("quit")
    ann, bo = seats_at(http)
    ann.play("roll")
    user_of(http, "ann").send("DELETE", "/players/me").raise_for_status()
    deleted, loser = bo.play("quit")["events"][-1]["ratings"]

    for _ in range(2):
        ann, bo = seats_at(http, pool="control")
        ann.play("roll")
        control = bo.play("quit")["events"][-1]["ratings"]
    assert (deleted, loser) == (None, control[1])


@pytest.mark.parametrize(
    ("options", "pointer"),
    [
        *(({"pool": name}, "/pool") for name in ("", "x" * 41, "Friday", "a b", "a\n", "é", 7)),
        ({"pool": "five-dice.s2.r4.w0.c100.a1.l0.t30.b1"}, "/pool"),
        ({"mode": "duel"}, "/pool"),
        ({"players": [ANN, BOT]}, "/pool"),
        ({"players": [{}, REMOTE]}, "/pool"),
        ({"seed": "known"}, "/seed"),
        ({"script": [[1, 1, 1, 1, 1]]}, "/script"),
    ],
)
@pytest.mark.parametrize("test_games", [False, True])
def test_a_pool_that_cannot_be_is_refused_and_no_player_is_made(
    serve, options, pointer, test_games
):
    owner = owner_of(serve(**OWNED, test_games=test_games))
    assert list(faults(owner.send("POST", "/games", json=TABLE | options))) == [pointer]
    assert ok(owner.send("GET", "/players", params={"user_id": "ann"})) == {"players": []}


def test_only_the_owner_names_a_pool(owned):
    body = {"mode": "table", "pool": POOL}
    assert refusal(user_of(owned, "ann").send("POST", "/games", json=body)) == (403, "owner_only")


@ALL_STORES
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"grace_moves": 1},
        {"players": [ANN, BOT, BO, CY]},
        {"mode": "duel", "pool": None},
        {"mode": "duel", "pool": None, "players": [ANN, BOT], "grace_moves": 1},
    ],
)
def test_nobody_wins_a_game_that_nobody_came_to(serve, store_url, clock, options):
    http = serve(store=store_url, **OWNED)
    game = run_out(seats_at(http, **options)[0], clock)
    assert (game["result"], game["rated"], board(http)) == (NO_CONTEST, False, [])
    assert sum(of_seats(game, "credits")) == 100 * len(game["players"])


def test_nor_if_the_service_plays_it_out_for_them(serve, clock):
    game = run_out(seats_at(serve(**OWNED), grace_moves=10)[0], clock)
    assert game["result"] == NO_CONTEST | {"reason": "rounds_played"}


def test_a_quit_does_not_hand_the_game_to_one_of_two_who_never_came(serve, clock):
    ann, _, _ = seats_at(serve(**OWNED), players=[ANN, BO, CY])
    ann.play("quit")
    assert run_out(ann, clock)["result"] == NO_CONTEST


@pytest.mark.parametrize(("present", "grace"), [(0, 0), (0, 1), (1, 1)])
def test_one_who_came_wins_and_is_rated(serve, clock, present, grace):
    http = serve(**OWNED)
    seat = seats_at(http, grace_moves=grace)[present]
    while not (game := seat.game)["result"]:
        if game["turn"] == present:
            seat.play(game["phase"], **({"indices": []} if game["phase"] == "reroll" else {}))
        else:
            clock.advance(5)
    assert game["result"]["winner"] == present
    assert board(http)[0] == (["Ann", "Bo"][present], 1065, 1)


def test_other_games_still_have_a_winner_by_timeout(serve, clock):
    host, _ = online_duel(serve(**OWNED), rounds=1, turn_seconds=5)
    assert run_out(host, clock)["result"]["winner"] == 1
