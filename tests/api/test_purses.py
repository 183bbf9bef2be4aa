import pytest

from tests.support.playing import Seat, faults, play_on
from tests.support.tables import REMOTE, guest_of, of_seats

WINS, LOSES = [1, 2, 3], [1, 3, 6]
HERO, INNKEEPER = {"credits": 500}, {"credits": 3}


def one_round(seat):
    game = seat.game
    while game["round"] == 1 and not game["result"]:
        game = (
            seat.play("reroll", indices=[]) if game["phase"] == "reroll" else play_on([seat], game)
        )
    return game


@pytest.mark.parametrize("mode", ["duel", "table"])
def test_the_gain_over_a_seats_own_start_decides_and_a_rematch_keeps_the_purses(http, mode):
    options = {"ruleset": "three-dice", "credits": 3, "rounds": 1, "script": [LOSES, WINS]}
    seat = Seat.create(http, mode=mode, players=[HERO, {}], **options)
    game = one_round(seat)
    assert (of_seats(game, "credits"), game["result"]["places"]) == ([499, 4], [2, 1])
    assert (game["starting_credits"], game["fairness"]["scheme"]) == (3, "hmac-sha256-v2")
    again = seat.play("rematch")
    assert of_seats(again, "credits") == of_seats(again, "starting_credits") == [500, 3]


def test_equal_gains_share_a_place(http):
    options = {"ruleset": "three-dice", "rounds": 1, "script": [LOSES, WINS, LOSES]}
    game = one_round(Seat.create(http, mode="table", players=[HERO, {}, INNKEEPER], **options))
    assert game["result"]["places"] == [2, 1, 2]


def test_leaving_an_open_ended_duel_at_once_is_a_draw(http):
    game = Seat.create(http, mode="duel", players=[HERO, INNKEEPER]).play("quit")
    assert (game["result"]["winner"], game["result"]["places"]) == (None, [1, 1])


def test_a_raise_is_capped_by_the_poorest_purse(http):
    seat = Seat.create(http, mode="table", players=[HERO, INNKEEPER], raise_limit=50)
    seat.play("roll")
    assert seat.play("roll")["betting"] == {"to_call": 0, "max_raise": 2}


def test_a_purse_belongs_to_the_seat_whoever_takes_it(http):
    host = Seat.create(http, mode="table", players=[HERO, REMOTE | INNKEEPER, REMOTE])
    guest_of(host).play("quit")
    guest_of(host)
    assert of_seats(host.play("start"), "credits") == [500, 3, 0]


def test_equal_purses_are_the_games_credits_so_that_released_checks_still_pass_it(http):
    game = Seat.create(http, mode="duel", players=[INNKEEPER] * 2).game
    assert (game["starting_credits"], game["fairness"]["scheme"]) == (3, "hmac-sha256-v1")
    assert of_seats(game, "credits") == of_seats(game, "starting_credits") == [3, 3]


def test_a_game_of_one_seat_has_no_purses(http):
    assert of_seats(Seat.create(http, players=[{}]).game, "starting_credits") == [None]
    for mode in ("solo", "credits"):
        refused = http.post("/games", json={"mode": mode, "players": [HERO]})
        assert "duel or at a table" in faults(refused)["/players/0/credits"]
    refused = http.post("/games", json={"mode": "duel", "players": [{"credits": 0}, {}]})
    assert "from 1" in faults(refused)["/players/0/credits"]
