"""The review of a finished game."""

import pytest
from playwright.sync_api import expect

from tests.web.visitor import accept, create

MINUS = "\N{MINUS SIGN}"
MARKUP = "<b>Bo</b>"


def play(http, game_id, *moves):
    """A list is the indices of a reroll."""
    for move in moves:
        action, body = ("reroll", {"indices": move}) if isinstance(move, list) else (move, {})
        http.post(f"/games/{game_id}/{action}", json=body).raise_for_status()


def rows(visitor, selector):
    cells = "rows => rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim()))"
    return visitor.page.locator(f"{selector} tr").evaluate_all(cells)


def hands(visitor):
    """The costliest choice's rows of dice, as a screen reader has them."""
    choice = visitor.page.locator("#costliest li").first
    labels = choice.locator("dt").all_text_contents()
    dice = [hand.get_attribute("aria-label") for hand in choice.get_by_role("img").all()]
    return [f"{label}: {hand}" for label, hand in zip(labels, dice, strict=True)]


def test_a_game_for_credits_is_reviewed_in_credits(ann, http):
    script = [[3, 3, 4], [1, 2, 3], [1, 3, 6]]
    game_id = create(http, mode="credits", rounds=2, script=script)
    play(http, game_id, "roll", [], "roll", [0, 1, 2])
    ann.open(game_id)
    ann.press("Review")

    # A round is worth 191/162. Keeping the pair loses 1/6, and breaking the straight 3 - 13/36.
    ann.sees("#summary", "You gave away 2.81 credits in rerolls, and gained 0.45 credits by good")
    accuracy = http.get(f"/games/{game_id}/review").json()["seats"][0]["accuracy"]
    assert rows(ann, "#seat-totals") == [["Player 1", f"{accuracy:.1f}%", "+0.45", "2.81"]]
    assert rows(ann, "#round-figures") == [["1", f"{MINUS}0.01", "0.17"], ["2", "+0.46", "2.64"]]
    bars = ann.page.locator(".period").last.locator("rect")
    luck, loss = (bar.bounding_box() for bar in bars.all())
    assert luck["y"] < loss["y"]
    heights = [float(bar.get_attribute("height")) for bar in bars.all()]
    assert heights[0] / heights[1] == pytest.approx(0.46 / 2.64, abs=0.001)

    expect(ann.page.locator("#costliest h3")).to_have_text(["Round 2Blunder", "Round 1Inaccuracy"])
    assert hands(ann) == ["You kept: none out of 1, 2, 3", "Best to keep: all of 1, 2, 3"]
    ann.sees("#costliest", "Keeping the hand nets +3 credits on average, instead of +0.36.")


def test_a_duel_is_summed_up_for_its_player_and_for_a_watcher(ann, bo, http):
    ann.start("With a friend", Three_Dice=True, Rounds=3, script=[[2, 2, 5], [1, 2, 3], [1, 3, 6]])
    move = accept(http, ann.invite_link, MARKUP)
    ann.press("Bet 1")
    ann.sees("#prompt", "Waiting for <b>Bo</b> to bet")
    move("bet", amount=1)
    ann.press("Roll", "Keep hand")
    ann.sees("#prompt", "Waiting for <b>Bo</b> to roll")
    move("roll")
    move("reroll", indices=[0, 1, 2])
    move("quit")
    ann.press("Review")
    ann.sees("#summary", f"You rerolled more accurately than {MARKUP}, had ")
    ann.sees("#summary", "and won a game that the other player left.")

    ann.page.get_by_label(MARKUP).first.check()
    ann.sees("#summary", f"{MARKUP} rerolled less accurately than you")
    assert hands(ann)[:2] == ["You had: 2, 2, 5", f"{MARKUP} kept: none out of 1, 2, 3"]
    ann.sees("#costliest", "Keeping the hand wins 100% of the time, instead of 34.7%.")
    expect(ann.page.locator("main b")).to_have_count(0)

    bo.page.goto(ann.page.url)
    bo.sees("#summary", f"{MARKUP} rerolled less accurately than Ann")
    bo.page.goto(ann.page.url.partition("&")[0])
    bo.sees("#summary", f"Ann rerolled more accurately than {MARKUP}")
    move("rematch")
    ann.sees("#notice", "There is a rematch.")


def test_at_a_table_a_choice_is_shown_with_the_rivals_who_were_still_in(ann, http):
    players = [{"name": name} for name in ("Ann", "Bo", "Cy", "Di")]
    script = [[1, 1, 4], [4, 5, 6], [1, 2, 6], [2, 2, 3]]
    options = {"ruleset": "three-dice", "players": players, "raise_limit": 1, "script": script}
    game_id = create(http, mode="table", rounds=1, **options)
    play(http, game_id, *4 * ["roll"], "call", "call", "fold", "call", [], [0], [])
    ann.page.goto(f"{ann.url}/#review={game_id}")

    ann.page.get_by_role("radio", name="Bo").check()
    assert hands(ann) == [
        "Ann had: 1, 1, 4",
        "Di had so far: 2, 2, 3",
        "Bo kept: 5, 6 out of 4, 5, 6",
        "Best to keep: all of 4, 5, 6",
    ]
    ann.sees("#summary", "Bo rerolled more accurately than Ann, and ")
    ann.sees("#units", "Folded rolls are not counted")
    ann.page.keyboard.press("ArrowDown")
    ann.sees("#summary", "Cy had no turn to review, and came ")
    assert rows(ann, "#seat-totals")[2] == ["Cy", *3 * ["\N{EN DASH}"]]
    expect(ann.page.locator("#rounds")).to_be_hidden()


def test_no_review_is_offered_without_a_settled_round_or_without_rerolls(ann, http):
    unplayed = create(http)
    play(http, unplayed, "roll", "quit")
    ruleset = http.post("/rulesets", json={"rerolls": 0}).json()["id"]
    without_rerolls = create(http, ruleset=ruleset, rounds=1)
    play(http, without_rerolls, "roll")
    for game_id in (unplayed, without_rerolls):
        ann.page.goto(f"{ann.url}/#review={game_id}")
        ann.page.wait_for_url(f"**/#game={game_id}")
        expect(ann.page.locator("#controls button")).to_have_text(["Check the dice", "Rematch"])


def test_a_review_that_fails_to_load_can_be_tried_again(ann, http):
    game_id = create(http, rounds=1, script=[5 * [4]])
    play(http, game_id, "roll", [])
    ann.expect_failed_requests()
    ann.page.route("**/review?*", lambda route: route.fulfill(status=500), times=1)
    ann.page.goto(f"{ann.url}/#review={game_id}")
    ann.sees("#failure", "The server is not answering properly.")
    ann.press("Try again")
    ann.sees("#summary", "You rerolled perfectly, and gained")
    ann.sees("#choices", "None. No reroll could have been better.")
    ann.follow("Back to the game")
    ann.sees("#headline", "Game over")


def test_a_shared_review_opens_on_the_seat_that_its_sender_was_reading(ann, bo, http):
    ann.start("Against the bot", Three_Dice=True, Rounds=1, script=[[1, 2, 6], *5 * [[6, 6, 6]]])
    ann.press("Bet 1", "Roll", "Keep hand", "Review")
    ann.sees("#summary", "and lost.")
    bo.page.goto(ann.page.url)
    expect(bo.page.get_by_role("radio", name="Ann")).to_be_checked()

    bo.page.goto(ann.page.url.partition("&")[0] + "&seat=7")
    expect(bo.page.get_by_role("radio", name="Bot")).to_be_checked()
