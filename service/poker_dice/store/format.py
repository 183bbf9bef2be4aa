"""The stored format: games, events and idempotency records as JSON.

msgspec converts the structs, whose fields give the stored names (see `game.state.Stored`). This
module adds what it cannot express: flattened objects, hex bytes, and a setup that is stored once.

`encode_game`, `decode_game`, `encode_event` and `decode_events` are public, for users' own stores.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import convert, to_builtins
from msgspec.structs import replace

from poker_dice.game.events import Event
from poker_dice.game.state import Setup
from poker_dice.play.ascii_json import to_text
from poker_dice.play.records import GameChange, StoredGame
from poker_dice.rules.catalog import find_ruleset
from poker_dice.rules.ruleset import Ruleset

FORMAT = 4

Json = dict[str, Any]

_WHOLE_GAME = '{"format":%d,"id":%s,"rules":%s,"setup":%s,"state":%s}'
_HEX_FIELDS = ("server_seed", "secret")
_ROW_FIELDS = ("category", "label", "payout")


def encode_game(stored: StoredGame) -> str:
    """The whole game, less its events, as one line of ASCII."""
    setup = stored.game.setup
    rules = encode_rules(setup.ruleset)
    state = encode_state(stored)
    return _WHOLE_GAME % (FORMAT, to_text(setup.id), rules, encode_setup(setup), state)


def decode_game(text: str) -> StoredGame:
    fields = from_text(text)
    if fields["format"] > FORMAT:
        raise ValueError(f"The game is in format {fields['format']}. Upgrade poker-dice.")
    setup = decode_setup(fields["id"], to_text(fields["rules"]), to_text(fields["setup"]))
    return _state_from_json(setup, fields["state"])


def encode_event(event: Event) -> str:
    """One line of ASCII. It has no `seq`, which is the event's position in the game's history."""
    fact = to_builtins(event.fact)
    fact |= fact.pop("result", {})
    return to_text({"at": event.at, "round": event.round, "seat": event.seat, **fact})


def decode_events(texts: Iterable[str], after: int) -> list[Event]:
    """Decodes consecutive events, of which the first has the `seq` that follows `after`."""
    return [
        convert({**fields, "seq": seq, "fact": {**fields, "result": fields}}, Event)
        for seq, fields in enumerate(map(from_text, texts), after + 1)
    ]


@lru_cache(maxsize=1024)
def encode_rules(ruleset: Ruleset) -> str:
    fields: Json = to_builtins(ruleset)
    ranking = [[row[name] for name in _ROW_FIELDS] for row in fields["ranking"]]
    return to_text(fields | {"ranking": ranking})


@lru_cache(maxsize=1024)
def _decode_rules(text: str) -> Ruleset:
    fields = from_text(text)
    ranking = [dict(zip(_ROW_FIELDS, row, strict=True)) for row in fields["ranking"]]
    ruleset = convert({**fields, "ranking": ranking}, Ruleset)
    # Cache lookups are faster with the catalog's own object, since they compare by identity first.
    shared = find_ruleset(ruleset.id)
    return shared if shared is not None and shared == ruleset else ruleset


def encode_setup(setup: Setup) -> str:
    fields: Json = to_builtins(replace(setup, ruleset=None))
    del fields["id"], fields["ruleset"]
    return to_text(fields | {name: getattr(setup, name).hex() for name in _HEX_FIELDS})


@lru_cache(maxsize=1024)
def decode_setup(game_id: str, rules: str, text: str) -> Setup:
    fields = from_text(text)
    secrets = {name: bytes.fromhex(fields[name]) for name in _HEX_FIELDS}
    return convert({**fields, **secrets, "id": game_id, "ruleset": _decode_rules(rules)}, Setup)


def encode_state(stored: StoredGame) -> str:
    """All of the game but its setup."""
    return to_text(_state_to_json(stored))


def decode_state(setup: Setup, text: str) -> StoredGame:
    return _state_from_json(setup, from_text(text))


def encode_replay(request: str, change: GameChange) -> str:
    state = _state_to_json(change.stored)
    return to_text({"request": request, "after": change.version_before, "state": state})


def decode_replay(setup: Setup, text: str) -> tuple[str, int, StoredGame]:
    """Returns the request's digest, the version before it and the game after it."""
    fields = from_text(text)
    return fields["request"], fields["after"], _state_from_json(setup, fields["state"])


from_text = msgspec.json.Decoder[Any]().decode


def _state_to_json(stored: StoredGame) -> Json:
    fields: Json = to_builtins(replace(stored, game=replace(stored.game, setup=None)))
    fields |= fields.pop("game")
    del fields["setup"]
    return fields


def _state_from_json(setup: Setup, fields: Json) -> StoredGame:
    return convert({**fields, "game": {**fields, "setup": setup}}, StoredGame)
