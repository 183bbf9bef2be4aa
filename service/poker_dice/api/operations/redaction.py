"""Cutting secrets from text that is about to be logged."""

import re

# Game ids, tokens, invites and server seeds are 32 or more hex digits, unless a paste was cut off.
_SECRET = re.compile(r"[0-9a-fA-F]{16,}")
# A JWT's header is JSON, whose base64 starts with these letters.
JWT = re.compile(r"eyJ[\w.-]{8,}")


def cut_secrets(text: str) -> str:
    """Leaves six digits of each, enough to tell games apart."""
    return _SECRET.sub(lambda found: f"{found[0][:6]}...", JWT.sub("eyJ...", text))
