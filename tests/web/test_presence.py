"""Who is at the table, and reactions."""

import json
from contextlib import ExitStack
from typing import NamedTuple

import pytest
from playwright.sync_api import expect
from websockets.sync.client import ClientConnection, connect

from tests.web.test_layout import SIDEWAYS, UPRIGHT, faults

RIVALS = ("Bartholomew Featherstonehaugh", "Cy", "Di", "Ed", "Flo")
_BOXES = """() => [...document.querySelectorAll(".seat, .die, #leave, #controls > *")]
  .map((part) => part.getBoundingClientRect().toJSON())"""


class Guest(NamedTuple):
    """Someone at the table who has a socket, and no browser."""

    socket: ClientConnection
    token: str | None

    def send(self, **message):
        self.socket.send(json.dumps(message | {"token": self.token, "ref": "mine"}))
        reply = next(each for each in map(json.loads, self.socket) if each.get("ref"))
        assert reply["type"] != "problem", reply

    def react(self, code):
        self.send(action="react", reaction=code)


@pytest.fixture
def arrive(server):
    """Brings a guest to the host's game: to a seat with a name or a token, or else to watch."""

    def bring(host, name=None, token=None):
        path = f"/games/{host.game_id}"
        if name:
            body = {"invite": host.invite_link.partition("invite=")[2], "name": name}
            token = server.http.post(f"{path}/join", json=body).json()["token"]
        url = f"{server.url.replace('http', 'ws', 1)}{path}/socket"
        guest = Guest(sockets.enter_context(connect(url, max_queue=None)), token)
        guest.send(action="hello")
        return guest

    with ExitStack() as sockets:
        yield bring


def host(visitor, seats=2):
    visitor.start("With a group", Seats=seats)


def reaction_of(visitor, name):
    return visitor.seat(name).locator(".reaction")


def test_a_seat_that_is_away_is_marked_until_it_is_back(ann, arrive):
    host(ann)
    cy = arrive(ann, "Cy")
    ann.press("Roll")
    ann.sees("#prompt", "Waiting for Cy to roll")
    cy.socket.close()
    expect(ann.page.locator("#prompt")).to_have_text("Waiting for Cy to roll… They are away.")
    expect(ann.seat("Cy").get_by_text("away")).to_be_visible()
    expect(ann.button("Reactions")).to_be_hidden()

    arrive(ann, token=cy.token)
    expect(ann.page.locator("#prompt")).to_have_text("Waiting for Cy to roll…")
    expect(ann.seat("Cy").get_by_text("away")).to_be_hidden()
    ann.sees("#announcements", "Cy is away.Cy is back.")


def test_a_reaction_appears_at_its_seat_for_a_player_and_a_watcher(ann, bo, arrive):
    host(ann)
    cy = arrive(ann, "Cy")
    bo.open(ann.game_id)
    ann.sees("#terms", "1 watcher")
    bo.sees("#terms", "Watching · 1 watcher")
    ann.press("Reactions", "Good luck")
    for visitor in (ann, bo):
        expect(reaction_of(visitor, "Ann")).to_have_text("Good luck")
        visitor.sees("#announcements", "Ann says: Good luck.")
    expect(ann.button("Good luck")).to_be_hidden()
    expect(ann.button("Reactions")).to_be_focused()
    bo.press("Reactions")
    expect(bo.page.get_by_label("Mute reactions")).to_be_visible()
    expect(bo.button("Good luck")).to_be_hidden()

    for code in ("constructor", "__proto__", "buy_my_stuff", "wow"):
        cy.react(code)
    expect(reaction_of(ann, "Cy")).to_have_text("Wow")
    expect(ann.page.locator("#announcements p", has_text="Cy says")).to_have_count(1)
    expect(ann.page.locator(".reaction")).to_have_count(0)


def test_a_reaction_is_not_shown_on_a_free_seat(ann, arrive):
    host(ann, seats=3)
    cy = arrive(ann, "Cy")
    ann.sees("#announcements", "Cy has joined.")
    cy.react("wow")
    expect(reaction_of(ann, "Cy")).to_be_visible()
    cy.send(action="quit")
    expect(ann.seat("Free seat")).to_have_count(2)
    assert not ann.page.locator(".reaction").is_visible()


def test_muting_is_remembered(visit, arrive):
    ann = visit()
    host(ann)
    cy = arrive(ann, "Cy")
    ann.press("Reactions")
    ann.choose({"Mute reactions": True})
    ann.page.reload()
    ann.press("Reactions")
    cy.react("ouch")
    cy.send(action="hello")  # by its reply, the reaction is on its way to Ann
    ann.press("Hello")
    expect(ann.page.locator(".reaction")).to_have_text(["Hello"])
    expect(ann.page.locator("#announcements")).not_to_contain_text("Ouch")

    expect(ann.button("Hello")).to_be_hidden()
    ann.press("Reactions")
    ann.page.get_by_label("Mute reactions").uncheck()
    cy.react("wow")
    expect(reaction_of(ann, "Cy")).to_have_text("Wow")


def test_one_reaction_too_many_is_told_in_the_menu(ann, arrive):
    with ann.page.expect_response(lambda each: each.status == 201) as created:
        host(ann)
    arrive(ann, "Cy")
    ann.press("Reactions")
    other_tab = arrive(ann, token=created.value.json()["token"])
    for _ in range(5):
        other_tab.react("wow")
    ann.press("Ouch")
    ann.sees(".reaction-menu", "Wait a few seconds.")
    expect(ann.page.locator("#notice")).to_be_hidden()
    ann.page.keyboard.press("Escape")
    expect(ann.button("Ouch")).to_be_hidden()


def test_a_game_against_a_bot_offers_reactions_only_while_someone_watches(ann, arrive):
    ann.start("At a table", Seats=2)
    watcher = arrive(ann)
    expect(ann.button("Reactions")).to_be_visible()
    watcher.socket.close()
    expect(ann.button("Reactions")).to_be_hidden()
    expect(ann.page.locator("#terms")).not_to_contain_text("watcher")


@pytest.mark.parametrize("window", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
@pytest.mark.parametrize("seats", [2, 6])
def test_nothing_moves_on_a_phone_as_others_come_go_and_react(ann, arrive, window, seats):
    host(ann, seats)
    first, *_ = [arrive(ann, name) for name in RIVALS[: seats - 1]]
    roll = ann.button("Roll").element_handle()
    ann.page.set_viewport_size(window)
    before = ann.page.evaluate(_BOXES)

    arrive(ann)
    first.socket.close()
    expect(ann.seat(RIVALS[0]).get_by_text("away")).to_be_visible()
    ann.sees("#terms", "1 watcher")
    ann.press("Reactions")
    expect(ann.page.locator(".reaction-menu")).to_be_in_viewport(ratio=1)
    ann.press("Good game")
    expect(reaction_of(ann, "Ann")).to_be_in_viewport(ratio=1)
    assert ann.page.evaluate(_BOXES) == before
    assert roll.evaluate("button => button.isConnected")
    assert faults(ann) == []
