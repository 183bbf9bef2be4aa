"""Nobody loses on time unfairly. The real outages are in tests/store/test_turn_clock.py."""

import threading
from concurrent.futures import ThreadPoolExecutor

from poker_dice.strategy.advisor import Advisor
from tests.support.playing import Seat, ok, online_duel
from tests.support.servers import wait_until
from tests.support.tables import BOT, REMOTE, Person, guest_of, match_of, of_seats


def test_a_deadline_takes_effect_with_nobody_reading(serve, clock):
    http = serve()
    online_duel(http, turn_seconds=30)
    clock.advance(30)
    assert wait_until(lambda: 'finished_total{reason="timeout"} 1.0' in http.get("/metrics").text)


def test_a_rematch_that_a_seat_never_moved_in_is_nobodys_win(serve, clock):
    host, guest = online_duel(serve(), turn_seconds=30, rounds=3)
    guest.play("quit")
    unseen = host.but(id=host.play("rematch")["id"])
    unseen.play("bet", amount=3)
    clock.advance(30)
    assert unseen.game["result"] == {"reason": "timeout", "winner": None, "places": None}
    assert of_seats(unseen.game, "credits") == [100, 100]

    seen = host.but(id=unseen.play("rematch")["id"])
    seen.play("bet", amount=1)
    guest.but(id=seen.id).play("bet", amount=1)
    clock.advance(30)
    assert seen.game["result"]["winner"] == 1


def test_a_move_in_time_does_not_lose_on_time_while_a_bot_thinks(serve, clock, monkeypatch):
    began, may_finish, advise = threading.Event(), threading.Event(), Advisor.advise

    def slowly(advisor, question):
        began.set()
        assert may_finish.wait(30)
        return advise(advisor, question)

    monkeypatch.setattr(Advisor, "advise", slowly)
    http = serve()
    ruleset = ok(http.post("/rulesets", json={"rerolls": 2}))["id"]
    host = Seat.create(
        http, mode="table", ruleset=ruleset, players=[{}, BOT, REMOTE], turn_seconds=10
    )
    guest = guest_of(host)
    host.play("roll")
    version = guest.play("roll")["version"]
    clock.advance(9.9)
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(host.play, "reroll", indices=[])
        assert began.wait(30)
        wait_until(lambda: host.game["turn_deadline"] == "2026-01-01T12:00:12.900Z")
        clock.advance(2)
        unchanged = host.read(headers={"If-None-Match": f'"{version}"'})
        assert (ok(unchanged)["version"], ok(unchanged)["turn"]) == (version, 0)
        may_finish.set()
        game = answer.result()
    assert (game["turn"], game["turn_deadline"]) == (2, "2026-01-01T12:00:21.900Z")
    assert of_seats(game, "status") == ["playing"] * 3


def test_nor_while_another_replica_builds_the_rulesets_tables(serve, clock, monkeypatch, tmp_path):
    began, may_finish, build = threading.Event(), threading.Event(), Advisor.__init__
    store = f"sqlite:///{tmp_path}/games.db"

    def slowly(*arguments):
        began.set()
        assert may_finish.wait(30)
        build(*arguments)

    host, _ = online_duel(serve(store=store), turn_seconds=10)
    cold = host.but(http=serve(store=store))
    monkeypatch.setattr(Advisor, "__init__", slowly)
    clock.advance(9.9)
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(cold.play, "bet", amount=1)
        assert began.wait(30)
        wait_until(lambda: host.game["turn_deadline"] == "2026-01-01T12:00:12.900Z")
        clock.advance(2)
        assert host.game["result"] is None
        may_finish.set()
        assert answer.result()["turn"] == 1


def test_a_match_does_not_expire_before_its_deadline(serve, clock):
    http = serve(game_ttl_seconds=10)
    ann, bo = Person.create(http), Person.create(http)
    _, (seat, _) = match_of([ann, bo])
    clock.advance(30)
    assert seat.game["result"]["winner"] == 1
