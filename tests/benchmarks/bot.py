"""The bot's share of rounds against simple players, over HTTP, in seeded duels."""

import random

from tests.benchmarks.load import report, service
from tests.support.naive import SHAPES
from tests.support.playing import WITH_BOT, Seat

ROUNDS = 4000


def at_random(dice, chance):
    return [index for index in range(len(dice)) if chance.random() < 0.5]


def keeping_pairs(dice, _):
    return [index for index, die in enumerate(dice) if dice.count(die) == 1]


def bot():
    with service() as server:
        for ruleset in SHAPES:
            for name, choose in [("a random player", at_random), ("keep-the-pairs", keeping_pairs)]:
                share = _share(server.http, ruleset, choose)
                report(f"The bot against {name}, {ruleset}", f"{share:.1%} of {ROUNDS:,} rounds")


def _share(http, ruleset, choose):
    """A tie counts half."""
    seat = Seat.create(http, **WITH_BOT, ruleset=ruleset, rounds=ROUNDS, credits=10**6, seed="bot")
    game, chance = seat.game, random.Random(1)
    while not game["result"]:
        body = {"amount": 1} if game["phase"] == "bet" else {}
        if game["phase"] == "reroll":
            body = {"indices": choose(game["players"][0]["hand"]["dice"], chance)}
        game = seat.play(game["phase"], **body)
    lost, won = (player["rounds_won"] for player in game["players"])
    return (won + (ROUNDS - won - lost) / 2) / ROUNDS
