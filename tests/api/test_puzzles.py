import asyncio
from datetime import date, timedelta
from fractions import Fraction

import pytest

from poker_dice import house_ruleset
from poker_dice.rules.catalog import RULESETS
from poker_dice.strategy.advisor import Advisor
from poker_dice.strategy.puzzle import make_puzzle
from tests.support import naive
from tests.support.playing import faults, ok


def answer(http, answers, puzzle_id="level-7", **body):
    return http.post(f"/puzzles/{puzzle_id}/answers", json={"answers": answers, **body})


def advice_on(http, position, **more):
    return ok(http.post("/advice", json={**position, "rerolls_left": 1, **more}))


@pytest.mark.parametrize(
    ("ruleset", "puzzle_id", "positions"),
    [
        (
            "five-dice",
            "2027-01-01",
            [
                ([6, 3, 2, 7, 4], [8, 9, 8, 6, 2]),
                ([1, 10, 6, 2, 7], [8, 3, 8, 2, 10]),
                ([3, 8, 6, 2, 5], [7, 3, 7, 7, 8]),
                ([10, 2, 3, 1, 3], [8, 9, 5, 9, 5]),
                ([5, 10, 8, 1, 3], [7, 7, 3, 10, 4]),
            ],
        ),
        (
            "classic",
            "2027-01-01",
            [
                ([6, 3, 1, 2, 2], [6, 1, 2, 6, 1]),
                ([2, 3, 4, 4, 2], [5, 4, 2, 2, 4]),
                ([4, 4, 3, 6, 1], [3, 6, 6, 3, 6]),
                ([1, 4, 4, 2, 1], [6, 3, 3, 3, 5]),
                ([2, 3, 4, 5, 3], [1, 4, 1, 1, 4]),
            ],
        ),
        (
            "three-dice",
            "2027-01-01",
            [
                ([6, 5, 1], [1, 2, 3]),
                ([5, 1, 4], [1, 1, 2]),
                ([4, 3, 5], [4, 6, 5]),
                ([3, 5, 1], [3, 2, 4]),
                ([6, 6, 5], [6, 2, 2]),
            ],
        ),
        (
            "five-dice",
            "level-7",
            [
                ([4, 3, 5, 4, 9], [4, 10, 4, 7, 1]),
                ([6, 3, 6, 3, 7], [5, 4, 4, 2, 4]),
                ([1, 10, 4, 9, 3], [7, 9, 7, 2, 9]),
                ([4, 3, 1, 4, 3], [10, 10, 7, 4, 7]),
                ([7, 9, 3, 3, 8], [7, 6, 2, 4, 7]),
            ],
        ),
    ],
)
def test_a_puzzle_never_changes(http, ruleset, puzzle_id, positions):
    """Players share these ids, so a release that changes a puzzle breaks a promise."""
    puzzle = ok(http.get(f"/puzzles/{puzzle_id}", params={"ruleset": ruleset}))
    assert (puzzle["id"], puzzle["ruleset"]) == (puzzle_id, ruleset)
    assert [(each["dice"], each["against"]) for each in puzzle["positions"]] == positions


@pytest.mark.parametrize("name", RULESETS)
def test_a_year_of_puzzles_keeps_the_rules(name):
    advisor, rules = Advisor(RULESETS[name]), naive.BUILT_IN[name]

    async def advise(question):
        return advisor.advise(question)

    async def year():
        days = (date(2027, 1, 1) + timedelta(n) for n in range(365))
        return [await make_puzzle(RULESETS[name], str(day), advise) for day in days]

    def obvious_loss(advice):
        dice = advice.question.dice
        kept = naive.scoring_indices(rules, dice) or [dice.index(max(dice))]
        obvious = [index for index in range(len(dice)) if index not in kept]
        return advice.value_of(advice.indices[0]) - advice.value_of(obvious)

    puzzles, plain_places = asyncio.run(year()), set()
    for puzzle in puzzles:
        assert len({tuple(sorted(each.question.dice)) for each in puzzle}) == len(puzzle) == 5
        for advice in puzzle:
            assert Fraction(5, 100) <= advice.value_of(advice.indices[0]) <= Fraction(95, 100)
        losses = list(map(obvious_loss, puzzle))
        assert sum(loss >= Fraction(2, 100) for loss in losses) >= 3
        plain_places.add(losses.index(0))
    assert plain_places == set(range(5))
    assert len({tuple(each.question for each in puzzle) for puzzle in puzzles}) == 365


def test_today_is_the_date_in_utc_and_can_be_finished_after_midnight(serve, clock):
    http = serve()
    clock.advance(12 * 3600 - 0.001)
    puzzle = ok(http.get("/puzzles/today"))
    assert puzzle["id"] == "2026-01-01"
    assert http.get("/puzzles/today").headers["cache-control"] == "no-store"
    clock.advance(0.001)
    assert ok(http.get("/puzzles/today"))["id"] == "2026-01-02"
    assert ok(answer(http, [[]], "today"))["id"] == "2026-01-02"
    (decision,) = ok(answer(http, [[]], puzzle["id"]))["decisions"]
    assert decision["dice"] == puzzle["positions"][0]["dice"]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_answers_are_valued_as_the_advice_values_them(http, ruleset):
    puzzle = ok(http.get("/puzzles/level-7", params={"ruleset": ruleset}))
    options = [advice_on(http, each, ruleset=ruleset)["options"] for each in puzzle["positions"]]
    best, worst = ([each[place] for each in options] for place in (0, -1))
    for chosen, accuracy in [(best, 100), (worst, 0)]:
        answers = [option["indices"][::-1] for option in chosen]
        result = ok(answer(http, answers, ruleset=ruleset))
        assert [(d["indices"], d["value"], d["best_value"]) for d in result["decisions"]] == [
            (indices, option["value"], top["value"])
            for indices, option, top in zip(answers, chosen, best, strict=True)
        ]
        assert result["accuracy"] == accuracy
        assert result["share"].endswith(f" {accuracy}%")


def test_the_text_to_share_comes_with_the_last_answer_and_shows_only_grades(http):
    answers = [[1, 2, 4], [4], [0, 2, 3], [], [0, 2, 3]]
    assert [ok(answer(http, answers[:count]))["share"] for count in range(1, 5)] == [None] * 4
    result = ok(answer(http, answers))
    grades = [each["grade"] for each in result["decisions"]]
    assert grades == ["best", "mistake", "inaccuracy", "blunder", "good"]
    assert result["share"] == "Poker Dice puzzle level-7 (Five Dice)\n🟩🟧🟨🟥🟦 78%"


@pytest.mark.parametrize("puzzle_id", ["Today", "a" * 41, "a_b", "é", "a%0A", "%20"])
def test_a_bad_id_is_refused(http, puzzle_id):
    assert "lower-case" in faults(http.get(f"/puzzles/{puzzle_id}"))["id"]
    assert "lower-case" in faults(answer(http, [[]], puzzle_id))["id"]


def test_only_built_in_rulesets_have_puzzles(http):
    for ruleset in (house_ruleset(sides=8).id, "poker"):
        asked = http.get("/puzzles/today", params={"ruleset": ruleset})
        assert "Only built-in" in faults(asked)["ruleset"]
        assert "Only built-in" in faults(answer(http, [[]], ruleset=ruleset))["/ruleset"]
    for given, ruleset in [("", "five-dice"), (" Classic ", "classic")]:
        assert ok(http.get("/puzzles/today", params={"ruleset": given}))["ruleset"] == ruleset


def test_a_ruleset_in_the_query_of_an_answer_is_not_ignored(http):
    sent = http.post("/puzzles/today/answers?ruleset=classic", json={"answers": [[]]})
    assert "belongs in the JSON body" in faults(sent)["ruleset"]


@pytest.mark.parametrize(
    ("answers", "pointer", "cause"),
    [
        ([], "/answers", "1 to 5 positions"),
        ([[]] * 6, "/answers", "1 to 5 positions"),
        ([0, 2], "/answers/0", "Send a list"),
        ([[], [1, 1]], "/answers/1", "repeated"),
        ([[], [0, 3]], "/answers/1/1", "from 0 to 2, not 3"),
    ],
)
def test_bad_answers_are_refused(http, answers, pointer, cause):
    assert cause in faults(answer(http, answers, ruleset="three-dice"))[pointer]
