"""The rules and best play, done the slow and obvious way, sharing no code with the service."""

from fractions import Fraction
from functools import cache
from itertools import combinations, product

SHAPES = {"five-dice": (5, 10), "three-dice": (3, 6), "classic": (5, 6)}
REROLLS = {"five-dice": 1, "three-dice": 1, "classic": 2}
PAYOUTS = {"straight": 3, "three_of_a_kind": 2, "one_pair": 1, "nothing": -1}
_TOP = ["full_house", "four_of_a_kind", "five_of_a_kind"]
WORST_FIRST = {
    "five-dice": ["highest_card", "one_pair", "two_pair", "straight", "three_of_a_kind", *_TOP],
    "three-dice": ["nothing", "one_pair", "three_of_a_kind", "straight"],
    "classic": ["highest_card", "one_pair", "two_pair", "three_of_a_kind", "straight", *_TOP],
}


def all_rolls(ruleset, count=None):
    dice, sides = SHAPES[ruleset]
    return product(range(1, sides + 1), repeat=dice if count is None else count)


def category(dice):
    shape = sorted((dice.count(face) for face in set(dice)), reverse=True)
    if sorted(dice) == list(range(min(dice), min(dice) + len(dice))):
        return "straight"
    if shape == [5]:
        return "five_of_a_kind"
    if shape[0] == 4:
        return "four_of_a_kind"
    if shape == [3, 2]:
        return "full_house"
    if shape[0] == 3:
        return "three_of_a_kind"
    if shape[:2] == [2, 2]:
        return "two_pair"
    if shape[0] == 2:
        return "one_pair"
    return "highest_card" if len(dice) == 5 else "nothing"


@cache
def standing(ruleset, dice):
    """Compares as the hands do."""
    rank = WORST_FIRST[ruleset].index(category(dice))
    if ruleset == "three-dice":
        return (rank,)
    return (rank, *sorted(dice, key=lambda die: (dice.count(die), die), reverse=True))


def scoring_indices(dice):
    name = category(dice)
    if name == "highest_card":
        return [dice.index(max(dice))]
    return [i for i, die in enumerate(dice) if name == "straight" or dice.count(die) > 1]


def beating(ruleset, rival):
    def worth(dice):
        mine, theirs = standing(ruleset, dice), standing(ruleset, tuple(rival))
        return Fraction(1, 2) if mine == theirs else int(mine > theirs)

    return worth


def reaching(ruleset, target):
    return lambda dice: int(standing(ruleset, dice)[0] >= WORST_FIRST[ruleset].index(target))


def earning(dice):
    return PAYOUTS[category(dice)]


def leading(ruleset):
    """The worth of a hand to a lead whose opponent then plays a whole turn perfectly."""
    return cache(lambda dice: 1 - Solver(ruleset, beating(ruleset, dice)).turn_value())


class Solver:
    """Tries every subset of the dice and every way that they can fall."""

    def __init__(self, ruleset, worth):
        self.ruleset = ruleset
        self.worth = worth
        self.after_keeping = cache(self.after_keeping)
        self.best = cache(self.best)

    def options(self, dice, rerolls):
        """(indices, value, odds) for each subset, best first."""
        found = []
        for size in range(len(dice) + 1):
            for indices in combinations(range(len(dice)), size):
                kept = tuple(sorted(die for i, die in enumerate(dice) if i not in indices))
                outcome = self.after_keeping(kept, rerolls) if indices else self.best(kept, 0)
                found.append((list(indices), *outcome))
        return sorted(found, key=lambda option: (-option[1], len(option[0]), option[0]))

    def best(self, hand, rerolls):
        if rerolls == 0:
            return self.worth(hand), {category(hand): 1}
        return self.options(hand, rerolls)[0][1:]

    def after_keeping(self, kept, rerolls):
        ways = {}
        for thrown in all_rolls(self.ruleset, SHAPES[self.ruleset][0] - len(kept)):
            hand = tuple(sorted(kept + thrown))
            ways[hand] = ways.get(hand, 0) + 1
        value, odds, total = 0, {}, sum(ways.values())
        for hand, count in ways.items():
            worth, chances = self.best(hand, rerolls - 1)
            value += worth * count
            for name, chance in chances.items():
                odds[name] = odds.get(name, 0) + chance * count
        return Fraction(value, total), {name: Fraction(n, total) for name, n in odds.items()}

    def turn_value(self):
        return self.after_keeping((), REROLLS[self.ruleset] + 1)[0]
