"""Duels between browsers, and their invitations."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.web.visitor import HIDE_TAB, SHOW_TAB, accept, game_of, invite

MARKUP = "<img src=x onerror=alert(1)>"


def test_an_online_duel_survives_a_reload_and_leads_to_a_rematch(ann, bo, http):
    ann.start("With a friend", Rounds=1, name=MARKUP)
    ann.sees("#invitation", re.compile("a move has 5 minutes.*only on this computer", re.DOTALL))
    assert ann.page.url == ann.invite_link
    bo.page.goto(ann.page.url)
    bo.sees("h1", f"{MARKUP} invites you to a duel")
    bo.sees("#terms", "1 round. 100 credits each. 5 minutes for each move")
    bo.join(ann.page.url)
    bo.sees("#prompt", f"Waiting for {MARKUP} to bet")
    expect(bo.page.locator("#controls button")).to_have_count(0)
    expect(bo.seat("Bo").locator(".tag")).to_have_text("you")
    ann.press("Bet 2")
    assert "invite" not in ann.page.url + bo.page.url
    bo.press("Bet 1")
    ann.press("Roll", "Keep hand")
    bo.press("Roll")
    ann.sees("#prompt", "Waiting for Bo to reroll")

    bo.page.reload()
    for player in game_of(bo, http)["players"]:
        bo.sees_hand(player["name"], player["hand"])
    bo.reroll(2)
    for visitor in (ann, bo):
        visitor.sees("#explanation", "The last round has been played.")
        visitor.sees_hand("Bo", game_of(bo, http)["players"][1]["hand"])
        expect(visitor.page.locator("#history li")).to_have_count(1)
    for place in ("#seats", "#ranking", "#history"):
        bo.sees(place, MARKUP)
    expect(bo.page.locator("main img, .notices img")).to_have_count(0)

    ann.press("Rematch", "Bet 1")
    bo.press("Go to rematch", "Bet 3")
    ann.sees("#prompt", "roll the dice.")


def test_a_rematchs_own_link_keeps_the_seat_of_a_player_who_was_away(ann, http):
    ann.start("With a friend")
    bo = accept(http, ann.invite_link, "Bo")
    ann.go_to_start()
    bo("quit")
    ann.open(bo("rematch")["id"])
    ann.press("Bet 2")
    ann.sees("#prompt", "Waiting for Bo to bet")


def test_the_creator_keeps_one_seat_in_two_tabs_and_a_latecomer_watches(visit, ann, bo, http):
    watcher = bo
    ann.start("With a friend")
    link = ann.invite_link
    tab = visit(beside=ann)
    tab.page.goto(link)
    tab.sees("#prompt", "Waiting for the second player")

    accept(http, link, "Bo")
    watcher.page.goto(link)
    watcher.sees("#notice", "This game has no free seat, so you are watching.")
    watcher.sees("#prompt", "Waiting for Ann to bet")
    tab.press("Bet 2")
    for visitor in (ann, watcher):
        visitor.sees(".bet", "Bet 2")
    watcher.press("Reactions")  # which a watcher may only mute
    expect(watcher.page.locator("#table button:enabled:visible")).to_have_accessible_name(
        "Reactions"
    )


def test_a_bad_invite_or_name_is_explained_in_a_players_words(ann, http):
    ann.expect_failed_requests()
    link = invite(http)
    ann.page.goto(link[:-5])
    ann.sees("#notice", "This invite link is cut short or mistyped.")
    ann.sees("#prompt", "You are only watching. To play, ask for the invite link.")

    ann.page.goto(link[:-32] + 32 * "0")
    ann.choose({"Your name": "o" * 41})
    ann.press("Join the game")
    ann.sees("form", "A name has 1 to 40 characters.")
    ann.choose({"Your name": "Bo"})
    ann.press("Join the game")
    ann.sees("#notice", "This invite link is cut short or mistyped.")

    ann.page.goto(link.partition("&")[0][:-5])
    ann.sees("#notice", "It has expired, or its link is cut short.")
    expect(ann.button("Start game")).to_be_visible()
    assert "game=" not in ann.page.url


def test_a_host_who_is_looking_elsewhere_is_told_that_the_game_has_begun(ann, http):
    ann.start("With a friend")
    ann.page.evaluate(HIDE_TAB)
    accept(http, ann.invite_link, "Bo")
    expect(ann.page).to_have_title("The game has begun · Your turn · Poker Dice")
    expect(ann.page.locator("link[rel=icon]")).to_have_attribute("href", "web/icon-alert.svg")
    ann.page.evaluate(SHOW_TAB)
    expect(ann.page).to_have_title("Your turn · Poker Dice")

    ann.start("With a friend")
    link = ann.invite_link
    ann.follow("Leaderboard")
    ann.sees("h1", "Leaderboard")
    accept(http, link, "Cy")
    ann.sees("#game-news", "Your game has begun.")
    ann.follow("Go to it")
    expect(ann.seat("Cy")).to_be_visible()


def test_a_confirmed_leave_holds_although_the_game_has_moved(ann, http):
    ann.start("With a friend")
    bo = accept(http, ann.invite_link, "Bo")
    ann.press("Bet 1", "Leave")
    ann.sees("#leaving-cost", "Whoever leaves loses the game.")
    ann.await_table()
    ann.slow_down()
    bo("bet", amount=2)
    ann.sees("#prompt", "Bo bets 2.")
    ann.press("Leave the game")
    ann.sees("#explanation", "Ann left the game. Bo is the last one in the game.")


def test_the_turn_clock_follows_the_servers_time(visit, http):
    bo = visit()
    bo.page.clock.set_system_time(datetime.now(UTC) + timedelta(hours=3))
    bo.join(invite(http, turn_seconds=600))
    bo.sees("#clock", re.compile(r"^(10:0|9:)"))


def test_running_out_of_time_ends_the_game_on_screen(ann, http):
    ann.join(invite(http, turn_seconds=1))
    ann.sees("#headline", "The game is a draw")
    ann.sees("#explanation", "Ann ran out of time. The leaders have 100 credits each.")
    expect(ann.seat("Ann")).to_contain_text("Timed out")


def test_news_of_a_game_does_not_call_back_a_visitor_who_is_on_the_way_elsewhere(ann, bo):
    ann.start("With a friend")
    link = ann.invite_link
    # As it is between a change of address and the event that changes the screen.
    ann.page.evaluate("history.replaceState(null, '', '#games')")
    bo.join(link)
    expect(ann.button("Bet 1")).to_be_visible()
    assert ann.page.url.endswith("#games")
