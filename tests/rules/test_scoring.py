from collections import Counter
from itertools import permutations

import pytest

from poker_dice.api.views.hands import show_score
from poker_dice.rules.catalog import CLASSIC, FIVE_DICE, RULESETS, THREE_DICE
from poker_dice.rules.comparing import compare
from poker_dice.rules.scoring import example_hand, score
from poker_dice.strategy.odds import roll_counts
from tests.support import naive

# Best category first.
COUNTS_IN_ONE_ROLL = {
    "five-dice": [10, 450, 900, 7200, 720, 10800, 50400, 29520],
    "three-dice": [24, 6, 90, 96],
    "classic": [6, 150, 300, 240, 1200, 1800, 3600, 480],
}


@pytest.mark.parametrize("name", RULESETS)
def test_every_possible_hand_agrees_with_the_naive_evaluator(name):
    ruleset, rolls = RULESETS[name], list(naive.all_rolls(name))
    standings = {roll: naive.standing(name, tuple(sorted(roll))) for roll in rolls}
    strengths = {each: n for n, each in enumerate(sorted(set(standings.values())))}
    seen = Counter()
    for roll, standing in standings.items():
        shown = show_score(ruleset, roll)
        assert shown["dice"] == roll
        assert shown["category"] == naive.category(roll)
        assert (shown["rank"], shown["strength"]) == (standing[0], strengths[standing])
        assert list(shown["counts"]) == [roll.count(die + 1) for die in range(ruleset.sides)]
        assert shown["scoring_indices"] == naive.scoring_indices(roll)
        seen[shown["category"]] += 1

    expected = dict(zip(naive.WORST_FIRST[name][::-1], COUNTS_IN_ONE_ROLL[name], strict=True))
    assert seen == expected
    assert list(roll_counts(ruleset).items()) == list(expected.items())


def test_four_alike_and_a_spare_die_are_not_a_full_house():
    assert score(FIVE_DICE, [1, 4, 4, 4, 4]).category == "four_of_a_kind"


def test_a_full_house_is_one_in_every_order():
    orders = permutations([3, 3, 5, 5, 5])
    assert {score(FIVE_DICE, dice).category for dice in orders} == {"full_house"}


@pytest.mark.parametrize(
    ("ruleset", "dice", "label", "description"),
    [
        (FIVE_DICE, [7, 1, 2, 3, 4], "Highest Card 7", "Highest card 7"),
        (FIVE_DICE, [9, 10, 1, 2, 3], "Highest Card 10", "Highest card 10"),
        (FIVE_DICE, [3, 1, 5, 4, 2], "Straight", "Straight, 1 to 5"),
        (FIVE_DICE, [4, 2, 3, 4, 6], "One Pair", "Pair of 4s"),
        (CLASSIC, [6, 1, 2, 3, 4], "Highest Card A", "Highest card Ace"),
        (CLASSIC, [5, 6, 5, 6, 5], "Full House", "Full house, Kings over Aces"),
        (THREE_DICE, [6, 6, 1], "Pair", "Pair of 6s"),
        (THREE_DICE, [5, 6, 1], "Nothing", "Nothing"),
    ],
)
def test_a_hand_is_named_in_its_rulesets_words(ruleset, dice, label, description):
    assert (score(ruleset, dice).label, score(ruleset, dice).description) == (label, description)


@pytest.mark.parametrize(
    ("ruleset", "hands", "winner", "places", "decided_by"),
    [
        (FIVE_DICE, [[3, 3, 3, 2, 2], [2, 2, 2, 10, 10]], 0, (1, 2), "dice"),
        (FIVE_DICE, [[5, 5, 8, 7, 6], [5, 5, 9, 3, 2]], 1, (2, 1), "dice"),
        (FIVE_DICE, [[2, 3, 4, 5, 6], [1, 1, 1, 2, 3]], 1, (2, 1), "category"),
        (CLASSIC, [[2, 3, 4, 5, 6], [1, 1, 1, 2, 3]], 0, (1, 2), "category"),
        (THREE_DICE, [[1, 2, 3], [6, 6, 6]], 0, (1, 2), "category"),
        (THREE_DICE, [[6, 6, 1], [2, 2, 1], [1, 3, 5]], None, (1, 1, 3), None),
    ],
)
def test_the_better_hand_wins(ruleset, hands, winner, places, decided_by):
    assert compare([score(ruleset, hand) for hand in hands])[:3] == (winner, places, decided_by)


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_each_example_is_of_its_category(ruleset):
    examples = [example_hand(ruleset, category) for category in ruleset.categories]
    assert tuple(map(naive.category, examples)) == ruleset.categories
