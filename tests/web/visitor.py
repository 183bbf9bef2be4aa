"""A person at the playable page."""

import re

from playwright.sync_api import expect

PATIENCE = 20_000
# Leads to loopback, but browsers treat it like an address on a LAN: not a secure context.
PLAIN_HTTP_HOST = "dice.test"

# Shortens the pauses between moves and retries, but not the stream's watchdog.
_HURRY = """{
  const later = setTimeout;
  window.setTimeout = (action, ms) => later(action, ms < 10_000 ? ms / 50 : ms);
}"""


class Visitor:
    def __init__(self, page, url, *, hurried):
        self.page, self.url = page, url
        self.errors = []
        self._failures_expected = False
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._note)
        if hurried:
            page.add_init_script(_HURRY)

    def expect_failed_requests(self):
        self._failures_expected = True

    def start(self, way, *, ruleset=None, rounds=None, name="Ann", opponent=None):
        self.page.goto(f"{self.url}/")
        self.page.get_by_label(way).check()
        if ruleset:
            self.page.get_by_label(ruleset).check()
        if rounds:
            self.page.get_by_label("Rounds").select_option(str(rounds))
        if opponent:
            self.page.get_by_label("Second player").fill(opponent)
        self.page.get_by_label("Your name").fill(name)
        self.press("Start game")
        self.await_table()

    def open(self, game_id):
        self.page.goto(f"{self.url}/#game={game_id}")
        self.await_table()

    def join(self, link, name="Bo"):
        self.page.goto(link)
        self.page.get_by_label("Your name").fill(name)
        self.press("Join the game")
        self.await_table()

    def await_table(self):
        self.page.locator("#table[aria-busy=false]").wait_for()

    @property
    def game_id(self):
        return re.search(r"game=(\w+)", self.page.url)[1]

    @property
    def invite_link(self):
        return self.page.locator("#invite-link").input_value()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True, disabled=False)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_be_visible()
        expect(self.page.locator(selector)).to_contain_text(text)

    def dice(self, name):
        return self.page.get_by_role("group", name=name, exact=True).locator(".die")

    def sees_hand(self, name, hand):
        """Compares the dice on the table, and which of them are highlighted, with a Score."""
        for index, die in enumerate(hand["dice"]):
            expect(self.dice(name).nth(index)).to_have_attribute("data-value", str(die))
        assert self.dice_with(name, "scoring") == sorted(hand["scoring_indices"])

    def dice_with(self, name, style):
        classes = self.dice(name).evaluate_all("dice => dice.map((die) => [...die.classList])")
        return [index for index, each in enumerate(classes) if style in each]

    def reroll(self, *indices):
        for index in indices:
            self.page.locator(".die:enabled").nth(index).click()
        self.press(f"Reroll {len(indices)}")

    def leave(self):
        self.press("Leave", "Leave the game")

    def _note(self, message):
        excused = self._failures_expected and message.text.startswith("Failed to load resource")
        if message.type in ("error", "warning") and not excused:
            self.errors.append(message.text)


def game_of(visitor, http):
    return http.get(f"/games/{visitor.game_id}").json()


def events_of(visitor, http, *types):
    events = http.get(f"/games/{visitor.game_id}/events").json()["events"]
    return [event for event in events if event["type"] in types]
