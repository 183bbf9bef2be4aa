"""What was stored keeps opening.

Each `format_*/` holds a dump of each database and what the API said of all in it. Those files stand
for users' data: never make them anew.
"""

import json
from pathlib import Path

from tests.support.databases import DURABLE
from tests.support.playing import Seat, play_on

GAMES = json.loads((Path(__file__).parent / "format_1" / "games.json").read_text("utf-8"))
SENTENCES = ("description", "explanation")


def as_of(old, new):
    """`new` with only the fields that `old` has: answers may grow, and sentences change."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: old[key] if key in SENTENCES else as_of(old[key], new[key]) for key in old}
    if isinstance(old, list) and isinstance(new, list):
        return [as_of(*pair) for pair in zip(old, new, strict=True)]
    return new


def test_the_dump_has_games_in_every_phase_and_mode():
    assert {(each["game"]["mode"], each["game"]["phase"]) for each in GAMES} == {
        *(
            (mode, phase)
            for mode in ("solo", "credits", "duel")
            for phase in ("roll", "reroll", "finished")
        ),
        ("duel", "waiting"),
        ("duel", "bet"),
    }


@DURABLE
def test_format_1_opens_whole_and_plays_on(database, serve):
    database.load_dump("format_1")
    http = serve(store=database.url)
    for stored in GAMES:
        seats = [Seat(http, stored["game"]["id"], token) for token in stored["tokens"]]
        game = seats[0].game
        assert as_of(stored["game"], game) == stored["game"]
        assert as_of(stored["events"], seats[0].history) == stored["events"]
        for seat, route, request, answer in stored["retries"]:
            again = seats[seat].send(route, **request)
            assert again.headers["idempotent-replayed"] == "true"
            assert as_of(answer, again.json()) == answer

        if game["phase"] == "finished":
            game = seats[0].play("rematch")
            assert stored["game"]["next_game_id"] in (None, game["id"])
            seats = [seat.but(id=game["id"]) for seat in seats]
        if game["phase"] == "waiting":
            game = seats[0].play("join", invite=stored["invite"])
            seats.append(seats[0].but(token=game["token"]))
        settled = game["last_round"]
        while game["last_round"] == settled:
            game = play_on(seats, game)
