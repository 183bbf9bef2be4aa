from poker_dice.store.memory import MemoryRepository
from tests.support.playing import Seat, online_duel, refusal
from tests.support.servers import wait_until


def test_a_full_store_refuses_new_games_before_moves_and_drops_none(serve, clock):
    http = serve(MemoryRepository(limit_bytes=40_000), game_ttl_seconds=10)
    duel, _ = online_duel(http, turn_seconds=5)
    seats = []
    while (response := http.post("/games")).is_success:
        seats.append(Seat(http, response.json()["id"]))
    assert refusal(response) == (503, "store_full")
    assert "retry-after" in response.headers
    assert http.get("/readyz").status_code == 200

    moves = 0
    while (response := seats[moves].send("roll", key="key")).is_success:
        moves += 1
    assert moves > 0
    assert refusal(response) == refusal(http.get("/readyz")) == (503, "store_full")
    assert [seat.game["version"] for seat in seats] == [2] * moves + [1] * (len(seats) - moves)

    clock.advance(5)
    assert duel.game["result"]["reason"] == "timeout"
    clock.advance(10)
    wait_until(lambda: http.post("/games").is_success)
