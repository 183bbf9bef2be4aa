"""What a match means for a player: no-shows, ratings, the leaderboard and the list of games."""

import re

from playwright.sync_api import expect

from poker_dice.game.matches import Pool
from poker_dice.rules.catalog import CLASSIC, FIVE_DICE, THREE_DICE
from tests.web.strangers import (
    Stranger,
    begin_match,
    new_pool,
    play_rated,
    play_round,
    queue_in_seat,
)
from tests.web.visitor import HIDE_TAB, SHOW_TAB, game_of


def buttons(visitor, style="button"):
    return visitor.page.locator(f"#controls {style}")


def sees_new_search(visitor, http, old_id):
    visitor.sees("#prompt", "Looking for other players")
    old = http.get(f"/games/{old_id}").json()
    assert visitor.game_id != old_id
    assert game_of(visitor, http)["pool"] == old["pool"]
    return old


def test_a_stranger_who_never_shows_up_is_replaced_but_not_on_a_later_visit(ann, http):
    own, _ = begin_match(ann, http, new_pool(turn_seconds=1, wins=2, bots=False), seat=1)
    ann.sees("#notice", "Bo never showed up. That game is not rated, and this is a new one.")
    sees_new_search(ann, http, own.game_id)

    ann.open(own.game_id)
    ann.sees("#summary", "Not rated: a player never showed up.")
    expect(buttons(ann)).to_have_text(["Play someone else"])
    expect(buttons(ann)).to_be_enabled()
    assert ann.game_id == own.game_id


def test_a_stranger_who_never_shows_up_is_replaced_after_ones_own_roll_too(serve, clock, visit):
    http = serve()
    ann = visit(url=str(http.base_url))
    own, _ = begin_match(ann, http, new_pool())
    ann.press("Roll")
    ann.sees("#prompt", "Waiting for Bo")
    clock.advance(30)
    ann.sees("#notice", "Bo never showed up, so you win. Your rating went from 1000 to 1065 (+65).")
    assert sees_new_search(ann, http, own.game_id)["result"]["winner"] == 0


def test_a_table_that_only_bots_would_finish_is_left_for_a_new_search(ann, http):
    pool = new_pool(seats=3)
    own = Stranger(http, "Ann").queue(pool).sit_at(ann)
    bo = Stranger(http, "Bo").queue(pool | {"wait_seconds": 1})
    ann.sees("#terms", "Rated")
    bo.move("quit")
    ann.sees("#notice", "Bo left before the first roll.")
    old = sees_new_search(ann, http, own.game_id)
    assert (old["phase"], old["rated"]) == ("finished", False)


def test_a_match_shows_its_own_change_of_rating_and_leads_to_another(ann, http):
    pool = new_pool()
    own, bo = begin_match(ann, http, pool)
    first = own.game_id
    ann.sees("#explanation", "Rated. Move within 30 seconds, or you lose.")
    ann.press("Roll")
    ann.sees("#prompt", "Waiting for Bo")
    bo.move("quit")
    ann.sees("#summary", "Your rating went from 1000 to 1065 (+65).")

    play_rated(own, bo, pool)
    ann.go_to_start()
    ann.open(first)
    ann.sees("#summary", "Your rating went from 1000 to 1065 (+65).")
    expect(buttons(ann, ".primary")).to_have_text("Play someone else")
    ann.press("Play someone else")
    sees_new_search(ann, http, first)


def test_a_rematch_that_a_stranger_ignores_can_be_left_for_the_same_pool(ann, http):
    own, bo = begin_match(ann, http, new_pool(rounds=1))
    play_round(own, bo)
    ann.press("Rematch")
    ann.sees("#terms", "Not rated: a rematch")
    rematch = ann.game_id
    ann.press("Play someone else")
    sees_new_search(ann, http, own.game_id)
    assert http.get(f"/games/{rematch}").json()["phase"] == "finished"


def test_the_leaderboard_opens_on_the_last_pool_with_ones_own_place_far_down(ann, http):
    pool, own = new_pool(ruleset="classic"), Stranger(http, "Ann")
    play_rated(own, Stranger(http, "Bo"), new_pool())
    for number in range(21):
        play_rated(Stranger(http, f"Winner {number}"), own, pool)
    own.sit_at(ann)
    ann.follow("Leaderboard")
    ann.sees("#own-place", "You are 22nd")
    chosen = ann.page.locator("#pool :checked")
    expect(chosen).to_have_text(f"Classic Poker Dice, 2 seats, {pool['credits']} credits")
    expect(ann.page.locator("#leaders tr")).to_have_count(20)
    ann.sees("#far-down", "22Annyou")
    ann.press("More players")
    ann.sees("#leaders .own", "22Annyou")
    expect(ann.page.locator("#far-down tr")).to_have_count(0)

    ann.page.locator("#pool").press("ArrowDown")
    ann.sees("#own-place", "You are 1st, with a rating of 1065.")
    expect(ann.page.locator("#pool")).to_be_focused()
    assert "leaderboard=five-dice" in ann.page.url


def test_anyone_can_browse_the_pools_that_the_form_leads_to(ann):
    ann.go_to_start()
    ann.follow("Leaderboard")
    expect(ann.page.locator("#pool :checked")).to_have_text("Five Dice, 2 seats")
    offered = ann.page.locator("#pool option").evaluate_all("all => all.map(({ value }) => value)")
    assert sorted(offered) == sorted(
        Pool(ruleset, seats, hidden=hidden, raise_limit=5 * hidden).name
        for ruleset in (FIVE_DICE, THREE_DICE, CLASSIC)
        for seats in range(2, 7)
        for hidden in (False, True)
    )


def test_my_games_stays_current_and_shows_the_clock(ann, http):
    pool = new_pool()
    own = queue_in_seat(http, "Ann", pool, seat=1).sit_at(ann)
    ann.follow("My games")
    ann.sees("#open-games", re.compile("Not begun.*30 seconds a move"))
    link = ann.page.locator("#open-games a")
    link.focus()
    bo = Stranger(http, "Bo").queue(pool)
    bo.move("roll")
    ann.sees("#open-games", re.compile(r"Your turn, round 1\s*0:\d\d left"))
    expect(link).to_be_focused()

    ann.page.evaluate(HIDE_TAB)
    own.move("quit")
    ann.page.evaluate(SHOW_TAB)
    ann.sees("#past-games", "Bo wins the game")
    expect(link).to_have_count(0)
