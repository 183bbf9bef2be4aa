"""The list of rounds, and catching up on a long game."""

import pytest
from playwright.sync_api import expect

from tests.support.playing import WITH_BOT, Seat, play_on, played_out
from tests.support.tables import BOT
from tests.web.test_playing import FIVE, NOTHING, PAIR
from tests.web.test_review import MINUS
from tests.web.visitor import HIDE_TAB, create, falling_behind

_COUNT_SCENES = """() => {
  window.scenes = 0;
  new MutationObserver((changes) => (scenes += changes.length))
    .observe(document.querySelector("#table"), { attributeFilter: ["aria-busy"] });
}"""


def see_every_round(visitor, last):
    earlier = visitor.page.locator("#earlier")
    while earlier.is_visible():
        earlier.click()
        expect(earlier).to_be_enabled()
    rounds = visitor.page.locator(".number").all_text_contents()
    assert rounds == [f"Round {number}" for number in range(last, 0, -1)]


def test_history_and_the_summary_reach_back_to_the_first_round(ann, http):
    game_id = create(http, script=[FIVE], seed="long")
    for _ in range(210):
        http.post(f"/games/{game_id}/roll")
        http.post(f"/games/{game_id}/reroll", json={"indices": []})
    ann.open(game_id)
    ann.press("Leave")
    ann.sees("#leaving-cost", "That ends it, and shows how you did.")
    ann.press("Leave the game")
    best = http.post("/score", json={"dice": FIVE}).json()["description"]
    ann.sees("#summary", f"210 rounds played. Best hand: {best}.")
    see_every_round(ann, 210)


@pytest.mark.parametrize(
    ("hidden", "most_scenes"), [(False, 150), (True, 5)], ids=["seen", "hidden"]
)
def test_catching_up_draws_only_the_latest_moves_and_rounds(visit, http, hidden, most_scenes):
    seat = Seat.create(http, mode="table", players=[{}, *[BOT] * 5], rounds=80, credits=1000)
    first_state = game = seat.game
    while not game["result"]:
        game = play_on([seat], game)
    assert game["version"] > 1100
    ann = visit()
    with falling_behind(ann.page, first_state):
        ann.open(seat.id)
        ann.page.evaluate(_COUNT_SCENES)
        if hidden:
            ann.page.evaluate(HIDE_TAB)
    ann.sees("#explanation", "The last round has been played.")
    assert 0 < ann.page.evaluate("scenes") < most_scenes
    assert ann.page.locator("#history li").count() < 50
    see_every_round(ann, 80)


def test_a_finished_hidden_game_shows_its_hands_with_one_request(ann, http):
    seat = played_out(http, mode="table", players=[{}, BOT, BOT], hidden=True, rounds=3)
    asked = []
    ann.page.on("request", lambda sent: "/events" in sent.url and asked.append(sent.url))
    ann.open(seat.id)
    expect(ann.page.locator("#history .small-hand")).to_have_count(9)
    assert len(asked) == 1


def test_a_round_that_a_quit_cuts_short_is_listed_with_its_dice_and_its_cost(ann, http):
    players = [{"name": "Ann"}, {"name": "Bo"}]
    script = [FIVE, NOTHING, PAIR]
    seat = Seat.create(http, mode="table", players=players, ante=3, script=script)
    game = seat.game
    while game["round"] == 1:
        game = seat.play("roll") if game["phase"] == "roll" else seat.play("reroll", indices=[])
    seat.play("roll")
    ann.open(seat.id)
    expect(ann.page.locator("#history li")).to_have_count(1)
    seat.play("quit", seat=0)

    latest = ann.page.locator("#history li").first
    for _ in ("as it ends", "after a reload"):
        expect(latest).to_contain_text("Round 2Not played to its end")
        expect(latest.locator(".who")).to_have_text(["Ann · left", "Bo · One Pair"])
        expect(latest.locator(".change")).to_have_text([f"{MINUS}3", "+3"])
        ann.page.reload()


def test_a_quit_before_any_throw_adds_no_round(ann, http):
    ann.open(create(http, **WITH_BOT))
    ann.press("Bet 1")
    ann.sees("#prompt", "roll the dice")
    ann.leave()
    ann.sees("#explanation", "left the game")
    expect(ann.page.locator("#history li")).to_have_count(0)
