import json
from dataclasses import replace
from typing import get_args

import pytest
from hypothesis import given
from msgspec import structs

from poker_dice.game.events import Event, Fact, RoundSettled
from poker_dice.game.state import Game, Result, Seat, Setup
from poker_dice.play.records import StoredGame
from poker_dice.rules.catalog import CLASSIC
from poker_dice.store import format
from poker_dice.store.sql.migrations import MIGRATIONS
from tests.store.anything import any_of
from tests.store.commits import created
from tests.support.databases import SqliteFile

GAMES = "SELECT json_group_array(json_array(rules, setup, state)) FROM {}_games"
EVENTS = "SELECT json_group_array(event) FROM {}_events"

# What format 2 wrote out, and is now left out as the default.
DEFAULTS = {
    *((name, "null") for name in ("turn", "turn_deadline", "last_round", "result", "next_game_id")),
    *((name, "null") for name in ("access", "bet", "dice")),
    *((name, "null") for name in ("winner", "bets", "credit_changes", "credits")),
    *((name, "0") for name in ("credits", "rounds_won", "rerolls_left")),
    ("round", "1"),
    ("phase", '"waiting"'),
    ("client_seed", '""'),
}


def is_one_line_of_ascii(text):
    return text.isascii() and "\n" not in text


@given(any_of(StoredGame))
def test_any_game_is_stored_whole_as_one_text_or_in_parts(stored):
    setup = stored.game.setup
    whole = format.encode_game(stored)
    parts = format.encode_rules(setup.ruleset), format.encode_setup(setup)
    text = format.encode_state(stored)
    assert all(map(is_one_line_of_ascii, (whole, *parts, text)))
    assert format.decode_state(format.decode_setup(setup.id, *parts), text) == stored
    assert format.decode_game(whole) == stored


@given(any_of(tuple[Event, Event, Event]))
def test_any_event_is_stored_whole(events):
    for event in events:
        if isinstance(event.fact, RoundSettled):
            event = structs.replace(event, round=event.fact.result.round)
        text = format.encode_event(event)
        assert is_one_line_of_ascii(text)
        assert format.decode_events([text], event.seq - 1) == [event]


def test_rules_come_back_as_the_shared_object_only_if_they_are_the_same():
    def stored_with(ruleset):
        return format.decode_game(format.encode_game(created(ruleset).stored)).game.setup.ruleset

    other = replace(CLASSIC, rerolls=3, wild=2)
    assert stored_with(CLASSIC) is CLASSIC
    assert stored_with(other) == other != CLASSIC


def test_a_game_of_a_newer_format_is_not_decoded():
    fields = json.loads(format.encode_game(created().stored))
    assert fields["format"] == len(MIGRATIONS)
    with pytest.raises(ValueError, match="Upgrade poker-dice"):
        format.decode_game(json.dumps(fields | {"format": fields["format"] + 1}))


def differences(old, new, name=""):
    """Each name and value in `old` that `new` does not have."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from differences(value, new.get(key, ...), key)
    elif isinstance(old, list) and isinstance(new, list):
        for pair in zip(old, new, strict=True):
            yield from differences(*pair, name)
    elif old != new:
        yield name, json.dumps(old)


def names_in(value):
    if isinstance(value, dict):
        return {*value, *names_in(list(value.values()))}
    return set().union(*map(names_in, value)) if isinstance(value, list) else set()


def rewritten(folder, prefix, tmp_path):
    """Each game and event of the dump, as it was stored and as it would be now."""
    dump = SqliteFile(f"sqlite:///{tmp_path}/{folder}.db")
    dump.load_dump(folder)
    written = []
    for rules, setup, text in json.loads(dump.value(GAMES.format(prefix))):
        stored = format.decode_state(format.decode_setup("id", rules, setup), text)
        old = {"rules": json.loads(rules), "setup": json.loads(setup), "state": json.loads(text)}
        written.append((old, json.loads(format.encode_game(stored))))
    for text in json.loads(dump.value(EVENTS.format(prefix))):
        (event,) = format.decode_events([text], 0)
        written.append((json.loads(text), json.loads(format.encode_event(event))))
    return written


def test_the_released_names_and_defaults_are_those_of_the_structs(tmp_path):
    """A renamed field or a changed default makes some value in a dump go missing."""
    two = rewritten("format_2", "poker_dice", tmp_path)
    three = rewritten("format_3", "poker_dice_v3", tmp_path)
    four = rewritten("format_4", "poker_dice_v4", tmp_path)
    left_out = {each for old, new in two for each in differences(old, new)}
    assert {each for each in left_out if each[0] != "keys_used"} == DEFAULTS
    assert [each for old, new in three + four for each in differences(old, new)] == []

    stored = [old for old, _ in two + three + four]
    tags = {kind.__struct_config__.tag for kind in get_args(Fact)}
    assert {each.get("type") for each in stored} - {None} == tags
    for kind in get_args(Fact):
        of_kind = [each for each in stored if each.get("type") == kind.__struct_config__.tag]
        assert set(kind.__struct_encode_fields__) - names_in(of_kind) <= {"result"}  # flattened
    kinds = (StoredGame, Game, Setup, Seat, Result)
    fields = {name for kind in kinds for name in kind.__struct_encode_fields__}
    # Two are flattened, and `deadline_moved` is saved only while the service works on a slow move.
    assert fields - names_in(stored) == {"game", "ruleset", "deadline_moved"}
