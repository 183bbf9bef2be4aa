"""What the screen shows under house rules."""

from tests.support.playing import ok

SELECT = "Select a die to re-roll (-1 to keep remaining dice): "
AGAIN = "Would you like to play again [Y/N]?: "


def house(http, **rules):
    return "--ruleset", ok(http.post("/rulesets", json=rules))["id"]


def test_a_wild_is_named_and_so_is_what_it_stood_for(replay, http):
    screen = f"""\
Every A is wild.
Your current dice: K 9 A J K
{SELECT}-1
Keeping remaining dice...
Rerolling...
Your final dice: K 9 A J K
Played as: K 9 K J K
Three of a kind!
{AGAIN}n
Goodbye!
"""
    replay(screen, ["5 1 6 3 5"], *house(http, based_on="classic", wild=6))


def test_with_no_rerolls_a_roll_is_final_and_is_paid(replay, http):
    screen = f"""\
You have 100 credits.
You stake 1 credit.
Your final dice: 3 3
One pair!
You win 4 credits.
You have 104 credits.
{AGAIN}y
You stake 1 credit.
Your final dice: 1 4
Nothing!
You get your stake back.
You have 104 credits.
{AGAIN}n
Goodbye!
"""
    rows = [{"category": "one_pair", "payout": 4}, {"category": "nothing", "payout": 0}]
    rules = house(http, dice_count=2, sides=4, rerolls=0, categories=rows)
    replay(screen, ["3 3", "1 4"], "--mode", "credits", *rules)


def test_with_no_rerolls_a_duel_shows_both_hands(run, script_dice, http):
    script_dice("1 2 2 4", "5 5 5 1")
    rules = house(http, dice_count=4, sides=6, rerolls=0)
    _, out, _ = run("play", "--bot", "easy", *rules, typed=["1", "n"])
    assert (
        "Player 1's turn.\nYour final dice: 1 2 2 4\nOne pair!\n"
        "Bot's turn.\nBot's final dice: 5 5 5 1\nThree of a kind!\n"
    ) in out
