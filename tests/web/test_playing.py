"""Games at one browser, and the check of their dice."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.visitor import PLAIN_HTTP_HOST, events_of, game_of


def create(http, **options):
    return http.post("/games", json=options).raise_for_status().json()["id"]


def test_a_solo_game_is_played_to_its_end_and_again(ann, http):
    ann.start("Solo", ruleset="Classic", rounds=1)
    ann.press("Roll")
    ann.reroll(0, 3)
    ann.sees("#prompt", "1 reroll left")
    ann.reroll(4)

    ann.sees("#headline", "Game over")
    hand = game_of(ann, http)["players"][0]["hand"]
    ann.sees_hand("Ann", hand)
    expect(ann.dice("Ann")).to_have_text([["9", "10", *"JQKA"][die - 1] for die in hand["dice"]])
    ann.sees("#history", hand["label"])
    throws = events_of(ann, http, "rolled", "rerolled")
    assert [throw.get("indices") for throw in throws] == [None, [0, 3], [4]]
    assert len({throw["client_seed"] for throw in throws} - {""}) == 3

    finished = ann.game_id
    ann.press("Rematch")
    ann.sees("#prompt", "Ann, roll the dice.")
    assert ann.game_id == http.get(f"/games/{finished}").json()["next_game_id"]


def test_a_game_for_credits_is_played_to_its_end(ann, http):
    ann.start("For credits", rounds=1)
    expect(ann.page.locator(".payout")).to_have_text(["+3", "+2", "+1", "\N{MINUS SIGN}1"])
    ann.press("Roll")
    ann.sees(".purse", "Bet 199 credits")
    ann.press("Keep hand")

    ann.sees("#headline", "Game over")
    game = game_of(ann, http)
    ann.sees(".credits", f"{game['players'][0]['credits']} credits")
    ann.sees("#prompt", game["last_round"]["explanation"])
    expect(ann.dice("Ann").locator("circle")).to_have_count(sum(game["players"][0]["hand"]["dice"]))


def test_a_duel_at_one_screen_is_played_to_its_end(ann, http):
    ann.start("At one screen", rounds=1, opponent="Bo")
    ann.press("Bet 3", "Bet 2", "Roll", "Keep hand", "Roll")
    ann.reroll(1)

    ann.sees("#explanation", "The last round has been played.")
    game = game_of(ann, http)
    assert game["last_round"]["bets"] == [3, 2]
    headlines = {0: "Ann wins the game", 1: "Bo wins the game", None: "The game is a draw"}
    ann.sees("#headline", headlines[game["result"]["winner"]])
    for player in game["players"]:
        ann.sees_hand(player["name"], player["hand"])


def test_a_duel_with_the_bot_shows_each_of_its_moves_once(ann, http):
    ann.start("Against the bot")
    ann.sees("#round", "Round 1 of 5")
    ann.page.evaluate("""() => {
      window.said = [];
      const note = (changes) => said.push(...changes.flatMap((c) => [...c.addedNodes]));
      new MutationObserver(note).observe(document.querySelector("[role=log]"), {childList: true});
    }""")
    for _ in range(5):
        ann.press("Bet 2", "Roll", "Keep hand")

    ann.sees("#explanation", "The last round has been played.")
    expect(ann.page.locator("#history li")).to_have_count(5)
    said = ann.page.evaluate("said.map((node) => node.textContent)")
    moves = [line for line in said if re.match("Bot (bets|rolls|rerolls|keeps)", line)]
    verbs = [line.split()[1].replace("keeps", "rerolls") for line in moves]
    assert verbs == 5 * ["bets", "rolls", "rerolls"]
    ann.sees_hand("Bot", game_of(ann, http)["players"][1]["hand"])


def test_a_double_tap_does_not_bet_for_the_opponent(visit, http):
    ann = visit(hurried=False)
    ann.open(create(http, mode="duel"))
    ann.button("Bet 3").dblclick(delay=50)
    ann.sees("#prompt", "Player 2, place your bet.")
    assert [bet["seat"] for bet in events_of(ann, http, "bet")] == [0]


def test_the_hint_marks_the_best_reroll_and_shows_its_odds(ann, http):
    game_id = create(http, seed="hint")
    http.post(f"/games/{game_id}/roll")
    best = http.get(f"/games/{game_id}/advice").json()["best"]
    assert best["indices"]
    ann.open(game_id)
    ann.press("Hint")

    ann.sees("#advice", "Reroll")
    assert ann.dice_with("Player 1", "marked") == best["indices"]
    widths = ann.page.locator(".bar").evaluate_all("bars => bars.map((bar) => bar.style.width)")
    assert sorted(float(width.rstrip("%")) / 100 for width in widths) == pytest.approx(
        sorted(filter(None, best["odds"].values())), rel=1e-4
    )


def test_a_game_is_played_by_keyboard_alone(ann, http):
    def type_when(selector, *keys):
        ann.page.locator(selector).wait_for()
        for key in keys:
            ann.page.keyboard.press(key)

    ann.page.goto(ann.url)
    type_when("form", "Tab", "ArrowUp", "Tab", "ArrowRight", "ArrowRight", "Enter")
    type_when("#controls .primary:focus", "Enter")
    type_when(".die:focus", "Space", "Tab", "Space", "5", "1")
    expect(ann.page.get_by_role("button", pressed=True)).to_have_count(2)
    type_when(".die:focus", "r")
    type_when(".die:focus", "k")

    ann.sees("#round", "Round 2")
    expect(ann.button("Roll")).to_be_focused()
    assert [event["indices"] for event in events_of(ann, http, "rerolled")] == [[1, 4], []]


@pytest.mark.parametrize(("motion", "tumbling"), [("no-preference", 5), ("reduce", 0)])
def test_dice_tumble_unless_motion_is_reduced(visit, http, motion, tumbling):
    ann = visit(reduced_motion=motion)
    ann.open(create(http))
    ann.page.evaluate("() => { window.runs = 0; Element.prototype.animate = () => runs++; }")
    ann.press("Roll")
    ann.sees("#prompt", "pick dice")
    assert ann.page.evaluate("runs") == tumbling


def test_an_unknown_game_leads_to_the_start_with_the_problems_detail(ann, http):
    ann.expect_failed_requests()
    ann.page.goto(f"{ann.url}/#game=gone")
    ann.sees("#notice", http.get("/games/gone").json()["detail"])
    expect(ann.button("Start game")).to_be_visible()
    assert "gone" not in ann.page.url


def test_the_page_works_behind_a_path_prefix(visit, server):
    def strip_prefix(route):
        if "/prefix/" in route.request.url:
            route.continue_(url=route.request.url.replace("/prefix/", "/"))
        else:
            route.abort()

    ann = visit(url=f"{server.url}/prefix")
    ann.page.route("**/*", strip_prefix)
    ann.start("With a friend")
    assert ann.invite_link.startswith(f"{server.url}/prefix/#game=")
    ann.leave()
    ann.sees("#explanation", "Ann left the game.")


def test_the_dice_check_passes_an_honest_history_and_no_tampered_one(ann, http):
    ann.open(create(http, mode="duel", players=[{}, {"kind": "bot"}], rounds=1))
    ann.press("Bet 1", "Roll")
    ann.reroll(0, 1)
    ann.sees("#explanation", "The last round has been played.")
    path = f"/games/{ann.game_id}"

    def check(tamper):
        """Serves the history three events to a page."""
        events = http.get(f"{path}/events").json()["events"]
        tamper(events)

        def answer(route):
            after = int(re.search(r"after=(\d+)", route.request.url)[1])
            rest = [event for event in events if event["seq"] > after]
            route.fulfill(json={"events": rest[:3], "has_more": len(rest) > 3})

        ann.page.route("**/events?*", answer)
        ann.press("Check the dice")
        ann.await_table()
        ann.page.unroute("**/events?*")
        return " ".join(ann.page.locator(".failed").all_inner_texts())

    def turn_die(seq, index):
        def tamper(events):
            dice = events[seq - 1]["hand"]["dice"]
            dice[index] = dice[index] % 10 + 1

        return tamper

    own_roll, own_reroll, bots_roll = 4, 5, 6
    assert check(lambda events: None) == ""
    ann.sees("#check", re.compile(r"The dice check out.*4 recomputed.*sent \(2\)", re.DOTALL))
    assert "Throw 1 of Bot in round 1 should have been" in check(turn_die(bots_roll, 0))
    ann.sees("#verdict", "The dice do not check out.")
    kept_die = check(turn_die(own_reroll, 4))
    assert "Throw 2 of Player 1 in round 1 should have been" in kept_die
    assert "dice that this browser was shown" in kept_die
    assert "seed that this browser sent" in check(lambda e: e[own_roll - 1].update(client_seed=""))
    assert "out of order" in check(lambda events: events[bots_roll - 1].update(throw=1))
    assert "gaps" in check(lambda events: events.pop(bots_roll - 1))


def test_the_dice_check_holds_the_server_to_the_commitment_first_seen(ann, http):
    game_id, other_id = create(http), create(http)
    ann.open(game_id)
    swapped = http.post(f"/games/{other_id}/quit").json()["fairness"]
    finished = http.post(f"/games/{game_id}/quit").json() | {"fairness": swapped}
    ann.page.route(f"**/games/{game_id}", lambda route: route.fulfill(json=finished))
    ann.page.reload()
    ann.press("Check the dice")
    ann.sees(".failed", "does not match the commitment")


def test_plain_http_plays_and_says_what_the_dice_check_needs(visit, server):
    ann = visit(url=f"http://{PLAIN_HTTP_HOST}:{server.port}")
    ann.start("With a friend")
    ann.press("Copy link")
    ann.sees("#copy", "Copied")
    ann.leave()
    ann.press("Check the dice")
    ann.sees("#verdict", "needs https or localhost")
