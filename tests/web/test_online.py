"""Games between two browsers, and games through failures."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.servers import Server
from tests.web.visitor import events_of, game_of

MARKUP = "<img src=x onerror=alert(1)>"
ONLINE = {"mode": "duel", "players": [{"name": "Ann"}, {"kind": "remote"}]}


def joined_game(http, **options):
    game = http.post("/games", json=ONLINE | options).json()
    invite = game["invites"][0]["invite"]
    http.post(f"/games/{game['id']}/join", json={"invite": invite}).raise_for_status()
    return game


def solo_game(http):
    return http.post("/games").json()["id"]


def test_an_online_duel_survives_a_reload_and_leads_to_a_rematch(visit, http):
    ann, bo = visit(), visit()
    ann.start("With a friend", rounds=1)
    bo.join(ann.invite_link)
    assert "invite" not in bo.page.url
    bo.sees("#prompt", "Waiting for Ann to bet")
    expect(bo.page.locator("#controls button")).to_have_count(0)
    ann.press("Bet 2")
    bo.press("Bet 1")
    ann.press("Roll", "Keep hand")
    bo.press("Roll")
    ann.sees("#prompt", "Waiting for Bo to reroll")

    bo.page.reload()
    for player in game_of(bo, http)["players"]:
        bo.sees_hand(player["name"], player["hand"])
    bo.reroll(2)
    for visitor in (ann, bo):
        visitor.sees("#explanation", "The last round has been played.")
        visitor.sees_hand("Bo", game_of(bo, http)["players"][1]["hand"])
        expect(visitor.page.locator("#history li")).to_have_count(1)
    bo.press("Check the dice")
    bo.sees("#check", re.compile(r"The dice check out.*sent \(2\)", re.DOTALL))

    ann.press("Rematch", "Bet 1")
    bo.press("Go to the rematch", "Bet 3")
    ann.sees("#prompt", "Ann, roll the dice.")


def test_a_name_that_looks_like_markup_stays_text(visit):
    ann, bo = visit(), visit()
    ann.start("With a friend", rounds=1, name=MARKUP)
    bo.page.goto(ann.invite_link)
    bo.sees("h1", f"{MARKUP} invites you")
    bo.press("Join the game")
    ann.press("Bet 1")
    bo.press("Bet 1")
    ann.press("Roll", "Keep hand")
    bo.press("Roll", "Keep hand")
    for place in ("#seats", "#ranking", "#history"):
        bo.sees(place, MARKUP)
    expect(bo.page.locator("main img, .notices img")).to_have_count(0)


def test_the_creator_keeps_one_seat_in_two_tabs_and_a_latecomer_watches(visit, http):
    ann = visit()
    ann.start("With a friend")
    link = ann.invite_link
    tab = visit(beside=ann)
    tab.page.goto(link)
    tab.sees("#notice", "your own invite")
    tab.sees("#prompt", "Waiting for the second player")

    http.post(f"/games/{ann.game_id}/join", json={"invite": link.rpartition("=")[2]})
    watcher = visit()
    watcher.page.goto(link)
    watcher.sees("#notice", "you are watching")
    watcher.sees("#prompt", "Waiting for Ann to bet")
    tab.press("Bet 2")
    for visitor in (ann, watcher):
        visitor.sees(".bet", "Bet 2")
    expect(watcher.page.locator("#table button:enabled:visible")).to_have_count(0)


def test_a_refused_name_shows_why_and_a_lost_answer_does_not_lose_the_seat(visit, http):
    def lose_answer(route):
        route.fetch()
        route.abort()

    game = http.post("/games", json=ONLINE).json()
    bo = visit()
    bo.expect_failed_requests()
    link = f"{bo.url}/#game={game['id']}&invite={game['invites'][0]['invite']}"
    bo.page.goto(link)
    bo.page.get_by_label("Your name").fill("o" * 41)
    bo.press("Join the game")
    bo.sees("#notice", "1 to 40 characters")

    bo.page.route("**/join", lose_answer)
    bo.page.get_by_label("Your name").fill("Bo")
    bo.press("Join the game")
    bo.sees("#connection", "Connection lost")
    bo.page.goto("about:blank")
    bo.page.unroute_all(behavior="ignoreErrors")
    bo.page.goto(link)
    bo.leave()
    bo.sees("#explanation", "Bo left the game.")


def test_a_move_is_repeated_exactly_until_it_is_answered(ann, http):
    sent = []

    def misbehave(route):
        headers = route.request.headers
        sent.append((headers["idempotency-key"], headers["if-match"], route.request.post_data))
        if len(sent) == 1:
            route.fulfill(status=503, headers={"Retry-After": "1"})
        elif len(sent) == 2:
            route.fetch()
            route.abort()
        else:
            route.continue_()

    ann.expect_failed_requests()
    ann.open(solo_game(http))
    ann.page.route("**/roll", misbehave)
    ann.press("Roll")
    expect(ann.button("Keep hand")).to_be_visible()

    assert sent == 3 * sent[:1]
    assert (sent[0][1], json.loads(sent[0][2])["seat"]) == ('"1"', 0)
    assert len(events_of(ann, http, "rolled")) == 1
    expect(ann.page.locator(".notice:visible")).to_have_count(0)


def test_an_unanswered_move_is_sent_again_after_the_page_was_closed(ann, http):
    ann.expect_failed_requests()
    ann.open(solo_game(http))
    ann.page.route("**/roll", lambda route: route.abort())
    with ann.page.expect_request("**/roll") as first:
        ann.press("Roll")
    ann.sees("#connection", "Connection lost")
    ann.page.goto("about:blank")
    ann.page.unroute_all(behavior="ignoreErrors")

    ann.page.goto(ann.url)
    ann.page.get_by_role("link", name="Resume your game").click()
    ann.sees("#prompt", "pick dice")
    [roll] = events_of(ann, http, "rolled")
    assert roll["client_seed"] == first.value.post_data_json["client_seed"]


def test_a_game_carries_on_when_the_server_is_back(visit, tmp_path):
    store = f"sqlite:///{tmp_path}/games.db"
    with Server(store=store) as first:
        ann = visit(url=first.url)
        ann.expect_failed_requests()
        ann.open(solo_game(first.http))
        first.kill()
    ann.sees("#connection", "Connection lost")
    ann.press("Roll")

    with Server(store=store, port=first.port) as second:
        ann.sees("#prompt", "pick dice")
        second.http.post(f"/games/{ann.game_id}/reroll", json={"indices": []})
        ann.sees("#round", "Round 2")
        expect(ann.page.locator("#connection")).to_be_hidden()
        ann.page.close()


def test_a_refused_stream_is_reopened_where_it_left_off(ann, http):
    ann.expect_failed_requests()
    ann.page.route("**/stream?*", lambda route: route.fulfill(status=503))
    ann.open(solo_game(http))
    ann.sees("#connection", "Connection lost")
    http.post(f"/games/{ann.game_id}/roll")
    ann.sees("#prompt", "pick dice")
    with ann.page.expect_response(lambda answer: answer.ok and "/stream" in answer.url) as stream:
        ann.page.unroute("**/stream?*")
    assert stream.value.url.endswith("?after=2")
    expect(ann.page.locator("#connection")).to_be_hidden()


def test_a_silent_stream_is_replaced(visit, http):
    ann = visit(hurried=False)
    ann.page.clock.install()
    ann.open(solo_game(http))
    http.post(f"/games/{ann.game_id}/roll")
    ann.sees("#prompt", "pick dice")
    with ann.page.expect_request("**/stream?after=2"):
        ann.page.clock.fast_forward(26_000)
        ann.page.clock.fast_forward(1000)


@pytest.mark.parametrize(("ping_ahead", "shown"), [(None, r"^(10:0|9:)"), (5, r"^(5:0|4:)")])
def test_the_turn_clock_follows_the_servers_time(visit, http, ping_ahead, shown):
    now = datetime.now(UTC)
    ann = visit(hurried=False)
    ann.page.clock.set_system_time(now + timedelta(hours=3))
    if ping_ahead:
        time = (now + timedelta(minutes=ping_ahead)).isoformat(timespec="milliseconds")
        body = f"event: ping\ndata: {json.dumps({'time': time})}\n\n"
        ann.page.route(
            "**/stream?*", lambda route: route.fulfill(body=body, content_type="text/event-stream")
        )
    ann.open(joined_game(http, turn_seconds=600)["id"])
    ann.sees("#clock", re.compile(shown))


def test_running_out_of_time_ends_the_game_on_screen(ann, http):
    game = http.post("/games", json=ONLINE | {"turn_seconds": 1}).json()
    ann.open(game["id"])
    http.post(f"/games/{game['id']}/join", json={"invite": game["invites"][0]["invite"]})
    ann.sees("#explanation", "Ann ran out of time.")
