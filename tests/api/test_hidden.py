import asyncio
import threading
from fractions import Fraction

import pytest

from poker_dice.play.live.watches import Watch
from tests.support import naive
from tests.support.databases import ALL_STORES
from tests.support.hot_routes import BOTH_HANDLERS
from tests.support.playing import Seat, faults, ok, play_on, refusal
from tests.support.sockets import Socket
from tests.support.tables import BOT, REMOTE, Person, guest_of, match_of, of_seats, online_table
from tests.support.users import OWNED, OWNER_KEY, bearer, signed

PAIR, TRIPLE, NOTHING, STRAIGHT = [2, 2, 5], [4, 4, 4], [1, 3, 6], [3, 4, 5]
HIDDEN = {"ruleset": "three-dice", "hidden": True}


@pytest.fixture
def table(serve):
    http = serve(**OWNED, test_games=True)

    def of(*script, seats=2, **options):
        return online_table(http, seats, **HIDDEN, script=script, **options)

    return of


def own(seat, route="/seat"):
    return seat.read(route, headers=bearer(seat.token))


def dice_of(hand):
    return hand and hand["dice"]


def throws(events):
    return [
        (each["seat"], each["throw"], each["indices"], dice_of(each["hand"]))
        for each in events
        if each["type"] == "thrown"
    ]


def test_each_seat_sees_its_own_dice_and_the_showdown_shows_all(table):
    ann, bo = table(PAIR, NOTHING, TRIPLE)
    rolls = [ann.play("roll", client_seed="é"), bo.play("roll")]
    assert [dice_of(each["own_hand"]) for each in rolls] == [PAIR, NOTHING]
    assert [dice_of(ok(own(each))["hand"]) for each in (ann, bo)] == [PAIR, NOTHING]
    for watcher in (ann.but(token=None), ann.but(token=OWNER_KEY)):
        assert ok(own(watcher)) == {"seats": [], "hand": None}
    assert rolls[1]["events"][0]["client_seed"] == "é"

    ann.play("reroll", indices=[])
    game = bo.play("reroll", indices=[2, 0])
    assert (game["hidden"], game["token_required"]) == (True, True)
    assert (game["fairness"]["scheme"], of_seats(game, "hand")) == ("hmac-sha256-v2", [None] * 2)
    assert [dice_of(each["hand"]) for each in game["last_round"]["showdown"]] == [PAIR, [4, 3, 4]]
    hidden = [(0, 0, [0, 1, 2]), (1, 0, [0, 1, 2]), (0, 1, []), (1, 1, [2, 0])]
    assert throws(ann.history) == [(*each, None) for each in hidden]

    game = ann.play("quit")
    assert list(map(dice_of, of_seats(game, "hand"))) == [PAIR, [4, 3, 4]]
    assert [each[3] for each in throws(ann.history)] == [PAIR, NOTHING, PAIR, [4, 3, 4]]


def test_a_lone_contender_shows_nothing(table):
    ann, bo = table(NOTHING, TRIPLE, raise_limit=5)
    for seat, route, body in [(ann, "roll", {}), (bo, "roll", {}), (ann, "raise", {"amount": 5})]:
        seat.play(route, **body)
    result = bo.play("fold")["last_round"]
    assert (result["showdown"], result["hands"], result["winner"]) == ([], [], 0)
    assert result["explanation"].startswith("Player 1 takes the pot of 7 credits. Nobody else")


@BOTH_HANDLERS
def test_a_seat_keeps_its_dice_after_a_bot_has_begun_the_next_round(http):
    seat = Seat.create(
        http, **HIDDEN, mode="table", players=[{}, BOT], script=[PAIR, STRAIGHT, TRIPLE]
    )
    seat.play("roll")
    game = seat.play("reroll", indices=[0, 1, 2])
    assert (game["round"], throws(game["events"])[-1][:2]) == (2, (1, 0))
    assert dice_of(game["own_hand"]) == dice_of(ok(own(seat))["hand"]) == TRIPLE
    assert refusal(seat.but(token=None).send("roll")) == (401, "token_required")


@ALL_STORES
def test_a_replay_has_the_dice_of_then_over_http_and_of_now_on_the_socket(serve, store_url):
    http = serve(store=store_url, test_games=True)
    ann, bo = online_table(http, 2, **HIDDEN, script=[PAIR, NOTHING, TRIPLE])
    first = ann.play("roll", key="k")
    assert dice_of(bo.play("roll", key="k")["own_hand"]) == NOTHING
    with Socket(ann) as socket, Socket(bo) as rival:
        assert dice_of(socket.ask("reroll", indices=[0, 1, 2])["own_hand"]) == TRIPLE
        assert "own_hand" not in rival.receive()
        assert dice_of(socket.ask("roll", key="k")["own_hand"]) == TRIPLE
        assert dice_of(rival.ask("roll", key="k")["own_hand"]) == NOTHING
    bo.play("quit")
    assert ann.play("roll", key="k") == first


def test_the_owner_sees_no_dice_of_a_seat_that_it_removes(table):
    seats = table(PAIR, seats=3)
    seats[0].play("roll")
    owner = seats[0].but(token=OWNER_KEY)
    assert [owner.play("quit", seat=0, key="k")["own_hand"] for _ in range(2)] == [None, None]


def test_a_guest_who_left_the_lobby_sees_nothing_of_the_next_one_in_its_seat(table):
    host, guest = table(PAIR, TRIPLE, seats=4, guests=1)
    assert guest.play("quit", key="k")["own_hand"] is None
    following = guest_of(host)
    host.play("start")
    host.play("roll")
    assert dice_of(following.play("roll")["own_hand"]) == TRIPLE
    assert guest.play("quit", key="k")["own_hand"] is None
    assert refusal(own(guest)) == (401, "invalid_token")


def test_nor_does_a_slow_reply_to_its_quit_on_the_socket(table, monkeypatch):
    began, may_finish, catch_up = threading.Event(), threading.Event(), Watch.catch_up

    async def slowly(watch, version):
        began.set()
        assert await asyncio.to_thread(may_finish.wait, 30)
        await catch_up(watch, version)

    monkeypatch.setattr(Watch, "catch_up", slowly)
    host, guest = table(PAIR, TRIPLE, seats=4, guests=1)
    with Socket(guest) as socket:
        socket.send("quit", ref="bye")
        assert began.wait(30)
        following = guest_of(host)
        host.play("start")
        host.play("roll")
        version = following.play("roll")["version"]
        may_finish.set()
        reply = socket.receive()
    assert (reply["ref"], reply["game"]["version"], reply["own_hand"]) == ("bye", version, None)


def test_a_joins_key_gives_a_players_seat_to_nobody_else(table):
    (host,) = table(seats=3, guests=0)
    join = {"invite": host.invite, "key": f"join {host.id}"}
    bo = host.but(token=signed("bo"))
    token = bo.play("join", **join)["token"]
    for other in (signed("cy"), OWNER_KEY, None):
        assert refusal(host.but(token=other).send("join", **join)) == (
            422,
            "idempotency_key_reused",
        )
    assert bo.play("join", **join)["token"] == token


@pytest.mark.parametrize(
    ("dice", "answers"),
    [
        ([1, 2, 4, 7, 9], ["folded"]),
        ([9, 9, 4, 4, 1], ["raised", "folded"]),
        ([9] * 5, ["raised", "called"]),
    ],
)
def test_a_bot_needs_a_better_roll_for_each_further_raise(http, dice, answers):
    options = {"players": [{}, BOT], "raise_limit": 100, "script": [[1, 1, 2, 3, 4], dice]}
    seat, found = Seat.create(http, mode="table", hidden=True, **options), []
    seat.play("roll")
    for amount in (2, 90)[: len(answers)]:
        found.append(seat.play("raise", amount=amount)["events"][1]["type"])
    assert found == answers


def test_a_bot_that_is_last_to_act_never_checks_a_good_roll(http):
    for seed in "abcdefgh":
        options = {"players": [{}, BOT], "raise_limit": 5, "script": [[1, 1, 2, 3, 4], [9] * 5]}
        seat = Seat.create(http, mode="table", hidden=True, seed=seed, **options)
        seat.play("roll")
        assert seat.play("call")["betting"]["to_call"] == 2


def test_advice_is_for_the_seat_on_turn_and_takes_rivals_as_yet_to_roll(table):
    rules, seats = naive.BUILT_IN["three-dice"], table(PAIR, TRIPLE, NOTHING, STRAIGHT, seats=4)
    for seat in seats:
        seat.play("roll")
    assert refusal(own(seats[0].but(token=None), "/advice")) == (401, "token_required")
    assert refusal(own(seats[0].but(token=OWNER_KEY), "/advice")) == (403, "not_your_player")
    assert refusal(own(seats[1], "/advice")) == (409, "not_your_turn")

    def assert_advises(seat, dice, rivals):
        solver = naive.Solver(rules, lambda hand: naive.leading(rules)(hand) ** rivals)
        options = ok(own(seat, "/advice"))["options"]
        found = [(each["indices"], Fraction(each["exact"])) for each in options]
        assert found == [option[:2] for option in solver.options(dice, 1)]

    assert_advises(seats[0], PAIR, 3)
    seats[0].play("reroll", indices=[])
    assert_advises(seats[1], TRIPLE, 3)
    seats[3].play("quit")
    assert_advises(seats[1], TRIPLE, 2)


def test_the_review_waits_for_the_finish_and_repeats_the_advice_given_live(http):
    players = [{"credits": 500}, BOT, BOT | {"credits": 30}]
    options = {"players": players, "raise_limit": 3, "rounds": 6, "seed": "review"}
    seat = Seat.create(http, mode="table", ruleset="classic", hidden=True, **options)
    game, advised = seat.game, []
    while not game["result"]:
        assert refusal(own(seat, "/review")) == (409, "wrong_phase")
        if game["phase"] == "reroll":
            advice = ok(own(seat, "/advice"))
            (chosen,) = (each for each in advice["options"] if each["indices"] == [0, 2])
            advised.append((game["own_hand"]["dice"], chosen["value"], advice["best"]["value"]))
        game = play_on([seat], game)
    review = ok(seat.read("/review"))
    decisions = [d for turn in review["turns"] if turn["seat"] == 0 for d in turn["decisions"]]
    assert [(d["dice"], d["value"], d["best_value"]) for d in decisions] == advised != []
    assert [each["accuracy"] for each in review["seats"][1:]] == [100, 100]


def test_a_hidden_turn_is_valued_against_rivals_who_have_yet_to_roll(table):
    seats = table(PAIR, TRIPLE, NOTHING, seats=3, rounds=1)
    for route, body in [("roll", {}), ("reroll", {"indices": []})]:
        for seat in seats:
            seat.play(route, **body)
    rules = naive.BUILT_IN["three-dice"]
    solver = naive.Solver(rules, lambda hand: naive.leading(rules)(hand) ** 2)
    assert [
        (each["expected"], each["final"]) for each in ok(own(seats[0], "/review"))["turns"]
    ] == [
        (float(solver.turn_value()), float(solver.worth(tuple(dice))))
        for dice in (PAIR, TRIPLE, NOTHING)
    ]


def test_a_rematch_is_hidden_too(table):
    ann, bo = table(PAIR)
    ann.play("roll")
    ann.play("quit")
    following = [seat.but(id=seat.play("rematch")["id"]) for seat in (ann, bo)]
    assert ok(own(following[0]))["hand"] is None
    game = following[0].play("roll")
    assert (game["hidden"], of_seats(game, "hand")) == (True, [None, None])
    assert game["own_hand"]


def test_a_hidden_match_has_a_pool_and_a_leaderboard_of_its_own(serve):
    http = serve()
    people = [Person.create(http) for _ in range(3)]
    assert people[2].match(hidden=False)["pool"] == "five-dice.s2.r4.w0.c100.a1.l0.t30.b1"
    _, (lead, other) = match_of(people[:2], hidden=True)
    game = lead.play("roll")
    assert game["pool"] == "five-dice.s2.r4.w0.c100.a1.l0.t30.b1.h1"
    assert (of_seats(game, "hand"), ok(own(lead))["hand"]) == ([None, None], game["own_hand"])
    other.play("quit")
    assert len(ok(http.get("/leaderboard", params={"pool": game["pool"]}))["players"]) == 2


@pytest.mark.parametrize(
    ("options", "pointer", "cause"),
    [
        ({}, "/hidden", 'set "mode" to "table"'),
        ({"mode": "duel", "players": [{}, BOT]}, "/hidden", 'set "mode" to "table"'),
        ({"mode": "table"}, "/hidden", "one screen"),
        ({"mode": "table", "players": [{}, {}, BOT]}, "/hidden", "one screen"),
        (
            {"mode": "table", "players": [{}, BOT], "token_required": False},
            "/token_required",
            "hid",
        ),
        ({"mode": "table", "players": [{}, REMOTE], "seed": "known"}, "/seed", "knows the dice"),
        ({"mode": "table", "players": [{}, BOT], "hidden": "yes"}, "/hidden", "true or false"),
    ],
)
def test_a_game_that_cannot_hide_its_dice_says_why(http, options, pointer, cause):
    assert cause in faults(http.post("/games", json={"hidden": True, **options}))[pointer]


def test_hidden_false_fits_any_game(http):
    seat = Seat.create(http, hidden=False)
    game = seat.play("roll")
    assert (game["hidden"], game["own_hand"], ok(own(seat))["hand"]) == (False, None, None)
