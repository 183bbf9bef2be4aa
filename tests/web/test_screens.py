"""Every screen: accessible, and within the windows of small phones and a small laptop."""

import pytest

from tests.web.strangers import begin_match, new_pool, play_round
from tests.web.visitor import accept, create

WINDOWS = [{"width": w, "height": h} for w, h in [(320, 568), (375, 553), (1366, 625)]]
LONG_NAME = "W" * 40

# axe cannot judge contrast on a gradient, so the felt is given its lightest colour throughout.
_AXE = """async () => {
  for (const felt of document.querySelectorAll(".felt")) {
    felt.style.background = "var(--felt-light)";
  }
  // Visitors' pages are transparent, and axe would skip their text.
  document.documentElement.style.opacity = 1;
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  document.documentElement.style.opacity = "";
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}"""
# What a player needs at once is whole in the window, with nothing on top of it.
_MISFITS = """() => {
  const needed = ".seat, #clock, #leave, #controls > *, #copy, [type=submit], .notice, #headline";
  const within = (box, frame) => box.top >= frame.top - 1 && box.bottom <= frame.bottom + 1
    && box.left >= frame.left - 1 && box.right <= frame.right + 1;
  const view = new DOMRect(0, 0, document.documentElement.clientWidth, innerHeight);
  const misfits = [...document.querySelectorAll(needed)].filter((element) => {
    const box = element.getBoundingClientRect();
    if (!box.height || document.querySelector("dialog[open]")) return false;
    const frame = element.parentElement.closest("#far-seats, #table")?.getBoundingClientRect();
    const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return !within(box, view) || !within(box, frame ?? view) || !element.contains(onTop);
  });
  const sideways = document.documentElement.scrollWidth > view.width;
  return [...misfits.map((each) => each.id || each.textContent), ...(sideways ? ["width"] : [])];
}"""


@pytest.fixture
def audit(node_modules):
    """Checks the screen once `ready` is on it. The test fails at its end, with every fault."""
    axe = (node_modules / "axe-core" / "axe.min.js").read_text()
    faults = {}

    def check(screen, visitor, ready):
        page = visitor.page
        page.locator(ready).first.wait_for()
        page.locator(".arriving").wait_for(state="detached")
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe)
        # Turn about, so that both schemes are seen at both extremes of width.
        turn = len(faults) // len(WINDOWS) + 1
        page.emulate_media(color_scheme=("light", "dark")[turn % 2])
        narrow, usual, wide = WINDOWS
        for window in (usual, wide, narrow) if turn % 4 < 2 else (usual, narrow, wide):
            page.set_viewport_size(window)
            faults[screen, window["width"]] = page.evaluate(_MISFITS)
        faults[screen, window["width"]] += page.evaluate(_AXE)
        page.set_viewport_size(usual)

    yield check
    assert {screen: found for screen, found in faults.items() if found} == {}


def test_the_screens_around_a_game(ann, audit):
    ann.expect_failed_requests()
    ann.page.goto(f"{ann.url}/#game=gone")
    audit("start, with an error", ann, "form")
    ann.follow("Make your own house rules")
    ann.choose({"Payouts": True})
    audit("house rules", ann, "form[aria-busy=false]")
    ann.start("Play someone now", name=LONG_NAME, Seats=6)
    audit("queue", ann, "#clock")
    ann.follow("My games")
    audit("my games", ann, "#player")
    ann.follow("Leaderboard")
    audit("leaderboard", ann, ".listing")


def test_the_screens_of_a_match(ann, http, audit):
    own, rival = begin_match(ann, http, new_pool(rounds=1))
    audit("ground rules", ann, "[data-control=Roll]:enabled")
    play_round(own, rival)
    rival.move("rematch")
    audit("finished", ann, "[data-control='Go to rematch']")
    ann.page.set_viewport_size({"width": 667, "height": 331})
    assert ann.page.evaluate(_MISFITS) == []


def test_the_screens_of_an_owners_game(club, audit):
    pool = "the-longest-name-that-a-pool-may-have-40"
    game_id = club.pair(LONG_NAME, "Bo", pool=pool, grace_moves=2)
    bo = club.visitor("Bo")
    bo.open(game_id)
    club.miss(game_id, 4)
    audit("missed moves", bo, "[data-control=Roll]:enabled")
    club.cancel(game_id)
    audit("cancelled", bo, ".final")
    bo.page.locator("#summary a").click()
    audit("named pool", bo, "#about-named")


def test_the_screens_of_a_puzzle(ann, audit):
    ann.page.goto(f"{ann.url}/#puzzle")
    audit("position", ann, ".die:enabled")
    ann.press("Keep hand")
    audit("verdict", ann, "#why")
    ann.press(*4 * ["Next position", "Keep hand"], "See your result")
    audit("result", ann, "#share")


def test_the_screens_of_a_duel(ann, bo, audit):
    ann.start("With a friend", name=LONG_NAME[:20])
    audit("waiting", ann, "#invitation")
    bo.page.goto(ann.invite_link)
    audit("join", bo, "form")
    bo.press("Join the game")
    audit("betting", ann, "[data-control='Bet 1']:enabled")
    ann.press("Bet 1")
    bo.press("Bet 1")
    ann.press("Roll", "Keep hand")
    bo.press("Roll", "Hint")
    audit("hint", bo, "#hint")
    bo.expect_failed_requests()
    bo.page.context.set_offline(True)
    audit("offline", bo, "#connection")
    bo.page.context.set_offline(False)
    bo.press("Keep hand", "Leave")
    audit("leaving", bo, "dialog")
    bo.press("Leave the game")
    audit("finished", ann, ".final")
    ann.press("Check the dice")
    ann.page.locator("#check").wait_for()
    ann.page.evaluate("scrollTo(0, 0)")
    audit("checked", ann, "#check")


def test_the_screens_of_six_seats(ann, http, audit):
    ann.start("With a group", Seats=6)
    for name in ("Bo", LONG_NAME, "Bo"):
        accept(http, ann.invite_link, name)
    audit("waiting", ann, "[aria-label='Bo #4']")

    players = [{"name": name} for name in ("Ann", "Cy", "Bo", LONG_NAME, "Di", "Bo")]
    script = [[1, 1, 2, 3, 4 + seat] for seat in range(6)]
    options = {"mode": "table", "players": players, "raise_limit": 100, "credits": 1000}
    game_id = create(http, rounds=2, script=script, **options)

    def play(*moves, **body):
        for move in moves:
            http.post(f"/games/{game_id}/{move}", json=body).raise_for_status()

    play(*6 * ["roll"])
    play("raise", amount=100)
    play("fold")
    ann.open(game_id)
    audit("betting", ann, "[data-control='Call 100']:enabled")
    play(*4 * ["call"])
    play(*5 * ["reroll"], indices=[])
    audit("a round's result", ann, "[data-control=Roll]:enabled")
    play(*6 * ["roll"], *5 * ["fold"])
    audit("finished", ann, ".final")
    play("rematch")
    ann.page.reload()
    audit("a rematch", ann, "[data-control='Go to rematch']")
    ann.press("Review")
    ann.page.get_by_text("Show as a table").click()
    audit("review", ann, "#costliest li")


def test_the_screens_of_a_hidden_table_with_unequal_purses(ann, audit):
    ann.go_to_start()
    ann.choose({"At a table": True, "Hidden dice": True})
    audit("start", ann, "form")
    bots = [{"kind": "bot", "credits": 1000 * seat} for seat in range(1, 6)]
    ann.rig("games", players=[{"name": "Ann"}, *bots], ruleset="classic", raise_limit=0)
    ann.press("Start game", "Roll", "Keep hand", "Roll")
    audit("face down", ann, "[data-control='Keep hand']:enabled")
