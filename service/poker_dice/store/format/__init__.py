"""The stored format: games, events and idempotency records as JSON.

Every key is spelled out, so that renaming a field elsewhere cannot change what is stored. A key
that format 1 lacks is left out while it has its default, so both formats read the same way. Any
other change needs a new format version and a migration in `sql/schema.py`.
"""

from poker_dice.store.format.events import read_events, write_event
from poker_dice.store.format.setup import read_rules, read_setup, write_rules, write_setup
from poker_dice.store.format.state import read_retry, read_state, write_retry, write_state
from poker_dice.store.format.values import read_name, read_skill, write_name, write_skill

__all__ = [
    "read_events",
    "read_name",
    "read_retry",
    "read_rules",
    "read_setup",
    "read_skill",
    "read_state",
    "write_event",
    "write_name",
    "write_retry",
    "write_rules",
    "write_setup",
    "write_skill",
    "write_state",
]
