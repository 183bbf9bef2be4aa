"""What players see of the owner's doings: cancelled games, removed seats and named pools."""

from playwright.sync_api import expect

from tests.web.strangers import Stranger, new_pool
from tests.web.visitor import game_of

POOL = "friday-2027-w01"
CANCELLED = "The server's owner cancelled the game"


def buttons(visitor):
    return visitor.page.locator("#controls button")


def test_a_game_that_is_cancelled_in_play_keeps_its_rounds_and_has_no_winner(club):
    game_id = club.pair("Ann", "Bo", pool=POOL, rounds=3)
    ann = club.visitor("Ann")
    ann.open(game_id)
    ann.press("Roll")
    ann.sees("#prompt", "Waiting for Bo")
    club.move(game_id, "Bo", "roll")
    ann.press("Keep hand")
    ann.sees("#prompt", "Waiting for Bo to reroll")
    club.move(game_id, "Bo", "reroll", indices=[])
    club.move(game_id, "Bo", "roll")
    club.cancel(game_id)

    ann.sees("#headline", "Cancelled")
    ann.sees("#explanation", f"{CANCELLED}, so it has no winner. Any bets on the table went back.")
    ann.sees("#announcements", CANCELLED)
    ann.sees("#summary", "Not rated: cancelled.")
    ann.sees("#round", "Round 2 of 3")
    expect(ann.page).to_have_title("Cancelled · Poker Dice")
    expect(ann.page.locator("#history .number")).to_have_text(["Round 2", "Round 1"])
    expect(ann.page.locator("#history li:has(.cut-short) .change")).to_have_text(["0"])
    expect(buttons(ann)).to_have_text(["Review", "Check the dice", "Rematch"])
    ann.press("Check the dice")
    ann.sees("#verdict", "The dice check out.")
    ann.press("Review")
    ann.sees(".summing-up", f"{CANCELLED}, so it has no winner. You ")
    ann.follow("My games")
    ann.sees("#past-games .state", "Cancelled")
    ann.sees("#past-games small", POOL)


def test_a_waiting_table_loses_a_guest_to_the_owner_and_is_then_cancelled(club):
    ann, bo = club.visitor(), club.visitor()
    ann.start("With a group", Seats=3)
    bo.join(ann.invite_link)
    club.remove(ann.game_id, 1)
    bo.sees("#notice", "The server's owner removed you. You no longer have a seat here.")
    club.cancel(ann.game_id)
    for visitor in (ann, bo):
        expect(visitor.page.locator("#explanation")).to_have_text(f"{CANCELLED}.")
        visitor.sees("#round", "Not played")
    expect(ann.page.locator("#invitation")).to_be_hidden()


def test_a_queue_that_is_cancelled_is_reported_on_another_screen_and_can_be_joined_again(club):
    ann = club.visitor()
    queued = Stranger(club.http, "Ann").queue(new_pool(hidden=True, grace_moves=2)).sit_at(ann)
    ann.sees("#prompt", "missing 3 in a row loses the game")
    pool = game_of(ann, club.http)["pool"]
    with ann.page.expect_websocket():
        ann.follow("My games")
    club.cancel(queued.game_id)
    ann.sees("#game-news", "Your game was cancelled.")
    ann.follow("Go to it")
    ann.sees("#headline", "Cancelled")
    ann.press("Search again")
    ann.sees("#prompt", "Looking for other players")
    assert pool.endswith(".h1.g2")
    assert (game_of(ann, club.http)["pool"], ann.game_id != queued.game_id) == (pool, True)


def test_a_seat_that_the_owner_removes_is_not_said_to_have_left(club):
    game_id = club.pair("Ann", "Bo", "Cy")
    bo = club.visitor("Bo")
    bo.open(game_id)
    club.remove(game_id, 1)
    bo.sees("#prompt", "The server's owner removed you. Waiting for Ann")
    bo.sees("#announcements", "The server's owner removed Bo.")
    expect(bo.seat("Bo")).to_contain_text("Removed")
    club.remove(game_id, 2)
    bo.sees("#explanation", "The server's owner removed Cy. Ann is the last one in the game.")
    bo.follow("My games")
    bo.sees("#past-games .ending", "The server's owner removed Cy.")


def test_a_named_pool_is_rated_and_has_a_leaderboard_but_no_queue(club):
    game_id = club.pair("Ann", "Bo", pool=POOL)
    ann = club.visitor("Ann")
    ann.open(game_id)
    ann.sees("#explanation", "Rated. Move within 1 minute, or you lose.")
    ann.sees("#terms", f"Rated · {POOL}")
    ann.press("Roll")
    ann.sees("#prompt", "Waiting for Bo")
    club.miss(game_id)
    ann.sees("#explanation", "Bo never showed up, and ran out of time.")
    ann.sees("#summary", "Your rating went from 1000 to 1065 (+65).")
    expect(buttons(ann)).to_have_text(["Check the dice", "Rematch"])

    ann.page.locator("#summary a").click()
    ann.sees("#own-place", "You are 1st")
    assert ann.page.url.endswith(f"#leaderboard={POOL}")
    expect(ann.page.locator("optgroup[label='You have played'] option")).to_have_text([POOL])


def test_anyone_can_open_a_named_pools_leaderboard_and_go_on_to_a_matchs(ann):
    ann.page.goto(f"{ann.url}/#leaderboard=nobody-plays-here")
    expect(ann.page.locator("#pool option:checked")).to_have_text("nobody-plays-here")
    ann.sees("#about-named", "owner sets up the games")
    expect(ann.page.locator("#play-now")).to_be_hidden()
    ann.page.locator("#pool").select_option(index=1)
    ann.sees("#about-matches", "Games against strangers")
    expect(ann.page.locator("#about-named")).to_be_hidden()
