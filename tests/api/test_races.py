"""Requests sent at once, on each store. On PostgreSQL they go to two replicas by turns."""

import uuid
from collections import Counter
from contextlib import ExitStack
from dataclasses import replace

import pytest

from tests.support.playing import ONLINE, Seat, at_once, ok, online_duel, refusal
from tests.support.servers import ForkedServer, http_client
from tests.support.tables import Person, match_of, of_seats, online_table, types


@pytest.fixture(scope="module", params=["memory", "sqlite", "postgres"])
def replicas(request, tmp_path_factory):
    if request.param == "postgres":
        urls = [request.getfixturevalue("postgres").new_database()] * 2
    elif request.param == "sqlite":
        urls = [f"sqlite:///{tmp_path_factory.mktemp('races')}/games.db"]
    else:
        urls = ["memory://"]
    with ExitStack() as stack:
        # Both start before either is waited for, so they race to set up the schema too.
        servers = [ForkedServer(store=url, access_log=False) for url in urls]
        yield [stack.enter_context(server).http for server in servers]


def race(replicas, seat, route, **request):
    return at_once(16, lambda n: seat.but(http=replicas[n % len(replicas)]).send(route, **request))


def about_to_reroll(http):
    host, guest = online_duel(http)
    host.play("bet", amount=1)
    guest.play("bet", amount=1)
    host.play("roll")
    return host


def test_of_sixteen_rerolls_one_is_made(replicas):
    for _ in range(5):
        seat = about_to_reroll(replicas[0])
        answers = at_once(
            16,
            lambda n, seat=seat: seat.but(http=replicas[n % len(replicas)]).send(
                "reroll", indices=[0, 1, 2, 3, 4], client_seed=str(n)
            ),
        )
        assert Counter(each.status_code for each in answers) == {200: 1, 409: 15}
        (made,) = (each.json() for each in answers if each.is_success)
        assert made.pop("events") == seat.history[5:]
        assert made == seat.game | {"own_hand": None}


def test_sixteen_rerolls_with_one_key_are_one_move_with_equal_answers(replicas):
    for _ in range(5):
        seat = about_to_reroll(replicas[0])
        answers = race(replicas, seat, "reroll", indices=[0], key="shared", version=5)
        assert len({each.content for each in answers}) == 1
        assert sum("idempotent-replayed" in each.headers for each in answers) == 15
        assert ok(answers[0])["version"] == seat.game["version"] == 6


def test_of_sixteen_joins_one_gets_the_seat(replicas):
    host = Seat.create(replicas[0], **ONLINE)
    answers = race(replicas, host, "join", invite=host.invite)
    (seated,) = (each.json() for each in answers if each.is_success)
    assert {refusal(each) for each in answers if not each.is_success} == {(409, "game_full")}
    assert host.but(token=seated["token"]).play("quit")["events"][0]["seat"] == 1


def test_sixteen_joins_with_one_key_get_one_token(replicas):
    host = Seat.create(replicas[0], **ONLINE)
    answers = race(replicas, host, "join", invite=host.invite, key="k" * 16)
    assert len({ok(each)["token"] for each in answers}) == 1
    assert host.game["version"] == 2


def test_sixteen_rematches_are_one_game(replicas):
    host, _ = online_duel(replicas[0])
    host.play("quit")
    ids = {ok(each)["id"] for each in race(replicas, host, "rematch")}
    assert (ids, host.game["version"]) == ({host.game["next_game_id"]}, 4)


def test_a_move_on_one_replica_reaches_a_stream_on_another(replicas):
    host, _ = online_duel(replicas[0])
    with host.but(http=replicas[-1]).stream() as messages:
        next(messages)
        move = host.play("bet", amount=2)
        assert next(messages)["data"]["events"] == move["events"]


def test_streams_agree_on_one_timeout_by_the_real_clock(replicas):
    host, _ = online_duel(replicas[0], turn_seconds=1)
    with host.stream(after=2) as here, host.but(http=replicas[-1]).stream(after=2) as there:
        heard = [[e for each in side for e in each["data"]["events"]] for side in (here, there)]
    assert heard == [host.history[2:]] * 2
    assert [event["reason"] for event in heard[0]] == ["timeout"]


def on(replicas, n, holder):
    return replace(holder, http=replicas[n % len(replicas)])


def test_sixteen_creates_with_one_key_are_one_game(replicas):
    headers = {"Idempotency-Key": str(uuid.uuid4())}
    answers = at_once(
        16, lambda n: replicas[n % len(replicas)].post("/games", json=ONLINE, headers=headers)
    )
    assert len({(ok(each)["id"], ok(each)["token"]) for each in answers}) == 1


def test_of_six_joins_five_get_a_seat_each(replicas):
    (host,) = online_table(replicas[0], 6, guests=0)
    answers = at_once(6, lambda n: on(replicas, n, host).send("join", invite=host.invite))
    assert sorted(each.json().get("seat", 0) for each in answers) == [0, 1, 2, 3, 4, 5]
    assert [refusal(each) for each in answers if each.is_error] == [(409, "game_full")]
    assert types(host.history).count("started") == 1


def test_a_leave_and_a_move_that_race_both_count(replicas):
    for _ in range(5):
        seats = online_table(replicas[0], 3)
        at_once(2, lambda n, seats=seats: on(replicas, n, seats[n]).play(["roll", "quit"][n]))
        game = seats[0].game
        assert (game["turn"], of_seats(game, "status")) == (2, ["playing", "left", "playing"])
        assert sum(of_seats(game, "credits")) + game["pot"] == 300


def test_three_hundred_callers_get_one_seat_each_and_leave_one_game_waiting(replicas):
    callers = [Person.create(replicas[0]) for _ in range(301)]
    # The last few ask twice, on different replicas.
    asking = [*callers, *callers[-9:]]

    def ask(n):
        # In a shared client, every request would look at each of the others' connections.
        with http_client(replicas[n % len(replicas)].base_url) as own:
            return replace(asking[n], http=own).match(seats=3, wait_seconds=600)

    games = at_once(len(asking), ask)
    seats = [(game["id"], game["seat"]) for game in games]
    assert seats[301:] == seats[292:301]
    assert len(set(seats)) == 301
    assert Counter(Counter(game_id for game_id, _ in set(seats)).values()) == {3: 100, 1: 1}


def test_two_games_of_one_player_that_end_together_both_count(replicas):
    for _ in range(3):
        ann, leavers = Person.create(replicas[0]), []
        for _ in range(2):
            others = [Person.create(replicas[0]) for _ in range(2)]
            game = match_of([ann, *others], rounds=7)[1][0].play("roll")
            ann.seat_in(game).play("quit")
            leavers.append(others[0].seat_in(game))
        at_once(2, lambda n, leavers=leavers: on(replicas, n, leavers[n]).play("quit"))
        assert [each["rated_games"] for each in ann.profile["ratings"]] == [2]
