"""The two formats of the server's log. Both redact secrets, in tracebacks too."""

import json
import logging
import re
import time
from functools import lru_cache

from poker_dice.api.operations import access_log
from poker_dice.api.operations.redaction import cut_secrets
from poker_dice.settings import LogFormat

_PASSWORD = re.compile(r"(?<=://)([^\s:/@]*:)\S+(?=@)|(password=)[^\s&]+")


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return f"{_show_time(int(record.created))} {record.levelname} {self._text_of(record)}"

    def _text_of(self, record: logging.LogRecord) -> str:
        """The message, and then any traceback."""
        # An access line has no secrets, and its player id and request id must stay whole.
        if _is_access_line(record):
            return record.getMessage()
        return hide_passwords(cut_secrets(super().format(record)))


class JsonFormatter(RedactingFormatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": _show_time(int(record.created)),
            "level": record.levelname,
            "logger": record.name,
            "message": self._text_of(record),
        }
        if _is_access_line(record):
            line |= getattr(record, access_log.FIELDS)
        # Only ASCII comes out, so neither U+2028 nor the stream's encoding can break a line.
        return json.dumps(line)


FORMATTERS: dict[LogFormat, type[logging.Formatter]] = {
    "text": RedactingFormatter,
    "json": JsonFormatter,
}


def as_json(level: str, message: str) -> str:
    """A line for what the command prints by itself."""
    record = logging.makeLogRecord({"name": "poker_dice", "levelname": level, "msg": message})
    return JsonFormatter().format(record)


def hide_passwords(text: str) -> str:
    return _PASSWORD.sub(lambda found: f"{found[1] or found[2]}***", text)


def _is_access_line(record: logging.LogRecord) -> bool:
    return record.name == access_log.log.name and hasattr(record, access_log.FIELDS)


@lru_cache(maxsize=1)
def _show_time(seconds: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))
