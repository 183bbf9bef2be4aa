"""Opening, replaying and checking a long game on the page, in Chromium with a slowed CPU."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from typing import Any

import httpx
from playwright.sync_api import Browser, Page

from frontend.fingerprints import is_stale
from tests.benchmarks.load import report, service
from tests.support.playing import Seat, play_on
from tests.support.tables import BOT
from tests.web.chromium import running_chromium
from tests.web.visitor import HIDE_TAB, falling_behind

RUNS = int(os.environ.get("BENCH_RUNS", 3))
CPU_SLOWDOWN = 4
LENGTHS = (10, 1000)
TABLE = {"mode": "table", "players": [{}, *[BOT] * 5], "credits": 10**6, "raise_limit": 2}
GAMES = {"solo game": {}, "table of six": TABLE, "hidden table of six": TABLE | {"hidden": True}}

# Chromium reports only the tasks that take 50 ms or more.
_RECORD_TASKS = """window.longTasks = [];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries()))
    .observe({ type: "longtask" });"""
_TIME_UNTIL = """async (start) => {
  const frame = () => new Promise(requestAnimationFrame);
  const count = (selector) => document.querySelectorAll(selector).length;
  while (!(CONDITION)) await frame();
  await frame();
  await frame();
  const since = longTasks.filter(({ startTime, duration }) => startTime + duration > start);
  return [performance.now() - start, Math.max(0, ...since.map(({ duration }) => duration))];
}"""
_ENDED = 'count("#outcome.final")'
_SUMMED_UP = 'count("#summary:not(:empty)")'
_REVEALED = f'{_ENDED} && count("#history .line") === count("#history .small-hand")'
_CHECKED = 'count("#check:not([hidden])")'


@dataclass(frozen=True)
class Played:
    url: str
    first_state: dict[str, Any]

    @property
    def all_shown(self) -> str:
        """A solo game's summary and a hidden table's folded hands arrive after the result."""
        if self.first_state["mode"] == "solo":
            return _SUMMED_UP
        return _REVEALED if self.first_state["hidden"] else _ENDED


@dataclass(frozen=True)
class Timing:
    milliseconds: float
    longest_task: float


def long_games() -> None:
    assert not is_stale(), "run `make frontend`"
    with service() as server, running_chromium() as browser:
        for name, options in GAMES.items():
            for rounds in LENGTHS:
                game = _play(server.http, rounds=rounds, **options)
                for verb, action in {"Open": _open, "Replay": _replay, "Check": _check}.items():
                    timings = [_in_slow_page(browser, action, game) for _ in range(RUNS)]
                    _report(f"{verb} a {name}, {rounds:,} rounds", timings)


def _play(http: httpx.Client, **options: Any) -> Played:
    seat = Seat.create(http, **options)
    first_state = game = seat.game
    while not game["result"]:
        game = play_on([seat], game)
    return Played(str(http.base_url.join(f"/#game={seat.id}")), first_state)


def _in_slow_page(
    browser: Browser, action: Callable[[Page, Played], Timing], game: Played
) -> Timing:
    with browser.new_context(viewport={"width": 390, "height": 844}) as profile:
        page = profile.new_page()
        page.add_init_script(_RECORD_TASKS)
        devtools = profile.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        return action(page, game)


def _open(page: Page, game: Played) -> Timing:
    page.goto(game.url, wait_until="commit")
    return _time_until(page, game.all_shown, start=0)


def _replay(page: Page, game: Played) -> Timing:
    """Catches up on every move. A hidden tab does not pause between them."""
    with falling_behind(page, game.first_state):
        page.goto(game.url)
        page.locator("#table").wait_for()
        page.evaluate(HIDE_TAB)
        start = page.evaluate("performance.now()")
    return _time_until(page, game.all_shown, start)


def _check(page: Page, game: Played) -> Timing:
    _open(page, game)
    button = page.get_by_role("button", name="Check the dice")
    start = button.evaluate("(button) => { button.click(); return performance.now(); }")
    timing = _time_until(page, _CHECKED, start)
    assert page.locator("#verdict").text_content() == "The dice check out."
    return timing


def _time_until(page: Page, condition: str, start: float) -> Timing:
    return Timing(*page.evaluate(_TIME_UNTIL.replace("CONDITION", condition), start))


def _report(what: str, timings: list[Timing]) -> None:
    seconds = median(each.milliseconds for each in timings) / 1000
    longest = median(each.longest_task for each in timings)
    task = f"{longest:.0f} ms" if longest else "under 50 ms"
    report(what, f"{seconds:.2f} s, longest task {task}")
