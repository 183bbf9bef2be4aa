"""The owner lists games, and finds a user's player."""

import asyncio
import gc
from contextlib import suppress

import pytest

from poker_dice import house_ruleset
from poker_dice.api.games.views import show_hand
from poker_dice.play.players.profiles import POOLS_SHOWN
from poker_dice.rules import scoring
from tests.support.databases import ALL_STORES
from tests.support.playing import WITH_BOT, Seat, faults, ok, refusal
from tests.support.tables import BOT, Person
from tests.support.users import OWNED, OWNER_KEY, bearer, me, owner_of, user_of

USERS = {"mode": "table", "players": [{"user_id": "ann"}, BOT, {"user_id": "bo"}]}


def listed(http, **params):
    return ok(owner_of(http).send("GET", "/games", params=params))


def ids(http, **params):
    return [each["id"] for each in listed(http, **params)["games"]]


def players(http, user_id):
    return ok(owner_of(http).send("GET", "/players", params={"user_id": user_id}))["players"]


@ALL_STORES
def test_each_filter_finds_its_games_newest_first(serve, store_url, clock):
    http = serve(store=store_url, **OWNED)
    owner = owner_of(http)
    creates = [
        lambda: ok(http.post("/games")),
        lambda: owner.create_game(**USERS, pool="friday"),
        lambda: owner.create_game(**USERS, pool="friday"),
        Person.create(http).match,
    ]
    solo, cancelled, league, match = games = [clock.advance(1) or each() for each in creates]
    Seat(http, cancelled["id"], OWNER_KEY).play("cancel")

    for params, expected in [
        ({}, games),
        ({"status": "open"}, [solo, league, match]),
        ({"status": "finished"}, [cancelled]),
        ({"pool": "friday"}, [cancelled, league]),
        ({"pool": " Friday", "status": "open"}, [league]),
        ({"pool": match["pool"]}, [match]),
        ({"pool": "monday"}, []),
        ({"pool": "", "id_prefix": "", "cursor": ""}, games),
        ({"id_prefix": solo["id"]}, [solo]),
        ({"id_prefix": f"{league['id'][:6].upper()}..."}, [league]),
        ({"id_prefix": league["id"][:6], "status": "finished"}, []),
    ]:
        assert ids(http, **params) == [each["id"] for each in reversed(expected)], params


def test_a_listed_game_is_what_a_watcher_sees_plus_the_users(serve):
    http = serve(**OWNED)
    game = owner_of(http).create_game(**USERS, hidden=True)
    seat = user_of(http, "ann").seat_in(game)
    seat.play("roll")
    response = owner_of(http).send("GET", "/games")
    assert ok(response)["games"] == [seat.game | {"user_ids": ["ann", None, "bo"]}]
    assert response.headers["cache-control"] == "no-store"


@ALL_STORES
@pytest.mark.parametrize("status", [None, "open"])
def test_paging_neither_skips_nor_repeats_while_games_are_played(serve, store_url, clock, status):
    http = serve(store=store_url, **OWNED)
    # Several games share each millisecond.
    seats = [clock.advance(number % 3 == 0) or Seat.create(http) for number in range(11)]
    params = {"limit": 3} | ({"status": status} if status else {})
    seen = []
    while True:
        page = listed(http, **params)
        seen += [each["id"] for each in page["games"]]
        if page["next_cursor"] is None:
            break
        params["cursor"] = page["next_cursor"]
        clock.advance(1)
        Seat.create(http, **WITH_BOT)
        Seat(http, seen[-1]).play("quit")
        for seat in (each for each in seats if each.id not in seen):
            seat.play("roll")
            seat.play("reroll", indices=[])
    assert sorted(seen) == sorted(each.id for each in seats)


@ALL_STORES
def test_an_expired_game_is_left_out_and_a_deadline_is_applied(serve, store_url, clock):
    http = serve(store=store_url, game_ttl_seconds=100, **OWNED)
    Seat.create(http)
    clock.advance(60)
    timed = Seat.create(http, turn_seconds=5)
    clock.advance(50)
    assert ids(http, status="open") == []
    assert ids(http) == [timed.id]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("id_prefix", each) for each in ("4316f", "4316fg", "4316f7%", "a" * 33, "4316f7\x00")),
        ("pool", "a b"),
        ("status", "over"),
        ("limit", 101),
        ("cursor", "12"),
    ],
)
def test_a_bad_filter_is_named(owned, name, value):
    assert list(faults(owner_of(owned).send("GET", "/games", params={name: value}))) == [name]


@ALL_STORES
@pytest.mark.parametrize("user_id", ["ann", "auth0|a+b c&d", "名前\x00", "x" * 255])
def test_a_users_player_is_found_but_never_created(serve, store_url, clock, user_id):
    http = serve(store=store_url, player_ttl_seconds=100, **OWNED)
    assert players(http, user_id) == []
    assert players(http, user_id) == []
    profile = me(user_of(http, user_id))
    assert players(http, user_id) == [profile | {"user_id": user_id}]
    clock.advance(100)
    assert players(http, user_id) == []


def test_the_lookup_needs_a_user_id(owned):
    for params in ({}, {"user_id": ""}, {"user_id": "x" * 256}):
        assert list(faults(owner_of(owned).send("GET", "/players", params=params))) == ["user_id"]


def test_the_lookup_has_more_ratings_than_a_profile_shows(serve):
    http = serve(**OWNED)
    ann = user_of(http, "ann")
    for week in range(POOLS_SHOWN + 1):
        game = owner_of(http).create_game(**USERS, pool=f"week-{week}")
        ann.seat_in(game).play("roll")
        for seat in (0, 2):
            Seat(http, game["id"], OWNER_KEY).play("quit", seat=seat)
    assert len(me(ann)["ratings"]) == POOLS_SHOWN
    assert len(players(http, "ann")[0]["ratings"]) == POOLS_SHOWN + 1


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("GET", "/games", None),
        ("GET", "/games?cursor=x", None),
        ("GET", "/players?user_id=ann", None),
        ("GET", "/players", None),
        ("POST", f"/games/{'0' * 32}/cancel", None),
        ("POST", "/games", USERS),
    ],
)
def test_a_server_with_no_key_says_how_to_set_one(http, owned, method, path, body):
    without = http.request(method, path, json=body, headers=bearer(OWNER_KEY))
    wrong = owned.request(method, path, json=body, headers=bearer(OWNER_KEY[:-1]))
    assert refusal(without) == refusal(wrong) == (403, "owner_only")
    assert "POKER_DICE_OWNER_KEY" in without.json()["detail"]
    assert "POKER_DICE_OWNER_KEY" not in wrong.json()["detail"]


@pytest.mark.parametrize("is_owner", [True, False])
def test_a_page_with_more_rulesets_than_stay_warm_builds_none_on_the_event_loop(
    serve, monkeypatch, is_owner
):
    http = serve(**OWNED)
    ann = user_of(http, "ann")
    for payout in range(1, 101):
        rows = [{"category": "one_pair", "payout": payout}, {"category": "nothing", "payout": -1}]
        ann.seat_in(ann.create_game(ruleset=house_ruleset(categories=rows).id)).play("roll")
    show_hand.cache_clear()
    gc.collect()
    read_hands, built, loops = scoring.read_hands, [], []

    def noting_loop(ruleset):
        built.append(ruleset)
        with suppress(RuntimeError):
            loops.append(asyncio.get_running_loop())
        return read_hands(ruleset)

    monkeypatch.setattr(scoring, "read_hands", noting_loop)
    person, path = (owner_of(http), "/games") if is_owner else (ann, "/players/me/games")
    assert len(ok(person.send("GET", path, params={"limit": 100}))["games"]) == 100
    assert built
    assert loops == []
