"""The rules and best play, done the slow and obvious way, sharing no code with the service."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, permutations, product
from math import prod
from typing import NamedTuple


class Rules(NamedTuple):
    dice_count: int
    sides: int
    rerolls: int
    categories: tuple  # best first
    wild: int = 0
    tie_break: str = "dice"
    payouts: tuple = ()  # (category, payout) pairs


TOP = ("five_of_a_kind", "four_of_a_kind", "full_house")
BOTTOM = ("two_pair", "one_pair", "highest_card")
_PAYOUTS = {"straight": 3, "three_of_a_kind": 2, "one_pair": 1, "nothing": -1}
BUILT_IN = {
    "five-dice": Rules(5, 10, 1, (*TOP, "three_of_a_kind", "straight", *BOTTOM)),
    "three-dice": Rules(3, 6, 1, tuple(_PAYOUTS), 0, "none", tuple(_PAYOUTS.items())),
    "classic": Rules(5, 6, 2, (*TOP, "straight", "three_of_a_kind", *BOTTOM)),
}
SHAPES = {name: (rules.dice_count, rules.sides) for name, rules in BUILT_IN.items()}
REROLLS = {name: rules.rerolls for name, rules in BUILT_IN.items()}
GROUPS = {
    "five_of_a_kind": [5],
    "four_of_a_kind": [4],
    "full_house": [3, 2],
    "three_of_a_kind": [3],
    "two_pair": [2, 2],
    "one_pair": [2],
    "nothing": [],
}


def all_rolls(name):
    dice, sides = SHAPES[name]
    return product(range(1, sides + 1), repeat=dice)


def all_hands(rules):
    return combinations_with_replacement(range(1, rules.sides + 1), rules.dice_count)


def category(dice):
    """In a built-in ruleset."""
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
def making(name, hand):
    """The best dice of the hand that make the category, or None."""
    singles = len(set(hand)) == len(hand)
    if name == "straight":
        return sorted(hand)[::-1] if singles and max(hand) - min(hand) == len(hand) - 1 else None
    if name == "highest_card":
        return [max(hand)] if singles else None
    ways = [
        [face for face, size in zip(faces, GROUPS[name], strict=True) for _ in range(size)]
        for faces in permutations(set(hand), len(GROUPS[name]))
        if all(hand.count(face) >= size for face, size in zip(faces, GROUPS[name], strict=True))
    ]
    return max(ways, default=None)


@cache
def stand_ins(hand, wild, sides):
    """Every hand that the wilds can turn this one into."""
    natural = tuple(die for die in hand if die != wild)
    choices = combinations_with_replacement(range(1, sides + 1), len(hand) - len(natural))
    return [tuple(sorted(natural + faces)) for faces in choices]


@cache
def _without_wilds(categories, hand):
    for index, name in enumerate(categories):
        if (made := making(name, hand)) is not None:
            spare = sorted((Counter(hand) - Counter(made)).elements(), reverse=True)
            return len(categories) - 1 - index, made, spare
    return -1, [], []


@cache
def reading(rules, hand):
    """(rank, the dice that make the category, the spare dice). The rank is -1 if none fits."""
    played = stand_ins(tuple(sorted(hand)), rules.wild, rules.sides)
    return max(_without_wilds(rules.categories, each) for each in played)


def category_in(rules, hand):
    rank = reading(rules, hand)[0]
    return rules.categories[-1 - rank] if rank >= 0 else None


def standing(rules, hand):
    """Compares as the hands do."""
    rank, made, spare = reading(rules, hand)
    return {"none": (rank,), "groups": (rank, *made), "dice": (rank, *made, *spare)}[
        rules.tie_break
    ]


def played_as(rules, dice):
    _, made, spare = reading(rules, tuple(sorted(dice)))
    natural = [die for die in dice if die != rules.wild]
    faces = sorted((Counter(made + spare) - Counter(natural)).elements())
    return [faces.pop() if die == rules.wild else die for die in dice]


def scoring_indices(rules, dice):
    made, played = reading(rules, tuple(sorted(dice)))[1], played_as(rules, dice)
    return [i for i, die in enumerate(played) if played[:i].count(die) < made.count(die)]


def beating(rules, rival):
    def worth(hand):
        mine, theirs = standing(rules, hand), standing(rules, tuple(rival))
        return Fraction(1, 2) if mine == theirs else int(mine > theirs)

    return worth


def reaching(rules, target):
    good_enough = rules.categories[: rules.categories.index(target) + 1]
    return lambda hand: int(category_in(rules, hand) in good_enough)


def earning(rules):
    return lambda hand: dict(rules.payouts)[category_in(rules, hand)]


@cache
def _replying(rules, hand):
    return Solver(rules, beating(rules, hand))


def leading(rules):
    """The worth of a hand to a lead whose opponent then plays a whole turn perfectly."""
    return lambda hand: 1 - _replying(rules, hand).turn_value()


def at_a_table(rules, rerolled, to_reroll):
    """The product of a hand's chances against each rival."""

    def worth(hand):
        final = [beating(rules, rival)(hand) for rival in rerolled]
        rest = [1 - _replying(rules, hand).best(rival, rules.rerolls)[0] for rival in to_reroll]
        return prod(final + rest)

    return worth


@cache
def _outcomes(rules, kept):
    throws = product(range(1, rules.sides + 1), repeat=rules.dice_count - len(kept))
    return Counter(tuple(sorted(kept + thrown)) for thrown in throws)


class Solver:
    """Tries every subset of the dice and every way that they can fall."""

    def __init__(self, rules, worth):
        self.rules = rules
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
            return self.worth(hand), {category_in(self.rules, hand): 1}
        return self.options(hand, rerolls)[0][1:]

    def after_keeping(self, kept, rerolls):
        ways = _outcomes(self.rules, kept)
        value, odds, total = 0, {}, sum(ways.values())
        for hand, count in ways.items():
            worth, chances = self.best(hand, rerolls - 1)
            value += worth * count
            for name, chance in chances.items():
                odds[name] = odds.get(name, 0) + chance * count
        return Fraction(value, total), {name: Fraction(n, total) for name, n in odds.items()}

    def turn_value(self):
        return self.after_keeping((), self.rules.rerolls + 1)[0]
