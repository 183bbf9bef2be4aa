"""House rules, `wins`, `metadata`, `script`, and a create that is safe to repeat."""

import uuid

import pytest

from tests.support.playing import ONLINE, WITH_BOT, Seat, faults, ok, play_on, refusal
from tests.support.tables import Person, of_seats

STRAIGHT, NOTHING = [1, 2, 3], [1, 3, 6]
# The lead throws first, and alternates.
SEAT_0_WINS = [[STRAIGHT, NOTHING], [NOTHING, STRAIGHT]]
WILD_ACES = {"based_on": "classic", "wild": 6}


def duel(http, script, bets=(1, 1), **options):
    """Plays the script out, with each seat always betting the same and keeping its hand."""
    seat = Seat.create(http, mode="duel", ruleset="three-dice", script=script, **options)
    game = seat.game
    while not game["result"] and game["round"] <= len(script) // 2:
        bodies = {"bet": {"amount": bets[game["turn"]]}, "reroll": {"indices": []}}
        game = seat.play(game["phase"], **bodies.get(game["phase"], {}))
    return seat, game


def test_house_rules_work_wherever_a_ruleset_does(http):
    ruleset = ok(http.post("/rulesets", json=WILD_ACES))
    named = {"ruleset": ruleset["id"].upper()}
    assert (ruleset["wild"], ruleset["face_style"]) == (6, "cards")
    assert ok(http.get(f"/rulesets/{ruleset['id']}")) == ruleset
    assert ok(http.get(f"/rulesets/{ruleset['id']}/odds"))["categories"][0]["count"] == 156
    score = ok(http.post("/score", json={**named, "dice": [6, 2, 2, 5, 1]}))
    assert (score["category"], score["played_as"]) == ("three_of_a_kind", [2, 2, 2, 5, 1])
    for path in ("/score/batch", "/compare"):
        assert (
            ok(http.post(path, json={**named, "hands": [score["dice"]] * 2}))["scores"][1] == score
        )
    assert ok(http.post("/advice", json={**named, "dice": [6] * 5}))["best"]["indices"] == []
    seat = Seat.create(http, **WITH_BOT, **named, rounds=1)
    game = seat.game
    while not game["result"]:
        game = play_on([seat], game)
    assert (game["ruleset"], game["rules"]["wild"]) == (ruleset["id"], 6)
    assert 'ruleset="house"' in http.get("/metrics").text
    assert ruleset["id"] not in http.get("/metrics").text + http.get("/rulesets").text


def test_a_built_ins_own_rules_give_the_built_in(http):
    assert ok(http.post("/rulesets"))["id"] == "five-dice"
    assert ok(http.post("/rulesets", json={"based_on": "classic", "wild": 0}))["id"] == "classic"


def test_payouts_allow_credits_and_with_no_rerolls_a_roll_ends_the_turn(http):
    rows = [{"category": "one_pair", "payout": 7}, {"category": " Nothing", "payout": 0}]
    rules = {"dice_count": 2, "sides": 2, "rerolls": 0, "categories": rows}
    ruleset = ok(http.post("/rulesets", json=rules))["id"]
    seat = Seat.create(http, ruleset=ruleset, mode="credits", script=[[2, 2], [1, 2]])
    assert [of_seats(seat.play("roll"), "credits") for _ in range(2)] == [[107], [107]]
    assert faults(http.post("/advice", json={"ruleset": ruleset, "dice": [1, 2]}))
    assert faults(seat.read("/advice"))


@pytest.mark.parametrize(
    ("rules", "pointer", "advice"),
    [
        ({"categories": ["one_pair", "two_pair", "nothing"]}, "/categories/1", "two_pair"),
        ({"categories": ["yahtzee"]}, "/categories/0/category", "five_of_a_kind"),
        ({"categories": [7]}, "/categories/0", "category, payout"),
        ({"sides": 4, "wild": 6}, "/wild", "4"),
        ({"based_on": "house-x"}, "/based_on", "five-dice"),
    ],
)
def test_rules_that_cannot_be_played_are_refused_with_the_trouble(http, rules, pointer, advice):
    assert advice in faults(http.post("/rulesets", json=rules))[pointer]


def test_the_first_to_enough_wins_takes_a_duel_whatever_the_credits(http):
    script = [*SEAT_0_WINS[0], STRAIGHT, NOTHING, *SEAT_0_WINS[0]]
    _, game = duel(http, script, bets=(3, 1), wins=2)
    assert of_seats(game, "credits") == [99, 101]
    assert game["result"] == {"reason": "wins_reached", "winner": 0, "places": [1, 2]}


def test_if_the_last_round_comes_first_more_wins_decide_and_then_credits(http):
    _, game = duel(http, [STRAIGHT, NOTHING] * 3, bets=(3, 1), wins=5, rounds=3)
    assert (game["result"]["reason"], game["result"]["winner"]) == ("rounds_played", 0)
    assert duel(http, [STRAIGHT, NOTHING] * 2, (3, 1), wins=5, rounds=2)[1]["result"]["winner"] == 1


def test_a_seat_with_no_credits_loses_whatever_its_wins_and_a_leaver_concedes(http):
    seat, _ = duel(http, SEAT_0_WINS[0], wins=9)
    assert seat.play("quit", seat=0)["result"]["winner"] == 1
    script = [*SEAT_0_WINS[0], *SEAT_0_WINS[1], *SEAT_0_WINS[1], *SEAT_0_WINS[0]]
    _, game = duel(http, script, bets=(3, 1), wins=9, credits=4)
    assert (of_seats(game, "rounds_won"), of_seats(game, "status")) == ([2, 2], ["out", "playing"])
    assert game["result"] == {"reason": "out_of_credits", "winner": 1, "places": [2, 1]}


def test_a_script_gives_each_throw_of_some_dice_and_then_dice_fall_as_usual(http):
    seat = Seat.create(http, script=[[1] * 5, [2] * 5, [3, 4, 5, 6, 7]], seed="example")
    moves = [
        ("roll", {}),
        ("reroll", {"indices": []}),
        ("roll", {}),
        ("reroll", {"indices": [1, 4]}),
    ]
    hands = [seat.play(route, **body)["players"][0]["hand"]["dice"] for route, body in moves]
    assert hands == [[1] * 5, [1] * 5, [2] * 5, [2, 4, 2, 2, 7]]
    plain = Seat.create(http, seed="example")
    for route, body in moves:
        plain.play(route, **body)
    assert of_seats(seat.play("roll"), "hand") == of_seats(plain.play("roll"), "hand")


def test_a_rematch_keeps_the_metadata_and_drops_the_script(http):
    metadata = {"room": "<b>Zoë 🎲</b>\n\x00", "note": ""}
    seat = Seat.create(http, metadata=metadata, script=[[1] * 5])
    games = seat.play("quit"), seat.play("rematch")
    assert [(game["metadata"], game["fairness"]["scripted"]) for game in games] == [
        (metadata, True),
        (metadata, False),
    ]


def test_a_server_for_tests_lets_remote_games_have_known_dice(serve):
    game = Seat.create(serve(test_games=True), **ONLINE, seed="x", script=[[1] * 5]).game
    assert (game["fairness"]["seeded"], game["fairness"]["scripted"]) == (True, True)


def create(http, key, **options):
    return http.post("/games", json=options, headers={"Idempotency-Key": key})


def test_a_repeated_create_gives_the_same_secrets_and_the_game_as_it_is_now(http):
    key = str(uuid.uuid4())
    first = create(http, key, **ONLINE)
    game = first.json()
    Seat(http, game["id"]).play("join", invite=game["invites"][0]["invite"])
    again = create(http, key, players=ONLINE["players"], mode="Duel", rounds=None)
    assert (again.status_code, again.headers["idempotent-replayed"]) == (201, "true")
    assert "idempotent-replayed" not in first.headers
    assert [again.json()[field] for field in ("id", "token", "invites", "version")] == [
        *(game[field] for field in ("id", "token", "invites")),
        2,
    ]


def test_another_body_or_player_or_a_short_key_makes_another_game(http):
    key, ann = str(uuid.uuid4()), Person.create(http)
    answers = [
        create(http, key),
        create(http, key, rounds=3),
        create(http, "k" * 31),
        create(http, "k" * 31),
    ]
    answers.append(ann.send("POST", "/games", headers={"Idempotency-Key": key}))
    assert len({ok(answer)["id"] for answer in answers}) == 5


def test_a_key_tells_nothing_of_the_dice_costs_one_creation_and_dies_with_its_game(serve, clock):
    http, key = serve(game_ttl_seconds=100, creates_per_minute=1), "k" * 32
    first = ok(create(http, key, **ONLINE))
    assert ok(create(http, key, **ONLINE))["token"] == first["token"]
    assert refusal(http.post("/games")) == (429, "rate_limited")
    clock.advance(100)
    later = ok(create(http, key, **ONLINE))
    assert later["fairness"]["commitment"] != first["fairness"]["commitment"]
    assert later["token"] != first["token"]
