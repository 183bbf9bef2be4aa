"""Who is at the table, in one process."""

from contextlib import ExitStack

import pytest

from poker_dice.app import create_app
from tests.embedding.own_store import OwnStore
from tests.support.databases import ALL_STORES
from tests.support.playing import WITH_BOT, Seat, online_duel
from tests.support.presence import Visitor, open_sockets, summary
from tests.support.servers import served, wait_until
from tests.support.sockets import Socket
from tests.support.tables import REMOTE, Person, guest_of, online_table
from tests.support.users import OWNED, OWNER_KEY, user_of


def watcher_of(seat):
    return Visitor(seat.but(token=None))


def visit(seat):
    """The seat says hello and goes, and the server has noticed."""
    before = open_sockets(seat.http)
    with Visitor(seat):
        pass
    wait_until(lambda: open_sockets(seat.http) == before)


@ALL_STORES
def test_seats_and_watchers_come_and_go(serve, store_url, clock):
    host, guest, _ = online_table(serve(store=store_url), 3)
    version = host.game["version"]
    with Visitor(host) as first:
        assert first.hello == {
            "type": "presence",
            "ref": "ref",
            "here": [0],
            "away": [],
            "watchers": 0,
        }
        with Visitor(guest), watcher_of(host) as watcher:
            assert summary(watcher.hello) == ([0, 1], [], 1)
            first.wait_for([0, 1], [], 1, clock)
        first.wait_for([0], [1], 0, clock)
        with Visitor(guest):
            first.wait_for([0, 1], [], 0, clock)
    assert (host.game["version"], len(host.history)) == (version, version)


def test_a_reload_shows_nothing_and_a_seat_is_away_after_five_seconds(serve, clock):
    host, guest = online_duel(serve())
    visit(guest)
    with Visitor(host) as first:
        for _ in range(3):
            clock.advance(4.9)
            first.catch_up()
            visit(guest)
        clock.advance(4.9)
        first.catch_up()
        assert first.presences == [([0, 1], [], 0)]
        clock.advance(0.3)
        assert first.catch_up() == ([0], [1], 0)


def test_a_seat_is_here_until_its_last_socket_closes(serve, clock):
    host, guest = online_duel(serve())
    with Visitor(guest), Visitor(host) as first:
        visit(guest)
        clock.advance(10)
        assert first.catch_up() == ([0, 1], [], 0)


def test_who_returns_to_an_empty_table_is_told_who_went(serve, clock):
    host, guest = online_duel(serve())
    visit(guest)
    clock.advance(600)
    with Visitor(host) as late:
        assert summary(late.hello) == ([0], [1], 0)


def test_an_empty_room_and_a_stopped_app_leave_no_alarm_set(clock):
    with served(create_app(clock=clock)) as http:
        host, _ = online_duel(http)
        visit(host)
        assert clock.alarms
        wait_until(lambda: clock.advance(1) or not clock.alarms)
        visit(host)
    assert not clock.alarms


def test_a_socket_that_has_not_said_hello_hears_nothing_and_is_not_counted(serve, clock):
    host, guest = online_duel(serve())
    with Socket(guest) as silent, Visitor(host) as first:
        first.ask("react", reaction="hi")
        clock.advance(2)
        assert first.catch_up() == ([0], [], 0)
        host.play("bet", amount=1)
        assert silent.receive()["type"] == "update"


def test_a_crowd_that_comes_and_goes_costs_each_socket_one_message_a_second(serve, clock):
    host, _ = online_duel(serve())
    with Visitor(host) as first, ExitStack() as crowd:
        for number in range(1, 61):
            crowd.enter_context(watcher_of(host))
            if number % 25 == 0:
                crowd.close()
            clock.advance(0.05)
            first.catch_up()
            assert len(first.presences) <= 1 + number // 20
        first.wait_for([0], [], 10, clock)


def test_a_second_hello_changes_whom_the_socket_counts_for(serve, clock):
    (host,) = online_table(serve(), 2, guests=0)
    with watcher_of(host) as socket:
        assert summary(socket.hello) == ([], [], 1)
        assert summary(socket.ask("hello", token=guest_of(host).token)) == ([1], [], 0)
        assert socket.ask("hello", token="0" * 64)["problem"]["code"] == "invalid_token"
        clock.advance(10)
        assert socket.catch_up() == ([1], [], 0)


def test_each_kind_of_token_counts_for_the_seats_that_it_may_play(serve):
    http = serve(**OWNED)
    user, stranger = user_of(http, "ann"), Person.create(http)
    game = user.create_game(mode="table", players=[{}, REMOTE])
    for seat, expected in [
        (Seat.create(http, mode="table", players=[{}, {"kind": "bot"}, {}]), ([0, 2], [], 0)),
        (Seat.create(http, **WITH_BOT, token_required=True).but(token=None), ([], [], 1)),
        (stranger.seat_in(user.create_game()), ([], [], 1)),
        (Seat(http, user.create_game()["id"], OWNER_KEY), ([], [], 1)),
        (user.seat_in(game), ([0], [], 0)),
    ]:
        with Visitor(seat) as socket:
            assert summary(socket.hello) == expected


@pytest.mark.parametrize("stays_connected", [True, False])
def test_a_seat_that_was_freed_stops_counting_also_for_its_next_occupant(
    serve, clock, stays_connected
):
    host, guest = online_table(serve(), 3, guests=1)
    watchers = int(stays_connected)
    with Visitor(host) as first, ExitStack() as stack:
        stack.enter_context(Visitor(guest))
        first.wait_for([0, 1], [], 0, clock)
        if not stays_connected:
            stack.close()
            first.wait_for([0], [1], 0, clock)
        host.play("quit", seat=1)
        first.wait_for([0], [], watchers, clock)
        following = guest_of(host)
        clock.advance(10)
        assert first.catch_up() == ([0], [], watchers)
        with Visitor(following):
            first.wait_for([0, 1], [], watchers, clock)


def test_a_seat_whose_player_was_deleted_stops_counting(serve, clock):
    http = serve()
    person = Person.create(http)
    (host,) = online_table(http, 2, guests=0)
    guest = host.but(token=person.token)
    guest.play("join", invite=host.invite)
    with Visitor(guest) as second, Visitor(host) as first:
        assert summary(first.hello) == ([0, 1], [], 0)
        person.send("DELETE", "/players/me").raise_for_status()
        first.wait_for([0], [], 1, clock)
        assert second.ask("react", reaction="hi")["problem"]["code"] == "invalid_token"


def test_a_hosts_own_store_reports_who_is_here_but_calls_nobody_away(serve, clock):
    host, guest = online_duel(serve(OwnStore()))
    with Visitor(host) as first:
        with Visitor(guest) as second:
            first.wait_for([0, 1], [], 0, clock)
            second.ask("react", reaction="bye")
        first.wait_for([0], [], 0, clock)
    assert first.reactions == [(1, "bye")]
    assert [away for _, away, _ in first.presences if away] == []
