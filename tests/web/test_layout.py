"""The page on the smallest phones, upright and sideways, with long names and large text."""

import pytest
from playwright.sync_api import expect

from tests.support.playing import Seat
from tests.web.club import TURN_SECONDS
from tests.web.visitor import create, invite

UPRIGHT, SIDEWAYS = {"width": 320, "height": 568}, {"width": 667, "height": 331}
THREE, FIVE = [9, 9, 9, 2, 3], [10] * 5
NAMESAKES = 2 * [{"name": "Bartholomew Featherstonehaugh the Second"}]
HIGH_STAKES = {"mode": "table", "credits": 1_000_000, "ante": 1000, "raise_limit": 1000}
ROLL, CALL, KEEP = ("roll", {}), ("call", {}), ("reroll", {"indices": []})
BET, RAISE = ("bet", {"amount": 3}), ("raise", {"amount": 1000})

_FAULTS = """() => {
  const parts = [...document.querySelectorAll(`.seat :is(h2, .tag, .purse > *, .die, .hand),
    #round, #clock, #leave, #outcome > *, #prompt, #controls > *`)]
    .map((part) => ({ box: part.getBoundingClientRect(), text: part.ariaLabel ?? part.innerText }))
    .filter(({ box }) => box.width && box.height);
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  return parts.flatMap(({ box, text }, index) => [
    ...(box.left < 0 || box.right > innerWidth || box.bottom > innerHeight ? [`cut: ${text}`] : []),
    ...parts.slice(0, index).filter((other) => overlap(box, other.box))
      .map((other) => `${text} overlaps ${other.text}`),
  ]);
}"""
_CHOICES_IN_VIEW = """() => {
  const { top } = document.querySelector(".send").getBoundingClientRect();
  return [...document.querySelectorAll("#ways .choice")]
    .filter((choice) => choice.getBoundingClientRect().bottom <= top).length;
}"""
_TOO_WIDE = """() => [...document.querySelectorAll("a, button, h1, p, .choice, .small-hand")]
  .filter((part) => {
    const { left, right, width } = part.getBoundingClientRect();
    return width && !part.closest(".unseen") && (left < 0 || right > innerWidth);
  })
  .map((part) => part.textContent)"""


def faults(visitor):
    found = []
    for window in (UPRIGHT, SIDEWAYS):
        visitor.page.set_viewport_size(window)
        found += [(window["width"], fault) for fault in visitor.page.evaluate(_FAULTS)]
    return found


@pytest.mark.parametrize(
    ("options", "moves"),
    [
        pytest.param({"players": NAMESAKES[:1]}, [ROLL], id="solo"),
        pytest.param(
            {"mode": "duel", "players": NAMESAKES, "credits": 1_000_000},
            [BET, BET, ROLL, KEEP, ROLL],
            id="duel",
        ),
        pytest.param(
            HIGH_STAKES | {"players": NAMESAKES}, [ROLL, ROLL, RAISE, RAISE], id="table of two"
        ),
        pytest.param(
            HIGH_STAKES
            | {"players": [{}, {}, {}, {}, *NAMESAKES], "wins": 100}
            | {"script": [THREE, THREE, FIVE, *9 * [THREE]]},
            [*6 * [ROLL], *6 * [CALL], *6 * [KEEP], *6 * [ROLL], RAISE, RAISE, CALL, CALL, CALL],
            id="table of six",
        ),
    ],
)
def test_nothing_is_cut_off_or_overlaps(ann, http, options, moves):
    game_id = create(http, **options)
    for move, body in moves:
        http.post(f"/games/{game_id}/{move}", json=body).raise_for_status()
    ann.open(game_id)
    assert faults(ann) == []


def test_nothing_is_cut_off_or_overlaps_with_a_warning_of_missed_moves(club):
    options = HIGH_STAKES | {"players": NAMESAKES, "turn_seconds": TURN_SECONDS, "grace_moves": 5}
    game_id = create(club.http, **options)
    club.miss(game_id, 4)
    ann = club.visitor()
    ann.open(game_id)
    ann.sees("#prompt", "missed 2 moves")
    assert faults(ann) == []


def test_nothing_is_cut_off_or_overlaps_with_hidden_dice_and_a_clock(ann):
    ann.go_to_start()
    ann.rig("games", **HIGH_STAKES, turn_seconds=300)
    ann.start("At a table", Seats=6, Hidden_dice=True)
    ann.press("Roll")
    ann.button("Fold").wait_for()
    assert faults(ann) == []


def test_the_start_screen_shows_ways_to_play_on_a_phone_held_sideways(ann):
    ann.start("Solo")
    ann.page.goto(f"{ann.url}/#puzzle")
    ann.press(*4 * ["Keep hand", "Next position"], "Keep hand", "See your result")
    ann.page.set_viewport_size(SIDEWAYS)
    ann.go_to_start()
    ann.sees("#resume", "Resume")
    assert ann.page.evaluate(_CHOICES_IN_VIEW) >= 4


def test_the_join_form_is_in_view_on_a_phone_held_sideways(ann, http):
    ann.page.set_viewport_size(SIDEWAYS)
    ann.page.goto(invite(http, seats=6, mode="table", hidden=True, raise_limit=5))
    expect(ann.button("Join the game")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("font_size", [24, 32])
def test_large_text_stays_within_a_phone(visit, http, font_size):
    ann = visit(viewport={"width": 360, "height": 640})
    devtools = ann.page.context.new_cdp_session(ann.page)
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": font_size}})
    under_way = Seat.create(http, mode="table", players=[{}, {"kind": "bot"}])
    under_way.play("roll")
    for fragment, ready in [
        ("", "#ways"),
        ("rules", "#hands"),
        ("puzzle", ".die"),
        ("games", ".listing"),
        ("leaderboard", "#pool"),
        (invite(http).partition("#")[2], "#watch"),
        (f"game={under_way.id}", ".die"),
    ]:
        ann.page.goto(f"{ann.url}/#{fragment}")
        ann.page.locator(ready).first.wait_for()
        assert ann.page.evaluate(_TOO_WIDE) == [], fragment
        assert ann.page.evaluate("document.documentElement.scrollWidth") == 360, fragment
