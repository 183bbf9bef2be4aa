"""A replica of an older release that is left running through a migration."""

import pytest

from tests.store.test_format_4 import listed_ids
from tests.support.databases import DURABLE, POSTGRES, SQLITE
from tests.support.playing import ONLINE, Seat, online_duel
from tests.support.releases import FORMAT_1, FORMAT_2, RELEASE_2_0, released_server
from tests.support.tables import BOT, Person, of_seats
from tests.support.users import OWNED

EASY_BOT = {"mode": "duel", "players": [{}, {**BOT, "level": "easy"}]}
TABLES = {
    "sqlite": "SELECT group_concat(name, ' ') FROM sqlite_master WHERE type = 'table'",
    "postgres": "SELECT string_agg(tablename, ' ') FROM pg_tables WHERE schemaname = 'public'",
}


def created_by(person, **options):
    game = person.create_game(**options)
    return Seat(
        person.http, game["id"], game["token"], *{each["invite"] for each in game["invites"]}
    )


def assert_fenced(http, seat, status=503):
    responses = [
        http.get("/readyz"),
        http.post("/games"),
        seat.but(http=http).send("quit"),
    ]
    assert [each.status_code for each in responses] == [status] * 3


def assert_players_are_fenced(person, status=503):
    responses = [
        person.http.post("/players"),
        person.send("POST", "/matches"),
        person.send("PATCH", "/players/{id}", json={"name": "Eve"}),
        person.send("DELETE", "/players/{id}"),
    ]
    assert [each.status_code for each in responses] == [status] * 4


@DURABLE
@pytest.mark.parametrize("folder", ["format_1", "format_2", "format_3"])
def test_it_finds_none_of_its_tables(database, serve, folder):
    database.load_dump(folder)
    before = set(database.value(TABLES[database.kind]).split())
    serve(store=database.url)
    assert before & set(database.value(TABLES[database.kind]).split()) == {"poker_dice_format"}


@SQLITE
def test_it_cannot_write_to_a_file_that_it_has_open(database, serve):
    with released_server(FORMAT_2, store=database.url) as old:
        seat, ann = Seat.create(old.http), Person.create(old.http)
        seat.play("roll")
        http = serve(store=database.url)
        assert_fenced(old.http, seat)
        assert_players_are_fenced(ann)
    assert seat.but(http=http).play("reroll", indices=[])["round"] == 2


@DURABLE
def test_release_2_0_fails_every_write_and_its_readiness_check(database, serve):
    with released_server(RELEASE_2_0, store=database.url) as old:
        seat, ann = Seat.create(old.http), Person.create(old.http)
        rolled = seat.play("roll")
        assert old.http.get("/readyz").status_code == 200
        http = serve(store=database.url, **OWNED)
        # To that release a missing table is a bug, and no outage.
        assert_fenced(old.http, seat, 500)
        assert_players_are_fenced(ann, 500)
    assert listed_ids(http) == [seat.id]
    assert seat.but(http=http).game["version"] == rolled["version"]
    assert Person(http, ann.id, ann.token).profile["name"] != "Eve"
    assert seat.but(http=http).play("reroll", indices=[])["round"] == 2


@POSTGRES
def test_what_format_1_damaged_is_repaired_and_neither_release_can_write_again(database, serve):
    with (
        released_server(FORMAT_1, store=database.url) as oldest,
        released_server(FORMAT_2, store=database.url) as old,
    ):
        ann, bo = Person.create(old.http, "Ann"), Person.create(old.http, "Bo")
        solo, bot_duel = created_by(ann), created_by(ann, **EASY_BOT)
        bot_duel.play("bet", amount=1, key="key")
        duel = created_by(ann, **ONLINE, rounds=3)
        duel.but(token=bo.token).play("join", invite=duel.invite)
        timed, _ = online_duel(old.http, turn_seconds=60)
        unjoined = Seat.create(old.http, **ONLINE)

        solo.but(http=oldest.http).play("roll")
        bot_duel.but(http=oldest.http).play("roll")
        duel.but(http=oldest.http).play("quit")
        timed.but(http=oldest.http).play("bet", amount=1)
        unjoined.but(http=oldest.http).play("join", invite=unjoined.invite)
        assert of_seats(bot_duel.game, "level") == [None, "best"]
        assert of_seats(duel.game, "player_id") == [None, None]

        http = serve(store=database.url)
        assert_fenced(oldest.http, solo)
        assert_fenced(old.http, solo)
        assert_players_are_fenced(ann)

    solo, bot_duel, duel = (each.but(http=http).game for each in (solo, bot_duel, duel))
    assert of_seats(solo, "player_id") == [ann.id]
    assert of_seats(bot_duel, "player_id") == [ann.id, None]
    assert of_seats(bot_duel, "level") == [None, "easy"]
    assert of_seats(duel, "player_id") == [ann.id, bo.id]
    assert (duel["result"]["places"], of_seats(duel, "status")) == ([2, 1], ["left", "playing"])
    finished = Person(http, bo.id, bo.token).games(status="finished")["games"]
    assert [game["id"] for game in finished] == [duel["id"]]
    due = database.value("""
        SELECT id FROM poker_dice_v4_games WHERE due_at IS NOT NULL AND due_at =
            (state::json ->> 'turn_deadline')::int8 - coalesce(state::json ->> 'downtime', '0')::int
    """)
    assert set(due.split()) == {timed.id, unjoined.id}
    assert database.value("SELECT count(due_at) FROM poker_dice_v4_games") == "2"
