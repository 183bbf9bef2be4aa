"""Tables, house rules and games with strangers."""

import re

from playwright.sync_api import expect

from tests.web.visitor import accept, events_of, game_of

PAIR, NOTHING, FIVE = [2, 2, 5, 7, 9], [1, 3, 5, 7, 9], [4, 4, 4, 4, 4]

# What each seat's purse shows at every step of the playback.
_NOTE_PURSES = """() => {
  window.totals = new Set();
  new MutationObserver(() => {
    const figures = [...document.querySelectorAll(".credits, .bet")];
    totals.add(figures.reduce((sum, each) => sum + Number(each.textContent.match(/\\d+/)), 0));
  }).observe(document.querySelector("#seats"), { childList: true, subtree: true });
}"""


def test_three_at_one_screen_raise_call_and_fold_for_a_pot(ann):
    names = {"Second_player": "Bo", "Third_player": "Cy"}
    script = [PAIR, FIVE, NOTHING]
    ann.start("At a table", Seats=3, Bots=0, Ante=2, Starting_credits=20, script=script, **names)
    ann.press("Roll", "Roll", "Roll")
    ann.sees("#headline", "Pot 6")
    ann.choose({"Raise by": 3})
    ann.press("Raise")
    ann.sees("#prompt", "Bo, it costs 3 credits to stay in.")
    ann.press("Call 3", "Fold")
    expect(ann.seat("Cy")).to_contain_text("Folded")
    ann.sees("#headline", "Pot 12")
    ann.press("Keep hand", "Keep hand")

    ann.sees("#headline", "Bo wins round 1 (+7)")
    expect(ann.seat("Bo").locator(".credits")).to_have_text("27 credits")
    expect(ann.page.locator(".who")).to_have_text(
        ["Bo · Five of a Kind", "Ann · One Pair", "Cy · folded"]
    )
    expect(ann.page.locator(".held .holders")).to_have_text(["Bo", "Ann"])
    ann.press("Leave", "Cy leaves")
    expect(ann.seat("Cy")).to_contain_text("Left")
    ann.press("Leave", "Ann leaves")
    ann.sees("#explanation", "Ann left the game. Bo is the last one in the game.")
    for name, place in [("Bo", "1st"), ("Ann", "2nd"), ("Cy", "3rd")]:
        expect(ann.seat(name).locator(".tag")).to_have_text(place)


def test_a_folded_hand_is_not_picked_out_in_the_ranking_of_a_finished_game(ann):
    ann.start("At a table", Seats=2, Bots=0, Rounds=1, script=[PAIR, FIVE])
    ann.press("Roll", "Roll", "Raise")
    expect(ann.page.locator(".held")).to_have_count(2)
    ann.press("Fold")
    ann.sees("#headline", "Ann wins the game")
    expect(ann.page.locator(".held .holders")).to_have_text(["Ann"])


def test_one_human_starts_a_rematch_with_a_bot_after_the_other_has_gone(ann, http):
    ann.go_to_start()
    players = [{"name": "Ann"}, {"kind": "remote"}, {"kind": "bot", "name": "Rex"}]
    ann.rig("games", players=players, rounds=1, raise_limit=0)
    ann.start("With a group", Seats=3)
    accept(http, ann.invite_link, "Cy")("quit")
    ann.press("Roll", "Keep hand", "Rematch")
    ann.sees("#prompt", "Waiting for Cy. You can start without them.")
    ann.press("Start now")
    ann.button("Roll").wait_for()
    statuses = [player["status"] for player in game_of(ann, http)["players"]]
    assert statuses == ["playing", "empty", "playing"]


def test_credits_add_up_at_every_step_while_five_bots_bet(ann, http):
    ann.start("At a table", Seats=6, Rounds=1, script=[NOTHING, PAIR, FIVE, NOTHING, FIVE, PAIR])
    ann.page.evaluate(_NOTE_PURSES)
    ann.press("Roll", "Raise")
    ann.sees("#prompt", "to stay in")
    ann.press("Fold")

    ann.sees("#explanation", "The last round has been played.")
    assert {event["seat"] for event in events_of(ann, http, "raised")} > {0}
    assert ann.page.evaluate("[...totals]") == [600]
    for player in game_of(ann, http)["players"]:
        ann.sees_hand(player["name"], player["hand"])


def test_one_link_seats_a_group_whose_host_may_remove_a_guest_and_start_early(ann, bo, http):
    ann.start("With a group", Seats=5, Rounds=1, Highest_raise=0)
    link = ann.invite_link
    expect(ann.page.get_by_role("button", name="Start now")).to_have_count(0)
    bo.page.goto(link)
    bo.sees("h1", "Ann invites you to a table of 5")
    bo.join(link, "Stranger")
    expect(ann.seat("Free seat")).to_have_count(3)
    ann.press("Remove Stranger")
    bo.sees("#notice", "You no longer have a seat here.")
    bo.go_to_start()
    bo.join(link)
    cy = accept(http, link, "Cy")
    bo.sees("#prompt", "Waiting for 2 more players")
    ann.press("Start now", "Roll")
    bo.press("Roll")
    ann.sees("#prompt", "Waiting for Cy to roll")
    expect(bo.page.locator(".seat:visible h2")).to_have_text(["Cy", "Ann", "Bo"])

    cy("roll")
    ann.page.locator(".die:enabled").first.click()
    cy("quit")
    expect(ann.seat("Cy")).to_contain_text("Left")
    ann.press("Reroll 1")
    bo.press("Keep hand")
    ann.press("Rematch")
    ann.sees("#prompt", "Waiting for 2 more players")

    bo.sees("#prompt", "There is a rematch.")
    bo.open(ann.game_id)
    bo.press("Sit down", "Start now")
    ann.sees("#prompt", "Ann, roll the dice.")


def test_a_rematch_shows_a_watcher_no_free_seat_and_promises_no_invite(ann, http):
    game = http.post("/games", json={"mode": "table", "players": [{}, {"kind": "remote"}]}).json()
    guest = accept(http, f"game={game['id']}&invite={game['invites'][0]['invite']}", None)
    guest("quit")
    ann.open(guest("rematch")["id"])
    expect(ann.seat("Player 1").locator(".tag")).to_have_text("awaited")
    ann.sees("#prompt", "You are only watching. A rematch keeps its players.")


def test_house_rules_show_their_odds_as_they_are_edited_and_are_played(ann, http):
    def row(category):
        return ann.page.locator(f"[data-category={category}]")

    ann.expect_failed_requests()
    ann.go_to_start()
    ann.choose({"For credits": True, "Rounds": 1})
    ann.follow("Make your own house rules")
    expect(row("one_pair")).to_contain_text("50.4%")
    ann.choose({"Dice": 3, "Sides": 6})
    expect(row("one_pair")).to_contain_text("41.7%")
    expect(row("full_house").get_by_role("checkbox")).not_to_be_checked()
    ann.choose({"Dice": 5, "Wild face": 6, "Rerolls": 0})
    expect(row("five_of_a_kind")).to_contain_text("2%")
    expect(row("full_house")).to_contain_text("6.4%")

    ann.press("Move Five of a Kind down")
    ann.sees("#verdict", "as Five of a Kind. Move it above Four of a Kind, or untick it.")
    expect(ann.page.locator("[name=use]")).to_be_disabled()
    ann.press("Move Five of a Kind up")
    ann.choose({"Wild face": 0})
    expect(row("highest_card")).to_contain_text("6.2%")
    row("highest_card").get_by_role("checkbox").uncheck()
    ann.sees("#verdict", "would make no hand. Tick “Highest Card”, or tick “Nothing”")
    ann.choose({"Nothing$": True, "Payouts": True, "Five of a Kind pays": 1001})
    ann.sees("#verdict", "Five of a Kind needs a payout: a whole number")
    ann.choose({"Five of a Kind pays": 50})
    ann.sees("#verdict", "5 dice, 1 to 6, no rerolls")

    ann.press("Use these rules")
    ann.rig("games", script=[[3, 3, 3, 3, 3]])
    ann.press("Start game", "Roll")
    ann.sees("#summary", "You end with 150 credits (+50).")
    assert game_of(ann, http)["rules"]["rerolls"] == 0


def test_strangers_are_matched_rated_and_listed(ann, bo, http):
    ann.start("Play someone now")
    ann.sees("#prompt", "Looking for other players")
    ann.sees("#clock", re.compile(r"^0:[0-3]\d"))
    bo.start("Play someone now", name="Bo")
    bo.sees("#terms", "Rated")
    lead = ann if game_of(ann, http)["players"][0]["name"] == "Ann" else bo
    bo.press("Leave")
    expect(bo.page.locator("dialog[open]")).not_to_contain_text("rating")
    bo.page.keyboard.press("Escape")
    lead.press("Roll")
    expect(bo.page.locator(".die[data-value]").first).to_be_visible()
    bo.press("Leave")
    bo.sees("dialog[open]", "still counts towards your rating")
    bo.press("Leave the game")
    ann.sees("#headline", "Ann wins the game")

    best, worst = http.get("/leaderboard").json()["players"]
    ann.sees("#summary", f"Your rating went from 1000 to {best['rating']}")
    ann.page.locator("#summary a").click()
    expect(ann.page.locator("#leaders tr")).to_have_text(
        [f"1Annyou{best['rating']}11", f"2Bo{worst['rating']}10"]
    )
    # Hurried, the list is refreshed so often that a request may overlap the deletion and get a 401.
    bo.slow_down()
    bo.follow("My games")
    bo.sees("#past-games", re.compile("Against Ann.*Ann wins the game"))
    bo.press("Delete my player", "Delete it")
    expect(bo.button("Start game")).to_be_visible()
    assert [each["name"] for each in http.get("/leaderboard").json()["players"]] == ["Ann"]


def test_a_rated_match_offers_no_hint(ann, bo, http):
    ann.start("Play someone now", Classic=True)
    bo.start("Play someone now", name="Bo", Classic=True)
    lead, other = (ann, bo) if game_of(ann, http)["players"][0]["name"] == "Ann" else (bo, ann)
    lead.press("Roll")
    other.press("Roll")
    expect(lead.page.locator("#controls button")).to_have_text(["Keep handK", "RerollR"])
    assert game_of(ann, http)["rated"]


def test_a_queue_can_be_left_and_bots_sit_down_if_nobody_comes(ann, http):
    ann.start("Play someone now", Seats=3)
    left = ann.game_id
    ann.leave()
    ann.choose({"Seats": 3})
    assert http.get(f"/games/{left}").json()["result"]["reason"] == "unmatched"

    ann.rig("matches", wait_seconds=1)
    ann.press("Start game")
    ann.sees("#prompt", "Ann, roll the dice.")
    assert sorted(ann.page.locator(".tag").all_inner_texts()) == ["normal", "normal", "you"]
