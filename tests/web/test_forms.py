"""The forms for a new game and for joining one, and the links that lead to them."""

from playwright.sync_api import expect

from tests.web.visitor import game_of, invite


def box(visitor, name):
    return visitor.page.get_by_role("textbox", name=name, exact=True)


def expect_refused(control, reason):
    expect(control).to_have_attribute("aria-invalid", "true")
    expect(control).to_have_accessible_description(reason)
    expect(control.locator("..").get_by_text(reason)).to_be_visible()


def test_a_goal_gets_the_rounds_to_reach_it_and_an_ante_the_credits_to_pay_it(ann, http):
    ann.go_to_start()
    ann.choose({"At a table": True, "Rounds": 5, "Ante": 25, "First to": 10, "Starting": 10})
    expect(ann.page.locator("[name=rounds] option")).to_have_text(["10", "25", "No limit"])
    expect(ann.page.locator("[name=ante] option")).to_have_text(["1", "2", "5", "10"])
    ann.press("Start game")
    ann.await_table()
    game = game_of(ann, http)
    assert (game["wins"], game["rounds"]) == (10, None)


def test_each_refused_name_is_marked_with_its_reason_until_it_is_edited(ann):
    ann.expect_failed_requests()
    ann.go_to_start()
    ann.choose({"At a table": True, "Bots": 0, "Second": "Bo", "Third": 41 * "C"})
    ann.choose({"Fourth": "\u200b"})
    ann.press("Start game")
    expect_refused(box(ann, "Third player"), "A name has 1 to 40 characters.")
    expect_refused(box(ann, "Fourth player"), "A name needs a character that can be seen.")
    expect(box(ann, "Third player")).to_be_focused()
    expect(ann.page.locator("[aria-invalid]")).to_have_count(2)

    ann.choose({"Third": "Cy"})
    expect(ann.page.locator(".reason, [aria-invalid]")).to_have_count(2)
    ann.choose({"Fourth": "Di"})
    ann.press("Start game")
    ann.await_table()


def test_a_refused_name_is_marked_for_a_match_and_for_an_invitation(ann, http):
    reason = "A name cannot have tabs, line breaks or other control characters."
    ann.expect_failed_requests()
    ann.go_to_start()
    ann.choose({"Play someone now": True, "Your name": "A\tB"})
    ann.press("Start game")
    expect_refused(box(ann, "Your name"), reason)

    ann.page.goto(invite(http))
    ann.sees("h1", "Ann invites you")
    box(ann, "Your name").press("Enter")
    expect_refused(box(ann, "Your name"), reason)
    ann.sees("#announcements", reason)


def test_a_refused_choice_is_marked_too(ann):
    ann.expect_failed_requests()
    ann.go_to_start()
    ann.rig("games", wins=101)
    ann.press("Start game")
    goal = ann.page.get_by_role("combobox", name="First to")
    expect_refused(goal, "Choose a number from 1 to 100.")
    expect(goal).to_be_focused()


def test_a_cut_link_is_explained_and_an_encoded_one_works(ann, http):
    ann.expect_failed_requests()
    link = invite(http)
    game = link.partition("&")[0]
    for cut, words in [
        (f"{ann.url}/#game=", "That link is cut short"),
        (game[:-16], "That game cannot be found."),
        (f"{game}&inv", "This invite link is cut short"),
    ]:
        ann.page.goto(cut)
        ann.sees("#notice", words)

    ann.page.goto(link.replace("=", "%3D").replace("&", "%26"))
    ann.sees("h1", "Ann invites you")
    assert ann.page.url == link


def test_an_invite_whose_ampersand_was_escaped_opens_the_join_form(ann, http):
    link = invite(http)
    ann.page.goto(link.replace("&", "&amp;"))
    ann.sees("h1", "Ann invites you")
    assert ann.page.url == link
