"""The migration to format 3, on rows that the dumps do not have."""

import pytest

from poker_dice.store.sql.migrations.format_3_states import restore_player_ids
from tests.store.commits import store_at
from tests.store.test_format import said_of, seats_of
from tests.support.databases import DURABLE
from tests.support.playing import play_on

pytestmark = pytest.mark.anyio

INDEXED = """
    SELECT {joined}(id || ' ' || coalesce(due_at, 0) || ' ' || coalesce(waiting_pool, '-'), ',')
    FROM {table} WHERE id NOT LIKE 'copy%'
"""


def indexed_columns(database, table):
    return set(database.value(INDEXED.format(joined=database.joined, table=table)).split(","))


@DURABLE
async def test_wrong_columns_are_put_right_in_every_batch_and_a_broken_row_is_passed_over(database):
    database.load_dump("format_2")
    right = indexed_columns(database, "poker_dice_games")
    database.run("""
        INSERT INTO poker_dice_games
        SELECT 'copy' || one.id || other.id, 1, NULL, one.rules, one.setup, one.state, 1, NULL
        FROM poker_dice_games one, poker_dice_games other WHERE one.state LIKE '%"finished"%';
        UPDATE poker_dice_games SET due_at = 1, waiting_pool = NULL;
        INSERT INTO poker_dice_games VALUES
            ('copy broken', 1, NULL, '', '', 'not JSON', NULL, NULL),
            ('copy empty', 1, NULL, '{}', '{}', '{}', NULL, NULL);
    """)
    assert int(database.value("SELECT count(*) FROM poker_dice_games")) > 200
    async with (repository := store_at(database.url)).open():
        assert await repository.due_games(1, 9) == []
    assert indexed_columns(database, "poker_dice_v4_games") == right
    broken = "SELECT state FROM poker_dice_v4_games WHERE id = 'copy broken'"
    assert database.value(broken) == "not JSON"


@DURABLE
def test_a_key_from_before_the_migration_is_kept_for_as_long_as_any_other(database, serve):
    database.load_dump("format_2")
    http = serve(store=database.url)
    stored = next(
        each
        for each in said_of("format_2", "games")
        if each["game"]["mode"] == "solo" and each["retries"] and not each["game"]["result"]
    )
    (seat,) = seats_of(http, stored)
    game = seat.game
    for n in range(16 - len(stored["retries"])):
        game = play_on([seat], game, key=f"new {n}")
    for _, route, request, _ in stored["retries"]:
        assert seat.send(route, **request).headers["idempotent-replayed"] == "true"


@pytest.mark.parametrize(
    ("names", "listed", "restored"),
    [
        (["Ann", "Bo"], {"b": "Bo"}, [None, "b"]),
        (["Ann", "Bo"], {"a": "Renamed", "b": "Bo"}, ["a", "b"]),
        (["Ann", "Bo"], {"a": "Renamed"}, [None, None]),
        (["Ann", "Ann"], {"a": "Ann"}, [None, None]),
        (["Ann", "Bo"], {"a": "Ann", "b": "Ann"}, [None, None]),
    ],
)
def test_a_player_gets_a_seat_back_only_if_no_other_fits(names, listed, restored):
    seats = [{"name": name, "kind": "remote", "seated": True} for name in names]
    restore_player_ids({"players": seats, "access": {"tokens": []}}, listed)
    assert [seat.get("player_id") for seat in seats] == restored
