"""Seats that are gone or never came, and games that were called off."""

from playwright.sync_api import expect

from tests.support.servers import wait_until
from tests.web.test_review import play
from tests.web.visitor import accept, create

PAIR, NOTHING = [2, 2, 5, 7, 9], [1, 3, 5, 7, 9]


def test_leaving_while_ahead_is_warned_of_and_explained(ann, http):
    players = [{"name": "Ann"}, {"name": "Bo", "kind": "bot"}, {"name": "Cy", "kind": "bot"}]
    script = [5 * [4], NOTHING, NOTHING, *6 * [PAIR]]
    ann.open(create(http, mode="table", players=players, script=script))
    ann.press("Roll", "Keep hand")
    ann.press("Leave")
    ann.sees("#leaving-cost", "You are ahead, but leaving ranks you below all who stay.")
    ann.press("Leave the game")
    ann.sees("#explanation", "Leavers rank below all who stay. Of those, Bo has more credits")


def test_a_seat_that_timed_out_long_ago_still_says_so(ann, serve, clock):
    http = serve()
    players = [{"name": "Ann"}, {"name": "Bo"}, {"name": "Cy"}, *3 * [{"kind": "bot"}]]
    game_id = create(http, mode="table", players=players, turn_seconds=60)
    game = f"/games/{game_id}"
    clock.advance(61)
    wait_until(lambda: http.get(game).json()["players"][0]["status"] == "left")
    state = http.post(f"{game}/quit", json={"seat": 1}).json()
    while state["version"] < 520:
        body = {"indices": []} if state["phase"] == "reroll" else {}
        state = http.post(f"{game}/{state['phase']}", json=body).raise_for_status().json()

    ann.page.goto(str(http.base_url.join(f"/#game={game_id}")))
    expect(ann.seat("Ann")).to_contain_text("Timed out")
    expect(ann.seat("Bo")).to_contain_text("Left")
    ann.page.goto("about:blank")


def test_a_latecomer_to_a_rematch_is_told_that_they_are_watching(ann, http):
    ann.start("With a group", Seats=3)
    bo, cy = (accept(http, ann.invite_link, name) for name in ("Bo", "Cy"))
    bo("quit")
    cy("quit")
    bo("rematch")
    cy("start", game_id=cy("rematch")["id"])
    ann.press("Go to rematch")
    ann.sees("#prompt", "This rematch began without you, so you are watching. Waiting for Bo")
    ann.sees("#terms", "Watching")


def test_a_game_that_is_called_off_has_no_round_and_no_dice_to_check(ann):
    ann.start("With a group", Rounds=3)
    ann.leave()
    ann.sees("#headline", "Called off")
    ann.sees("#round", "Not played")
    expect(ann.page.locator("#controls button")).to_have_count(0)
    expect(ann.page.locator(".die:visible")).to_have_count(0)


def test_a_low_place_for_a_timeout_is_explained_and_is_not_called_leaving(club):
    script = [5 * [4], NOTHING, PAIR, PAIR, NOTHING, PAIR, NOTHING]
    players = [{"name": name} for name in ("Ann", "Bo", "Cy")]
    options = {"players": players, "rounds": 3, "turn_seconds": 60, "script": script}
    game_id = create(club.http, mode="table", **options)
    play(club.http, game_id, *3 * ["roll"], [], [], [], "roll", "roll")
    club.miss(game_id)
    play(club.http, game_id, [], [], "roll", "roll", [], [])
    ann = club.visitor()
    ann.open(game_id)
    ann.sees("#explanation", "Players who leave or run out of time rank below all who stay.")
    ann.sees("#history", "Ann · timed out")
    ann.press("Review")
    ann.page.get_by_role("radio", name="Ann").check()
    ann.sees("#summary", "and ran out of time, so came 3rd.")
