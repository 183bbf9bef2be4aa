import hmac
from collections import Counter
from types import SimpleNamespace

import pytest

from poker_dice.game.dice import commitment, dice_from, server_seed_from, throw_values
from poker_dice.rules.catalog import RULESETS

SEED = server_seed_from("example")


def test_a_seed_gives_the_published_server_seed_and_commitment():
    assert SEED.hex() == "50d858e0985ecc7f60418aaf0cc5ab587f42c2570a884095a9e8ccacd0f6545c"
    assert commitment(SEED) == "f0a7447cc7c8ab136c4c253e224377ac108af790d55cd9a9dd372bf2a7a3e737"


@pytest.mark.parametrize(
    ("ruleset", "round", "seat", "throw", "client_seed", "values"),
    [
        ("five-dice", 1, 0, 0, "", (3, 8, 3, 9, 1)),
        ("five-dice", 1, 0, 1, "lucky", (3, 6, 8, 4, 6)),
        ("three-dice", 12, 1, 0, "dé:7", (2, 1, 5)),
        ("classic", 2, 1, 2, "lucky", (5, 5, 6, 6, 3)),
    ],
)
def test_throws_match_the_reference_values(ruleset, round, seat, throw, client_seed, values):
    assert throw_values(RULESETS[ruleset], SEED, round, seat, throw, client_seed) == values


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_each_face_comes_from_equally_many_bytes(ruleset):
    faces = Counter(dice_from(bytes(range(256)), ruleset.sides))
    assert faces == dict.fromkeys(range(1, ruleset.sides + 1), 256 // ruleset.sides)


def test_a_throw_goes_on_to_the_next_block_when_bytes_run_out():
    source = b"".join(hmac.digest(SEED, b"1:0:0:%d:" % block, "sha256") for block in (0, 1))
    expected = [byte % 10 + 1 for byte in source if byte < 250][:40]
    forty_dice = SimpleNamespace(dice_count=40, sides=10)
    assert list(throw_values(forty_dice, SEED, 1, 0, 0, "")) == expected
