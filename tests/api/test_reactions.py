import pytest

from tests.support.playing import WITH_BOT, Seat, online_duel
from tests.support.presence import Visitor
from tests.support.sockets import Socket
from tests.support.tables import Person, online_table


def code_of(reply):
    return reply["problem"]["code"] if reply["type"] == "problem" else "ok"


def test_everyone_who_said_hello_gets_it_once_and_the_game_is_unchanged(http):
    host, guest = online_duel(http)
    before = host.game
    with Visitor(host) as first, Visitor(guest) as second, Visitor(host.but(token=None)) as watcher:
        reply = second.ask("react", ref="mine", reaction="nice_roll")
        assert reply == {"type": "reaction", "ref": "mine", "seat": 1, "reaction": "nice_roll"}
        while (message := watcher.receive())["type"] != "reaction":
            pass
        assert message == reply | {"ref": None}
        for socket in (first, second, watcher):
            socket.catch_up()
            assert socket.reactions == [(1, "nice_roll")]
    assert host.game == before


def test_a_seat_reacts_without_a_hello_and_after_the_finish(http):
    host, guest = online_duel(http)
    host.play("quit")
    with Socket(guest) as socket:
        assert socket.ask(" React", reaction="gg")["seat"] == 1


def test_only_a_seat_may_react_and_only_for_itself(http):
    host, _ = online_duel(http)
    with Visitor(host) as socket:
        for fields, code in [
            ({"token": None}, "token_required"),
            ({"token": "0" * 64}, "invalid_token"),
            ({"token": Person.create(http).token}, "not_your_player"),
            ({"seat": 1}, "not_your_turn"),
            ({"seat": 5}, "not_your_turn"),
            ({"seat": 0}, "ok"),
        ]:
            assert code_of(socket.ask("react", reaction="hi", **fields)) == code
    assert socket.reactions == [(0, "hi")]


def test_a_member_who_has_not_sat_down_in_a_rematch_is_no_seat(http):
    host, guest = online_table(http, 2)
    host.play("quit")
    with Socket(guest.but(id=host.play("rematch")["id"])) as socket:
        assert code_of(socket.ask("react", reaction="hi")) == "not_your_turn"
        guest.play("rematch")
        assert code_of(socket.ask("react", reaction="hi")) == "ok"


def test_at_one_screen_it_is_the_named_seats_or_else_that_on_turn_but_never_a_bots(http):
    duel = Seat.create(http, mode="duel")
    duel.play("bet", amount=1)
    with Socket(duel) as socket:
        assert socket.ask("react", reaction="a")["seat"] == 1
        assert socket.ask("react", reaction="a", seat=0)["seat"] == 0
    with Socket(Seat.create(http, **WITH_BOT)) as socket:
        assert code_of(socket.ask("react", reaction="a", seat=1)) == "not_your_turn"


@pytest.mark.parametrize(
    ("fields", "pointer"),
    [
        *(
            ({"reaction": each}, "/reaction")
            for each in ("", "a" * 25, "Nice", "nice roll", "<b>", "hi\n", "é", "\u0661", 7, None)
        ),
        ({}, "/reaction"),
        ({"reaction": "hi", "text": "hello"}, "/text"),
        ({"reaction": "hi", "key": "k"}, "/key"),
    ],
)
def test_there_is_no_free_text(http, fields, pointer):
    with Socket(Seat.create(http)) as socket:
        errors = socket.ask("react", **fields)["problem"]["errors"]
        assert [each["pointer"] for each in errors] == [pointer]
        assert code_of(socket.ask("react", reaction="a_1" * 8)) == "ok"


def test_a_seat_may_send_five_in_any_ten_seconds_over_all_its_sockets(serve, clock):
    host, guest = online_duel(serve())

    def react(seat, times):
        with Socket(seat) as socket:
            return [code_of(socket.ask("react", reaction="hi")) for _ in range(times)]

    assert react(host, 1) == ["ok"]
    clock.advance(9)
    assert react(host, 5) == [*["ok"] * 4, "rate_limited"]
    assert react(guest, 1) == ["ok"]
    clock.advance(1)
    assert react(host, 2) == ["ok", "rate_limited"]
    clock.advance(9)
    assert react(host, 5) == [*["ok"] * 4, "rate_limited"]
