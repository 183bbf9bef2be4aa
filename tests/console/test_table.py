"""Tables, at one keyboard and against bots."""

import re
import shlex

import pytest

from tests.support.manual import blocks
from tests.support.playing import ok

THREE = ("--ruleset", "three-dice", "--people", "3", "--raise-limit", "3")
EXAMPLES = [
    shlex.split(line, comments=True)[2:]
    for block in blocks("docs/terminal.md", "sh")
    for line in block.splitlines()
    if line.startswith("poker-dice play")
]


def game_of(result, http):
    return ok(http.get(re.search(r"verify (\S+)", result.err)[1]))


def test_the_manuals_round_at_a_table_is_what_the_screen_shows(replay):
    (screen,) = [each for each in blocks("docs/terminal.md", "text") if "antes" in each]
    replay(screen, ["2 2 5", "1 3 6", "4 4 1", "6 6 2"], *THREE)


@pytest.mark.parametrize("flags", EXAMPLES, ids=" ".join)
def test_the_manuals_commands_begin_a_game(run, server, flags):
    status, out, _ = run("play", *flags, "--url", server.url)
    assert status == 0
    assert out.endswith(": \nGoodbye!\n")


def test_a_wager_may_be_spelled_out_and_a_wrong_one_is_asked_again(run, script_dice):
    script_dice("1 1 2", "3 3 4", "5 5 6")
    wrong = ["", "0", "4", "-1", "raise", "all in"]
    typed = [*wrong, "Raise 2", "check", "r1", "+3", "1", "CALL", "fold"]
    _, out, _ = run("play", *THREE, typed=typed)
    assert out.count("Error: Type C to check, a number from 1 to 3 to raise or F to fold!") == 6
    assert "check\nError: Type C to call 2," in out
    assert "Player 1, call 4 or fold [C/F]: 1\nError: Type C to call 4 or F to fold!\n" in out
    assert re.findall(r"^Player \d ((?:raises|calls|folds).*)\.$", out, re.MULTILINE) == [
        *("raises by 2 credits", "raises by 1 credit", "raises by 3 credits"),
        *("calls 4 credits", "folds"),
    ]


def test_bots_take_their_levels_and_their_moves_are_told(run, server, script_dice):
    script_dice("6 6 6 6 6", "1 1 1 1 1", "2 2 2 2 2")
    flags = ("--bot", "normal", "--bot", "--ante", "5", "--rounds", "1")
    result = run("play", "--url", server.url, *flags, typed=["-1"])
    players = game_of(result, server.http)["players"]
    assert [each["level"] for each in players] == [None, "normal", "best"]
    assert f"{players[1]['name']} rolls: 1 1 1 1 1 (Five of a Kind)\n" in result.out
    assert all(f"{each['name']}'s final dice: " in result.out for each in players[1:])
    assert result.out.endswith("That was the last round!\nPlayer 1 wins the game!\nGoodbye!\n")


def test_hidden_dice_are_told_only_at_the_showdown(run, server, script_dice):
    script_dice("2 2 5", "1 3 6", "6 6 2", "4 4 4")
    flags = ("--hidden", "--ruleset", "three-dice", "--rounds", "1", "--raise-limit", "0")
    result = run("play", "--url", server.url, *flags, typed=["2", "-1"])
    before, _, after = result.out.partition("Player 1 shows: 2 2 2 (Three of a Kind)\n")
    assert re.findall("^Bot.*", before, re.MULTILINE) == [
        "Bot rolls.",
        "Bot re-rolls 2 of the dice.",
    ]
    assert "Player 1 rolls: 2 2 5 (Pair)\n" in before
    assert "Your current dice: 2 2 0\n" in before
    assert "Your final dice: 2 2 2\n" in before
    assert after.startswith("Bot shows: 4 3 4 (Pair)\nPlayer 1 takes the pot")


def test_hidden_alone_means_one_bot_and_betting(run, server):
    result = run("play", "--url", server.url, "--hidden")
    game = game_of(result, server.http)
    assert run(*result.err.partition("poker-dice ")[2].split()).status == 0
    assert (game["hidden"], game["raise_limit"], game["players"][1]["level"]) == (True, 5, "best")


@pytest.mark.parametrize("typed", [["f", "f", "n"], ["f"], ["f", KeyboardInterrupt]], ids=str)
def test_leaving_ends_the_table_for_all_at_the_keyboard_and_names_no_winner(run, server, typed):
    result = run("play", "--url", server.url, *THREE, typed=typed)
    assert game_of(result, server.http)["result"]["reason"] == "quit"
    assert "wins the game" not in result.out
    assert run(*result.err.partition("poker-dice ")[2].split()).status == 0


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        (["--bot", "hard"], "easy"),
        (["--bot"] * 6, "six at most"),
        (["--mode", "duel", "--raise-limit", "2"], "table"),
        (["--hidden", "--people", "2"], "one screen"),
        (["--hidden", "--mode", "duel"], "no `hidden`"),
    ],
    ids=["level", "seats", "option", "hidden", "hidden duel"],
)
def test_a_table_that_cannot_be_is_refused_with_what_would_work(run, server, flags, advice):
    status, out, err = run("play", "--url", server.url, *flags)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert advice in err
