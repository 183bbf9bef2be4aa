import asyncio

from openskill.models import BradleyTerryFull

from poker_dice.store.memory.repository import MemoryRepository
from tests.support.databases import ALL_STORES
from tests.support.playing import faults, ok, refusal
from tests.support.servers import wait_until
from tests.support.tables import Person, beat, match_of, of_seats, types

DEFAULT_POOL = "five-dice.s2.r4.w0.c100.a1.l0.t30.b1"


def people(http, count):
    return [Person.create(http, f"P{n}") for n in range(count)]


def rating_changes(http, game_id):
    events = ok(http.get(f"/games/{game_id}/events"))["events"]
    return next(event["ratings"] for event in events if event["type"] == "finished")


def test_a_pools_name_is_for_ever_and_counts_defaults_as_given(serve):
    ann, bo, cy = people(serve(), 3)
    first = ann.match(wait_seconds=5)
    second = bo.match(ruleset="five-dice", seats=2, rounds=4, raise_limit=0, bots=True)
    assert (first["id"], first["pool"]) == (second["id"], DEFAULT_POOL)
    options = {"ruleset": "classic", "seats": 6, "wins": 3, "raise_limit": 5, "bots": False}
    assert cy.match(**options)["pool"] == "classic.s6.r0.w3.c100.a1.l5.t30.b0"


@ALL_STORES
def test_callers_fill_a_table_and_asking_again_gives_the_same_seat(serve, store_url):
    http = serve(store=store_url)
    ann, bo, cy = people(http, 3)
    assert refusal(http.post("/matches")) == (401, "token_required")
    waiting = ann.match()
    assert (waiting["starts_at"], waiting["rated"]) == ("2026-01-01T12:00:30.000Z", False)
    assert of_seats(waiting, "kind") == ["remote"] * 2
    assert of_seats(waiting, "actions") == [["quit"] * (n == waiting["seat"]) for n in (0, 1)]
    assert ann.match() == waiting
    assert refusal(ann.seat_in(waiting).send("start")) == (409, "wrong_phase")
    assert refusal(cy.seat_in(waiting).send("join", invite="")) == (403, "invalid_invite")

    game = bo.match()
    assert (game["seat"], game["phase"], game["rated"], game["starts_at"]) == (
        1 - waiting["seat"],
        "roll",
        True,
        None,
    )
    assert ann.match() == {**game, "seat": waiting["seat"]}
    assert types(ann.seat_in(game).history) == ["created", "joined", "joined", "started"]
    assert cy.match()["id"] != game["id"]
    ann.seat_in(game).play("quit")
    assert set(of_seats(ann.match(), "player_id")) == {ann.id, cy.id}


def test_at_the_earliest_end_of_a_wait_bots_take_the_free_seats_with_nobody_reading(serve, clock):
    http = serve(repository := MemoryRepository(2**20))
    ann, bo, cy = people(http, 3)
    seats = [
        each.seat_in(each.match(seats=4, wait_seconds=wait))
        for each, wait in [(ann, 5), (bo, 60), (cy, 20)]
    ]
    assert seats[0].play("quit")["starts_at"] == "2026-01-01T12:00:20.000Z"
    clock.advance(20)
    wait_until(lambda: asyncio.run(repository.load(seats[1].id)).game.turn is not None)
    game = seats[1].game
    humans = [of_seats(game, "player_id").index(each.id) for each in (bo, cy)]
    assert of_seats(game, "level") == [None if n in humans else "normal" for n in range(4)]
    assert game["turn"] == min(humans)
    assert (game["rated"], game["turn_deadline"]) == (True, "2026-01-01T12:00:50.000Z")


def test_without_bots_two_play_and_one_is_unmatched(serve, clock):
    ann, bo, cy = people(serve(), 3)
    alone = ann.seat_in(ann.match(seats=4, bots=False))
    bo.match(seats=3, bots=False)
    pair = cy.seat_in(cy.match(seats=3, bots=False))
    clock.advance(30)
    assert alone.game["result"] == {"reason": "unmatched", "winner": None, "places": None}
    assert sorted(of_seats(pair.game, "status")) == ["empty", "playing", "playing"]
    assert ann.seat_in(ann.match()).play("quit")["result"]["reason"] == "unmatched"


def test_neither_a_match_against_bots_nor_a_rematch_is_rated(serve, clock):
    ann, bo = people(serve(), 2)
    seat = ann.seat_in(ann.match())
    clock.advance(30)
    assert seat.play("quit")["rated"] is False
    assert ann.profile["ratings"] == []
    game = beat(ann, bo)
    following = [each.seat_in(game).play("rematch") for each in (ann, bo)][-1]
    assert (following["phase"], following["rated"], following["pool"]) == ("roll", False, None)


@ALL_STORES
def test_a_finish_rates_the_humans_by_their_places_once(serve, clock, store_url):
    http = serve(store=store_url)
    everyone = people(http, 3)
    model = BradleyTerryFull(beta=12.5, limit_sigma=True)
    expected, wins, changes = {each: model.rating() for each in everyone}, [], {}
    for games in (1, 2):
        seated, seats = match_of(everyone)
        seats[0].play("roll")
        seats[0].play("quit")
        clock.advance(30)
        assert seats[0].game["result"] == {"reason": "timeout", "winner": 2, "places": [3, 2, 1]}
        seats[0].play("rematch")
        teams = model.rate([[expected[each]] for each in seated], ranks=[3, 2, 1])
        changes[seats[0].id] = [
            {"before": round(40 * expected[each].mu), "after": round(40 * rating.mu)}
            for each, (rating,) in zip(seated, teams, strict=True)
        ]
        expected = {each: rating for each, (rating,) in zip(seated, teams, strict=True)}
        wins.append(seated[2])
        for each, rating in expected.items():
            assert each.profile["ratings"] == [
                {
                    "pool": seats[0].game["pool"],
                    "rating": round(40 * rating.mu),
                    "rated_games": games,
                    "wins": wins.count(each),
                }
            ]
    assert {game_id: rating_changes(http, game_id) for game_id in changes} == changes


def test_only_the_seats_that_were_rated_show_a_change(serve):
    http = serve()
    seated, seats = match_of(people(http, 4))
    seats[3].play("quit")
    seats[0].play("roll")
    assert seated[1].send("DELETE", "/players/{id}").status_code == 204
    seats[2].play("quit")
    seats[0].play("quit")
    changed = [each is not None for each in rating_changes(http, seats[0].id)]
    assert changed == [True, False, True, False]

    _, (early_leaver, _) = match_of(people(http, 2))
    assert rating_changes(http, early_leaver.play("quit")["id"]) is None


def test_a_profile_shows_the_last_twenty_pools(serve, clock):
    ann, bo = people(serve(), 2)
    for credits in range(1, 23):
        clock.advance(1)
        beat(ann, bo, credits=credits)
    assert [each["pool"].split(".")[4] for each in ann.profile["ratings"]] == [
        f"c{n}" for n in range(22, 2, -1)
    ]


@ALL_STORES
def test_the_leaderboard_shares_places_and_its_pages_neither_skip_nor_repeat(serve, store_url):
    http = serve(store=store_url)
    everyone = people(http, 6)
    for winner, loser in [(0, 1), (2, 3), (4, 5), (0, 1)]:
        beat(everyone[winner], everyone[loser])
    whole = ok(http.get("/leaderboard"))
    assert (whole["pool"], whole["next_cursor"]) == (DEFAULT_POOL, None)
    assert [each["place"] for each in whole["players"]] == [1, 2, 2, 4, 4, 6]
    assert (whole["players"][0]["name"], whole["players"][0]["wins"]) == ("P0", 2)
    own = [ok(each.send("GET", "/leaderboard", params={"limit": 1}))["you"] for each in everyone]
    assert {each["id"]: each for each in own} == {each["id"]: each for each in whole["players"]}

    seen, cursor = [], ""
    while cursor is not None:
        page = ok(
            http.get("/leaderboard", params={"pool": DEFAULT_POOL, "limit": 2, "cursor": cursor})
        )
        seen, cursor = seen + page["players"], page["next_cursor"]
        if len(seen) == 4:
            before = list(seen)
            beat(*people(http, 2))
    assert before == whole["players"][:4]
    old = [each["id"] for each in whole["players"]]
    assert [each["id"] for each in seen if each["id"] in old] == old


def test_whoever_has_no_rating_in_a_pool_reads_it_with_no_entry_of_their_own(serve):
    http = serve()
    ann, bo, unrated, deleted = people(http, 4)
    beat(ann, bo)
    beat(unrated, deleted, credits=7)
    deleted.send("DELETE", "/players/{id}")
    boards = [ok(each.send("GET", "/leaderboard")) for each in (unrated, deleted)]
    assert boards == [ok(http.get("/leaderboard"))] * 2
    assert (len(boards[0]["players"]), boards[0]["you"]) == (2, None)


def test_a_pool_that_nobody_has_played_is_empty_and_one_that_cannot_be_is_refused(http):
    unplayed = "classic.s6.r10000.w100.c1000000.a1000.l1000.t86400.b0"
    assert ok(http.get("/leaderboard", params={"pool": unplayed}))["players"] == []
    for name, value in [
        ("pool", "a\x00"),
        ("pool", "five-dice.s2"),
        ("cursor", "1_2"),
        ("limit", 0),
    ]:
        assert list(faults(http.get("/leaderboard", params={name: value}))) == [name]
    no_rerolls = ok(http.post("/rulesets", json={"rerolls": 0}))["id"]
    body = {"ruleset": no_rerolls, "raise_limit": 1}
    assert list(faults(Person.create(http).send("POST", "/matches", json=body))) == ["/raise_limit"]
