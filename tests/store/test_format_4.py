"""The migration to format 4 puts every game in the owner's list."""

import pytest

from tests.store.test_format import said_of
from tests.support.databases import DURABLE
from tests.support.playing import Seat, ok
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
