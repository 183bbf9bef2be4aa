import json
from dataclasses import replace

from hypothesis import given

from poker_dice.game.events import Event, RoundSettled
from poker_dice.game.state import Game
from poker_dice.rules.catalog import CLASSIC
from poker_dice.store import format
from tests.store.anything import any_of
from tests.support.databases import SqliteFile


@given(any_of(Game))
def test_any_game_is_stored_whole_as_one_line_of_ascii(game):
    setup = game.setup
    texts = format.write_rules(setup.ruleset), format.write_setup(setup), format.write_state(game)
    assert all(text.isascii() and "\n" not in text for text in texts)
    assert format.read_state(format.read_setup(setup.id, *texts[:2]), texts[2]) == game


@given(any_of(tuple[Event, Event, Event]))
def test_any_event_is_stored_whole_as_one_line_of_ascii(events):
    for event in events:
        if isinstance(event.fact, RoundSettled):
            event = event._replace(round=event.fact.result.round)
        text = format.write_event(event)
        assert text.isascii()
        assert "\n" not in text
        assert format.read_events([text], event.seq - 1) == [event]


def test_rules_come_back_as_the_shared_object_only_if_they_are_the_same():
    assert format.read_rules(format.write_rules(CLASSIC)) is CLASSIC
    other = replace(CLASSIC, rerolls=3, wild=2)
    assert format.read_rules(format.write_rules(other)) == other != CLASSIC


def test_a_game_that_format_1_could_hold_is_written_exactly_as_it_was(tmp_path):
    dump = SqliteFile(f"sqlite:///{tmp_path}/games.db")
    dump.load_dump("format_1")
    every_row = "SELECT json_group_array(json_array(rules, setup, state)) FROM poker_dice_games"
    rows = json.loads(dump.value(every_row))
    assert len(rows) > 10
    for rules, setup, state in rows:
        game = format.read_state(format.read_setup("id", rules, setup), state)
        assert game.result is None or game.result.places == ()
        assert format.write_rules(game.setup.ruleset) == rules
        assert (format.write_setup(game.setup), format.write_state(game)) == (setup, state)
