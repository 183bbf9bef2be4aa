"""The daily puzzle."""

import json
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

DATE = "2026-03-09"
# In Auckland it is 23:30 on 9 March, and an hour later 10 March. In UTC it is still the 9th.
BEFORE_MIDNIGHT, AFTER_MIDNIGHT = (datetime(2026, 3, 9, hour, 30, tzinfo=UTC) for hour in (10, 11))
FINISHED = json.dumps({"answers": 5 * [[]], "onTime": True})

_FORBID_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Forbidden", "SecurityError"); },
})"""
_SHARE_SHEET = """(error) => {
  navigator.share = async ({ text }) => {
    window.shared = text;
    if (error) throw new DOMException("", error);
  };
}"""


def save(visitor, date, text):
    store = "([key, text]) => localStorage.setItem(key, text)"
    visitor.page.evaluate(store, [f"poker-dice:puzzle:{date}", text])


def advice_for(http, date):
    positions = http.get(f"/puzzles/{date}").json()["positions"]
    return [http.post("/advice", json=each | {"rerolls_left": 1}).json() for each in positions]


def percent(chance):
    return f"{round(chance * 100, 1):g}%"


def type_answer(visitor, indices):
    visitor.page.locator(".die:focus").wait_for()
    for key in [*(str(index + 1) for index in indices), "r" if indices else "k"]:
        visitor.page.keyboard.press(key)
    visitor.page.locator("#why").wait_for()


def test_a_puzzle_is_played_by_keyboard_through_a_reload_and_past_midnight(visit, http):
    ann = visit(timezone_id="Pacific/Auckland")
    ann.page.clock.set_fixed_time(BEFORE_MIDNIGHT)
    ann.go_to_start()
    for date in ("2026-03-06", "2026-03-08"):
        save(ann, date, FINISHED)
    ann.follow("puzzle")
    ann.sees("#terms", "Puzzle of 9 March 2026 · 1-day streak")
    first, *others = advice_for(http, DATE)
    best, worst = first["best"], first["options"][-1]

    type_answer(ann, worst["indices"])
    ann.sees("#headline", "Blunder")
    chances = [percent(worst["value"]), percent(best["value"])]
    ann.sees("#explanation", f"wins {chances[1]} of the time, instead of {chances[0]}.")
    expect(ann.page.locator("#ways-to-win tfoot td")).to_have_text(chances)
    ways = ann.page.locator("#ways-to-win tbody td:last-child").all_inner_texts()
    total = sum(float(way.strip("<%")) for way in ways)
    assert total == pytest.approx(100 * best["value"], abs=0.5)

    ann.page.clock.set_fixed_time(AFTER_MIDNIGHT)
    ann.page.reload()
    ann.sees("#position", "Position 2 of 5")
    for advice in others:
        type_answer(ann, advice["best"]["indices"])
        ann.sees("#headline", "Best")
        ann.page.keyboard.press("Enter")
    ann.sees("#score", "4 of 5 best")
    ann.sees("#streak", "Your streak is 2 days.")
    ann.page.locator("#todays").click()
    ann.sees("#terms", "Puzzle of 10 March 2026 · 2-day streak")


def test_a_puzzle_that_was_opened_on_its_day_counts_after_a_reload_past_midnight(visit):
    ann = visit(timezone_id="Pacific/Auckland")
    for moment in (BEFORE_MIDNIGHT, AFTER_MIDNIGHT):
        ann.page.clock.set_fixed_time(moment)
        ann.page.goto("about:blank")
        ann.page.goto(f"{ann.url}/#puzzle={DATE}")
        ann.sees("#position", "Position 1 of 5")
    ann.press(*4 * ["Keep hand", "Next position"], "Keep hand", "See your result")
    ann.sees("#streak", "Your streak is 1 day.")


def test_damaged_answers_start_the_puzzle_again_and_a_late_one_makes_no_streak(ann):
    ann.expect_failed_requests()
    for damaged in ("{", "null", '{"answers": 3}', '{"answers": [[9], "x"]}'):
        ann.go_to_start()
        ann.page.locator("form").wait_for()
        save(ann, "2020-01-01", damaged)
        ann.page.goto(f"{ann.url}/#puzzle=2020-01-01")
        ann.sees("#position", "Position 1 of 5")

    ann.page.route("**/answers", lambda route: route.fulfill(status=500), times=1)
    ann.press("Keep hand")
    ann.sees("#notice", "The server is not answering properly.")
    ann.press(*4 * ["Keep hand", "Next position"], "Keep hand", "See your result")
    expect(ann.page.locator("#streak")).to_have_text(
        "A puzzle opened after its day does not count towards a streak."
    )


def test_without_storage_a_puzzle_is_finished_and_shared(visit, http):
    ann = visit(permissions=["clipboard-read", "clipboard-write"])
    ann.page.add_init_script(_FORBID_STORAGE)
    ann.page.goto(f"{ann.url}/#puzzle=not-a-date")
    ann.press(*4 * ["Keep hand", "Next position"], "Keep hand", "See your result")
    ann.sees("#streak", "Your streak is 1 day.")
    date = ann.page.url.rpartition("=")[2]
    share = http.post(f"/puzzles/{date}/answers", json={"answers": 5 * [[]]}).json()["share"]
    text = f"{share}\n{ann.url}/#puzzle={date}"

    # The sheet is used, then closed by the visitor, then refused by the browser.
    for error in (None, "AbortError", "NotAllowedError"):
        expect(ann.page.locator("#share-text")).to_be_hidden()
        ann.page.evaluate(_SHARE_SHEET, error)
        ann.press("Share")
        assert ann.page.evaluate("shared") == text
    ann.sees("#share-status", "Copied.")
    # The last position's shortcut is gone with it.
    ann.page.keyboard.press("n")
    expect(ann.page.locator("#share-text")).to_have_value(text)
    assert ann.page.evaluate("navigator.clipboard.readText()") == text
