"""Reading a client's message."""

from typing import Any

from pydantic import ValidationError

from poker_dice.api.problems.validation import body_flaw
from poker_dice.api.socket import schemas
from poker_dice.errors import MAX_FLAWS, InvalidRequest


def ref_in(given: object) -> str | None:
    """Read before validation, so that the reply to an invalid message has its `ref` too."""
    ref = given.get("ref") if isinstance(given, dict) else None
    if isinstance(ref, str) and len(ref) <= schemas.MAX_REF_LENGTH:
        return ref.encode(errors="replace").decode()
    return None


def action_in(given: object) -> str | None:
    action = given.get("action") if isinstance(given, dict) else None
    keyword = action.strip().lower() if isinstance(action, str) else None
    return keyword if keyword in schemas.MESSAGES else None


def read_message(action: str | None, given: object) -> Any:
    model = schemas.MESSAGES[action] if action else schemas.UNKNOWN_MESSAGE
    try:
        return model.model_validate(given)
    except ValidationError as error:
        errors = error.errors()[:MAX_FLAWS]
        raise InvalidRequest(*(body_flaw(each, each["loc"], model) for each in errors)) from None
