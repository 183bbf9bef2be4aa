"""Swagger UI, in a browser."""

import json
import re
import time
import uuid
from typing import Annotated

import jwt
import pytest
from fastapi import Depends, FastAPI, HTTPException
from fastapi.security import HTTPBearer
from playwright.sync_api import expect

from poker_dice.app import create_app
from poker_dice.settings import Settings
from tests.support.document import committed
from tests.support.playing import Seat, ok
from tests.support.recorder import operations_in
from tests.support.servers import ForkedServer, served
from tests.support.users import OWNED, OWNER_KEY, SECRET, bearer, signed
from tests.web.chromium import new_page
from tests.web.reader import Operation, Reader
from tests.web.visitor import Visitor

PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1280, "height": 800}
# Swagger UI ignores a wish for reduced motion. Tests without `read` keep its animations.
_STILL = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("*, ::after { animation: none !important; transition: none !important }");
  document.adoptedStyleSheets.push(sheet);
}"""
_UNCOLOURED_ON_REQUEST = """if (location.search === "?uncoloured") {
  let start;
  Object.defineProperty(window, "SwaggerUIBundle", {
    set: (original) => (start = original),
    get: () => (options) => start({ ...options, syntaxHighlight: { activated: false } }),
  });
}"""
# After the page's own listener, which saves what it has created.
_FORGET = 'addEventListener("pagehide", () => sessionStorage.clear())'
# What each example gets with each token in Authorize, where that is not a success. The seat's token
# is another game's.
OWNERS = ["createGame users", "createGame league", "listGames", "listPlayers", "cancelGame"]
NOT_OWNER = dict.fromkeys([*OWNERS, "getMetrics"], "owner_only")
REFUSED = {
    "nothing": NOT_OWNER,
    "seat": NOT_OWNER
    | dict.fromkeys(
        ["start plain", "getSeat", "findMatch practice", "findMatch four"], "invalid_token"
    )
    | dict.fromkeys(["updatePlayer named", "listPlayerGames", "deletePlayer"], "invalid_token"),
    "jwt": NOT_OWNER | dict.fromkeys(["updatePlayer named", "deletePlayer"], "no id"),
    "owner": dict.fromkeys(
        ["start plain", "findMatch practice", "findMatch four"], "not_your_player"
    ),
}


@pytest.fixture(scope="module")
def server():
    with ForkedServer(**OWNED) as running:
        yield running


@pytest.fixture(scope="module")
def http(server):
    return server.http


@pytest.fixture(scope="module")
def tab(browser, server):
    """One for the module, so that Swagger UI's bundle is compiled once."""
    page = new_page(browser, viewport=PHONE)
    page.add_init_script(_STILL + _UNCOLOURED_ON_REQUEST)
    yield Visitor(page, server.url)
    page.context.close()


@pytest.fixture
def visitor(tab):
    yield tab
    tab.page.unroute_all()
    tab.page.evaluate(_FORGET)
    assert tab.take_errors() == []


@pytest.fixture
def read(visitor, http):
    """Opens a part of the document, as Swagger UI is slow to draw it.

    Errors are left out. If operations are named, so are all examples of answers and the syntax
    highlighting. Unless `tagged`, they go in one section, and all others in a folded one.
    """

    def start(*names, coloured=False, tagged=False):
        document = http.get("/openapi.json").json()
        for name, (_, _, operation) in operations_in(document).items():
            successes = {k: v for k, v in operation["responses"].items() if k < "400"}
            operation["responses"] = {"default": {"description": ""}} if names else successes
            if names and not tagged:
                operation["tags"] = ["Play" if name in names else "Operate"]
        visitor.page.route("**/openapi.json", lambda route: route.fulfill(json=document))
        return Reader(visitor, "?uncoloured" if names and not coloured else "")

    return start


def test_a_newcomer_sees_the_game_and_its_first_route_and_unfolds_the_rest_by_keyboard(visit):
    page = Reader(visit(viewport=LAPTOP)).page
    create = Operation(page, "createGame")
    expect(page.get_by_text("Poker dice is poker with dice")).to_be_in_viewport(ratio=1)
    expect(create.block).to_be_in_viewport(ratio=1)
    unfolded = page.locator(".opblock-tag[data-is-open=true] > a").all_inner_texts()
    assert unfolded == page.locator(".opblock-tag > a").all_inner_texts()[:2] == ["Play", "Score"]

    ranking = page.get_by_text("straight, three of a kind, one pair, nothing")
    expect(ranking).to_be_hidden()
    page.get_by_text("Rules and modes").press("Enter")
    expect(ranking).to_be_visible()

    create.toggle()
    expect(create.block.locator(".response[data-code='201'] pre")).to_be_visible()
    assert create.block.bounding_box()["height"] < 2000
    create.block.locator("summary", has_text="422 invalid_request").press("Enter")
    expect(create.block.locator(".response[data-code='422'] pre")).to_contain_text("/mode")

    page.evaluate("location.hash = '#/Online/join'")
    expect(Operation(page, "join").block.locator(".try-out__btn")).to_be_in_viewport()


@pytest.mark.parametrize("kind", REFUSED)
def test_every_example_is_sent_as_it_stands_with_what_is_in_authorize(visitor, read, http, kind):
    """The owner gets the whole document, which is slow, to see that all of it fits a phone."""
    user = signed(uuid.uuid4().hex, name="Real Name")
    real_player = ok(http.get("/players/me", headers=bearer(user)))
    seat = Seat.create(http, token_required=True).token
    token = {"nothing": None, "seat": seat, "jwt": user, "owner": OWNER_KEY}[kind]
    requested = []
    visitor.page.on("request", lambda request: requested.append(request.url))
    reader = read() if kind == "owner" else read(*operations_in(committed()), tagged=True)
    reader.expect_failed_requests()
    if token:
        reader.authorize("token", token)

    outcomes = {}
    for name in reader.operations():
        already_sent = len(reader.sent)
        operation = reader.try_out(name)
        assert reader.sent[already_sent:] == [], name
        for key, example in examples_of(name).items():
            outcomes[f"{name} {key}".strip()] = outcome_of(reader, operation, example)
        assert reader.overflow == 0, name
        operation.toggle()

    assert [url for url in requested if not url.startswith((f"{visitor.url}/", "data:"))] == []
    assert {each.split()[0] for each in outcomes} == operations_in(committed()).keys()
    assert {name: code for name, code in outcomes.items() if code != "ok"} == REFUSED[kind]
    assert ok(http.get("/players/me", headers=bearer(user))) == real_player
    if token:
        assert {each.headers.get("authorization") for each in reader.sent} <= {
            f"Bearer {token}",
            None,
        }
        assert [each.url for each in reader.sent if "dice-token" in each.headers] == []


def examples_of(name):
    body = operations_in(committed())[name][2].get("requestBody")
    return body["content"]["application/json"]["examples"] if body else {"": None}


def outcome_of(reader, operation, example):
    if example:
        operation.choose(example["summary"])
    operation.create_what_it_needs()
    if operation.field("id").count() and not operation.field("id").input_value():
        return "no id"
    answer = operation.execute()
    if example:
        shown = operation.body.input_value()
        assert reader.sent[-1].post_data == shown
        assert json.loads(re.sub("[0-9a-f]{32,}", "<invite>", shown)) == example["value"]
    return "ok" if answer.status < 300 else answer.body["code"]


def test_a_route_that_needs_something_says_so_and_its_button_creates_it(read):
    reader = read("reroll", "bet", "rematch", "roll", "deletePlayer")
    reroll = reader.try_out("reroll")
    expect(reroll.note).to_contain_text("This needs a game in which a reroll is due.")
    expect(reroll.field("id")).to_be_empty()
    reroll.press("Create a game, and roll")
    expect(reroll.note).to_contain_text("This uses your solo game.")
    expect(reroll.note).to_be_focused()
    assert reader.routes_sent() == ["games", "roll"]
    assert reroll.succeed()["last_round"]["round"] == 1
    expect(reroll.note).to_contain_text("Done. In your solo game, seat 0 is to roll next.")

    rematch = reader.try_out("rematch")
    rematch.press("Create a game, and quit it")
    following = rematch.succeed()
    assert reader.try_out("roll").succeed()["id"] == following["id"]

    delete = reader.try_out("deletePlayer")
    delete.press("Create a player")
    assert delete.execute().status == 204
    expect(delete.note).to_contain_text("This needs a player.")
    expect(delete.field("id")).to_be_empty()


def test_opening_another_route_leaves_the_hand_that_was_just_rolled(read, http):
    reader = read("createGame", "roll", "bet", "reroll")
    reader.expect_failed_requests()
    duel = reader.try_out("createGame").choose("A duel at one screen").succeed()
    roll = reader.try_out("roll")
    expect(roll.note).to_contain_text("In your duel, seat 0 is to bet next.")
    assert roll.execute().body["code"] == "wrong_phase"
    bet = reader.try_out("bet")
    assert [bet.succeed()["turn"], bet.succeed()["turn"]] == [1, 0]
    bet.toggle()
    rolled = roll.succeed()

    bet.toggle()
    expect(bet.note).to_contain_text("This needs a duel in which a bet is due.")
    bet.note.get_by_role("link", name="reroll").click()
    expect(Operation(reader.page, "reroll").block.locator(".try-out__btn")).to_be_in_viewport()
    assert reader.routes_sent() == ["games", "roll", "bet", "bet", "roll"]
    assert Seat(http, duel["id"]).game["players"] == rolled["players"]


def test_a_move_shows_its_hands_in_words_and_names_as_text(read):
    reader = read("createGame", "roll", "reroll")
    create = reader.try_out("createGame")
    script = [[6, 6, 5, 5, 1], [6, 6, 6, 6, 6]]
    options = {"ruleset": "classic", "players": [{"name": "<b>Ann"}], "script": script}
    create.body.fill(json.dumps(options))
    create.succeed()
    expect(create.hands).to_have_count(0)
    roll = reader.try_out("roll")
    hand = roll.succeed()["players"][0]["hand"]
    expect(roll.hands).to_have_text([f"<b>Ann: {hand['description']} (A A K K 9)"])
    reroll = reader.try_out("reroll").choose("Keep the hand")
    explanation = reroll.succeed()["last_round"]["explanation"]
    expect(reroll.hands.last).to_have_text(f"Round 1: {explanation}")
    words, text = (each.first.bounding_box() for each in (roll.hands, roll.json))
    assert words["y"] < text["y"]


def test_an_online_duel_keeps_its_ids_and_tokens_through_a_reload_and_a_rematch(read):
    reader = read("createGame", "join", "bet", "quit", "rematch")
    create = reader.try_out("createGame").choose("An online duel")
    create.succeed()
    join = reader.try_out("join")
    duel = create.succeed()
    expect(join.body).to_have_value(re.compile(duel["invites"][0]["invite"]))
    guest = join.succeed()
    assert (guest["id"], guest["seat"]) == (duel["id"], 1)

    reader.reload()
    bet = reader.try_out("bet")
    expect(bet.note).to_contain_text("It sends seat 0's token")
    assert bet.succeed()["events"][0]["seat"] == 0
    expect(bet.note).to_contain_text("It sends seat 1's token")
    assert bet.succeed()["events"][0]["seat"] == 1
    expect(bet.curl).to_contain_text(f"Dice-Token: {guest['token']}")
    assert reader.try_out("quit").succeed()["id"] == duel["id"]
    following = reader.try_out("rematch").succeed()
    assert bet.succeed()["id"] == following["id"] != duel["id"]


def test_a_seats_token_in_authorize_neither_rolls_for_the_opponent_nor_shows_their_dice(read):
    reader = read("createGame", "join", "roll")
    reader.expect_failed_requests()
    table = reader.try_out("createGame").choose("An online table with hidden dice").succeed()
    reader.try_out("join").succeed()
    reader.authorize("token", table["token"])
    roll = reader.try_out("roll")
    expect(roll.note).to_contain_text("It sends the token from Authorize")
    hand = roll.succeed()["own_hand"]
    dice = " ".join(map(str, hand["dice"]))
    expect(roll.hands).to_have_text([f"Your hand: {hand['description']} ({dice})"])
    assert roll.execute().body["code"] == "not_your_turn"
    expect(roll.hands).to_have_count(0)


def test_the_example_of_quitting_makes_the_seat_on_turn_leave(read):
    reader = read("createGame", "join", "bet", "quit")
    reader.try_out("createGame").choose("An online duel").succeed()
    reader.try_out("join").succeed()
    assert reader.try_out("bet").succeed()["turn"] == 1
    assert reader.try_out("quit").succeed()["events"][0]["seat"] == 1


def test_what_the_owner_only_looks_at_is_not_filled_in_for_a_change(read, http):
    player, game = ok(http.post("/players")), Seat.create(http)
    reader = read("getPlayer", "deletePlayer", "getGame", "quit")
    reader.authorize("token", OWNER_KEY)
    for looking, changing, id in (
        ("getPlayer", "deletePlayer", player["id"]),
        ("getGame", "quit", game.id),
    ):
        look = reader.try_out(looking)
        look.field("id").fill(id)
        expect(look.note).to_contain_text("the id that you typed")
        assert look.succeed()["id"] == id
        expect(reader.try_out(changing).field("id")).to_be_empty()


def test_the_owner_finds_and_cancels_the_example_league_game(read):
    reader = read("createGame", "listGames", "listPlayers", "cancelGame")
    games, players, cancel = map(reader.try_out, ("listGames", "listPlayers", "cancelGame"))
    for operation in (games, players, cancel):
        expect(operation.note).to_contain_text("This needs the owner's key.")
    reader.authorize("token", OWNER_KEY)
    expect(games.note).to_have_text(
        "It sends the token from Authorize, which must be the owner's key."
    )

    create = reader.try_out("createGame")
    game = create.choose("A rated game in your own league, with the owner's key").succeed()
    assert games.succeed()["games"][0]["user_ids"] == ["example-ann", "example-bo"]
    assert [each["user_id"] for each in players.succeed()["players"]] == ["example-ann"]
    expect(cancel.note).to_contain_text("This uses your table.")
    cancelled = cancel.succeed()
    assert (cancelled["id"], cancelled["result"]["reason"]) == (game["id"], "cancelled")
    expect(cancel.note).to_contain_text("Done. In your table, play is over.")


def test_a_game_that_the_owner_has_listed_is_not_filled_in(read, http):
    game = Seat.create(http)
    reader = read("listGames", "getGame", "cancelGame")
    reader.authorize("token", OWNER_KEY)
    assert reader.try_out("listGames").succeed()["games"][0]["id"] == game.id
    for name in ("getGame", "cancelGame"):
        operation = reader.try_out(name)
        expect(operation.note).to_contain_text("This needs a game")
        expect(operation.field("id")).to_be_empty()


def test_a_users_real_player_is_filled_in_for_reading_only(read):
    reader = read("createPlayer", "getPlayer", "updatePlayer")
    create, rename = reader.try_out("createPlayer"), reader.try_out("updatePlayer")
    expect(rename.field("id")).to_have_value(create.succeed()["id"])
    reader.authorize("token", signed(uuid.uuid4().hex, name="Real Name"))
    real = create.succeed()
    assert reader.try_out("getPlayer").succeed()["name"] == "Real Name"
    expect(rename.note).to_contain_text(f"is not filled in. To go ahead, paste {real['id']}.")
    expect(rename.field("id")).to_be_empty()
    rename.field("id").fill(real["id"])
    expect(rename.note).to_contain_text("the id that you typed")
    assert rename.succeed() | {"token": None} == real | {"name": "Annie"}


def test_a_users_match_is_filled_in_but_not_for_quitting_or_cancelling(read):
    reader = read("findMatch", "getGame", "quit", "cancelGame")
    reader.authorize("token", signed(uuid.uuid4().hex))
    match = reader.try_out("findMatch").succeed()
    get = reader.try_out("getGame")
    assert get.succeed()["id"] == match["id"]
    expect(get.note).to_have_text("This uses your match.")
    for ending in map(reader.try_out, ("quit", "cancelGame")):
        expect(ending.note).to_contain_text("Your match may be real")
        expect(ending.field("id")).to_be_empty()


def test_each_seat_of_an_online_table_asks_for_its_rematch_in_turn(read):
    reader = read("createGame", "join", "quit", "rematch")
    reader.try_out("createGame").choose("An online table with hidden dice").succeed()
    reader.try_out("join").succeed()
    reader.try_out("quit").succeed()
    rematch = reader.try_out("rematch")
    waiting = rematch.succeed()
    expect(rematch.note).to_contain_text("It sends seat 1's token")
    started = rematch.succeed()
    assert (waiting["phase"], started["phase"], started["id"]) == ("waiting", "roll", waiting["id"])


def test_a_player_that_the_server_has_lost_is_forgotten(read, http):
    reader = read("createPlayer", "findMatch")
    reader.expect_failed_requests()
    player = reader.try_out("createPlayer").succeed()
    http.delete("/players/me", headers=bearer(player["token"])).raise_for_status()
    find = reader.try_out("findMatch")
    assert find.execute().body["code"] == "invalid_token"
    find.press("Create a player")
    assert find.succeed()["pool"]


def test_the_jwt_that_authorize_describes_moves_in_the_example_for_users(read):
    reader = read("createGame", "roll")
    reader.authorize("token", OWNER_KEY)
    reader.try_out("createGame").choose("For two of your users, with the owner's key").succeed()
    reader.page.locator(".btn.authorize").first.click()
    recipe = reader.page.locator(".modal-ux code", has_text="jwt.encode").inner_text()
    reader.page.locator(".modal-ux .close-modal").click()
    reader.authorize("diceToken", eval(recipe, {"jwt": jwt, "time": time, "secret": SECRET}))
    assert reader.try_out("roll").succeed()["players"][0]["hand"]


def test_the_one_token_of_a_local_game_is_sent_for_every_seat(read):
    reader = read("createGame", "bet", "getSeat")
    create = reader.try_out("createGame")
    create.body.fill('{"mode": "duel", "token_required": true}')
    duel = create.succeed()
    bet = reader.try_out("bet")
    expect(bet.note).to_contain_text("sends the game's token")
    for seat in (0, 1):
        move = bet.succeed()
        assert (move["id"], move["events"][0]["seat"]) == (duel["id"], seat)
    assert reader.try_out("getSeat").succeed()["seats"] == [0, 1]


def test_a_hidden_game_gets_its_token_for_advice_and_is_reviewed_only_once_finished(read, http):
    names = ("roll", "reroll", "getSeat", "getGameAdvice", "getGameReview")
    reader = read("createGame", *names)
    create = reader.try_out("createGame")
    game = create.choose("Hidden dice: a rich hero against a poor innkeeper").succeed()
    move = reader.try_out("roll").succeed()
    assert (move["id"], move["hidden"]) == (game["id"], True)
    assert reader.try_out("getSeat").succeed()["hand"] == move["own_hand"]
    seat = {"Dice-Token": game["token"]}
    while move["phase"] == "raise":
        move = http.post(f"/games/{game['id']}/call", headers=seat).raise_for_status().json()

    advice = reader.try_out("getGameAdvice")
    assert advice.succeed()["goal"] == "win"
    expect(advice.curl).to_contain_text(f"Dice-Token: {game['token']}")
    move = reader.try_out("reroll").succeed()
    assert (move["id"], move["last_round"]["round"]) == (game["id"], 1)
    review = reader.try_out("getGameReview")
    expect(review.note).to_contain_text("finished if its dice are hidden")
    review.press("Create a game, and play a round")
    assert [turn["round"] for turn in review.succeed()["turns"]] == [1]


def test_a_puzzle_keeps_its_own_id(read):
    reader = read("createGame", "getPuzzle", "answerPuzzle")
    reader.try_out("createGame").succeed()
    for name in ("answerPuzzle", "getPuzzle"):
        operation = reader.try_out(name)
        expect(operation.field("id")).to_have_value("today")
        assert operation.succeed()["ruleset"] == "five-dice"


def test_authorize_opens_at_its_first_field(read):
    page = read("createGame").page
    page.locator(".btn.authorize").first.click()
    expect(page.locator(".auth-container input").first).to_be_focused()
    expect(page.get_by_text("Give one of these")).to_be_in_viewport()


def test_a_typed_id_stays_until_the_pages_own_is_asked_for(read, http):
    reader = read("createGame", "roll")
    create, roll = reader.try_out("createGame"), reader.try_out("roll")
    first = create.succeed()
    typed = Seat.create(http)
    roll.field("id").fill(typed.id)
    own = create.succeed()
    roll.field("id").blur()  # as a real click on Execute would
    expect(roll.note).to_contain_text("This uses the id that you typed.")
    assert roll.succeed()["id"] == typed.id
    for text, said in ((first["id"], "the id that you typed"), ("", "The id is empty.")):
        roll.field("id").fill(text)
        expect(roll.note).to_contain_text(said)
    roll.press("Use this page's game")
    assert roll.succeed()["id"] == own["id"]


def test_a_token_from_authorize_wins_and_a_pasted_bearer_is_named(read):
    reader = read("createPlayer", "updatePlayer")
    reader.expect_failed_requests()
    player = reader.try_out("createPlayer").succeed()
    reader.authorize("token", f"Bearer {player['token']}")
    rename = reader.try_out("updatePlayer")
    expect(rename.note).to_contain_text("It sends the token from Authorize")
    assert 'begins with "Bearer "' in rename.execute().body["detail"]


def test_a_players_token_is_sent_for_its_match(read):
    reader = read("findMatch", "quit")
    find = reader.try_out("findMatch")
    find.press("Create a player")
    match = find.succeed()
    quit = reader.try_out("quit")
    assert quit.succeed()["id"] == match["id"]
    expect(quit.curl).to_contain_text(
        f"Dice-Token: player_{match['players'][match['seat']]['player_id']}"
    )


def test_requests_go_to_the_pages_own_server_whatever_the_document_says(visitor, http):
    document = http.get("/openapi.json").json() | {"servers": [{"url": "/behind-a-proxy"}]}
    visitor.page.route("**/openapi.json", lambda route: route.fulfill(json=document))
    assert Reader(visitor).try_out("score").succeed()["category"] == "two_pair"


def test_an_empty_required_body_is_told_what_it_lacks(read):
    reader = read("score")
    reader.expect_failed_requests()
    score = reader.try_out("score")
    score.body.fill("")
    assert '"dice" is required' in score.execute().body["detail"]


def test_a_long_answer_is_shown_without_an_element_for_each_value(read):
    reader = read("scoreBatch", coloured=True)
    batch = reader.try_out("scoreBatch")
    batch.body.fill(json.dumps({"hands": [[1, 2, 3, 4, 5]] * 1000}))
    assert batch.execute().text.endswith("Only the start is shown. Copy or download it all.")
    assert batch.block.locator(".live-responses-table *").count() < 100
    with reader.page.expect_download() as download:
        batch.block.get_by_role("button", name="Download").click()
    assert len(json.loads(download.value.path().read_text())["scores"]) == 1000


def test_it_works_under_a_prefix_in_a_host_app_with_its_own_sign_in(visit):
    def signed_in(given: Annotated[object, Depends(HTTPBearer(scheme_name="host"))]):
        if given.credentials != "open sesame":
            raise HTTPException(403)

    dice = create_app(Settings(access_log=False), dependencies=[Depends(signed_in)])
    host = FastAPI(lifespan=dice.router.lifespan_context)
    host.mount("/dice", dice)
    with served(host) as http:
        reader = Reader(visit(viewport=PHONE, url=str(http.base_url.join("/dice"))))
        reader.expect_failed_requests()
        reader.page.evaluate("history.replaceState(null, '', '#/Online/start')")
        reader.page.reload()
        start = Operation(reader.page, "start")
        expect(start.block.locator(".opblock-summary")).to_be_in_viewport()
        start.block.locator(".try-out__btn").click()
        start.press("Create an online table")
        expect(start.note).to_contain_text("That failed: Not authenticated")
        reader.authorize("host", "open sesame")
        start.press("Create an online table")
        assert start.succeed()["phase"] == "roll"
        start.block.locator("summary", has_text="409").click()
        conflict = start.block.locator(".response[data-code='409']")
        conflict.locator(".examples-select select").select_option("wrong_phase")
        expect(conflict.locator("pre")).to_contain_text("Play has started already.")
        assert reader.overflow == 0
        link = reader.page.get_by_text("Every code").evaluate("link => link.href")
        assert "wrong_phase" in http.get(link).raise_for_status().text
