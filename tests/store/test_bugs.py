"""Faults that are not outages: a wrong statement, or a row that makes no sense."""

import logging

import pytest

from tests.support.databases import DURABLE, POSTGRES, SQLITE
from tests.support.playing import Seat, ok, online_duel, refusal
from tests.support.servers import ForkedServer, wait_until
from tests.support.tables import Person
from tests.support.users import OWNED, owner_of

COPIES = """
    INSERT INTO poker_dice_v4_games
    WITH RECURSIVE each (n) AS (SELECT 1000 UNION ALL SELECT n + 1 FROM each WHERE n < 1109)
    SELECT 'a' || n || substr(id, 6), version, NULL, rules, setup, {state}, n, NULL
    FROM poker_dice_v4_games, each WHERE id = '{id}'
"""


@DURABLE
def test_a_wrong_column_is_a_500_with_its_traceback_in_the_log(database):
    with ForkedServer(store=database.url) as server:
        seat = Seat.create(server.http)
        database.run("ALTER TABLE poker_dice_v4_events RENAME COLUMN event TO misspelt")
        for response in (seat.read("/events"), seat.send("roll")):
            assert refusal(response) == (500, "internal_error")
        wait_until(lambda: "in select" in server.log and "in save_games" in server.log)
        assert "Traceback" in server.log
        assert "unavailable" not in server.log


@POSTGRES
def test_the_traceback_does_not_quote_the_row(database, serve, caplog):
    http = serve(store=database.url)
    database.run("ALTER TABLE poker_dice_v4_games ADD CONSTRAINT never CHECK (version < 0)")
    with caplog.at_level(logging.ERROR):
        assert refusal(http.post("/games")) == (500, "internal_error")
        wait_until(lambda: "CheckViolation" in caplog.text)
    assert "Failing row" not in caplog.text


@SQLITE
@pytest.mark.parametrize(
    "damage", ["state = 'not JSON'", "setup = '{}'", "setup = replace(setup, 'solo', 'chess')"]
)
def test_an_unreadable_game_hides_no_other_in_a_list(database, serve, caplog, damage):
    http = serve(store=database.url, **OWNED)
    person = Person.create(http)
    damaged, sound = (person.create_game()["id"] for _ in range(2))
    database.run(f"UPDATE poker_dice_v4_games SET {damage} WHERE id = '{damaged}'")
    for page in (person.games(), ok(owner_of(http).send("GET", "/games"))):
        assert [each["id"] for each in page["games"]] == [sound]
    assert f"Could not read the listed game {damaged[:6]}" in caplog.text


@SQLITE
@pytest.mark.parametrize("state", ["state", "'not JSON'"], ids=["finished", "unreadable"])
def test_the_deadline_sweep_gets_past_games_that_stay_due(database, serve, clock, caplog, state):
    http = serve(store=database.url)
    finished = Seat.create(http)
    finished.play("quit")
    database.run(COPIES.format(state=state, id=finished.id))
    for timeouts in (1, 2):
        online_duel(http, turn_seconds=30)
        clock.advance(30)
        counted = f'finished_total{{reason="timeout"}} {timeouts}.0'
        wait_until(lambda counted=counted: counted in http.get("/metrics").text)
    assert ("Could not apply the deadline of game a1109" in caplog.text) == (state != "state")
