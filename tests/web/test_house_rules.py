"""The house rules editor: its advice, the hands that follow the dice, and payouts."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.visitor import game_of


def edit(visitor, ruleset):
    visitor.expect_failed_requests()
    visitor.page.goto(f"{visitor.url}/#rules={ruleset}")


def hand(visitor, label):
    return visitor.page.get_by_role("checkbox", name=label, exact=True)


def accepted(visitor):
    """The id of the rules in the editor, once the server has accepted them."""
    visitor.button("Use these rules").wait_for()
    return visitor.page.url.rpartition("=")[2]


def test_highest_card_is_back_without_the_wild_after_other_edits_and_a_reload(ann):
    edit(ann, "classic")
    ann.choose({"Wild face": 6})
    expect(hand(ann, "Highest Card")).not_to_be_checked()
    hand(ann, "Two Pair").uncheck()
    ann.choose({"Payouts": True, "One Pair pays": 0})
    wild = accepted(ann)
    assert wild == "house-5d6-cards-reroll2-wild6-dice-5k5-4k4-fh3-st2-3k1-1p0"
    ann.choose({"Wild face": 0})
    plain = accepted(ann)
    assert plain == wild.replace("-wild6", "") + "-hcm1"

    ann.choose({"Wild face": 6})
    assert accepted(ann) == wild
    ann.page.reload()
    ann.choose({"Wild face": 0})
    assert accepted(ann) == plain


def test_fewer_dice_and_back_restores_the_hands_except_those_unticked_by_choice(ann):
    edit(ann, "five-dice")
    hand(ann, "Full House").uncheck()
    ann.choose({"Dice": 2})
    assert accepted(ann) == "house-2d10-reroll1-dice-st-1p-hc"
    ann.choose({"Dice": 5})
    assert accepted(ann) == "house-5d10-reroll1-dice-5k-4k-3k-st-2p-1p-hc"


def test_each_refusal_has_advice_that_works_and_marks_its_control(ann):
    edit(ann, "three-dice")
    for label, advice in [
        ("Full House", "These dice cannot make Full House. Untick it, or change the dice."),
        (
            "Highest Card",
            "No throw would count as Nothing. Each one that fits it makes a higher hand, "
            "so untick it.",
        ),
    ]:
        hand(ann, label).check()
        expect(ann.page.locator("[aria-invalid]")).to_have_accessible_description(advice)
        ann.page.locator("[aria-invalid]").uncheck()
        accepted(ann)

    ann.choose({"One Pair pays": ""})
    expect(ann.page.get_by_label("One Pair pays")).to_have_accessible_description(
        "One Pair needs a payout: a whole number from \N{MINUS SIGN}1 to 1,000."
    )
    ann.choose({"Straight pays": "", "Three of a Kind pays": "", "Highest Card pays": ""})
    ann.sees("[aria-busy=false] #verdict", "Straight needs a payout")

    for label in ("Straight", "Three of a Kind", "One Pair", "Highest Card"):
        hand(ann, label).uncheck()
    ann.sees("#verdict", "Tick at least one hand.")


def test_a_game_for_credits_says_that_rules_lack_payouts_and_offers_to_add_them(ann, http):
    ann.go_to_start()
    ann.choose({"For credits": True})
    ann.follow("Make your own house rules")
    ann.choose({"Rerolls": 3})
    ann.sees("#verdict", "3 rerolls. To play these rules for credits, tick “Payouts”.")
    ann.press("Use these rules")
    ann.sees("#unpaid", "There are no payouts in House Rules, so this game uses Three Dice.")

    ann.follow("Add payouts")
    ann.press("Use these rules")
    expect(ann.page.locator("#unpaid")).to_be_empty()
    ann.press("Start game")
    ann.await_table()
    assert game_of(ann, http)["ruleset"].startswith("house-5d10-reroll3-dice-5k7-")


def save_rules(visitor):
    edit(visitor, "three-dice")
    visitor.choose({"Rerolls": 3})
    saved = accepted(visitor)
    visitor.press("Use these rules")
    return saved


def offered_house_rules(visitor):
    visitor.go_to_start()
    visitor.page.locator("#rulesets input").first.wait_for()
    radios = visitor.page.locator("#rulesets [value^=house-]")
    return [radio.get_attribute("value") for radio in radios.all()]


def test_adding_payouts_to_other_rules_asks_before_it_replaces_the_saved_ones(ann):
    saved = save_rules(ann)
    ann.choose({"Five Dice": True, "For credits": True})
    ann.follow("Add payouts")
    ann.press("Use these rules")
    dialog = ann.page.get_by_role("dialog", name="Replace your house rules?")
    expect(dialog).to_have_accessible_description(re.compile("3 dice, 1 to 6, 3 rerolls"))
    ann.press("Keep the old")
    assert offered_house_rules(ann) == [saved]

    ann.follow("Add payouts")
    paying = accepted(ann)
    ann.press("Use these rules", "Replace them")
    assert offered_house_rules(ann) == [paying]


def test_changing_the_saved_rules_needs_no_question_but_resetting_them_does(ann):
    save_rules(ann)
    ann.follow("Change the house rules")
    ann.choose({"Rerolls": 2})
    changed = accepted(ann)
    ann.press("Use these rules")
    assert offered_house_rules(ann) == [changed]

    ann.follow("Change the house rules")
    ann.choose({"Reset to": "classic"})
    ann.press("Use these rules", "Replace them")
    assert offered_house_rules(ann) == []


@pytest.mark.parametrize(
    ("ruleset", "typed"),
    [
        ("five-dice", {"Payouts": True, "Straight pays": 77}),
        ("house-3d6-reroll1-dice-3k77-1p0-nom1", {}),
    ],
)
def test_typed_and_loaded_payouts_outlast_unticking_payouts(ann, ruleset, typed):
    edit(ann, ruleset)
    ann.choose(typed)
    paying = accepted(ann)
    ann.page.get_by_label("Payouts").uncheck()
    assert accepted(ann) != paying
    ann.choose({"Payouts": True})
    assert accepted(ann) == paying


def test_after_an_outage_the_editor_tries_again_with_the_edits(ann):
    edit(ann, "five-dice")
    accepted(ann)
    ann.page.route("**/rulesets", lambda route: route.fulfill(status=500))
    ann.choose({"Dice": 2})
    ann.sees("#verdict", "try again")
    ann.page.unroute("**/rulesets")
    ann.press("Try again")
    assert accepted(ann) == "house-2d10-reroll1-dice-st-1p-hc"
    expect(ann.button("Use these rules")).to_be_focused()

    hand(ann, "Full House").check()
    ann.sees("#verdict", "These dice cannot make Full House.")
    expect(ann.button("Try again")).to_be_hidden()
