"""A store written against `GameRepository` goes on serving all that it served."""

import asyncio

import pytest

from tests.embedding.own_store import KeepsNamedFields, KeepsObjects
from tests.support.playing import WITH_BOT, Seat, at_once, online_duel, play_on, refusal
from tests.support.sockets import Socket
from tests.support.tables import BOT, of_seats

BOTH = pytest.mark.parametrize("store", [KeepsObjects, KeepsNamedFields])
KEY = {"Idempotency-Key": "k" * 32}
NEWER = [
    {"mode": "table", "players": [{}, BOT, BOT], "raise_limit": 2},
    {**WITH_BOT, "wins": 1},
    {"mode": "duel", "players": [{}, {**BOT, "level": "easy"}]},
    {"metadata": {"room": "7"}},
]


def played_out(seats):
    game = seats[0].game
    while not game["result"]:
        game = play_on(seats, game)
    return game


@BOTH
def test_an_online_duel_has_retries_news_a_clock_and_a_rematch(serve, clock, store):
    http = serve(store())
    host, guest = online_duel(http, turn_seconds=5)
    with guest.stream() as messages, Socket(guest) as socket:
        next(messages)
        assert host.play("bet", amount=2, key="k") == host.play("bet", amount=2, key="k")
        assert next(messages)["id"] == "3"
        assert socket.ask("bet", amount=1)["game"]["phase"] == "roll"
    clock.advance(5)
    assert of_seats(host.game, "status") == ["left", "playing"]
    assert host.game["result"] == {"reason": "timeout", "winner": None, "places": [1, 1]}
    following = guest.but(id=guest.play("rematch")["id"])
    assert following.play("quit", key="q") == following.play("quit", key="q")
    assert http.get("/readyz").is_success


@BOTH
@pytest.mark.parametrize("options", [{}, {"mode": "credits"}, WITH_BOT])
def test_each_first_game_is_played_to_its_end(serve, store, options):
    seat = Seat.create(serve(store()), **options, rounds=2)
    assert played_out([seat])["result"]["reason"] == "rounds_played"


def test_newer_games_are_served_only_if_the_store_keeps_them_whole(serve):
    whole, partial = serve(KeepsObjects()), serve(KeepsNamedFields())
    for options in NEWER:
        assert played_out([Seat.create(whole, **options, rounds=1)])["last_round"]
        assert refusal(partial.post("/games", json=options)) == (501, "store_unsupported")
    for answer in (whole.post("/players"), whole.get("/leaderboard")):
        assert refusal(answer) == (501, "store_unsupported")


def test_a_game_that_was_refused_is_not_there_for_its_key_to_find(serve):
    http = serve(KeepsNamedFields())
    answers = [http.post("/games", json=NEWER[0], headers=KEY) for _ in range(2)]
    assert set(map(refusal, answers)) == {(501, "store_unsupported")}


def test_a_store_that_never_removes_an_expired_game_holds_nothing_up(serve, clock):
    http = serve(KeepsObjects(), game_ttl_seconds=5)
    http.post("/games", headers=KEY)
    clock.advance(5)
    assert refusal(http.post("/games", headers=KEY)) == (503, "store_unavailable")


def test_rematches_that_race_leave_one_game(serve):
    class Slow(KeepsObjects):
        async def save(self, step, retry=None):
            await asyncio.sleep(0.05)
            await super().save(step, retry)

    seat = Seat.create(serve(store := Slow()))
    seat.play("quit")
    assert {
        each["id"] for each in at_once(5, lambda _: seat.play("rematch"))
    } == store.games.keys() - {seat.id}
    assert len(store.games) == 2
