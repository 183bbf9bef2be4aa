"""House rules for tests: reference requests, and seeded random ones."""

import random

from poker_dice.rules.catalog import FIVE_DICE
from poker_dice.rules.house import house_ruleset
from poker_dice.rules.ruleset import Category
from tests.support.naive import BOTTOM, BUILT_IN, TOP, Rules, all_hands, category_in

_PLACES = {category: place for place, category in enumerate(Category)}
_CLASSIC = BUILT_IN["classic"].categories
REFERENCE = {
    "one reroll": Rules(5, 6, 1, _CLASSIC),
    "spare dice ignored": Rules(5, 6, 2, _CLASSIC, tie_break="groups"),
    "pairs only": Rules(5, 6, 1, BOTTOM, tie_break="groups"),
    "wild aces, no straights": Rules(5, 6, 2, (*TOP, "three_of_a_kind", *BOTTOM), wild=6),
}


def ruleset_of(rules):
    """The service's ruleset for some naive rules."""
    return house_ruleset(
        FIVE_DICE,
        dice_count=rules.dice_count,
        sides=rules.sides,
        rerolls=rules.rerolls,
        categories=[(name, dict(rules.payouts).get(name)) for name in rules.categories],
        wild=rules.wild,
        tie_break=rules.tie_break,
    )


def any_rules(chance, most_rolls=10**5):
    """Rules within the limits, whose list of categories may well be unplayable."""
    shapes = [(n, sides) for n in range(2, 6) for sides in range(2, 11) if sides**n <= most_rolls]
    count, sides = chance.choices(shapes, weights=[n for n, _ in shapes])[0]
    names = [each.value for each in Category if chance.random() < 0.7]
    names.sort(key=lambda name: 99 if name == "nothing" else _PLACES[name] + chance.gauss(0, 2))
    return Rules(
        count,
        sides,
        rerolls=chance.randint(1, 3),
        categories=tuple(names),
        wild=chance.choice([0, chance.randint(1, sides)]),
        tie_break=chance.choice(["dice", "groups", "none"]),
        payouts=tuple((name, chance.choice([-1, 0, 2, 1000])) for name in names),
    )


def playable_rules(seed, most_rolls=10**5):
    """Random rules, mended by the naive scorer."""
    rules = any_rules(random.Random(seed), most_rolls)
    if "nothing" not in rules.categories:
        rules = rules._replace(
            categories=(*rules.categories, "nothing"), payouts=(*rules.payouts, ("nothing", -1))
        )
    used = {category_in(rules, hand) for hand in all_hands(rules)}
    return rules._replace(categories=tuple(filter(used.__contains__, rules.categories)))
