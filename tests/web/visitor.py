"""A person at the playable page."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

PATIENCE = 20_000
WINDOW = {"width": 1280, "height": 720}
# Leads to loopback, but browsers treat it like an address on a LAN: not a secure context.
PLAIN_HTTP_HOST = "dice.test"

# Shortens the pauses between moves and retries, but not timeouts, which are in fives of seconds.
HURRY = """{
  const later = setTimeout;
  window.hurried = true;
  window.setTimeout = (action, ms) => later(action, hurried && ms % 5000 ? ms / 50 : ms);
}"""
# Without a GPU, drawing is much of a browser's work, and no test looks at pixels. A transparent
# page is laid out and takes clicks as usual, and shadows and gradients take no room.
_FLATTEN = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`*, ::before, ::after { box-shadow: none !important; filter: none !important }
    .felt, .face { background-image: none !important }
    html { opacity: 0 }`);
  document.adoptedStyleSheets.push(sheet);
}"""
PRELOAD = HURRY + _FLATTEN
# The event makes the page let go of any match that it is waiting in.
_FORGET = """dispatchEvent(new Event("pagehide"));
  localStorage.clear(); sessionStorage.clear(); hurried = true"""
HIDE_TAB = "Object.defineProperty(document, 'hidden', { value: true, configurable: true })"
SHOW_TAB = "delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))"


class Visitor:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.errors = []
        self._failures_expected = False
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._note)
        page.add_init_script(PRELOAD)

    def slow_down(self):
        """Pauses that begin from now on take their real time, until the next load or reset."""
        self.page.evaluate("hurried = false")

    def expect_failed_requests(self):
        self._failures_expected = True

    def reset(self):
        """Makes the visitor a newcomer again, but for the page's having loaded."""
        self.page.unroute_all(behavior="ignoreErrors")
        self.page.context.set_offline(False)
        self.page.set_viewport_size(WINDOW)
        self.page.emulate_media(color_scheme="light", reduced_motion="reduce")
        if self.page.url.startswith(self.url):
            self.page.goto(f"{self.url}/#leaderboard")
            self.page.locator(".leaders").wait_for(state="attached")
            self.page.evaluate(_FORGET)
        self.take_errors()

    def take_errors(self):
        """Those so far. From here on, failed requests are errors again."""
        errors, self.errors, self._failures_expected = self.errors, [], False
        return errors

    def go_to_start(self):
        self.page.goto(f"{self.url}/#")

    def start(self, way, *, name="Ann", script=None, **choices):
        """`choices` are by the beginning of their labels, as in `Rounds=1`."""
        self.go_to_start()
        self.choose({way: True, "Your name": name} | choices)
        if script:
            self.rig("games", script=script)
        self.press("Start game")
        self.await_table()

    def rig(self, path, **options):
        """Adds options, such as a `script`, to the page's next request to `path`."""

        def add(route):
            route.continue_(post_data=route.request.post_data_json | options)

        self.page.route(f"{self.url}/{path}", add, times=1)

    def choose(self, choices):
        """By label: True checks a box, and anything else is typed or selected."""
        for label, value in choices.items():
            field = self.page.get_by_label(re.compile(rf"^\s*{label.replace('_', ' ')}"))
            if value is True:
                field.check()
            elif field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(str(value))
            else:
                field.fill(str(value))

    def follow(self, name):
        self.page.get_by_role("link", name=name).first.click()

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
        expect(self.page.locator(selector).filter(visible=True)).to_contain_text(text)

    def seat(self, name):
        return self.page.get_by_role("group", name=name, exact=True)

    def dice(self, name):
        return self.seat(name).locator(".die")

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
        failure = message.text.startswith(("Failed to load resource", "WebSocket connection to"))
        hung_up = "closed before the connection is established" in message.text
        excused = hung_up or (failure and self._failures_expected)
        if message.type in ("error", "warning") and not excused:
            self.errors.append(message.text)


def create(http, **options):
    return http.post("/games", json=options).raise_for_status().json()["id"]


def invite(http, seats=2, **options):
    """A link to a game that Ann has created elsewhere."""
    players = [{"name": "Ann"}] + (seats - 1) * [{"kind": "remote"}]
    game = http.post("/games", json={"mode": "duel", "players": players} | options).json()
    return str(http.base_url.join(f"/#game={game['id']}&invite={game['invites'][0]['invite']}"))


def accept(http, link, name):
    """Joins without a browser. Gives a function that makes a move from that seat."""
    game_id, secret = re.search(r"game=(\w+)&invite=(\w+)", link).groups()
    joined = http.post(f"/games/{game_id}/join", json={"invite": secret, "name": name})
    headers = {"Authorization": f"Bearer {joined.raise_for_status().json()['token']}"}

    def move(action, game_id=game_id, **body):
        answer = http.post(f"/games/{game_id}/{action}", json=body, headers=headers)
        return answer.raise_for_status().json()

    return move


@contextmanager
def falling_behind(page, state):
    """A page that loads within sees the game as it stood at `state`, and catches up afterwards."""
    game = f"**/games/{state['id']}"
    page.add_init_script("delete window.WebSocket")
    page.route(game, lambda route: route.fulfill(json=state))
    page.route(f"{game}/stream?*", lambda route: route.fulfill(status=204))
    yield
    page.unroute_all()
    page.evaluate("dispatchEvent(new Event('online'))")


def game_of(visitor, http):
    return http.get(f"/games/{visitor.game_id}").json()


def events_of(visitor, http, *types):
    events = http.get(f"/games/{visitor.game_id}/events?limit=1000").json()["events"]
    return [event for event in events if event["type"] in types]
