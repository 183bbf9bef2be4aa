"""Remote seats, retries and the turn clock."""

import pytest

from tests.support.hot_routes import BOTH_HANDLERS
from tests.support.playing import ONLINE, Seat, faults, next_move, ok, online_duel, play_on, refusal
from tests.support.servers import ForkedServer

KEY = "a-key-of-sixteen-or-more"
MOVES = {"bet": {"amount": 1}, "roll": {}, "reroll": {"indices": []}, "quit": {}}


def test_a_game_waits_for_its_remote_seat_and_anyone_may_watch(http):
    host = Seat.create(http, **ONLINE)
    game = host.but(token=None).game
    assert (game["phase"], game["turn"], game["turn_deadline"]) == ("waiting", None, None)
    assert [player["actions"] for player in game["players"]] == [["quit"], []]
    assert refusal(host.send("bet", amount=1)) == (409, "wrong_phase")

    joined = host.but(token=None).play("join", invite=host.invite, name=" Bo ")
    assert (joined["seat"], joined["phase"], joined["players"][1]["name"]) == (1, "bet", "Bo")
    assert joined["turn_seconds"] == 86_400
    assert joined["token"] != host.token


def test_a_join_is_refused_for_the_first_reason_that_applies(http):
    host, _ = online_duel(http)
    assert refusal(host.send("join", invite="guess")) == (403, "invalid_invite")
    assert refusal(host.send("join", invite=host.invite, key=KEY)) == (409, "game_full")
    assert list(faults(host.send("join", invite=host.invite, key="short"))) == ["Idempotency-Key"]
    assert refusal(Seat.create(http).send("join", invite="any")) == (409, "game_full")
    host.play("quit")
    assert refusal(host.send("join", invite="guess")) == (403, "invalid_invite")
    assert refusal(host.send("join", invite=host.invite)) == (409, "game_finished")


def test_a_join_whose_answer_was_lost_gets_the_same_token_for_the_games_whole_life(http):
    host = Seat.create(http, **ONLINE)
    first = host.send("join", invite=host.invite, key=KEY)
    seats, game = [host, host.but(token=first.json()["token"])], first.json()
    for n in range(40):
        game = play_on(seats, game, key=f"move-{n}")
    host.play("quit")
    again = host.send("join", invite=host.invite, key=KEY)
    assert ok(again)["token"] == first.json()["token"]
    assert again.headers["idempotent-replayed"] == "true"
    assert "idempotent-replayed" not in first.headers

    other = Seat.create(http, **ONLINE)
    assert other.play("join", invite=other.invite, key=KEY)["token"] != first.json()["token"]


def test_a_game_that_nobody_joined_has_no_winner_and_no_rematch(http):
    host = Seat.create(http, **ONLINE, rounds=5)
    game = host.play("quit")
    assert (game["result"], game["players"][0]["actions"]) == (
        {"reason": "quit", "winner": None, "places": None},
        [],
    )
    assert refusal(host.send("rematch")) == (409, "wrong_phase")


@BOTH_HANDLERS
@pytest.mark.parametrize("route", MOVES)
def test_each_wrong_token_gets_its_refusal_on_every_move(http, route):
    host, guest = seats = online_duel(http)
    game = host.game
    while route not in game["players"][0]["actions"]:
        game = play_on(seats, game)

    def attempt(token):
        return host.but(token=token).send(route, seat=0, **MOVES[route])

    assert refusal(attempt(None)) == (401, "token_required")
    assert attempt(None).headers["www-authenticate"] == 'Bearer realm="poker-dice"'
    for token in ("made-up", host.invite, online_duel(http)[0].token):
        assert refusal(attempt(token)) == (401, "invalid_token")
    assert refusal(attempt(guest.token)) == (409, "not_your_turn")
    if route != "quit":
        assert refusal(guest.send(route, **MOVES[route])) == (409, "not_your_turn")
    assert host.game["version"] == game["version"]
    assert attempt(host.token).status_code == 200


@BOTH_HANDLERS
def test_a_token_left_over_from_another_game_does_not_hinder_a_local_one(http):
    assert Seat.create(http).but(token="left-over").play("roll")["phase"] == "reroll"


def test_a_seat_may_quit_out_of_turn_and_the_rematch_keeps_the_tokens(http):
    host, guest = online_duel(http, rounds=3)
    assert guest.play("quit")["result"] == {"reason": "quit", "winner": 0, "places": [1, 2]}
    assert refusal(host.but(token=None).send("rematch")) == (401, "token_required")
    following = guest.play("rematch")
    assert host.play("rematch") == following
    assert host.but(id=following["id"]).play("bet", amount=1)["turn"] == 1
    assert guest.but(id=following["id"]).play("bet", amount=1)["phase"] == "roll"


@pytest.mark.parametrize(
    ("header", "status"),
    [('"1"', 304), ('W/"1"', 304), ('"7", "1"', 304), ("*", 304), ('"2"', 200), ('"', 200)],
)
def test_an_unchanged_game_is_not_sent_again(http, header, status):
    response = Seat.create(http).read(headers={"If-None-Match": header})
    assert (response.status_code, response.headers["etag"]) == (status, '"1"')


@BOTH_HANDLERS
@pytest.mark.parametrize(
    ("header", "status"),
    [('"1"', 200), ('W/"1"', 200), ("1", 200), ("*", 200), ('"2"', 412), ('"x"', 412), ("x", 422)],
)
def test_if_match_lets_a_move_through_only_at_that_version(http, header, status):
    seat = Seat.create(http)
    assert seat.send("roll", version=header).status_code == status
    assert seat.game["version"] == (2 if status == 200 else 1)


@BOTH_HANDLERS
def test_a_repeated_key_gets_the_first_answer_even_after_later_moves(http):
    seat = Seat.create(http)
    first = seat.send("roll", key="first", version=1)
    game = first.json()
    for n in range(15):
        game = play_on([seat], game, key=f"later-{n}")
    version = seat.play("quit")["version"]

    again = seat.send("roll", key="first", version=1)
    assert (again.content, again.headers["etag"]) == (first.content, '"2"')
    assert again.headers["idempotent-replayed"] == "true"
    assert "idempotent-replayed" not in first.headers
    assert seat.game["version"] == version


def test_each_seat_keeps_its_last_sixteen_keys_whatever_the_other_sends(http):
    host, guest = online_duel(http, ruleset="classic")
    host.play("bet", amount=1, key="0")
    game, sent = host.game, [[("bet", {"amount": 1})], []]
    while len(sent[0]) < 17:
        route, body = next_move(game)
        mine = sent[game["turn"]]
        game = (host, guest)[game["turn"]].play(route, key=str(len(mine)), **body)
        mine.append((route, body))
    host.play("quit")
    replayed = [
        host.send(route, key=str(n), **body).is_success for n, (route, body) in enumerate(sent[0])
    ]
    assert replayed == [False] + [True] * 16


@BOTH_HANDLERS
def test_the_header_dice_token_does_what_authorization_does_and_wins(http):
    host, guest = online_duel(http)
    both = {"Authorization": f"Bearer {guest.token}", "Dice-Token": host.token}
    assert ok(http.post(f"/games/{host.id}/bet", json={"amount": 1}, headers=both))["turn"] == 1


@BOTH_HANDLERS
def test_a_key_belongs_to_one_request_of_one_caller(http):
    host, guest = online_duel(http)
    assert refusal(host.send("roll", key="1")) == (409, "wrong_phase")
    host.play("bet", amount=1, key="1")
    assert refusal(host.send("bet", amount=2, key="1")) == (422, "idempotency_key_reused")
    assert refusal(host.send("quit", key="1")) == (422, "idempotency_key_reused")
    assert refusal(host.but(token=None).send("bet", amount=1, key="1")) == (401, "token_required")
    assert guest.play("bet", amount=1, key="1")["phase"] == "roll"
    assert list(faults(host.send("roll", key="k" * 256))) == ["Idempotency-Key"]


def test_the_turn_clock_starts_at_the_join_and_restarts_at_each_move(serve, clock):
    host = Seat.create(serve(), **ONLINE, turn_seconds=30)
    clock.advance(600)
    joined = host.play("join", invite=host.invite)
    assert joined["turn_deadline"] == "2026-01-01T12:10:30.000Z"
    clock.advance(29.999)
    assert host.play("bet", amount=1)["turn_deadline"] == "2026-01-01T12:10:59.999Z"


@pytest.mark.parametrize("noticed_by", ["read", "move"])
def test_a_deadline_that_has_passed_ends_the_game_as_of_then(serve, clock, noticed_by):
    host, guest = online_duel(serve(), turn_seconds=30)
    host.play("bet", amount=3)
    guest.play("bet", amount=1)
    host.play("roll")
    clock.advance(3600)
    if noticed_by == "move":
        assert refusal(host.send("reroll", indices=[])) == (409, "game_finished")
    game, last = guest.game, guest.history[-1]
    assert game["result"] == {"reason": "timeout", "winner": 1, "places": [2, 1]}
    assert game["turn_deadline"] is None
    assert (last["seat"], last["at"], last["credits"]) == (0, "2026-01-01T12:00:30.000Z", [97, 103])


def test_creating_games_is_limited_for_each_address(serve, clock):
    http = serve(creates_per_minute=2)
    assert http.post("/games", json={"credits": 1}).status_code == 422
    seat, _ = Seat.create(http), Seat.create(http)
    clock.advance(15)
    refused = http.post("/games")
    assert (*refusal(refused), refused.headers["retry-after"]) == (429, "rate_limited", "45")
    seat.play("quit")
    assert refusal(seat.send("rematch")) == (429, "rate_limited")
    assert http.post("/games", headers={"X-Forwarded-For": "192.0.2.7"}).status_code == 201
    clock.advance(45)
    assert http.post("/games").status_code == 201


def test_no_secret_appears_where_it_does_not_belong(tmp_path):
    with ForkedServer(store=f"sqlite:///{tmp_path}/games.db") as server:
        shown = []
        host = Seat.create(server.http, **ONLINE)
        joined = host.play("join", invite=host.invite, key=KEY)
        seats = [host, host.but(token=joined.pop("token"))]
        secrets = [host.token, seats[1].token, host.invite, KEY]

        with host.stream(after=0) as messages:
            shown += [joined, next(messages)]
            for _ in range(5):
                shown += [play_on(seats, host.game, key=f"{KEY}{len(shown)}"), next(messages)]
        for secret in secrets:
            shown += [
                host.but(token=secret + "0").send("roll").text,
                host.send("join", invite=secret * 20).text,
                host.send("join", invite=secret, key=secret * 20).text,
                host.read("/events", params={"after": secret}).text,
            ]
        shown += [server.http.get(f"/games/{host.id}/typo/{host.token}").text]
        shown += [host.game, host.history, host.read("/advice").text]

        seed = host.play("quit")["fairness"]["server_seed"]
        outside = server.log + server.http.get("/metrics").text
        stored = b"".join(file.read_bytes() for file in tmp_path.iterdir()).decode("latin-1")

    assert host.id[:6] in outside
    assert host.id in stored
    assert [each for each in [*secrets, seed] if each in str(shown)] == []
    assert [each for each in [*secrets, seed, host.id] if each in outside] == []
    assert [each for each in secrets if each in stored] == []
