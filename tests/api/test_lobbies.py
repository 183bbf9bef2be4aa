"""A table that is waiting: joining, starting, and sitting down again for a rematch."""

from tests.support.hot_routes import BOTH_HANDLERS
from tests.support.playing import ONLINE, Seat, ok, refusal
from tests.support.tables import BOT, REMOTE, guest_of, of_seats, online_table, types

KEY = "a-key-of-sixteen-or-more"


def finished_table(http, seats=3, guests=None):
    everyone = online_table(http, seats, guests)
    if guests is not None:
        everyone[0].play("start")
    for seat in everyone[1:]:
        seat.play("quit")
    return everyone


def test_one_invite_seats_a_group_and_play_starts_when_no_seat_is_free(http):
    created = ok(http.post("/games", json={"mode": "table", "players": [{}, REMOTE, BOT, REMOTE]}))
    first, second = created["invites"]
    assert (first["seat"], second["seat"], first["invite"]) == (1, 3, second["invite"])
    assert (of_seats(created, "status"), created["lead"]) == (["playing", "waiting"] * 2, None)
    stranger = Seat(http, created["id"])
    joins = [stranger.play("join", invite=first["invite"]) for _ in range(2)]
    assert [(each["seat"], each["phase"]) for each in joins] == [(1, "waiting"), (3, "roll")]
    assert types(stranger.history) == ["created", "joined", "joined", "started"]
    assert refusal(stranger.send("join", invite=first["invite"])) == (409, "game_full")


@BOTH_HANDLERS
def test_only_the_creator_starts_early_and_only_with_two_seats_filled(http):
    (host,) = online_table(http, 4, guests=0)
    assert refusal(host.send("start")) == (409, "wrong_phase")
    guest = guest_of(host)
    assert of_seats(host.game, "actions") == [["start", "quit"], ["quit"], [], []]
    assert refusal(guest.send("start")) == (409, "not_your_turn")
    game = host.play("start")
    assert (game["events"][0]["seat"], of_seats(game, "credits")) == (0, [100, 100, 0, 0])
    assert of_seats(game, "status") == ["playing", "playing", "empty", "empty"]
    assert refusal(host.send("join", invite=host.invite)) == (409, "game_full")
    assert guest.play("quit")["result"]["places"] == [1, 2, None, None]
    assert refusal(Seat.create(http, **ONLINE).send("start")) == (409, "wrong_phase")


def test_a_guest_who_quits_frees_the_seat_and_comes_back_as_a_new_guest(http):
    (host,) = online_table(http, 3, guests=0)
    guest = guest_of(host, key=KEY, name="Bo")
    game = guest.play("quit", key="1")
    assert (game["phase"], game["players"][1]["status"]) == ("waiting", "waiting")
    assert game["players"][1]["name"] == "Player 2"
    again = guest_of(host, key=KEY)
    assert again.token == guest_of(host, key=KEY).token != guest.token
    assert refusal(guest.send("quit")) == (401, "invalid_token")
    assert "idempotent-replayed" not in again.send("quit", key="1").headers
    assert types(host.history) == ["created", "joined", "left", "joined", "left"]


@BOTH_HANDLERS
def test_the_creator_may_turn_a_guest_away_and_nobody_else_may(http):
    host, bo, cy = online_table(http, 4, guests=2)
    for seat, named in [(bo, 2), (bo, 0), (host, 3), (host, 5)]:
        assert refusal(seat.send("quit", seat=named)) == (409, "not_your_turn")
    assert of_seats(host.play("quit", seat=1), "status")[:3] == ["playing", "waiting", "playing"]
    assert refusal(bo.send("quit")) == (401, "invalid_token")
    host.play("start")
    assert refusal(host.send("quit", seat=2)) == (409, "not_your_turn")
    assert cy.game["result"] is None


def test_the_creators_quit_ends_a_waiting_table_with_no_contest(http):
    host, guest = online_table(http, 3, guests=1)
    assert host.play("quit")["result"] == {"reason": "quit", "winner": None, "places": None}
    assert refusal(guest.send("rematch")) == (409, "wrong_phase")


def test_a_rematch_waits_for_each_human_to_ask(http):
    ann, bo, cy = finished_table(http, 4, guests=2)
    game = bo.play("rematch")
    assert (game["phase"], game["turn_deadline"]) == ("waiting", None)
    assert of_seats(game, "status") == ["waiting", "playing", "waiting", "empty"]
    assert refusal(ann.but(id=game["id"]).send("join", invite=ann.invite))[1] == "invalid_invite"
    assert bo.play("rematch") == game
    cy.play("rematch")
    game = ann.play("rematch")
    assert (game["phase"], of_seats(game, "credits")) == ("roll", [100, 100, 100, 0])
    assert ann.but(id=game["id"]).play("roll")["turn"] == 1


def test_two_may_start_a_rematch_and_whoever_missed_it_may_play_the_next(http):
    ann, bo, cy = finished_table(http)
    second = bo.play("rematch")["id"]
    assert refusal(bo.but(id=second).send("start")) == (409, "wrong_phase")
    cy.play("rematch")
    assert refusal(ann.but(id=second).send("start")) == (409, "not_your_turn")
    assert cy.but(id=second).play("start")["lead"] == 1
    assert ann.play("rematch")["players"][0]["status"] == "empty"
    assert of_seats(bo.but(id=second).play("quit"), "actions") == [["rematch"]] * 3
    third = ann.but(id=second).play("rematch")
    assert (third["players"][0]["status"], third["players"][0]["credits"]) == ("playing", 100)


def test_one_human_may_start_a_rematch_with_a_bot(http):
    host = Seat.create(http, mode="table", players=[{}, BOT, REMOTE])
    guest = guest_of(host)
    host.play("quit")
    guest.play("quit")
    rematch = guest.play("rematch")
    assert (rematch["phase"], of_seats(rematch, "actions")[2]) == ("waiting", ["start", "quit"])
    game = guest.but(id=rematch["id"]).play("start")
    assert (of_seats(game, "status"), game["turn"]) == (["empty", "playing", "playing"], 2)


def test_a_quit_from_a_waiting_rematch_frees_the_seat_and_the_last_one_out_ends_it(http):
    ann, bo, cy = finished_table(http)
    second = ann.play("rematch")["id"]
    bo.play("rematch")
    assert ann.but(id=second).play("quit")["phase"] == "waiting"
    assert bo.but(id=second).play("quit")["result"]["places"] is None
    assert cy.but(id=second).play("rematch")["players"][2]["status"] == "playing"


def test_a_rematch_at_one_screen_starts_at_once(http):
    seat = Seat.create(http, mode="table")
    seat.play("quit")
    assert seat.play("rematch")["phase"] == "roll"
