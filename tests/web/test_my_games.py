"""What the list of games says about those that are over, and which rematches it leaves out."""

import re

from playwright.sync_api import expect

from tests.web.strangers import Stranger, begin_match, new_pool, play_rated, play_round
from tests.web.test_review import MINUS


def entries(visitor, which):
    return visitor.page.locator(f"#{which}-games li")


def test_a_no_show_is_not_a_win(ann, http):
    begin_match(ann, http, new_pool(turn_seconds=1), seat=1)
    ann.sees("#notice", "Bo never showed up.")
    ann.follow("My games")
    expect(ann.page.locator("#past-games .state")).to_have_text("No contest")
    ann.sees("#past-games", "Bo never showed up. Not rated.")
    ann.follow("No contest")
    ann.sees("#headline", "No contest")
    expect(ann.page.locator(".seat.won")).to_have_count(0)


def test_each_rated_game_shows_its_change_for_one_small_request(ann, http):
    own, bo = Stranger(http, "Ann"), Stranger(http, "Bo")
    play_rated(own, bo, new_pool())
    play_rated(bo, own, new_pool())
    bo.move("rematch")
    own.queue(new_pool()).sit_at(ann)
    ann.leave()
    ann.button("Start game").wait_for()
    asked = []
    ann.page.on("request", lambda sent: "/events" in sent.url and asked.append(sent.url))
    ann.follow("My games")
    expect(ann.page.locator("#past-games .ending")).to_have_text(
        [
            f"You dropped out. Your rating went from 1000 to 935 ({MINUS}65).",
            "Bo dropped out. Your rating went from 1000 to 1065 (+65).",
        ]
    )
    own.queue(new_pool())
    ann.sees("#open-games", "Not begun")
    assert [url.rpartition("limit=")[2] for url in asked] == ["2", "2"]


def test_a_change_of_rating_that_fails_to_load_does_not_hide_the_list(ann, http):
    own = Stranger(http, "Ann")
    play_rated(own, Stranger(http, "Bo"), new_pool())
    own.sit_at(ann)
    ann.expect_failed_requests()
    ann.page.route("**/events?*", lambda route: route.fulfill(status=404))
    ann.follow("My games")
    ann.sees("#past-games .ending", "Bo dropped out. Rated.")
    ann.page.unroute("**/events?*")
    ann.sees("#past-games .ending", "Your rating went from 1000 to 1065")


def test_a_strangers_rematch_is_listed_only_once_it_is_accepted(ann, http):
    own, bo = begin_match(ann, http, new_pool(rounds=1))
    play_round(own, bo)
    bo.move("rematch")
    ann.sees("#prompt", "There is a rematch.")
    ann.follow("My games")
    expect(entries(ann, "past")).to_have_count(1)
    expect(entries(ann, "open")).to_have_count(0)
    ann.start("Solo")
    ann.follow("New game")
    ann.sees("#resume", "Resume your game")
    own.move("rematch")
    ann.follow("My games")
    ann.sees("#open-games", "Against Bo")


def test_a_rematch_that_a_stranger_never_accepted_is_not_listed_as_a_game(ann, http):
    own, bo = begin_match(ann, http, new_pool(rounds=1))
    play_round(own, bo)
    ann.press("Rematch")
    ann.sees("#prompt", "Waiting for Bo, who may have moved on…")
    ann.follow("My games")
    ann.follow("Not begun")
    ann.leave()
    ann.sees("#headline", "Called off")
    ann.follow("My games")
    expect(entries(ann, "past")).to_have_text([re.compile("Against Bo")])
    expect(entries(ann, "open")).to_have_count(0)
