"""Hidden dice, and seats that start with different credits."""

import re

from playwright.sync_api import expect

from tests.support.servers import wait_until
from tests.web.visitor import accept, create, game_of, invite

# The rival's faces are in no hand of Ann's.
PAIR, THREE, FOUR = [2, 2, 1, 3, 5], [7, 7, 7, 8, 9], [7, 7, 7, 7, 10]
FACE_DOWN = [f"Die {number}: face down" for number in range(1, 6)]
BOT = {"kind": "bot", "name": "Rex"}

# Keeps each state of the page, without the sample dice in the list of hands.
_RECORD = """() => {
  window.recorded = [];
  const observer = new MutationObserver(() => {
    const page = document.body.cloneNode(true);
    for (const sample of page.querySelectorAll("#ranking .small-hand, template")) sample.remove();
    const seats = [...page.querySelectorAll(".seat")].map((seat) => [
      seat.querySelector("h2").textContent,
      [...seat.querySelectorAll(".die")].map((die) => Number(die.dataset.value) || null),
    ]);
    recorded.push({
      at: performance.now(),
      html: page.innerHTML,
      dice: Object.fromEntries(seats),
      held: [...page.querySelectorAll(".holders")].map((each) => each.textContent).join(""),
      settled: page.querySelector("#history li") !== null,
    });
  });
  observer.observe(document.body, { childList: true, subtree: true, attributes: true });
  // A visitor's page outlives the test, and each state is a copy of all of it.
  addEventListener("pagehide", () => observer.disconnect());
}"""
_RIVALS_DICE = re.compile(r'value="([7-9]|10)"|Die \d: ([7-9]|10)|>([7-9]|10)</text|7, 7|of 7s')


def sees_face_down(visitor, name, note):
    expect(visitor.seat(name).locator(".hand")).to_have_text(note)
    assert visitor.dice(name).evaluate_all("all => all.map((die) => die.ariaLabel)") == FACE_DOWN


def start_against_rex(ann, rounds, script):
    ann.go_to_start()
    ann.choose({"At a table": True, "Seats": 2, "Rounds": rounds, "Hidden dice": True})
    ann.rig("games", script=script, players=[{"name": "Ann"}, BOT], raise_limit=0)
    ann.press("Start game")
    ann.await_table()
    ann.page.evaluate(_RECORD)


def test_a_rivals_dice_are_nowhere_in_the_page_before_the_showdown(ann):
    """The move that ends the game brings every hand, ahead of the bot's reroll being shown."""
    start_against_rex(ann, 1, [PAIR, THREE, FOUR])
    ann.press("Roll", "Hint")
    ann.sees("#advice", "It takes each rival as yet to roll")
    sees_face_down(ann, "Rex", "Face down")
    ann.press("Keep hand")
    ann.sees("#headline", "Rex wins the game")

    frames = ann.page.evaluate("recorded")
    before = [frame for frame in frames if not frame["settled"]]
    assert "Rerolled 2 dice" in before[-1]["html"]
    assert [_RIVALS_DICE.findall(frame["html"]) for frame in before] == [[]] * len(before)
    assert {frame["held"] for frame in before} == {"", "Ann"}
    assert _RIVALS_DICE.search(frames[len(before)]["html"])
    ann.sees("#announcements", "Rex rerolls 2 dice.Rex shows 7, 7, 7, 7, 10: Four of a kind")

    ann.press("Review")
    ann.sees("#units", "every rival counts as yet to roll")
    expect(ann.page.locator("#costliest dt")).to_have_text(["You kept", "Best to keep"])
    ann.follow("My games")
    ann.sees("#past-games", "Hidden dice")


def test_the_showdown_is_shown_although_the_next_round_has_begun(ann):
    start_against_rex(ann, 3, [PAIR, THREE, [2, 2, 2, 4, 6], FOUR])
    ann.press("Roll")
    ann.await_table()
    ann.page.evaluate("recorded.length = 0")
    ann.reroll(2, 3, 4)
    ann.sees("#round", "Round 2")
    ann.await_table()

    shown = [frame["dice"] for frame in ann.page.evaluate("recorded")]
    changes = [dice for index, dice in enumerate(shown) if dice not in shown[:index]]
    assert changes == [
        {"Ann": PAIR, "Rex": 5 * [None]},
        {"Ann": [2, 2, 2, 4, 6], "Rex": 5 * [None]},
        {"Ann": [2, 2, 2, 4, 6], "Rex": FOUR},
        {"Ann": 5 * [None], "Rex": 5 * [None]},
    ]
    sees_face_down(ann, "Rex", "Face down")


def test_the_showdown_stays_a_while_if_a_rival_rolls_at_once(ann, http):
    ann.go_to_start()
    ann.choose({"With a group": True, "Seats": 2, "Hidden dice": True, "Your name": "Ann"})
    ann.rig("games", script=[PAIR, THREE], raise_limit=0)
    ann.press("Start game")
    ann.await_table()
    cy = accept(http, ann.invite_link, "Cy")
    ann.press("Roll")
    ann.sees("#prompt", "Waiting for Cy to roll")
    cy("roll")
    ann.press("Keep hand")
    ann.sees("#prompt", "Waiting for Cy to reroll")
    ann.slow_down()
    ann.page.evaluate(_RECORD)
    cy("reroll", indices=[])
    cy("roll")
    turned_down = "recorded.some(({ dice }, n) => !dice.Cy[0] && recorded[n - 1]?.dice.Cy[0])"
    wait_until(lambda: ann.page.evaluate(turned_down))

    frames = ann.page.evaluate("recorded")
    shown = [number for number, frame in enumerate(frames) if frame["dice"]["Cy"] == THREE]
    assert frames[shown[-1] + 1]["at"] - frames[shown[0]]["at"] > 2000


def test_a_bluff_is_not_shown_and_a_watcher_sees_no_dice(ann, bo, http):
    ann.go_to_start()
    ann.choose({"With a group": True, "Seats": 2, "Highest raise": 0, "Hidden dice": True})
    ann.choose({"Your name": "Ann"})
    ann.rig("games", script=[PAIR, THREE])
    ann.press("Start game")
    ann.await_table()
    bo.page.goto(ann.invite_link)
    bo.sees("#terms", re.compile("Hidden dice: you see only your own.*raises up to 5", re.DOTALL))
    cy = accept(http, ann.invite_link, "Cy")
    bo.follow("Just watch")
    ann.press("Roll")
    ann.sees("#prompt", "Waiting for Cy")
    cy("roll")
    ann.page.reload()
    ann.sees_hand("Ann", {"dice": PAIR, "scoring_indices": [0, 1]})
    ann.press("Raise")
    ann.sees("#prompt", "Waiting for Cy to bet")
    cy("fold")

    for visitor in (ann, bo):
        visitor.sees("#headline", "Ann wins round 1 (+1)")
        sees_face_down(visitor, "Cy", "Folded")
        expect(visitor.page.locator(".who")).to_have_text(["Ann · did not show", "Cy · folded"])
    sees_face_down(bo, "Ann", "Face down")
    expect(ann.seat("Ann").locator(".hand")).to_have_text("Pair of 2s")


def test_history_shows_every_hand_once_the_game_is_finished(ann, http):
    ann.go_to_start()
    ann.choose({"With a group": True, "Seats": 2, "Hidden dice": True, "Your name": "Ann"})
    ann.rig("games", rounds=2, script=[PAIR, THREE, THREE, PAIR, FOUR])
    ann.press("Start game")
    ann.await_table()
    cy = accept(http, ann.invite_link, "Cy")
    ann.press("Roll")
    ann.sees("#prompt", "Waiting for Cy to roll")
    cy("roll")
    ann.press("Raise")
    ann.sees("#prompt", "Waiting for Cy to bet")
    cy("fold")
    cy("roll")
    ann.press("Roll")
    ann.sees("#prompt", "Waiting for Cy to bet")
    cy("call")
    ann.press("Check")
    ann.sees("#prompt", "Waiting for Cy to reroll")
    lines, hands = ann.page.locator(".who"), ann.page.locator("#history .small-hand")
    expect(lines).to_have_text(["Ann · did not show", "Cy · folded"])
    expect(hands).to_have_count(0)
    cy("reroll", indices=[3, 4])
    ann.press("Keep hand")

    for _ in ("as it ends", "after a reload"):
        expect(lines).to_have_text(
            [
                "Cy · Four of a Kind",
                "Ann · One Pair",
                "Ann · One Pair, did not show",
                "Cy · Three of a Kind, folded",
            ]
        )
        shown = hands.evaluate_all("all => all.map((hand) => hand.ariaLabel)")
        assert shown == [", ".join(map(str, dice)) for dice in (FOUR, PAIR, PAIR, THREE)]
        ann.page.reload()


def test_a_hidden_match_has_betting_and_a_leaderboard_of_its_own(ann, bo, http):
    ann.go_to_start()
    ann.choose({"At a table": True, "Bots": 2})
    expect(ann.page.get_by_label("Hidden dice")).to_be_hidden()
    ann.start("Play someone now", Hidden_dice=True)
    bo.start("Play someone now", name="Bo", Hidden_dice=True)
    game = game_of(ann, http)
    assert (game["hidden"], game["raise_limit"]) == (True, 5)
    lead, other = (ann, bo) if game["players"][0]["name"] == "Ann" else (bo, ann)
    lead.press("Roll")
    other.sees("#prompt", "roll the dice")
    other.press("Leave")
    other.sees("dialog[open]", "still counts towards your rating")
    other.press("Leave the game")
    lead.page.locator("#summary a").click()
    expect(lead.page.locator("#pool :checked")).to_have_text("Five Dice, 2 seats, hidden dice")


def test_unequal_purses_are_told_and_ranked_by_gain(ann, http):
    players = [{"name": "Ann", "credits": 500}, {"kind": "remote", "credits": 20}]
    link = invite(http, mode="table", players=players)
    ann.page.goto(link)
    ann.sees("#terms", "Gains count from 500 for Ann and 20 for Player 2")
    ann.follow("Just watch")
    ann.await_table()
    ann.page.evaluate(_RECORD)
    accept(http, link, "Bo")
    ann.sees("#prompt", "Waiting for Ann to roll")
    frames = ann.page.evaluate("recorded")
    purses = {tuple(re.findall(r'"credits"><span>(\d+)', frame["html"])) for frame in frames}
    assert purses == {("500", "20")}

    players[1] = BOT | {"credits": 20}
    ann.open(create(http, mode="table", players=players, rounds=1, script=[PAIR, THREE, FOUR]))
    ann.press("Roll", "Keep hand")
    ann.sees("#explanation", "Rex has the greater gain, +1 to \N{MINUS SIGN}1.")
    expect(ann.seat("Rex").locator(".credits")).to_have_text("21 credits (+1)")
