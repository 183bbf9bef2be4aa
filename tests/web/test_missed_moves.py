"""Games with grace, and the owner's games for which nobody turns up."""

import pytest
from playwright.sync_api import expect

from tests.web.club import TURN_SECONDS
from tests.web.strangers import begin_match, new_pool
from tests.web.visitor import HIDE_TAB, create, game_of

NOTHING, FIVE = [1, 3, 5, 7, 9], [4] * 5


def test_a_player_is_warned_from_a_miss_to_their_next_move_and_the_others_are_told(club):
    game_id = club.pair("Ann", "Bo", grace_moves=2, hidden=True, rounds=3)
    ann, bo = club.visitor("Ann"), club.visitor("Bo")
    ann.open(game_id)
    bo.open(game_id)
    ann.page.evaluate(HIDE_TAB)
    club.miss(game_id)
    for place in ("#prompt .warning", "#announcements"):
        ann.sees(place, "You missed 1 move, and may miss 1 more in a row.")
    expect(ann.page).to_have_title("You missed a move · Poker Dice")
    seat = club.http.get(f"/games/{game_id}/seat", headers={"Cookie": "session=Ann"}).json()
    ann.sees_hand("Ann", seat["hand"])
    told = ["Ann missed a move, so the server makes it.", "Everyone antes 1.", "Ann rolls."]
    bo.sees("#announcements", "".join(told))
    expect(bo.seat("Ann")).to_contain_text("Face down")
    expect(bo.page.locator("#prompt .warning")).to_have_count(0)

    bo.press("Roll")
    ann.sees("#prompt", "pick dice")
    club.miss(game_id)
    bo.press("Keep hand", "Roll")
    expect(bo.page.locator("#history .line", has_text="Ann")).to_contain_text("Missed 2 moves")
    expect(bo.page.locator("#history .missed")).to_have_count(1)
    ann.page.reload()
    ann.sees("#prompt .warning", "You missed 2 moves, and will be out after one more.")
    ann.press("Roll")
    ann.sees("#prompt", "Waiting for Bo to reroll")
    expect(ann.page.locator("#prompt .warning")).to_have_count(0)


def test_the_better_dice_do_not_win_for_a_seat_that_missed_every_move(club):
    game_id = club.pair("Ann", "Bo", grace_moves=2, rounds=1, script=[FIVE, NOTHING])
    bo = club.visitor("Bo")
    bo.open(game_id)
    for move in ("Roll", "Keep hand"):
        club.miss(game_id)
        bo.press(move)
        bo.await_table()
    bo.sees("#headline", "Bo wins the game")
    bo.sees("#explanation", "Ann missed every move, and so is placed last, whatever the dice did.")


@pytest.mark.parametrize(("grace", "deadlines"), [(0, 1), (2, 4)], ids=["timeout", "played out"])
def test_a_game_for_which_nobody_turns_up_has_no_winner(club, grace, deadlines):
    game_id = club.pair("Ann", "Bo", pool="friday", grace_moves=grace, rounds=1)
    bo = club.visitor("Bo")
    bo.open(game_id)
    club.miss(game_id, deadlines)
    bo.sees("#headline", "Nobody turned up")
    why = "No player made a move in time, so the game has no winner."
    expect(bo.page.locator("#explanation")).to_have_text(why)
    expect(bo.page.locator(".seat:visible")).to_have_count(2)
    if grace:
        bo.press("Review")
        expect(bo.page.locator(".summing-up")).to_have_text(f"{why} You had no turn to review.")
    bo.follow("My games")
    bo.sees("#past-games .state", "Nobody turned up")


def test_a_solo_game_of_missed_moves_has_a_review_with_no_turn(club):
    game_id = create(club.http, rounds=1, turn_seconds=TURN_SECONDS, grace_moves=2)
    club.miss(game_id, 2)
    ann = club.visitor()
    ann.open(game_id)
    ann.press("Review")
    expect(ann.page.locator(".summing-up")).to_have_text("You had no turn to review.")
    ann.sees("#units", "A turn with a missed move is not reviewed.")


def test_a_stranger_who_uses_up_their_grace_is_replaced_in_the_same_pool(club):
    ann = club.visitor()
    own, _ = begin_match(ann, club.http, new_pool(turn_seconds=TURN_SECONDS, grace_moves=1))
    ann.sees("#explanation", "Rated. Move within 1 minute. Miss 2 in a row, and you lose.")
    for move in ("Roll", "Keep hand"):
        ann.press(move)
        ann.sees("#prompt", "Waiting for Bo")
        club.miss(own.game_id)
    ann.sees("#notice", "Bo never showed up, so you win.")
    ann.sees("#prompt", "Looking for other players")
    assert game_of(ann, club.http)["pool"].endswith(".g1")
    ann.follow("Leaderboard")
    expect(ann.page.locator("#pool option:checked")).to_contain_text("1 move may be missed")
