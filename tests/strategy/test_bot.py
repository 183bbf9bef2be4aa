import random
from collections import Counter
from functools import cache
from itertools import product

import pytest

from poker_dice.game.state import Level
from poker_dice.rules.catalog import CLASSIC, FIVE_DICE, RULESETS, THREE_DICE
from poker_dice.rules.house import house_ruleset
from poker_dice.rules.scoring import score
from poker_dice.strategy.advisor import Advisor
from poker_dice.strategy.bot import Stakes, easy_reroll, hidden_wager, normal_reroll, open_wager
from poker_dice.strategy.question import Question
from tests.support import naive
from tests.support.bluffing import ALWAYS_CALLS, ALWAYS_RAISES, against
from tests.support.house import playable_rules, ruleset_of

advisor = cache(Advisor)
LUCKS = [random.Random(seed).randbytes(32) for seed in range(200)]


def stakes(pot, to_call, max_raise, raises=0, is_last=False):
    return Stakes(pot, to_call, max_raise, raises, is_last)


def easy(question, chance):
    return easy_reroll(question, chance.randbytes(32))


def normal(question, _=None):
    return normal_reroll(advisor(question.ruleset).advise(question))


def best(question, _):
    return advisor(question.ruleset).advise(question).indices[0]


def keeping_pairs(question, _):
    return [index for index, die in enumerate(question.dice) if question.dice.count(die) == 1]


def share(ruleset, player, rival, rounds):
    """The player's share of seeded duel rounds, with ties as half."""
    chance = random.Random(1)

    def turn(choose, final=()):
        dice = chance.choices(range(1, ruleset.sides + 1), k=ruleset.dice_count)
        for left in range(ruleset.rerolls, 0, -1):
            if not (indices := choose(Question(ruleset, tuple(dice), left, final=final), chance)):
                break
            for index in indices:
                dice[index] = chance.randint(1, ruleset.sides)
        return tuple(dice)

    halves = 0
    for leads in [True, False] * (rounds // 2):
        first = turn(player if leads else rival)
        second = turn(rival if leads else player, final=(first,))
        margin = (score(ruleset, first).strength - score(ruleset, second).strength) * (leads or -1)
        halves += (margin > 0) + (margin >= 0)
    return halves / 2 / rounds


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_one_who_keeps_pairs_beats_easy_and_is_a_match_for_normal(ruleset):
    assert share(ruleset, keeping_pairs, easy, 5000) >= 0.55
    assert 0.45 <= share(ruleset, keeping_pairs, normal, 8000) <= 0.52


def test_the_levels_keep_their_order_over_random_house_rules():
    rulesets = [ruleset_of(playable_rules(seed, 1300)) for seed in range(12)]
    for stronger, weaker in [(best, normal), (normal, easy)]:
        shares = [share(ruleset, stronger, weaker, 400) for ruleset in rulesets]
        assert sum(shares) / len(shares) > 0.51


@pytest.mark.parametrize(
    ("ruleset", "dice", "against", "indices"),
    [
        (FIVE_DICE, (5, 2, 5, 9, 3), None, (1, 3, 4)),
        (FIVE_DICE, (5, 2, 4, 6, 3), None, ()),
        (FIVE_DICE, (5, 2, 5, 9, 3), (1, 2, 3, 4, 9), ()),
        (house_ruleset(CLASSIC, wild=1), (1, 2, 3, 6, 5), (6, 6, 6, 6, 2), (1, 2, 4)),
    ],
)
def test_normal_makes_the_obvious_move(ruleset, dice, against, indices):
    assert normal(Question(ruleset, dice, 1, final=(against,) if against else ())) == indices


def test_normal_breaks_up_a_hand_that_cannot_win():
    assert normal(Question(FIVE_DICE, (2, 3, 4, 5, 6), 1, final=((1, 1, 1, 2, 3),))) != ()


def test_easy_varies_with_its_luck_but_never_spoils_a_full_house():
    def choices(dice):
        return {easy_reroll(Question(FIVE_DICE, dice, 1), luck) for luck in LUCKS}

    assert choices((5, 2, 5, 9, 3)) > {(), (1, 3, 4), (1, 4), (0, 1, 3, 4)}
    assert choices((5, 2, 5, 5, 2)) == {()}


@pytest.mark.parametrize(
    ("chance", "rivals", "at_stake", "wager"),
    [
        (0.7, 1, stakes(pot=4, to_call=2, max_raise=5), 5),
        (0.7, 1, stakes(pot=4, to_call=2, max_raise=0), 0),
        (0.4, 1, stakes(pot=4, to_call=2, max_raise=5), 0),
        (0.3, 1, stakes(pot=4, to_call=2, max_raise=5), None),
        (0.3, 1, stakes(pot=40, to_call=2, max_raise=5), 0),
        (0.3, 5, stakes(pot=8, to_call=2, max_raise=5), 5),
    ],
)
def test_best_wagers_by_its_chance_and_the_pots_odds(chance, rivals, at_stake, wager):
    assert {open_wager(Level.BEST, chance, rivals, at_stake, luck) for luck in LUCKS} == {wager}


@pytest.mark.parametrize("level", Level)
def test_no_bot_folds_for_nothing_or_raises_too_high(level):
    for chance in (0, 0.3, 0.6, 1):
        for most in (0, 1, 7):
            wagers = {open_wager(level, chance, 2, stakes(3, 0, most), luck) for luck in LUCKS}
            assert wagers <= set(range(most + 1))


def hidden_wagers(level, better, at_stake, rivals=1):
    return Counter(hidden_wager(level, (better, 0), rivals, at_stake, luck) for luck in LUCKS)


@pytest.mark.parametrize("level", Level)
def test_with_hidden_dice_all_but_easy_bluff_at_times_and_by_the_usual_amount(level):
    last = stakes(pot=2, to_call=0, max_raise=5, is_last=True)
    assert hidden_wagers(level, 0, last) == {2: len(LUCKS)}
    # With this first byte a bot does not misjudge its roll, so only a bluff can make it raise.
    wagers = Counter(hidden_wager(level, (0.9, 0), 1, last, b"\x80" + luck[1:]) for luck in LUCKS)
    assert wagers.keys() == ({0} if level is Level.EASY else {0, 2})
    assert wagers[2] < len(LUCKS) / 5


def test_best_checks_about_half_of_its_good_rolls_when_a_rival_is_still_to_act():
    wagers = hidden_wagers(Level.BEST, 0, stakes(pot=2, to_call=0, max_raise=5))
    assert wagers.keys() == {0, 2}
    assert 0.4 < wagers[0] / len(LUCKS) < 0.6


def test_best_needs_a_better_roll_to_call_a_larger_raise_a_later_one_or_more_rivals():
    small, large = stakes(4, 2, 0, raises=1), stakes(7, 5, 0, raises=1)
    assert hidden_wagers(Level.BEST, 0.5, small).keys() == {0}
    assert hidden_wagers(Level.BEST, 0.5, large).keys() == {None}
    assert hidden_wagers(Level.BEST, 0.5, small._replace(raises=2)).keys() == {None}
    assert hidden_wagers(Level.BEST, 0.5, small, rivals=3).keys() == {None}
    assert hidden_wagers(Level.BEST, 0.99, stakes(40, 1, 0, raises=3)).keys() == {0}


@pytest.mark.parametrize("level", Level)
def test_with_hidden_dice_no_bot_folds_for_nothing_or_raises_too_high(level):
    for better, most, rivals in product((0, 0.3, 0.99), (0, 1, 7), (1, 5)):
        assert hidden_wagers(level, better, stakes(9, 0, most), rivals).keys() <= {*range(most + 1)}


@pytest.mark.parametrize("level", Level)
def test_no_bot_folds_the_best_roll_however_common_it_is(level):
    huge = stakes(pot=1002, to_call=1000, max_raise=0, raises=1)
    assert {hidden_wager(level, (0, 0.25), 1, huge, luck) for luck in LUCKS} == {0}


def test_a_rolls_standing_is_its_place_among_all_rolls():
    rules = naive.BUILT_IN["three-dice"]
    solver = naive.Solver(rules, naive.leading(rules))
    values = {
        dice: solver.best(tuple(sorted(dice)), 1)[0] for dice in naive.all_rolls("three-dice")
    }
    for dice, own in values.items():
        shares = [sum(map(test, values.values())) / 216 for test in (own.__lt__, own.__eq__)]
        assert advisor(THREE_DICE).standing(Question(THREE_DICE, dice, 1)) == pytest.approx(shares)


@pytest.mark.parametrize("player", [ALWAYS_CALLS, ALWAYS_RAISES], ids=["calls", "raises"])
def test_with_hidden_dice_best_bluffs_and_gains_from_one_who_always(player):
    counts = against(FIVE_DICE, player, rounds=1500)
    assert counts["gain"] > 0
    assert 0 < counts["bluffs"] < counts["raises"] / 4
