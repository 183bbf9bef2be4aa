"""The puzzle's streak: past midnight, across time zones, and on the start screen."""

import json
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.support.releases import RELEASE_2_0, released_server
from tests.web.test_puzzle import FINISHED, save
from tests.web.visitor import HURRY

LOS_ANGELES, SYDNEY = "America/Los_Angeles", "Australia/Sydney"
LONDON, PARIS = "Europe/London", "Europe/Paris"
TODAYS = "Today\N{RIGHT SINGLE QUOTATION MARK}s puzzle"
UNFINISHED = "Finish yesterday\N{RIGHT SINGLE QUOTATION MARK}s puzzle"


class Traveller:
    """A visitor in March 2026, whose clock and time zone the test sets."""

    def __init__(self, visitor):
        self.visitor, self.page = visitor, visitor.page
        self._devtools = self.page.context.new_cdp_session(self.page)
        # Playwright's clock replaces the hurried `setTimeout`, and each tap would wait a second.
        self.wait_until(LONDON, 1, "12:00")
        self.page.add_init_script(HURRY)

    def arrive(self, zone, day, time="12:00"):
        """Loads the start screen at that local time."""
        self._devtools.send("Emulation.setTimezoneOverride", {"timezoneId": zone})
        self.wait_until(zone, day, time)
        self.page.goto("about:blank")
        self.visitor.go_to_start()
        self.page.locator("form").wait_for()

    def wait_until(self, zone, day, time):
        moment = datetime.fromisoformat(f"2026-03-{day:02}T{time}")
        self.page.clock.set_fixed_time(moment.replace(tzinfo=ZoneInfo(zone)))

    def has_solved(self, first, last):
        for day in range(first, last + 1):
            save(self.visitor, f"2026-03-{day:02}", FINISHED)

    def solve(self, positions=5):
        self.visitor.follow(TODAYS)
        self.answer(positions)

    def answer(self, positions=5):
        moves = (positions - 1) * ["Keep hand", "Next position"]
        self.visitor.press(*moves, "Keep hand", "See your result")

    def begin(self):
        """Answers two positions of today's puzzle."""
        self.visitor.follow(TODAYS)
        self.visitor.press(*2 * ["Keep hand", "Next position"])

    def sees_streak(self, text):
        self.visitor.sees("#streak", f"Your streak is {text}.")

    def sees_on_start(self, text):
        expect(self.page.locator("#puzzle-standing")).to_have_text(text)


@pytest.fixture
def ann(visit):
    return Traveller(visit())


def test_a_puzzle_left_half_done_at_midnight_is_offered_and_keeps_the_streak(ann):
    ann.arrive(LONDON, 9, "23:58")
    ann.has_solved(3, 8)
    ann.begin()

    ann.arrive(LONDON, 10, "00:03")
    ann.sees_on_start(f"Your streak is 6 days. {UNFINISHED} today to keep your streak.")
    ann.visitor.follow(TODAYS)
    ann.visitor.sees("#notice", UNFINISHED)
    ann.visitor.press("Keep hand", "Next position")
    ann.visitor.sees("#notice", UNFINISHED)
    ann.answer(positions=4)
    ann.sees_streak("7 days")
    ann.visitor.follow(UNFINISHED)
    ann.visitor.sees("#notice", "it still counts")
    ann.answer(positions=3)
    ann.sees_streak("8 days")
    ann.visitor.go_to_start()
    ann.sees_on_start(f"{TODAYS} is done. Your streak is 8 days.")


def test_a_puzzle_that_stays_unfinished_for_another_day_ends_the_streak(ann):
    ann.arrive(LONDON, 9)
    ann.has_solved(3, 8)
    ann.begin()
    ann.arrive(LONDON, 10)
    ann.solve()
    ann.arrive(LONDON, 11)
    ann.sees_on_start("Your streak is 1 day.")


def test_a_date_skipped_by_flying_east_does_not_break_the_streak(ann):
    ann.arrive(LOS_ANGELES, 9, "17:00")
    ann.has_solved(3, 8)
    ann.solve()
    ann.sees_streak("7 days")

    # 16 hours later.
    ann.arrive(SYDNEY, 11, "03:00")
    ann.solve()
    ann.sees_streak("8 days")
    ann.arrive(SYDNEY, 12)
    ann.sees_on_start("Your streak is 8 days.")


def test_a_puzzle_left_half_done_before_flying_east_is_offered_on_arrival(ann):
    ann.arrive(LOS_ANGELES, 9, "17:00")
    ann.has_solved(3, 8)
    ann.begin()
    ann.arrive(SYDNEY, 11, "03:00")
    ann.visitor.follow(UNFINISHED)
    ann.answer(positions=3)
    ann.sees_streak("7 days")


@pytest.mark.parametrize(
    ("origin", "destination", "day"),
    [(SYDNEY, SYDNEY, 11), (LONDON, PARIS, 11), (LOS_ANGELES, SYDNEY, 12)],
)
def test_a_missed_day_breaks_the_streak_on_a_journey_too(ann, origin, destination, day):
    ann.arrive(origin, 9)
    ann.has_solved(3, 8)
    ann.solve()
    ann.arrive(destination, day)
    ann.solve()
    ann.sees_streak("1 day")


def test_flying_west_into_yesterday_keeps_the_whole_streak(ann):
    ann.arrive(SYDNEY, 11, "09:00")
    ann.has_solved(6, 10)
    ann.solve()
    ann.sees_streak("6 days")

    ann.arrive(LOS_ANGELES, 10, "20:00")
    ann.visitor.follow(TODAYS)
    ann.sees_streak("6 days")
    ann.arrive(LOS_ANGELES, 12)
    ann.solve()
    ann.sees_streak("7 days")


def test_a_future_puzzle_counts_only_if_it_is_played_again_on_its_day(ann):
    ann.arrive(LONDON, 9)
    ann.has_solved(8, 9)
    ann.page.goto(f"{ann.visitor.url}/#puzzle=2026-03-10")
    ann.answer()
    ann.sees_streak("2 days")

    ann.arrive(LONDON, 10)
    ann.visitor.follow(TODAYS)
    ann.visitor.sees("#terms", "10 March 2026 · 2-day streak")
    ann.answer()
    ann.sees_streak("3 days")


def test_the_start_screen_shows_the_streak_and_follows_the_date(ann):
    ann.page.clock.install()
    ann.arrive(LONDON, 9, "23:58")
    ann.sees_on_start("")
    ann.solve()
    ann.visitor.go_to_start()
    ann.sees_on_start(f"{TODAYS} is done. Your streak is 1 day.")
    ann.wait_until(LONDON, 10, "00:03")
    ann.page.clock.run_for(10_000)
    ann.sees_on_start("Your streak is 1 day.")


def test_what_release_2_0_saved_opens_whole_with_its_streak(visit, ann):
    with released_server(RELEASE_2_0) as released:
        before = Traveller(visit(url=released.url))
        for day in (7, 8):
            before.arrive(LONDON, day)
            before.solve()
        before.sees_streak("2 days")
        score = before.page.locator("#score").inner_text()
        before.arrive(LONDON, 9)
        before.begin()
        saved = before.page.evaluate("JSON.stringify(localStorage)")

    ann.arrive(LONDON, 9)
    ann.page.evaluate("(saved) => void Object.assign(localStorage, saved)", json.loads(saved))
    ann.solve(positions=3)
    ann.sees_streak("3 days")
    ann.page.goto(f"{ann.visitor.url}/#puzzle=2026-03-08")
    ann.visitor.sees("#puzzle-title", "8 March")
    ann.visitor.sees("#score", score)
