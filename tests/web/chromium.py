"""The system's Chromium, driven by Playwright."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.visitor import PATIENCE, PLAIN_HTTP_HOST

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


@contextmanager
def running_chromium():
    program = _find(CHROMIUM_NAMES)
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)
        yield launched
        launched.close()


def with_back_forward_cache(browser):
    """Another browser. Playwright turns that cache off, and the shell has none."""
    return browser.browser_type.launch(
        executable_path=_find(CHROMIUM_NAMES[1:]),
        args=CHROMIUM_FLAGS,
        ignore_default_args=["--disable-back-forward-cache"],
    )


def _find(names):
    program = next(filter(None, map(shutil.which, names)), None)
    return program or pytest.skip("needs Chromium on PATH: apt-get install chromium")


def new_page(browser, **options):
    return browser.new_context(**{"reduced_motion": "reduce", **options}).new_page()
