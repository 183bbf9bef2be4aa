"""The pages at /problems."""

import re
from html import unescape

from fastapi import FastAPI
from playwright.sync_api import expect

from poker_dice.api.problems.statuses import REFUSALS, status_of
from poker_dice.app import create_app
from poker_dice.settings import Settings
from tests.support.servers import served


def text_of(response):
    main = response.text.partition("</h1>")[2]
    return " ".join(unescape(re.sub("<[^>]*>", "", main)).split())


def test_every_code_has_a_page_with_its_cause_and_cure_and_one_page_has_them_all(http):
    index = text_of(http.get("/problems"))
    for kind in REFUSALS:
        text = text_of(http.get(f"/problems/{kind.code}"))
        heading = re.escape(f"{kind.code} HTTP {status_of(kind)} {kind.title}.")
        assert re.fullmatch(rf"{heading} Cause: .{{20,}} What to do: .{{20,}}", text)
        assert text in index
    assert "`" not in index


def test_an_unknown_code_gets_a_page_with_all_the_codes(http):
    response = http.get("/problems/<nope>")
    assert response.status_code == 404
    assert "<h1>No error has that code" in response.text
    assert text_of(response) == text_of(http.get("/problems"))


def test_they_have_the_playable_pages_headers(http):
    page = http.get("/").headers
    names = ("content-type", "content-security-policy", "x-content-type-options", "referrer-policy")
    for path in ("/problems", "/problems/wrong_phase", "/problems/nope"):
        headers = http.get(path).headers
        assert [headers[name] for name in names] == [page[name] for name in names]


def test_they_fit_a_phone_keep_their_text_and_link_within_a_mount(visit):
    host = FastAPI()
    host.mount("/dice", create_app(Settings(access_log=False)))
    with served(host) as http:
        root = str(http.base_url.join("/dice"))
        page = visit(viewport={"width": 320, "height": 640}, is_mobile=True).page
        page.goto(f"{root}/problems/token_required")
        expect(page.locator("code", has_text="Dice-Token")).to_have_text("Dice-Token: <token>")
        page.get_by_role("link", name="All error codes").click()
        expect(page.locator("section")).to_have_count(len(REFUSALS))
        expect(page.locator("body")).to_have_css("overflow-wrap", "anywhere")
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        link = page.get_by_role("link", name="Poker Dice API").evaluate("link => link.href")
        assert link == f"{root}/docs"
