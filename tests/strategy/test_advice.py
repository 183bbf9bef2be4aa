import random
from dataclasses import replace
from fractions import Fraction
from functools import cache

import pytest

from poker_dice.rules.catalog import RULESETS, THREE_DICE
from poker_dice.rules.ruleset import Category
from poker_dice.strategy.advisor import Advisor
from poker_dice.strategy.question import Goal, Question
from tests.support import naive

advisor = cache(Advisor)


def assert_agrees(solver, question):
    advice = advisor(question.ruleset).advise(question)
    found = [
        (list(indices), Fraction(numerator, advice.denominator), odds)
        for indices, numerator, odds in zip(
            advice.indices, advice.numerators, advice.odds, strict=True
        )
    ]
    assert found == [
        (indices, value, [float(odds.get(each, 0)) for each in question.ruleset.categories])
        for indices, value, odds in solver.options(question.dice, question.rerolls_left)
    ]


@pytest.mark.parametrize(
    ("ruleset", "goal", "target", "exact"),
    [
        ("three-dice", Goal.PAYOUT, None, "191/162"),
        ("five-dice", Goal.REACH, Category.FIVE_OF_A_KIND, "6257/3125000"),
        ("classic", Goal.REACH, Category.FIVE_OF_A_KIND, "347897/7558272"),
        ("five-dice", Goal.WIN, None, "122063691983359509/250000000000000000"),
        ("three-dice", Goal.WIN, None, "611801/1259712"),
        ("classic", Goal.WIN, None, "9863448027415053241/21322716022447276032"),
    ],
)
def test_a_whole_turn_is_worth_the_reference_value(ruleset, goal, target, exact):
    question = Question(RULESETS[ruleset], (), 1, goal, target=target)
    assert advisor(question.ruleset).turn_value(question) == Fraction(exact)


@pytest.mark.parametrize(
    ("goal", "worth"),
    [
        ({"goal": Goal.PAYOUT}, naive.earning),
        ({}, naive.leading("three-dice")),
        *(
            ({"against": rival}, naive.beating("three-dice", rival))
            for rival in [(1, 3, 5), (2, 2, 1), (4, 4, 4), (3, 1, 2)]
        ),
        *(
            ({"goal": Goal.REACH, "target": target}, naive.reaching("three-dice", target))
            for target in THREE_DICE.categories
        ),
    ],
)
def test_advice_equals_brute_force_on_every_three_dice_position(goal, worth):
    solver = naive.Solver("three-dice", worth)
    for dice in naive.all_rolls("three-dice"):
        assert_agrees(solver, Question(THREE_DICE, dice, 1, **goal))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", ["five-dice", "classic"])
def test_advice_equals_brute_force_on_samples_of_five_dice(name, seed):
    ruleset, chance = RULESETS[name], random.Random(seed)

    def hand():
        return tuple(chance.choices(range(1, ruleset.sides + 1), k=5))

    rival, target = hand(), chance.choice(ruleset.categories[:-1])
    goal, worth = [
        ({"against": rival}, naive.beating(name, rival)),
        ({"goal": Goal.REACH, "target": target}, naive.reaching(name, target)),
    ][seed % 2]
    solver = naive.Solver(name, worth)
    for _ in range(10):
        assert_agrees(solver, Question(ruleset, hand(), chance.randint(1, ruleset.rerolls), **goal))


@pytest.mark.parametrize("rerolls", [1, 2, 3])
def test_any_ruleset_is_solved_from_its_data_even_past_64_bits(monkeypatch, rerolls):
    monkeypatch.setitem(naive.REROLLS, "three-dice", rerolls)
    monkeypatch.setitem(naive.SHAPES, "three-dice", (3, 4))
    ruleset = replace(THREE_DICE, rerolls=rerolls, faces=("a", "b", "c", "d"))
    solver = naive.Solver("three-dice", naive.leading("three-dice"))
    for dice in [(1, 1, 4), (4, 2, 1), (3, 3, 3)]:
        advice = advisor(ruleset).advise(Question(ruleset, dice, rerolls))
        values = [Fraction(each, advice.denominator) for each in advice.numerators]
        assert values == [value for _, value, _ in solver.options(dice, rerolls)]
