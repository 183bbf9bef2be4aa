import shutil
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.servers import Server
from tests.web.visitor import PATIENCE, PLAIN_HTTP_HOST, Visitor

# The shell is the same engine with no browser around it, and loads a page sooner.
CHROMIUM_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
DISABLED_FEATURES = (
    # Every new profile would load these hidden pages, which takes a third of a short test's time.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    # Playwright turns these off too, but this list replaces its own.
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding", "MediaRouter"),
    *("OptimizationHints", "NetworkTimeServiceQuerying", "AimEnabled", "PreconnectToSearch"),
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose"),
)
CHROMIUM_FLAGS = (
    f"--disable-features={','.join(DISABLED_FEATURES)}",
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {PLAIN_HTTP_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)


@pytest.fixture(scope="session")
def server():
    """One that lets online games have a script."""
    with Server(test_games=True) as running:
        yield running


@pytest.fixture(scope="session")
def http(server):
    return server.http


# Not wider than a module: while sync Playwright is open, no other test can run an event loop.
@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if chromium is None:
        pytest.skip("needs Chromium on PATH: apt-get install chromium")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        yield launched
        launched.close()


def new_page(browser, **options):
    return browser.new_context(**{"reduced_motion": "reduce", **options}).new_page()


@pytest.fixture
def visit(browser, server):
    """Makes visitors, each with a browser profile of their own unless `beside` another.

    The test fails if one of them meets a script error or a Content-Security-Policy violation.
    """
    visitors = []

    def make(*, beside=None, url=server.url, hurried=True, **options):
        page = beside.page.context.new_page() if beside else new_page(browser, **options)
        visitors.append(Visitor(page, url, hurried=hurried))
        return visitors[-1]

    yield make
    for visitor in visitors:
        visitor.page.context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []


@pytest.fixture(scope="module")
def regular(browser, server):
    """Visitors by name, whose page stays open: loading it takes most of a short test's time."""
    return cache(lambda _name: Visitor(new_page(browser), server.url, hurried=True))


def with_nothing_saved(visitor):
    yield visitor
    errors = visitor.errors.copy()
    visitor.reset()
    assert errors == []


@pytest.fixture
def ann(regular):
    yield from with_nothing_saved(regular("Ann"))


@pytest.fixture
def bo(regular):
    yield from with_nothing_saved(regular("Bo"))
