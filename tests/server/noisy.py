"""`poker-dice serve`, with a route that makes Python write to standard error in each of its ways.

Run as `python -m tests.server.noisy serve`.
"""

import logging
import threading
import warnings

from poker_dice.app import create_app, create_repository
from poker_dice.cli import main
from poker_dice.server import serving


def text_from(source):
    return f"from {source} {'ab' * 16} \u2028\n\udc80"


def fail(source):
    raise LookupError(text_from(source))


class FailingFinaliser:
    def __del__(self):
        fail("a finaliser")


async def make_noise():
    warnings.warn(text_from("a warning"), stacklevel=1)
    thread = threading.Thread(target=fail, args=["a thread"])
    thread.start()
    thread.join()
    FailingFinaliser()
    fail("a request")


def create_noisy_app(settings):
    app = create_app(settings)
    app.get("/noise")(make_noise)
    return app


def create_noisy_repository(settings):
    logging.getLogger("poker_dice.store").warning(text_from("opening the store"))
    return create_repository(settings)


# Not under the guard below, since each worker imports this module under another name.
serving.create_app = create_noisy_app
serving.create_repository = create_noisy_repository

if __name__ == "__main__":
    main()
