"""What the server prints when it starts."""

import os
import socket
from contextlib import suppress

from poker_dice.store.location import InPostgres, InSqlite, Location, read_location


def start_lines(listener: socket.socket, store: Location) -> list[str]:
    host, port = listener.getsockname()[:2]
    url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    lines = [f"Poker Dice is at {url} (play at /, learn the API at /docs). {_describe(store)}"]
    # A URL that this service cannot use, such as another program's MySQL, gets no advice.
    with suppress(ValueError):
        if read_location(os.environ.get("DATABASE_URL", "")) != store:
            lines.append(
                'DATABASE_URL is set but not used. To use it, set POKER_DICE_STORE="$DATABASE_URL".'
            )
    return lines


def _describe(store: Location) -> str:
    if isinstance(store, InSqlite):
        return f"Games are kept in SQLite, in {store.path.absolute()}."
    if isinstance(store, InPostgres):
        # Without the user and the options, either of which may hold a password.
        where = store.url.removeprefix("postgresql://").rpartition("@")[2].partition("?")[0]
        return f"Games are kept in PostgreSQL, at {where or 'the default host'}."
    return (
        "Games are kept in memory, and will be lost at a restart. To keep them, use "
        "--store sqlite:///games.db."
    )
