"""`grace_moves`: the service moves for a seat that misses its deadline."""

import pytest

from tests.support.databases import ALL_STORES
from tests.support.playing import WITH_BOT, Seat, faults, ok, online_duel, refusal
from tests.support.sockets import Socket
from tests.support.tables import Person, match_of, of_seats, online_table, types
from tests.support.users import bearer

CLOCK = {"turn_seconds": 5}
LOW, HIGH = [1, 2, 4, 6, 8], [9, 9, 9, 9, 9]


@pytest.fixture
def miss(clock):
    """Lets a game's deadline pass, and returns the events that follow."""

    def run_out(seat):
        before = seat.game
        clock.advance(before["turn_seconds"])
        return seat.history[before["version"] :]

    return run_out


@ALL_STORES
def test_a_seat_leaves_once_its_grace_is_used_up(serve, store_url, miss):
    seat = Seat.create(serve(store=store_url), grace_moves=2, **CLOCK)
    assert seat.game["grace_moves"] == 2
    missed, rolled = miss(seat)
    assert (missed["type"], missed["seat"], missed["grace_left"]) == ("missed", 0, 1)
    missed, kept, _ = miss(seat)
    assert (missed["grace_left"], kept["indices"], kept["hand"]) == (0, [], rolled["hand"])
    assert types(miss(seat)) == ["finished"]
    assert seat.game["result"]["reason"] == "timeout"


def test_a_move_of_its_own_starts_the_count_again_but_a_refused_one_does_not(serve, miss):
    seat = Seat.create(serve(), grace_moves=1, **CLOCK)
    for _ in range(3):
        assert types(miss(seat)) == ["missed", "rolled"]
        seat.play("reroll", indices=[0])
    miss(seat)
    assert refusal(seat.send("roll")) == (409, "wrong_phase")
    assert types(miss(seat)) == ["finished"]


def test_each_miss_has_its_whole_time_however_late_it_is_noticed(serve, clock):
    seat = Seat.create(serve(), grace_moves=3, **CLOCK)
    deadline = seat.game["turn_deadline"]
    clock.advance(60)
    assert [(each["type"], each["at"]) for each in seat.history[1:]] == [
        ("missed", deadline),
        ("rolled", deadline),
    ]
    assert seat.game["turn_deadline"] == "2026-01-01T12:01:05.000Z"


def test_a_missed_bet_is_the_lowest_and_the_bot_replies(serve, miss):
    seat = Seat.create(serve(), **WITH_BOT, grace_moves=1, **CLOCK)
    events = miss(seat)
    assert types(events) == ["missed", "bet", "bet"]
    assert (events[1]["seat"], events[1]["amount"]) == (0, 1)


def test_a_missed_wager_calls_if_that_is_free_and_otherwise_folds(serve, miss):
    seat = Seat.create(serve(), mode="table", raise_limit=5, grace_moves=3, **CLOCK)
    assert types(miss(seat)) == ["missed", "anted", "rolled"]
    seat.play("roll")
    _, called = miss(seat)
    assert (called["type"], called["amount"]) == ("called", 0)
    seat.play("raise", amount=2)
    assert types(miss(seat)) == ["missed", "folded", "round_settled"]
    assert of_seats(seat.game, "credits") == [99, 101]


def test_a_move_that_was_meant_for_the_missed_position_is_refused(serve, miss):
    seat = Seat.create(serve(), grace_moves=2, **CLOCK)
    version = seat.game["version"]
    miss(seat)
    assert refusal(seat.send("roll", version=version)) == (412, "version_mismatch")


def test_at_a_hidden_table_only_the_seat_sees_the_dice_of_its_missed_roll(serve, clock):
    host, guest = online_table(serve(), 2, hidden=True, grace_moves=1, **CLOCK)
    with Socket(guest) as socket:
        clock.advance(5)
        history = host.history
        update = socket.ask("roll")
    assert types(history)[-3:] == ["missed", "anted", "thrown"]
    assert history[-1]["hand"] is None
    assert of_seats(update["game"], "hand") == [None, None]
    own = ok(host.read("/seat", headers=bearer(host.token)))["hand"]
    host.play("quit")
    assert host.history[len(history) - 1]["hand"] == own


@pytest.mark.parametrize("mode", ["duel", "table"])
@pytest.mark.parametrize("absent", [0, 1])
@pytest.mark.parametrize("grace", [1, 10])
def test_who_turns_up_wins_even_against_better_dice(serve, miss, mode, absent, grace):
    script = [HIGH, LOW] if absent == 0 else [LOW, HIGH]
    seat = Seat.create(serve(), mode=mode, rounds=1, script=script, grace_moves=grace, **CLOCK)
    while not (game := seat.game)["result"]:
        if game["turn"] == absent:
            miss(seat)
        else:
            bodies = {"bet": {"amount": 1}, "reroll": {"indices": []}}
            seat.play(game["phase"], **bodies.get(game["phase"], {}))
    assert game["result"]["reason"] == ("timeout" if grace == 1 else "rounds_played")
    assert game["result"]["winner"] == 1 - absent


def test_those_who_never_came_share_the_last_place_below_one_who_went_broke(serve, miss):
    players = [{"credits": 1}, {}, {}]
    options = {"players": players, "script": [LOW, HIGH, HIGH], "grace_moves": 2}
    seat = Seat.create(serve(), mode="table", **options, **CLOCK)
    while not (game := seat.game)["result"]:
        if game["turn"] == 0:
            seat.play(game["phase"], **({"indices": []} if game["phase"] == "reroll" else {}))
        else:
            miss(seat)
    assert of_seats(game, "status") == ["out", "left", "playing"]
    assert game["result"] == {"reason": "timeout", "winner": 0, "places": [1, 2, 2]}


def test_a_seat_that_missed_only_some_moves_can_win_by_the_dice(serve, miss):
    seat = Seat.create(serve(), mode="table", rounds=1, script=[HIGH, LOW], grace_moves=1, **CLOCK)
    miss(seat)
    seat.play("roll")
    seat.play("reroll", indices=[])
    assert seat.play("reroll", indices=[])["result"]["winner"] == 0


def test_quitting_wins_nothing_from_a_seat_that_has_missed_a_move(serve, miss):
    host, guest = online_table(serve(), 2, grace_moves=1, **CLOCK)
    miss(host)
    guest.play("roll")
    assert guest.play("quit")["result"]["winner"] == 0


def test_a_review_leaves_out_a_turn_with_a_missed_move(serve, miss):
    seat = Seat.create(serve(), grace_moves=1, **CLOCK)
    seat.play("roll")
    miss(seat)
    seat.play("roll")
    seat.play("reroll", indices=[0])
    miss(seat)
    seat.play("reroll", indices=[0])
    review = ok(seat.read("/review"))
    assert [turn["round"] for turn in review["turns"]] == [2]
    assert review["seats"][0]["decisions"] == 1


def test_a_rematch_keeps_the_option_and_starts_the_count_again(serve, miss):
    host, guest = online_duel(serve(), grace_moves=1, **CLOCK)
    miss(host)
    guest.play("quit")
    rematch = host.but(id=host.play("rematch")["id"])
    assert types(miss(rematch)) == ["missed", "bet"]


def test_a_match_with_grace_has_a_pool_of_its_own(serve):
    http = serve()
    plain = Person.create(http).match(grace_moves=0)["pool"]
    assert plain == "five-dice.s2.r4.w0.c100.a1.l0.t30.b1"
    assert Person.create(http).match(grace_moves=2)["pool"] == f"{plain}.g2"
    pool = Person.create(http).match(grace_moves=10, hidden=True)["pool"]
    assert pool == f"{plain}.h1.g10"
    assert ok(http.get("/leaderboard", params={"pool": pool}))["pool"] == pool


def test_a_match_in_which_only_the_service_moved_is_not_rated(serve, miss):
    people, (lead, _) = match_of(_two_people(serve()), grace_moves=1)
    while not lead.game["result"]:
        miss(lead)
    assert lead.game["rated"] is False
    assert [each.profile["ratings"] for each in people] == [[], []]


def test_a_match_is_rated_from_a_humans_first_move_even_if_that_is_no_roll(serve, miss):
    _, (lead, other) = match_of(_two_people(serve()), grace_moves=1)
    miss(lead)
    miss(other)
    lead.play("reroll", indices=[])
    *_, finished = miss(other)
    assert (lead.game["rated"], finished["winner"]) == (True, 0)
    assert [each["after"] for each in finished["ratings"]] == [1065, 935]


def _two_people(http):
    return [Person.create(http) for _ in range(2)]


@pytest.mark.parametrize(
    "options",
    [{"grace_moves": 1}, *(CLOCK | {"grace_moves": each} for each in (-1, 11, True, "2"))],
)
def test_grace_needs_a_clock_and_a_number_up_to_ten(http, options):
    assert list(faults(http.post("/games", json=options))) == ["/grace_moves"]


def test_an_online_games_default_clock_is_enough_and_none_is_needed_for_0(http):
    assert online_duel(http, grace_moves=1)[0].game["grace_moves"] == 1
    assert Seat.create(http, grace_moves=0).game["grace_moves"] == 0
