"""What a player on another screen is told about a game that they were waiting for."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.playing import Seat
from tests.support.presence import Visitor
from tests.web.strangers import Stranger, new_pool, queue_in_seat
from tests.web.test_layout import SIDEWAYS, UPRIGHT, faults
from tests.web.test_review import MINUS
from tests.web.visitor import HIDE_TAB, SHOW_TAB, WINDOW, accept

BEGUN, BEGUN_TITLE = "Your game has begun.", "Your game has begun · Poker Dice"


def news(visitor):
    return visitor.page.locator("#game-news")


def board(visitor):
    return visitor.page.locator("#table").bounding_box()


def test_a_match_that_has_begun_is_shown_everywhere_until_the_player_goes_there(visit, http):
    ann, pool = visit(), new_pool(turn_seconds=300)
    own = Stranger(http, "Ann").queue(pool).sit_at(ann)
    ann.start("Against the bot")
    Stranger(http, "Bo").queue(pool)
    ann.sees("#game-news", BEGUN)
    ann.sees("#announcements", BEGUN)
    ann.press("Bet 1", "Roll")
    ann.sees("#game-news", BEGUN)

    for screen in ("Leaderboard", "My games", "New game", "puzzle"):
        ann.follow(screen)
        ann.sees("#game-news", BEGUN)
        expect(ann.page).to_have_title(re.compile(r"^Your game has begun · "))
    ann.page.reload()
    ann.sees("#game-news", BEGUN)
    expect(news(ann).get_by_role("button")).to_have_count(0)

    ann.follow("Go to it")
    ann.sees("#terms", "Rated")
    assert ann.game_id == own.game_id
    ann.follow("Leaderboard")
    ann.sees("h1", "Leaderboard")
    expect(news(ann)).to_be_hidden()
    expect(ann.page).to_have_title("Poker Dice")


@pytest.mark.parametrize("window", [UPRIGHT, SIDEWAYS, WINDOW], ids=["upright", "sideways", "wide"])
def test_a_match_that_is_lost_unseen_says_so_and_never_moves_the_board(serve, clock, visit, window):
    http, pool = serve(), new_pool()
    ann = visit(url=str(http.base_url).rstrip("/"), viewport=window)
    queue_in_seat(http, "Ann", pool, seat=1).sit_at(ann)
    ann.start("Against the bot")
    ann.sees("#game-news", "waiting for players")
    before = board(ann)
    bo = Stranger(http, "Bo").queue(pool)
    ann.sees("#game-news", BEGUN)
    assert board(ann) == before

    bo.move("roll")
    clock.advance(30)
    lost = f"You ran out of time. Your rating went from 1000 to 935 ({MINUS}65). Bo wins the game."
    ann.sees("#game-news", lost)
    expect(ann.page).to_have_title("Your game is over · Poker Dice")
    assert board(ann) == before
    assert faults(ann) == []

    ann.page.reload()
    ann.sees("#game-news", lost)
    news(ann).get_by_role("button", name="Dismiss").click()
    expect(ann.page).to_have_title("Poker Dice")
    ann.page.reload()
    ann.await_table()
    expect(news(ann)).to_be_hidden()


def test_a_wait_for_a_friend_takes_no_room_and_ends_in_news_that_moves_nothing(ann, http):
    ann.start("Solo")
    usual = board(ann)
    ann.start("With a friend")
    link = ann.invite_link
    ann.start("Solo")
    assert board(ann) == usual
    accept(http, link, "Bo")
    ann.sees("#game-news", BEGUN)
    assert board(ann) == usual

    # From the next load or screen on, the news no longer covers the navigation.
    ann.page.set_viewport_size(UPRIGHT)
    ann.page.reload()
    ann.sees("#game-news", BEGUN)
    ann.follow("Leaderboard")
    ann.sees("h1", "Leaderboard")


def test_news_that_covers_the_navigation_can_be_moved_off_it(visit, http):
    ann = visit(viewport=UPRIGHT)
    ann.start("With a friend")
    link = ann.invite_link
    ann.start("Solo")
    accept(http, link, "Bo")
    ann.sees("#game-news", BEGUN)
    ann.press("Dismiss")
    expect(news(ann).get_by_role("button")).to_have_count(0)
    ann.follow("Leaderboard")
    ann.sees("#game-news", BEGUN)


def test_waits_for_friends_do_not_push_out_a_match_that_has_begun(ann, http):
    pool = new_pool(turn_seconds=300)
    Stranger(http, "Ann").queue(pool).sit_at(ann)
    ann.follow("Leaderboard")
    Stranger(http, "Bo").queue(pool)
    for _ in range(4):
        ann.start("With a friend")
        assert ann.invite_link
    ann.follow("Leaderboard")
    ann.sees("h1", "Leaderboard")
    ann.sees("#game-news", BEGUN)


def test_a_player_on_another_screen_is_away_until_they_go_to_the_game(serve, clock, visit):
    http, pool = serve(), new_pool(turn_seconds=3600)
    ann = visit(url=str(http.base_url).rstrip("/"))
    own = queue_in_seat(http, "Ann", pool, seat=0).sit_at(ann)
    with Visitor(Seat(http, own.game_id)) as watcher:
        watcher.wait_for([0], [], 1, clock)
        ann.follow("Leaderboard")
        ann.sees("#game-news", "waiting for players")
        Stranger(http, "Bo").queue(pool)
        ann.sees("#game-news", BEGUN)
        watcher.wait_for([], [0], 1, clock)
        ann.follow("Go to it")
        watcher.wait_for([0], [], 1, clock)


def test_a_wait_that_was_dismissed_still_ends_in_news(ann, http):
    pool = new_pool()
    Stranger(http, "Ann").queue(pool).sit_at(ann)
    ann.follow("Leaderboard")
    ann.press("Dismiss")
    expect(news(ann)).to_be_hidden()
    Stranger(http, "Bo").queue(pool)
    ann.sees("#game-news", BEGUN)


def test_a_game_in_a_hidden_tab_is_news_in_another_until_it_is_looked_at(visit, http):
    ann, pool = visit(), new_pool(turn_seconds=300)
    Stranger(http, "Ann").queue(pool).sit_at(ann)
    ann.page.evaluate(HIDE_TAB)
    tab = visit(beside=ann)
    tab.go_to_start()
    Stranger(http, "Bo").queue(pool)
    ann.sees("#terms", "Rated")
    tab.follow("Leaderboard")
    tab.sees("h1", "Leaderboard")
    expect(tab.page).to_have_title(BEGUN_TITLE)
    ann.page.evaluate(SHOW_TAB)
    expect(news(tab)).to_be_hidden()
    expect(tab.page).to_have_title("Poker Dice")


def test_a_search_that_finds_nobody_says_so(serve, clock, visit):
    http = serve()
    ann = visit(url=str(http.base_url).rstrip("/"))
    Stranger(http, "Ann").queue(new_pool(bots=False)).sit_at(ann)
    ann.follow("Leaderboard")
    ann.sees("h1", "Leaderboard")
    clock.advance(30)
    ann.sees("#game-news", "No opponent was found.")
