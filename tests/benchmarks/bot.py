"""How each level of bot does against simple players, in seeded games."""

import random
from itertools import product

from poker_dice.rules.catalog import CLASSIC, FIVE_DICE
from tests.benchmarks.load import report, service
from tests.support.bluffing import ALWAYS_CALLS, ALWAYS_RAISES, Player, against
from tests.support.naive import SHAPES
from tests.support.playing import Seat, ok

TABLE_ROUNDS = 10_000
CREDITS = 10**6
RAISE_LIMIT = 5
HIDDEN_ROUNDS = 20_000
GRID = [Player(*each) for each in product((0.55, 0.7, 0.85), (0.35, 0.45, 0.55), (0, 0.15, 0.4))]
chance = random.Random(1)


def at_random(_, dice):
    return [index for index in range(len(dice)) if chance.random() < 0.5]


def keeping_pairs(_, dice):
    return [index for index, die in enumerate(dice) if dice.count(die) == 1]


def by_the_advice(seat, _):
    return ok(seat.read("/advice"))["best"]["indices"]


# A player, the bot's level, the bounds on the player's share, and enough rounds to tell.
DUELS = [
    ("Keep-the-pairs", keeping_pairs, "easy", 0.55, 1, 4000),
    ("Keep-the-pairs", keeping_pairs, "normal", 0.45, 0.52, 10_000),
    ("Keep-the-pairs", keeping_pairs, "best", 0, 0.5, 4000),
    ("Random play", at_random, "best", 0, 0.5, 1000),
    ("Best play", by_the_advice, "easy", 0.5, 1, 1000),
    ("Best play", by_the_advice, "normal", 0.5, 1, 4000),
]


def bot():
    with service() as server:
        for ruleset in SHAPES:
            for name, choose, level, least, most, rounds in DUELS:
                game = _play(server.http, level, choose, rounds, mode="duel", ruleset=ruleset)
                won, lost = (player["rounds_won"] for player in game["players"])
                share = (won + (rounds - won - lost) / 2) / rounds
                report(
                    f"{name} against {level}, {ruleset}",
                    f"{share:.1%} of {rounds:,} rounds, ties as half",
                    f"{least:.0%} to {most:.0%}",
                    least <= share <= most,
                )


def wagers():
    with service() as server:
        for habit in ("call", "raise"):
            table = {"mode": "table", "raise_limit": RAISE_LIMIT}
            game = _play(server.http, "best", by_the_advice, TABLE_ROUNDS, habit, **table)
            gain = game["players"][1]["credits"] - CREDITS
            what = f"The best bot against one who always {habit}s"
            report(what, f"{gain:+,} credits in {TABLE_ROUNDS:,} rounds", "a gain", gain > 0)


def bluffs():
    for ruleset in (FIVE_DICE, CLASSIC):
        for habit, player in {"calls": ALWAYS_CALLS, "raises": ALWAYS_RAISES}.items():
            counts = against(ruleset, player, HIDDEN_ROUNDS)
            gain, made, bluffed = counts["gain"] / HIDDEN_ROUNDS, counts["raises"], counts["bluffs"]
            what = f"Hidden: best against one who always {habit}, {ruleset.id}"
            report(what, f"{gain:+.3f} credits a round", "a gain", gain > 0)
            figure = f"{bluffed / made:.1%} of its raises, {bluffed / HIDDEN_ROUNDS:.1%} of rounds"
            report("It bluffs in", figure)
        gains = {each: against(ruleset, each, HIDDEN_ROUNDS)["gain"] for each in GRID}
        gain = gains[best := min(gains, key=gains.get)] / HIDDEN_ROUNDS
        what = f"Hidden: best against the best of {len(GRID)} players, {ruleset.id}"
        report(what, f"{gain:+.3f} credits a round, {tuple(best)}", "above -0.1", gain > -0.1)


def _play(http, level, choose, rounds, habit="call", **options):
    players = [{}, {"kind": "bot", "level": level}]
    seat = Seat.create(http, players=players, rounds=rounds, credits=CREDITS, seed="bot", **options)
    game = seat.game
    while not game["result"]:
        action, body, me = game["phase"], {}, game["players"][0]
        if action == "bet":
            body = {"amount": 1}
        elif action == "reroll":
            body = {"indices": choose(seat, me["hand"]["dice"])}
        elif action == "raise":
            action = habit if habit in me["actions"] else "call"
            body = {"amount": game["betting"]["max_raise"]} if action == "raise" else {}
        game = seat.play(action, **body)
    assert game["result"]["reason"] == "rounds_played"
    return game
