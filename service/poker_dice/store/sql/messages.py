"""Queries on the webhooks that are waiting to be delivered."""

from collections.abc import Mapping, Sequence

from poker_dice.play.ascii_json import to_text
from poker_dice.play.records import Message
from poker_dice.store.database import Session

COUNT = "SELECT count(*) FROM poker_dice_v4_messages"

# With a `due_at` of 0, a new message sorts before every retry.
_ADD = """
    INSERT INTO poker_dice_v4_messages (id, body, created_at, attempts, due_at)
    VALUES ($1, $2, $3, $4, 0)
"""
_RESCHEDULE = "UPDATE poker_dice_v4_messages SET due_at = $2 WHERE id = $1"


def add(messages: Sequence[Message], session: Session) -> None:
    if messages:
        session.change_many(_ADD, messages)


def claim(now: int, until: int, limit: int, session: Session) -> list[Message]:
    query = f"""
        SELECT id, body, created_at, attempts + 1 FROM poker_dice_v4_messages WHERE due_at <= $1
        ORDER BY due_at, created_at LIMIT $2 {session.skip_locked}
    """
    messages = [Message(*row) for row in session.select(query, now, limit)]
    if messages:
        update = "UPDATE poker_dice_v4_messages SET due_at = $2, attempts = attempts + 1 WHERE id"
        session.change(f"{update} {session.among}", to_text([each.id for each in messages]), until)
    return messages


def reschedule(due_at: Mapping[str, int | None], session: Session) -> None:
    done = [message_id for message_id, when in due_at.items() if when is None]
    retries = [(message_id, when) for message_id, when in due_at.items() if when is not None]
    if done:
        delete = f"DELETE FROM poker_dice_v4_messages WHERE id {session.among}"
        session.change(delete, to_text(done))
    if retries:
        session.change_many(_RESCHEDULE, retries)
