"""What a table's rematch says and offers while it waits."""

from playwright.sync_api import expect


def buttons(visitor):
    return visitor.page.locator("#controls button")


def test_a_rematch_with_a_bot_says_that_it_can_start_without_the_others(ann, http):
    players = [{"name": "Bo"}, {"kind": "bot"}, {"kind": "remote"}]
    bo = http.post("/games", json={"mode": "table", "players": players}).json()
    ann.join(f"{ann.url}/#game={bo['id']}&invite={bo['invites'][0]['invite']}", "Ann")
    http.post(f"/games/{bo['id']}/quit", headers={"Dice-Token": bo["token"]}).raise_for_status()
    ann.sees("#prompt", "Ann, roll the dice.")
    ann.leave()
    ann.press("Rematch")
    ann.sees("#prompt", "Waiting for Bo. You can start without them.")
    ann.press("Start now")
    ann.sees("#prompt", "Ann, roll the dice.")


def test_a_rematch_of_the_owners_game_is_not_taken_for_a_match(club):
    game_id = club.pair("Ann", "Bo", pool="friday")
    club.move(game_id, "Ann", "roll")
    club.move(game_id, "Bo", "quit")
    ann = club.visitor("Ann")
    ann.open(game_id)
    ann.press("Rematch")
    for _ in ("as handed over", "after a reload"):
        ann.sees("#terms", "Not rated: a rematch")
        expect(buttons(ann)).to_have_count(0)
        expect(ann.page.locator("#prompt")).to_have_text("Waiting for Bo…")
        ann.page.reload()

    club.move(game_id, "Bo", "rematch")
    club.move(ann.game_id, "Bo", "quit")
    ann.sees("#headline", "Ann wins the game")
    expect(buttons(ann)).to_have_text(["Rematch"])
