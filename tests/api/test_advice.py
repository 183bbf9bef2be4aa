import threading
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

from poker_dice.strategy.advisor import Advisor
from tests.support import naive
from tests.support.playing import WITH_BOT, Seat, faults, ok, play_on, refusal


@pytest.mark.parametrize(
    ("question", "indices", "exact"),
    [
        ({"dice": [3, 3, 4], "goal": "payout"}, [2], "7/6"),
        ({"ruleset": "three-dice", "dice": [2, 6, 3]}, [1], "5315/11664"),
        ({"dice": [4, 2, 1, 4, 6]}, [1, 2, 4], "4408359390413/10000000000000"),
        ({"dice": [3, 4, 5, 3, 1], "against": [9, 9, 8, 8, 1]}, [1, 2, 4], "38/125"),
        ({"dice": [1, 2, 9, 2, 2], "goal": "reach", "target": "four_of_a_kind"}, [0, 2], "19/100"),
        (
            {"ruleset": "classic", "dice": [6, 6, 2, 2, 1]},
            [2, 3, 4],
            "65075249952863/135413275557888",
        ),
        ({"dice": [1, 2, 3], "goal": " Payout "}, [], "3"),
    ],
)
def test_advice_gives_the_reference_values(server, question, indices, exact):
    advice = ok(server.http.post("/advice", json=question))
    assert (advice["best"]["indices"], advice["best"]["exact"]) == (indices, exact)
    assert advice["best"] == advice["options"][0]
    assert len(advice["options"]) == 2 ** len(question["dice"])
    for option in advice["options"]:
        assert option["exact"] == str(Fraction(option["exact"]))
        assert option["value"] == float(Fraction(option["exact"]))
        assert sum(option["odds"].values()) == pytest.approx(1)


def test_each_option_names_its_odds_by_category(http):
    best = ok(http.post("/advice", json={"dice": [3, 3, 4], "goal": "payout"}))["best"]
    assert best["odds"] == {
        "straight": 0,
        "three_of_a_kind": 1 / 6,
        "one_pair": 5 / 6,
        "nothing": 0,
    }


def test_the_odds_of_one_roll_are_exact(http):
    odds = ok(http.get("/rulesets/three-dice/odds"))
    assert odds["total"] == 216
    assert [each["count"] for each in odds["categories"]] == [24, 6, 90, 96]
    assert odds["categories"][0] == {
        "category": "straight",
        "count": 24,
        "probability": 1 / 9,
        "exact": "1/9",
    }


@pytest.mark.parametrize(
    ("question", "pointer", "cause"),
    [
        ({"ruleset": "classic", "goal": "payout"}, "/goal", "classic has none"),
        ({"goal": "reach", "target": "nothing"}, "/target", "five-dice has no nothing"),
        ({"goal": "reach"}, "/target", "needs a target"),
        ({"target": "straight"}, "/target", '"goal": "reach"'),
        ({"against": [1, 2, 3]}, "/against", "5 dice, not 3"),
        ({"goal": "reach", "target": "straight", "against": [1] * 5}, "/against", 'goal "win"'),
        ({"against": [1] * 5, "rivals": [{"dice": [2] * 5}]}, "/rivals", "not both"),
        ({"rivals": [{"dice": [1] * 5}] * 6}, "/rivals", "up to 5"),
        ({"rivals": [{"dice": [1] * 5}, {"dice": [1, 2]}]}, "/rivals/1/dice", "5 dice, not 2"),
        ({"rivals": [{"dice": [1] * 5, "final": 1}]}, "/rivals/0/final", "true or false"),
        ({"goal": "reach", "target": "straight", "rivals": [{"dice": [1] * 5}]}, "/rivals", "win"),
        ({"rerolls_left": 2}, "/rerolls_left", "at most 1"),
        ({"rerolls_left": 0}, "/rerolls_left", "from 1"),
    ],
)
def test_an_impossible_question_is_refused_with_its_cause(http, question, pointer, cause):
    assert (
        cause in faults(http.post("/advice", json={"dice": [1, 2, 3, 4, 4], **question}))[pointer]
    )


def test_advice_in_a_duel_is_against_the_leads_hand_once_that_is_final(http):
    seat = Seat.create(http, mode="duel", ruleset="classic")
    game, asked = seat.game, 0
    while game["round"] < 3:
        if game["phase"] == "reroll":
            player, lead = game["players"][game["turn"]], game["players"][(game["round"] - 1) % 2]
            question = {
                "ruleset": "classic",
                "dice": player["hand"]["dice"],
                "rerolls_left": player["rerolls_left"],
                "against": None if player is lead else lead["hand"]["dice"],
            }
            assert ok(seat.read("/advice")) == ok(http.post("/advice", json=question))
            asked += 1
        else:
            assert refusal(seat.read("/advice")) == (409, "wrong_phase")
        game = play_on([seat], game)
    assert asked == 8


def test_advice_at_a_table_can_be_asked_for_without_the_game(http):
    seat = Seat.create(http, mode="table", ruleset="classic", players=[{}] * 4, rounds=1)
    game, asked = seat.game, 0
    while not game["result"]:
        if game["phase"] == "reroll":
            player = game["players"][game["turn"]]
            question = {
                "ruleset": "classic",
                "dice": player["hand"]["dice"],
                "rerolls_left": player["rerolls_left"],
                "rivals": [
                    {"dice": each["hand"]["dice"], "final": each["seat"] < player["seat"]}
                    for each in game["players"][::-1]
                    if each is not player
                ],
            }
            assert ok(seat.read("/advice")) == ok(http.post("/advice", json=question))
            asked += 1
        game = play_on([seat], game)
    assert asked == 8


def test_advice_in_a_credits_game_is_for_the_payout(http):
    seat = Seat.create(http, mode="credits")
    seat.play("roll")
    assert ok(seat.read("/advice"))["goal"] == "payout"
    seat.play("quit")
    assert refusal(seat.read("/advice")) == (409, "game_finished")


@pytest.mark.parametrize("ruleset", naive.SHAPES)
def test_every_reroll_of_the_bot_is_the_best_option(server, ruleset):
    http = server.http
    seat = Seat.create(http, **WITH_BOT, ruleset=ruleset, rounds=20, seed="bot")
    game = seat.game
    while not game["result"]:
        assert game["turn"] == 0
        game = play_on([seat], game)

    hands, checked = {}, 0
    for event in seat.history:
        if event["type"] == "rerolled" and event["seat"] == 1:
            question = {
                "ruleset": ruleset,
                "dice": hands[1],
                "rerolls_left": naive.REROLLS[ruleset] - event["throw"] + 1,
                "against": hands[0] if event["round"] % 2 else None,
            }
            assert event["indices"] == ok(http.post("/advice", json=question))["best"]["indices"]
            checked += 1
        if "hand" in event:
            hands[event["seat"]] = event["hand"]["dice"]
    assert checked >= 20


def test_the_bot_matches_a_bet_as_far_as_it_can_and_leads_with_one(http):
    script = [[1, 2, 3], [1, 3, 5], [1, 3, 5], [6, 6, 6], [6, 6, 6], [6, 6, 6]]
    seat = Seat.create(http, **WITH_BOT, ruleset="three-dice", credits=3, script=script)

    def bets(move):
        return [(each["seat"], each["amount"]) for each in move["events"] if each["type"] == "bet"]

    assert bets(seat.play("bet", amount=2)) == [(0, 2), (1, 2)]
    seat.play("roll")
    move = seat.play("reroll", indices=[])
    kinds = [each["type"] for each in move["events"]]
    assert kinds == ["rerolled", "rolled", "rerolled", "round_settled", "bet"]
    assert bets(move) == [(1, 1)]
    seat.play("bet", amount=1)
    seat.play("roll")
    seat.play("reroll", indices=[])
    assert bets(seat.play("bet", amount=3)) == [(0, 3), (1, 1)]
    assert refusal(seat.send("quit", seat=1)) == (409, "not_your_turn")


def test_tables_are_built_once_while_other_requests_are_served(serve, monkeypatch):
    began, may_finish, built = threading.Event(), threading.Event(), []

    build = Advisor.__init__

    def slowly(advisor, ruleset):
        built.append(ruleset.id)
        if ruleset.id == "three-dice":
            began.set()
            assert may_finish.wait(30)
        build(advisor, ruleset)

    monkeypatch.setattr(Advisor, "__init__", slowly)
    http, question = serve(), {"dice": [3, 3, 4], "goal": "payout"}
    seat = Seat.create(http)
    with ThreadPoolExecutor() as pool:
        answers = [pool.submit(http.post, "/advice", json=question) for _ in range(3)]
        assert began.wait(30)
        assert seat.play("roll")["phase"] == "reroll"
        may_finish.set()
        assert {ok(answer.result())["best"]["exact"] for answer in answers} == {"7/6"}
    assert built == ["five-dice", "three-dice"]
