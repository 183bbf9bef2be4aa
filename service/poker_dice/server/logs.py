"""The server's logging configuration."""

import asyncio
import logging
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from poker_dice.server.log_formats import FORMATTERS
from poker_dice.settings import LogFormat

log = logging.getLogger(__name__)


def _is_worth_a_traceback(record: logging.LogRecord) -> bool:
    # uvicorn has already logged that it cancelled requests in order to shut down.
    cancelled = record.exc_info and record.exc_info[0] is asyncio.CancelledError
    return not (cancelled or record.msg == "Invalid UTF-8 sequence received from client.")


def _create_handler(log_format: LogFormat) -> logging.Handler:
    handler = logging.StreamHandler()
    handler.setFormatter(FORMATTERS[log_format]())
    return handler


def log_config(log_format: LogFormat) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "handlers": {"stderr": {"()": _create_handler, "log_format": log_format}},
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {
            "poker_dice": {"level": "INFO"},
            "uvicorn.error": {"filters": [_is_worth_a_traceback]},
        },
    }


@contextmanager
def early_logging(log_format: LogFormat) -> Iterator[None]:
    """For what is logged before uvicorn applies `log_config`."""
    handler = _create_handler(log_format)
    logging.root.addHandler(handler)
    try:
        yield
    finally:
        logging.root.removeHandler(handler)


def capture_python_output() -> None:
    """Logs the warnings and tracebacks that Python would write straight to standard error."""
    logging.captureWarnings(True)
    sys.excepthook = lambda *error: log.critical("Uncaught exception", exc_info=error)
    threading.excepthook = _log_thread_failure
    sys.unraisablehook = _log_ignored_exception


def _log_thread_failure(failure: threading.ExceptHookArgs) -> None:
    if failure.exc_type is not SystemExit:
        log.error("Uncaught exception in a thread", exc_info=failure.exc_value)


def _log_ignored_exception(failure: "sys.UnraisableHookArgs") -> None:
    log.error("%s", failure.err_msg or "Exception ignored", exc_info=failure.exc_value)
