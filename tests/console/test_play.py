"""What the screen shows, with scripted dice and no server."""

from pathlib import Path

import pytest

from poker_dice.console.responses import Hand, Rules
from poker_dice.console.wording import announce

SELECT = "Select a die to re-roll (-1 to keep remaining dice): "
AGAIN = "Would you like to play again [Y/N]?: "

THROWS = {
    "four-rounds.txt": (
        *("4 2 1 4 6", "9 2 3 9 6", "5 6 6 3 2", "6 9 9 5 4"),
        *("1 2 9 2 2", "1 8 7 8 8", "3 4 5 3 1", "1 9 9 9 9"),
    ),
    "wrong-answers.txt": ("3 1 5 4 2",),
}


@pytest.mark.parametrize("name", THROWS)
def test_the_default_game_prints_its_transcript_byte_for_byte(replay, name):
    replay(Path(__file__).with_name(name).read_bytes().decode(), THROWS[name])


@pytest.mark.parametrize(
    ("label", "line"),
    [
        ("Five of a Kind", "Five of a kind!"),
        ("Full House", "Full house!"),
        ("Highest Card 7", "Highest card 7!"),
        ("Highest Card A", "Highest card A!"),
    ],
)
def test_a_label_is_announced_as_a_sentence_and_a_face_keeps_its_capital(label, line):
    rules = Rules(dice_count=5, sides=2, faces=["7", "A"], rerolls=1, wild=None)
    hand = Hand(dice=[], category="", label=label, strength=0, played_as=None)
    assert announce(rules, hand) == line


def test_three_dice_have_three_indices_and_a_die_picked_twice_is_marked_once(replay):
    screen = f"""\
Your current dice: 1 5 5
{SELECT}3
Error: Index must be between 0 and 2 (-1 to quit)!
{SELECT}0
Your current dice: 0 5 5
{SELECT}0
Your current dice: 0 5 5
{SELECT}-1
Keeping remaining dice...
Rerolling...
Your final dice: 2 5 5
Pair!
{AGAIN}
ERROR! Only 'Y' or 'N' allowed as input!
{AGAIN}N
Goodbye!
"""
    replay(screen, ["1 5 5", "2 2 2"], "--ruleset", "three-dice")


def test_classic_shows_card_faces_and_gives_two_rerolls(replay):
    screen = f"""\
Your current dice: 9 10 J Q A
{SELECT}0
Your current dice: 0 10 J Q A
{SELECT}-1
Keeping remaining dice...
Rerolling...
Your current dice: A 10 J Q A
{SELECT}4
Your current dice: A 10 J Q 0
{SELECT}-1
Keeping remaining dice...
Rerolling...
Your final dice: A 10 J Q K
Straight!
{AGAIN}n
Goodbye!
"""
    replay(screen, ["1 2 3 4 6", "6 6 6 6 6", "5 5 5 5 5"], "--ruleset", "classic")


def test_a_game_for_credits_shows_the_balance_and_ends_at_nothing(run, script_dice):
    script_dice("1 2 3", *["1 2 6"] * 103)
    status, out, _ = run("play", "--mode", "credits", typed=["-1", "y"] * 104)
    assert status == 0
    assert out.startswith("You have 100 credits.\nYou stake 1 credit.\nYour current dice: 1 2 3\n")
    assert f"Straight!\nYou win 3 credits.\nYou have 103 credits.\n{AGAIN}y\n" in out
    assert out.endswith(
        "Nothing!\nYou lose 1 credit.\nYou have 0 credits.\nOut of credits!\nGoodbye!\n"
    )


def test_two_people_at_one_keyboard_bet_and_play_in_turn(replay):
    screen = f"""\
Player 1 has 100 credits. Player 2 has 100 credits.

Round 1
Player 1, place your bet (1 to 3): 4
Error: Bet must be between 1 and 3!
Player 1, place your bet (1 to 3): 0
Error: Bet must be between 1 and 3!
Player 1, place your bet (1 to 3): 3
Player 2, place your bet (1 to 3): 1
Player 1's turn.
Your current dice: 1 1 4
{SELECT}-1
Keeping remaining dice...
Rerolling...
Your final dice: 1 1 4
Pair!
Player 2's turn.
Your current dice: 6 6 2
{SELECT}-1
Keeping remaining dice...
Rerolling...
Your final dice: 6 6 2
Pair!
A tie: 1-1-4 and 6-6-2 are both Pair.
The bets go back.
Player 1 has 100 credits. Player 2 has 100 credits.
{AGAIN}n
The game is a draw!
Goodbye!
"""
    throws = ["1 1 4", "6 6 2"]
    replay(screen, throws, "--mode", "duel", "--ruleset", "three-dice")


def test_the_bots_moves_are_shown_and_its_next_bet_waits_for_a_yes(replay):
    screen = f"""\
Player 1 has 100 credits. Bot has 100 credits.

Round 1
Player 1, place your bet (1 to 3): 2
Bot bets 2 credits.
Player 1's turn.
Your current dice: A A A A K
{SELECT}-1
Keeping remaining dice...
Rerolling...
Your final dice: A A A A K
Four of a kind!
Bot's turn.
Bot's current dice: 9 9 9 9 J
Bot re-rolls: 9 9 9 9 0
Bot's current dice: 9 9 9 9 Q
Bot re-rolls: 9 9 9 9 0
Bot's final dice: 9 9 9 9 9
Five of a kind!
Five of a Kind beats Four of a Kind.
Bot wins 2 credits!
Player 1 has 98 credits. Bot has 102 credits.
{AGAIN}y

Round 2
Bot bets 1 credit.
Player 1, place your bet (1 to 3): 1
Bot's turn.
Bot's current dice: K K K K K
Bot keeps all dice.
Bot's final dice: K K K K K
Five of a kind!
Player 1's turn.
Your current dice: A A A A A
{SELECT}-1
Keeping remaining dice...
Rerolling...
Your final dice: A A A A A
Five of a kind!
The category is the same, and A-A-A-A-A beats K-K-K-K-K.
Player 1 wins 1 credit!
Player 1 has 99 credits. Bot has 101 credits.
{AGAIN}n
Bot wins the game!
Goodbye!
"""
    first = ["6 6 6 6 5", "1 1 1 1 3", "4 4 4 4 4", "1 1 1 1 1"]
    second = ["5 5 5 5 5", "6 6 6 6 6"]
    replay(screen, first + second, "--bot", "--ruleset", "classic")


def test_odd_input_is_asked_again_once_and_spaces_and_crlf_are_ignored(run, script_dice):
    script_dice("1 2 3 4 6", "5 5 5 5 5")
    wrong = [b"", b"  ", b"one", b"1.0", b"0_1", b"1 2", b"\xff\xfe", b"\0", "²".encode()]
    wrong += [b"9" * 30, b"9" * 1023, b"9" * 1024, b"9" * 100_000, b" " * 1024 + b"1"]
    piped = b"\n".join([*wrong, b"\xef\xbb\xbf 4\t\r", b"-1\r", b"\xff", b" n "])
    status, out, err = run("play", piped=piped)
    assert (status, err) == (0, "")
    assert out.count("Error: Index must be between 0 and 4") == len(wrong)
    assert out.endswith(
        f"Your final dice: 1 2 3 4 5\nStraight!\n"
        f"{AGAIN}ERROR! Only 'Y' or 'N' allowed as input!\n{AGAIN}Goodbye!\n"
    )


def test_a_game_without_a_server_ignores_the_servers_settings(run, monkeypatch, tmp_path):
    monkeypatch.setenv("POKER_DICE_STORE", f"sqlite:///{tmp_path}/games.db")
    monkeypatch.setenv("POKER_DICE_PORT", "nonsense")
    status, out, err = run("play")
    assert (status, err) == (0, "")
    assert out.endswith(f"{SELECT}\nGoodbye!\n")
    assert list(tmp_path.iterdir()) == []
