import hashlib

import pytest

from poker_dice.store.memory.repository import MemoryRepository
from tests.support.hot_routes import BOTH_HANDLERS
from tests.support.playing import ONLINE, Seat, at_once, faults, ok, play_on, refusal


def test_a_round_of_credits_gives_the_documented_game(serve, clock):
    http = serve()
    options = {"mode": "credits", "seed": "example", "script": [[3, 3, 4], [1, 1, 5]]}
    response = http.post("/games", json=options)
    created = response.json()
    assert (response.status_code, response.headers["location"]) == (201, f"/games/{created['id']}")
    assert (created["token"], created["invites"]) == (None, [])

    seat = Seat(http, created["id"])
    seat.play("roll")
    clock.advance(9)
    seat.play("reroll", indices=[2])
    hand = ok(http.post("/score", json={"ruleset": "three-dice", "dice": [3, 3, 5]}))
    last_round = {
        "round": 1,
        "hands": [hand],
        "showdown": None,
        "bets": [1],
        "winner": None,
        "decided_by": None,
        "explanation": "Pair wins 1 credit.",
        "credit_changes": [1],
        "credits": [101],
    }
    assert seat.game == {
        "id": seat.id,
        "version": 4,
        "ruleset": "three-dice",
        "mode": "credits",
        "rules": {
            "dice_count": 3,
            "sides": 6,
            "faces": list("123456"),
            "rerolls": 1,
            "face_style": "numbers",
            "wild": None,
        },
        "rounds": None,
        "wins": None,
        "ante": None,
        "raise_limit": None,
        "hidden": False,
        "metadata": {},
        "pool": None,
        "rated": False,
        "lead": 0,
        "starts_at": None,
        "pot": 0,
        "betting": None,
        "starting_credits": 100,
        "turn_seconds": None,
        "grace_moves": 0,
        "token_required": False,
        "phase": "roll",
        "round": 2,
        "turn": 0,
        "turn_deadline": None,
        "bet_limits": None,
        "players": [
            {
                "seat": 0,
                "name": "Player 1",
                "kind": "local",
                "level": None,
                "player_id": None,
                "status": "playing",
                "starting_credits": 100,
                "credits": 101,
                "bet": None,
                "rounds_won": 1,
                "actions": ["roll", "quit"],
                "rerolls_left": 0,
                "hand": hand,
            }
        ],
        "last_round": last_round,
        "result": None,
        "previous_game_id": None,
        "next_game_id": None,
        "fairness": {
            "scheme": "hmac-sha256-v1",
            "commitment": "f0a7447cc7c8ab136c4c253e224377ac108af790d55cd9a9dd372bf2a7a3e737",
            "server_seed": None,
            "seeded": True,
            "scripted": True,
        },
        "created_at": "2026-01-01T12:00:00.000Z",
        "expires_at": "2026-01-08T12:00:09.000Z",
    }
    when = {"at": "2026-01-01T12:00:09.000Z", "round": 1}
    throw = {"hand": hand, "throw": 1, "client_seed": "", "indices": [2]}
    assert seat.history[2:] == [
        {"seq": 3, "type": "rerolled", "seat": 0, **when, **throw},
        {"seq": 4, "type": "round_settled", "seat": None, **when, **last_round},
    ]


def test_a_solo_game_has_nothing_about_credits(http):
    seat = Seat.create(http, rounds=1)
    rolled = seat.play("roll")["players"][0]["hand"]
    game = seat.play("reroll", indices=[])
    player, last_round, finished = game["players"][0], game["last_round"], game["events"][-1]
    assert player["hand"] == rolled
    assert {game["starting_credits"], player["credits"], player["rounds_won"]} == {None}
    assert {last_round["bets"], last_round["credits"], last_round["credit_changes"]} == {None}
    assert (finished["type"], finished["credits"]) == ("finished", None)


@BOTH_HANDLERS
def test_a_seeded_game_throws_the_reference_dice(http):
    seat = Seat.create(http, seed="example")
    assert seat.play("roll")["players"][0]["hand"]["dice"] == [3, 8, 3, 9, 1]
    move = seat.play("reroll", indices=[4, 1], client_seed="lucky")
    assert move["players"][0]["hand"]["dice"] == [3, 6, 3, 9, 6]


def test_the_server_seed_is_shown_at_the_end_and_matches_the_commitment(http):
    seat = Seat.create(http)
    first = seat.game["fairness"]
    seed = bytes.fromhex(seat.play("quit")["fairness"]["server_seed"])
    assert (first["server_seed"], len(seed)) == (None, 32)
    assert (first["seeded"], first["scripted"]) == (False, False)
    assert hashlib.sha256(seed).hexdigest() == first["commitment"]
    assert Seat.create(http).game["fairness"]["commitment"] != first["commitment"]


@pytest.mark.parametrize(
    ("options", "pointer"),
    [
        ({"mode": "credits", "ruleset": "five-dice"}, "/mode"),
        ({"credits": 5}, "/credits"),
        ({"players": [{}, {}]}, "/players"),
        ({"mode": "duel", "players": [{}]}, "/players"),
        ({"mode": "duel", "players": [{"kind": "bot"}, {}]}, "/players/0/kind"),
        ({"mode": "duel", "players": [{}, {"nmae": "Bo"}]}, "/players/1/nmae"),
        ({"mode": "duel", "players": ["Ann", {}]}, "/players/0"),
        ({**ONLINE, "token_required": False}, "/token_required"),
        ({"token_required": "no"}, "/token_required"),
        ({**ONLINE, "seed": "x"}, "/seed"),
        ({"client_seed": "x"}, "/client_seed"),
        ({"rounds": 10_001}, "/rounds"),
        ({"seed": ""}, "/seed"),
        ({"wins": 2}, "/wins"),
        ({"mode": "duel", "ante": 2}, "/ante"),
        ({"mode": "duel", "raise_limit": 0}, "/raise_limit"),
        ({"mode": "duel", "players": [{}, {"level": "easy"}]}, "/players/1/level"),
        ({"mode": "table", "players": [{}]}, "/players"),
        ({"mode": "table", "players": [{}] * 7}, "/players"),
        ({"mode": "table", "players": [{}, {}, {"kind": "remote"}]}, "/players/1/kind"),
        ({**ONLINE, "script": [[1] * 5]}, "/script"),
        ({"script": [[1] * 5, [1] * 3]}, "/script/1"),
        ({"ruleset": "classic", "script": [[1, 2, 3, 4, 7]]}, "/script/0/4"),
        ({"script": [[1] * 5] * 201}, "/script"),
        ({"metadata": {"room": 7}}, "/metadata/room"),
        ({"metadata": {"room": "x" * 201}}, "/metadata/room"),
        ({"metadata": {"k" * 41: ""}}, f"/metadata/{'k' * 24}…"),
        ({"metadata": {str(n): "" for n in range(17)}}, "/metadata"),
    ],
)
def test_an_option_that_the_game_cannot_use_is_refused(http, options, pointer):
    assert list(faults(http.post("/games", json=options))) == [pointer]


@BOTH_HANDLERS
def test_naming_the_seat_keeps_a_double_tap_from_betting_for_the_opponent(http):
    seat = Seat.create(http, mode="duel", credits=2)
    assert seat.play("bet", amount=1, seat=0)["bet_limits"] == {"min": 1, "max": 2}
    assert refusal(seat.send("bet", amount=1, seat=0)) == (409, "not_your_turn")


@BOTH_HANDLERS
def test_the_first_check_that_applies_gives_the_refusal(http):
    host = Seat.create(http, **ONLINE, ruleset="three-dice", credits=1)
    guest = host.but(token=host.play("join", invite=host.invite)["token"])
    nobody = host.but(token=None)
    assert refusal(nobody.but(id="0" * 32).send("reroll"))[1] == "invalid_request"
    assert refusal(nobody.but(id="0" * 32).send("roll"))[1] == "game_not_found"
    assert refusal(nobody.send("roll", version=1))[1] == "token_required"
    assert refusal(guest.send("roll", version=1))[1] == "version_mismatch"
    assert refusal(guest.send("reroll", indices=[4]))[1] == "wrong_phase"
    assert refusal(guest.send("bet", amount=3))[1] == "not_your_turn"
    assert refusal(host.send("bet", amount=3))[1] == "not_enough_credits"
    guest.play("quit")
    assert refusal(guest.send("roll", seat=0))[1] == "game_finished"


def test_the_history_comes_in_pages(http):
    seat = Seat.create(http, rounds=2)
    game = seat.game
    while not game["result"]:
        game = play_on([seat], game)

    def page(**params):
        answer = ok(seat.read("/events", params=params))
        return [event["seq"] for event in answer["events"]], answer["has_more"]

    assert page() == ([1, 2, 3, 4, 5, 6, 7, 8], False)
    assert page(after=2, limit=3) == ([3, 4, 5], True)
    assert page(after=5, limit=3) == ([6, 7, 8], False)
    assert page(after=10**30) == ([], False)
    for name, value in [("after", -1), ("after", "x"), ("limit", 0), ("limit", 1001)]:
        assert list(faults(seat.read("/events", params={name: value}))) == [name]


def test_a_rematch_is_one_new_game_with_the_same_options_less_the_seed(http):
    players = [{"name": "Ann"}, {"name": "Bo"}]
    seat = Seat.create(http, mode="duel", players=players, credits=7, rounds=3, seed="example")
    fresh = seat.game
    assert refusal(seat.send("rematch")) == (409, "wrong_phase")
    for _ in range(3):
        play_on([seat], seat.game)
    seat.play("quit")

    answers = [ok(response) for response in at_once(8, lambda _: seat.send("rematch"))]
    following = answers[0]
    assert all(answer == following for answer in answers)
    assert seat.game["next_game_id"] == following["id"] != seat.id
    assert following["previous_game_id"] == seat.id
    assert [event["type"] for event in seat.history[-2:]] == ["finished", "rematched"]
    assert following["fairness"]["seeded"] is False
    differing = {field for field in fresh if fresh[field] != following[field]}
    assert differing == {"id", "previous_game_id", "fairness", "created_at", "expires_at"}


def test_a_rematch_is_one_commit(serve):
    class Noting(MemoryRepository):
        async def commit(self, commit):
            self.last = [change.stored.game for change in commit.games]
            await super().commit(commit)

    repository = Noting(2**20)
    seat = Seat.create(serve(repository))
    seat.play("quit")
    following = seat.play("rematch")["id"]
    assert [(game.setup.id, game.next_game_id) for game in repository.last] == [
        (seat.id, following),
        (following, None),
    ]


def test_a_game_expires_unless_a_move_renews_it(serve, clock):
    seat = Seat.create(serve(game_ttl_seconds=100))
    clock.advance(99)
    seat.play("roll")
    clock.advance(99.999)
    assert seat.game["phase"] == "reroll"
    clock.advance(0.001)
    assert refusal(seat.read()) == refusal(seat.send("quit")) == (404, "game_not_found")


def test_games_can_be_kept_for_ever(serve, clock):
    seat = Seat.create(serve(game_ttl_seconds=0))
    clock.advance(10**9)
    assert seat.play("roll")["expires_at"] is None


@pytest.mark.parametrize("etag", ['"1-gzip"', '"1-br"', 'W/"1-zstd"', '"1--gzip"'])
def test_an_etag_that_a_compressing_proxy_has_marked_still_matches(http, etag):
    seat = Seat.create(http)
    assert seat.read(headers={"If-None-Match": etag}).status_code == 304
    assert seat.play("roll", version=etag)["version"] == 2
    assert refusal(seat.send("quit", version=etag)) == (412, "version_mismatch")
