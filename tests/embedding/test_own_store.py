"""A user's own store serves everything. tests/store/contract holds it to the contract as well."""

import ast
import json
import re
from pathlib import Path

from poker_dice.store.format import decode_game
from tests.embedding import own_store
from tests.embedding.own_store import OwnStore, row_of
from tests.store.test_format import as_of
from tests.support.manual import blocks, page
from tests.support.playing import Seat, ok, online_duel, play_on
from tests.support.releases import FORMAT_1, FORMAT_2, run_python
from tests.support.sockets import Socket
from tests.support.tables import Person, match_of

# A finished game and one under way, as a 1.0 store that pickled its objects would hold them.
PICKLE = """
import pickle, sys
from poker_dice.game import moves, options, seating, state
from poker_dice.play.access import new_secrets
from poker_dice.rules.catalog import CLASSIC

games = []
for last in (moves.Quit(), moves.Bet(1)):
    duel = options.Options(CLASSIC, state.Mode.DUEL, rounds=3)
    step = seating.create(duel, new_secrets(), None, 0)
    for seat, move in enumerate([moves.Bet(2), last]):
        game, events = moves.make_move(step.game, seat, move, 0)
        step = type(step)(game, step.events + events)
    games.append(step)
pickle.dump(games, sys.stdout.buffer)
"""
CONVERT = """
import pickle, sys
from poker_dice.api.games.views import show_game

print(json.dumps([
    [convert_game(game, events), list(map(convert_event, events)),
     show_game(ending.completed(game, events) if game.result else game)]
    for game, events in pickle.load(sys.stdin.buffer)
]))
"""


def test_it_imports_only_what_the_manual_shows():
    shown = set(re.findall(r"[\w.]+", page("docs/embedding.md")))
    for node in ast.parse(Path(own_store.__file__).read_text("utf-8")).body:
        if isinstance(node, ast.ImportFrom) and node.module.startswith("poker_dice"):
            assert {node.module, *(each.name for each in node.names)} <= shown


def test_an_online_duel_has_retries_streams_a_clock_and_a_rematch(serve, clock):
    host, guest = online_duel(serve(OwnStore()), turn_seconds=5)
    with guest.stream() as messages, Socket(guest) as socket:
        next(messages)
        assert host.play("bet", amount=2, key="k") == host.play("bet", amount=2, key="k")
        assert next(messages)["id"] == "3"
        assert socket.ask("bet", amount=1)["game"]["phase"] == "roll"
    clock.advance(5)
    assert host.game["result"] == {"reason": "timeout", "winner": None, "places": [1, 1]}
    assert guest.play("rematch")["previous_game_id"] == host.id


def test_a_match_under_house_rules_is_rated(serve):
    http = serve(OwnStore())
    ruleset = ok(http.post("/rulesets", json={"based_on": "three-dice", "wild": 6}))["id"]
    people = [Person.create(http) for _ in range(2)]
    _, seats = match_of(people, ruleset=ruleset, rounds=1)
    game = seats[0].game
    while not game["result"]:
        game = play_on(seats, game)
    board = ok(http.get("/leaderboard", params={"pool": game["pool"]}))
    assert [each["rated_games"] for each in board["players"]] == [1, 1]


def test_pickled_games_play_on_after_the_changelogs_conversion(serve):
    (conversion,) = blocks("CHANGELOG.md", "python")
    converted = run_python(FORMAT_2, conversion + CONVERT, run_python(FORMAT_1, PICKLE))
    store, shown = OwnStore(), []
    for text, events, game in json.loads(converted):
        store.games[game["id"]] = row_of(decode_game(text), text)
        store.events[game["id"]] = events
        shown.append(game)

    http = serve(store)
    finished, under_way = seats = [Seat(http, game["id"]) for game in shown]
    assert as_of(shown, [seat.game for seat in seats]) == shown
    assert finished.history[-1]["places"] == [1, 2]
    assert under_way.play("roll", key="k")["phase"] == "reroll"
