"""Games at one browser, and the check of their dice."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.visitor import create, events_of, game_of

PAIR, NOTHING, FIVE = [2, 2, 5, 7, 9], [1, 3, 5, 7, 9], [4, 4, 4, 4, 4]


def test_a_first_visit_is_one_tap_from_a_game_and_a_double_tap_makes_one(visit, http):
    ann = visit(viewport={"width": 320, "height": 568})
    posts = []
    ann.page.on("request", lambda sent: sent.method == "POST" and posts.append(sent.url))
    ann.go_to_start()
    expect(ann.button("Start game")).to_be_in_viewport(ratio=1)
    ann.page.locator(".arriving").wait_for(state="detached")
    ann.slow_down()
    # A second tap at any moment until the next screen is there.
    ann.page.evaluate("""() => {
      const start = document.querySelector("[type=submit]");
      const tapAgain = () => start.disabled || start.click();
      new MutationObserver(tapAgain).observe(start, { attributes: true });
    }""")
    ann.button("Start game").dblclick(delay=100)
    ann.sees("#prompt", "Player 1, place your bet.")
    assert posts == [f"{ann.url}/games"]
    assert game_of(ann, http)["version"] == 1


def test_a_choice_outlasts_a_way_that_cannot_use_it(ann):
    ann.go_to_start()
    ann.choose({"Classic": True, "At a table": True, "Seats": 6, "Bots": 4})
    ann.choose({"Seats": 2})
    ann.page.get_by_label("At a table").press("ArrowDown")
    expect(ann.page.get_by_label("Three Dice")).to_be_checked()
    ann.page.keyboard.press("ArrowUp")
    expect(ann.page.get_by_label("Classic")).to_be_checked()
    ann.choose({"Seats": 6})
    expect(ann.page.get_by_label("Bots among them")).to_have_value("4")


def test_a_solo_game_is_played_to_its_end_and_again(ann, http):
    ann.start("Solo", Classic=True, Rounds=1)
    ann.press("Roll")
    ann.reroll(0, 3)
    ann.sees("#prompt", "1 reroll left")
    ann.reroll(4)

    ann.sees("#headline", "Game over")
    hand = game_of(ann, http)["players"][0]["hand"]
    ann.sees_hand("Ann", hand)
    expect(ann.dice("Ann")).to_have_text([["9", "10", *"JQKA"][die - 1] for die in hand["dice"]])
    ann.sees("#history", hand["label"])
    ann.sees("#summary", f"1 round played. Best hand: {hand['description']}.")
    throws = events_of(ann, http, "rolled", "rerolled")
    assert [throw.get("indices") for throw in throws] == [None, [0, 3], [4]]
    assert len({throw["client_seed"] for throw in throws} - {""}) == 3

    finished = ann.game_id
    ann.press("Rematch")
    ann.sees("#prompt", "Ann, roll the dice.")
    assert ann.game_id == http.get(f"/games/{finished}").json()["next_game_id"]


def test_a_game_for_credits_is_played_to_its_end(ann, http):
    ann.start("For credits", Rounds=1, Starting_credits=20)
    expect(ann.page.locator(".payout")).to_have_text(["+3", "+2", "+1", "\N{MINUS SIGN}1"])
    ann.press("Roll")
    ann.sees(".purse", "Bet 119 credits")
    ann.press("Keep hand")

    ann.sees("#headline", "Game over")
    game = game_of(ann, http)
    ann.sees(".credits", f"{game['players'][0]['credits']} credits")
    ann.sees("#summary", f"You end with {game['players'][0]['credits']} credits")
    ann.sees("#prompt", game["last_round"]["explanation"])
    expect(ann.dice("Ann").locator("circle")).to_have_count(sum(game["players"][0]["hand"]["dice"]))


def test_a_duel_at_one_screen_ends_with_the_wins_agreed(ann, http):
    ann.start("At one screen", First_to=1, Second_player="Bo", script=[PAIR, NOTHING, FIVE])
    ann.press("Bet 3", "Bet 2", "Roll", "Keep hand", "Roll")
    ann.reroll(0, 1, 2)

    ann.sees("#headline", "Bo wins the game")
    ann.sees("#explanation", "Bo was first to 1 win.")
    game = game_of(ann, http)
    assert game["last_round"]["bets"] == [3, 2]
    for player in game["players"]:
        ann.sees_hand(player["name"], player["hand"])
    ann.press("Check the dice")
    ann.sees("#check", re.compile("cannot be checked.*scripted", re.DOTALL))


def test_at_one_screen_the_leaver_is_named_and_a_leaver_who_wins_is_told_why(ann, http):
    twins = [{"name": "Ann"}, {"name": "Ann"}]
    ann.open(create(http, mode="duel", players=twins, script=[PAIR, NOTHING]))
    ann.press("Bet 1", "Bet 2", "Roll", "Keep hand", "Roll", "Keep hand")
    ann.sees("#headline", "Ann #1 wins round 1 (+2)")
    ann.sees("#prompt", "Ann #2, place your bet.")
    expect(ann.page.locator(".tag")).to_have_text(["#1", "#2"])

    ann.press("Leave", "Ann #1 leaves")
    ann.sees("#headline", "Ann #1 wins the game")
    ann.sees("#explanation", "Ann #1 left the game. With no limit on rounds, credits decide")
    ann.sees("#explanation", "has more credits, 102 to 98.")


def test_a_duel_with_the_bot_shows_each_of_its_moves_once(ann, http):
    ann.start("Against the bot", Bot_level="easy", Rounds=3)
    ann.sees("#round", "Round 1 of 3")
    expect(ann.page.locator(".tag")).to_have_text(["easy", "you"])
    ann.page.evaluate("""() => {
      const said = (window.said = []);
      const note = (changes) => said.push(...changes.flatMap((c) => [...c.addedNodes]));
      new MutationObserver(note).observe(document.querySelector("[role=log]"), {childList: true});
    }""")
    for _ in range(3):
        ann.press("Bet 2", "Roll", "Keep hand")

    ann.sees("#explanation", "The last round has been played.")
    expect(ann.page.locator("#history li")).to_have_count(3)
    said = ann.page.evaluate("said.map((node) => node.textContent)")
    moves = [line for line in said if re.match("Bot (bets|rolls|rerolls|keeps)", line)]
    verbs = [line.split()[1].replace("keeps", "rerolls") for line in moves]
    assert verbs == 3 * ["bets", "rolls", "rerolls"]
    ann.sees_hand("Bot", game_of(ann, http)["players"][1]["hand"])


def test_a_double_tap_does_not_bet_for_the_opponent(ann, http):
    ann.open(create(http, mode="duel"))
    ann.slow_down()
    ann.button("Bet 3").dblclick(delay=50)
    ann.sees("#prompt", "Player 2, place your bet.")
    assert [bet["seat"] for bet in events_of(ann, http, "bet")] == [0]


def test_the_hint_marks_the_best_reroll_and_shows_its_odds(ann, http):
    game_id = create(http, seed="hint")
    http.post(f"/games/{game_id}/roll")
    best = http.get(f"/games/{game_id}/advice").json()["best"]
    assert best["indices"]
    ann.open(game_id)
    ann.press("Hint")

    ann.sees("#advice", "Reroll")
    ann.sees("#outcome", re.compile(r"Reroll.*% to win", re.DOTALL))
    assert ann.dice_with("Player 1", "marked") == best["indices"]
    widths = ann.page.locator(".bar").evaluate_all("bars => bars.map((bar) => bar.style.width)")
    assert sorted(float(width.rstrip("%")) / 100 for width in widths) == pytest.approx(
        sorted(filter(None, best["odds"].values())), rel=1e-4
    )


def test_a_game_is_played_by_keyboard_alone(ann, http):
    def type_when(selector, *keys):
        ann.page.locator(selector).wait_for()
        for key in keys:
            ann.page.keyboard.press(key)

    ann.go_to_start()
    type_when("form", "Tab", "Tab", "ArrowUp", "Tab", "ArrowRight", "ArrowRight", "Enter")
    type_when("#controls .primary:focus", "Enter")
    type_when(".die:focus", "Space", "Tab", "Space", "5", "1")
    expect(ann.page.get_by_role("button", pressed=True)).to_have_count(2)
    type_when(".die:focus", "r")
    type_when(".die:focus", "k")

    ann.sees("#round", "Round 2")
    expect(ann.button("Roll")).to_be_focused()
    assert [event["indices"] for event in events_of(ann, http, "rerolled")] == [[1, 4], []]


def test_keys_are_shown_and_work_after_a_click_on_the_margin_and_picks_survive_a_reload(ann, http):
    ann.open(create(http))
    ann.press("Roll")
    ann.sees("#prompt", "pick dice")
    shown = "dice => dice.map((die) => getComputedStyle(die, '::before').content[1])"
    assert ann.dice("Player 1").evaluate_all(shown) == [*"12345"]
    for key in "24":
        ann.page.mouse.click(2, 300)
        ann.page.keyboard.press(key)
    ann.page.reload()
    ann.press("Reroll 2", "Roll")
    ann.sees("#prompt", "pick dice")
    assert events_of(ann, http, "rerolled")[0]["indices"] == [1, 3]
    assert ann.dice_with("Player 1", "marked") == []


@pytest.mark.parametrize(("motion", "tumbling"), [("no-preference", 5), ("reduce", 0)])
def test_dice_tumble_unless_motion_is_reduced(ann, http, motion, tumbling):
    ann.page.emulate_media(reduced_motion=motion)
    ann.open(create(http))
    ann.page.evaluate("window.runs = 0")
    ann.dice("Player 1").evaluate_all("all => all.forEach((die) => (die.animate = () => runs++))")
    ann.press("Roll")
    ann.sees("#prompt", "pick dice")
    assert ann.page.evaluate("runs") == tumbling


def test_the_dice_check_passes_an_honest_history_and_shows_what_is_wrong_with_another(ann, http):
    ann.open(create(http, mode="duel", players=[{}, {"kind": "bot"}], rounds=1))
    ann.press("Bet 1", "Roll")
    ann.reroll(0, 1)
    ann.press("Check the dice")
    ann.sees("#check", re.compile(r"The dice check out.*4 recomputed", re.DOTALL))
    expect(ann.page.locator(".failed")).to_have_count(0)

    history = http.get(f"/games/{ann.game_id}/events").json()
    history["events"][-2]["credits"][0] += 1
    ann.page.route("**/events?*", lambda route: route.fulfill(json=history))
    ann.press("Check the dice")
    ann.sees("#verdict", "The dice do not check out.")
    ann.sees(".failed", re.compile("round 1", re.IGNORECASE))
