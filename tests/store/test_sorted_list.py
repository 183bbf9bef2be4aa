from unittest.mock import patch

from hypothesis import given, strategies

from poker_dice.store.memory import sorted_list
from poker_dice.store.memory.sorted_list import SortedList

LETTERS = "abcdefghijklmnop"


@given(strategies.lists(strategies.sampled_from(LETTERS), min_size=40))
def test_it_agrees_with_a_sorted_set_as_pages_split_and_empty(toggled):
    items = SortedList()
    expected = set()
    with patch.object(sorted_list, "_LARGEST_PAGE", 2):
        for letter in toggled:
            if letter in expected:
                items.remove(letter)
            else:
                items.add(letter)
            expected ^= {letter}
            for bound in LETTERS + "z":
                below = [each for each in expected if each < bound]
                assert list(items.below(bound)) == sorted(below, reverse=True)
