"""The page in a host app, whose users are signed in by a cookie."""

import pytest
from fastapi import FastAPI
from playwright.sync_api import expect

from poker_dice.app import create_app
from poker_dice.settings import Settings
from tests.support.servers import served
from tests.web.signing_in import current_user, signed_in
from tests.web.visitor import PLAIN_HTTP_HOST


@pytest.fixture
def host():
    dice = create_app(Settings(access_log=False), current_user=current_user)
    app = FastAPI(lifespan=dice.router.lifespan_context)
    app.mount("/dice", dice)
    with served(app) as http:
        yield str(http.base_url.join("/dice"))


def test_a_user_plays_on_from_a_new_device_and_the_next_user_only_watches(host, visit):
    phone, laptop = (signed_in(visit(url=host), "Ann") for _ in range(2))
    phone.start("Against the bot")
    posted = []
    laptop.page.on("request", lambda sent: sent.method == "POST" and posted.append(sent.url))
    laptop.page.goto(f"{host}/#games")
    laptop.sees("#player-name", "Ann")
    laptop.follow("Your turn")
    laptop.await_table()
    phone.press("Bet 1")
    laptop.press("Roll")
    phone.sees("#prompt", "pick dice")
    assert posted == []

    signed_in(phone, "Bo").page.reload()
    phone.sees("#terms", "Watching")
    phone.follow("My games")
    phone.sees("#player-name", "Bo")
    expect(phone.page.locator("#open-games li")).to_have_count(0)


def test_a_tables_creator_is_still_its_host_on_a_device_without_the_invite(host, visit):
    phone, laptop = (signed_in(visit(url=host), "Ann") for _ in range(2))
    phone.start("With a group")
    guest = visit(url=host)
    guest.join(phone.invite_link)
    laptop.open(phone.game_id)
    laptop.page.get_by_role("button", name="Remove").click()
    guest.sees("#notice", "You no longer have a seat here.")
    laptop.press("Leave")
    laptop.sees("#leaving-cost", "That calls the game off")


def test_a_page_on_another_origin_does_not_ask_for_a_cookies_user(ann):
    ann.go_to_start()
    requested = """async (url) => {
      const { PokerDice } = await import("./client.js");
      const urls = [], plain = fetch;
      window.fetch = async (url) => (urls.push(url), new Response("", { status: 401 }));
      const dice = new PokerDice(url);
      window.fetch = plain;
      await dice.me();
      return urls;
    }"""
    assert ann.page.evaluate(requested, ".") == [f"{ann.url}/caller"]
    assert ann.page.evaluate(requested, f"http://{PLAIN_HTTP_HOST}") == []
