"""Format 4: the migration puts every game in the owner's list, and what is new in it goes on."""

import pytest

from tests.store.test_format import as_of, said_of, seats_of
from tests.support.databases import DURABLE
from tests.support.playing import Seat, ok, play_on
from tests.support.tables import types
from tests.support.users import OWNED, OWNER_KEY, bearer

COPIES = """
    INSERT INTO poker_dice_v3_games
    WITH RECURSIVE each (n) AS (SELECT 1000 UNION ALL SELECT n + 1 FROM each WHERE n < 2099)
    SELECT n || substr(id, 5), version, NULL, rules, setup, state, NULL, NULL
    FROM poker_dice_v3_games, each WHERE id = '{}'
"""
# Each makes a game unreadable. Where it sets a number or text, a database would reject that.
DAMAGE = [
    "state = 'not JSON'",
    "state = '[]'",
    "state = '{}'",
    "setup = '{}'",
    "rules = ''",
    f"""setup = '{{"created_at":{10**30}}}'""",
    r"""setup = '{"created_at":1,"pool":"\u0000"}'""",
]
NOT_UTF_8 = "state = replace(state, 'Player', CAST(x'ff' AS TEXT))"


def listed_ids(http, **params):
    ids = []
    params["limit"] = 100
    while True:
        page = ok(http.get("/games", params=params, headers=bearer(OWNER_KEY)))
        ids += [game["id"] for game in page["games"]]
        if page["next_cursor"] is None:
            return ids
        params["cursor"] = page["next_cursor"]


def newest_first(games):
    return [id for _, id in sorted(((g["created_at"], g["id"]) for g in games), reverse=True)]


def assert_listed(http, games):
    assert listed_ids(http) == newest_first(games)
    assert listed_ids(http, status="open") == newest_first(g for g in games if not g["result"])
    assert listed_ids(http, status="finished") == newest_first(g for g in games if g["result"])
    for pool in {game.get("pool") for game in games} - {None}:
        assert listed_ids(http, pool=pool) == newest_first(g for g in games if g["pool"] == pool)
    assert listed_ids(http, id_prefix=games[0]["id"][:6]) == [games[0]["id"]]


@DURABLE
@pytest.mark.parametrize("folder", ["format_1", "format_2", "format_3"])
def test_the_games_of_every_earlier_format_are_listed(database, serve, folder):
    database.load_dump(folder)
    http = serve(store=database.url, **OWNED)
    ids = database.value(f"SELECT {database.joined}(id, ' ') FROM poker_dice_v4_games").split()
    assert set(ids) >= {each["game"]["id"] for each in said_of(folder, "games")}
    assert_listed(http, [Seat(http, each).game for each in ids])


@DURABLE
def test_every_batch_is_listed_and_unreadable_rows_are_passed_over(database, serve):
    database.load_dump("format_3")
    original, *games = (each["game"] for each in said_of("format_3", "games"))
    database.run(COPIES.format(original["id"]))
    copies = [original | {"id": f"{n}{original['id'][4:]}"} for n in range(1000, 2100)]
    for damage in [*DAMAGE, NOT_UTF_8] if database.kind == "sqlite" else DAMAGE:
        damaged = copies.pop(5)
        database.run(f"UPDATE poker_dice_v3_games SET {damage} WHERE id = '{damaged['id']}'")
    assert_listed(serve(store=database.url, **OWNED), [original, *games, *copies])
    assert database.value("SELECT count(*) FROM poker_dice_v4_games WHERE state = '[]'") == "1"


@pytest.fixture
def opened(database, serve):
    database.load_dump("format_4")
    return serve(store=database.url, **OWNED)


def dumped_seats(http, **fields):
    games = said_of("format_4", "games")
    (stored,) = [each for each in games if fields.items() <= each["game"].items()]
    return seats_of(http, stored)


@DURABLE
def test_the_owner_finds_the_same_games_and_repeats_a_cancel(opened):
    for said in said_of("format_4", "lists"):
        query = said["query"] | {"limit": 100}
        games = ok(opened.get("/games", params=query, headers=bearer(OWNER_KEY)))["games"]
        assert [[game["id"], game["user_ids"]] for game in games] == said["games"]
    (first,) = said_of("format_4", "cancels")
    again = Seat(opened, first["answer"]["id"], OWNER_KEY).send("cancel", key=first["key"])
    assert again.headers["idempotent-replayed"] == "true"
    assert as_of(first["answer"], again.json()) == first["answer"]


@DURABLE
def test_a_count_of_missed_moves_goes_on(opened, clock):
    seat, _ = dumped_seats(opened, mode="duel", grace_moves=2)
    clock.advance(600)
    assert [each["grace_left"] for each in seat.history if each["type"] == "missed"] == [1, 0]


@DURABLE
def test_an_owners_game_that_nobody_has_come_to_has_no_winner(opened, clock):
    seat, _ = dumped_seats(opened, turn_seconds=300)
    clock.advance(300)
    assert seat.game["result"] == {"reason": "timeout", "winner": None, "places": None}
    assert types(seat.history) == ["created", "started", "left", "finished"]


@DURABLE
def test_a_game_in_a_named_pool_is_rated_on_top_of_the_stored_ratings(opened):
    pool = "friday-2026-w01"
    seats = dumped_seats(opened, pool=pool, grace_moves=2, result=None)
    game = seats[0].game
    while not game["result"]:
        game = play_on(seats, game)
    board = ok(opened.get("/leaderboard", params={"pool": pool}))["players"]
    assert {each["name"]: each["rated_games"] for each in board} == {"Ann": 2, "Bo": 1, "Cy": 1}
