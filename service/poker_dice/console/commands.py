"""`play` and `verify`, from their arguments to an exit status."""

import shlex
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

import httpx

from poker_dice.console.client import connect
from poker_dice.console.failures import Failure, Mismatch, OutputClosed
from poker_dice.console.game_loop import GameLoop
from poker_dice.console.terminal import say, say_to_stderr
from poker_dice.console.urls import service_url, split_game_url
from poker_dice.console.verifying import verify_game
from poker_dice.console.wording import spell_count

MISMATCH = 1
FAILED = 2
# What a shell reports for SIGINT and SIGPIPE.
INTERRUPTED = 130
OUTPUT_CLOSED = 141

_MAX_ERROR_LENGTH = 500


def play(service: str | httpx.BaseTransport, options: dict[str, object]) -> int:
    """`service` is a URL, or the transport to an app in this process."""
    return _run_and_report(lambda: _play(service, options))


def verify(game_url: str, *, commitment: str | None) -> int:
    return _run_and_report(lambda: _verify(game_url, commitment))


def _play(service: str | httpx.BaseTransport, options: dict[str, object]) -> int:
    if isinstance(service, str):
        connection = connect(service_url(service))
    else:
        connection = connect(httpx.URL("http://localhost/"), service)
    with connection as client:
        if isinstance(service, str):
            client.find_service()
        game = client.create(options)
        loop = GameLoop(client, game)
        try:
            loop.play()
            say("Goodbye!")
            return 0
        except KeyboardInterrupt:
            with suppress(OutputClosed):
                say("")
                say("Goodbye!")
            return INTERRUPTED
        finally:
            loop.leave()
            if isinstance(service, str) and loop.game.finished:
                arguments = [client.game_url(game.id), "--commitment", game.fairness.commitment]
                say_to_stderr(f"To check the dice: poker-dice verify {shlex.join(arguments)}")


def _verify(game_url: str, commitment: str | None) -> int:
    root, game_id = split_game_url(game_url)
    with connect(root) as client:
        game = client.game(game_id)
        rows = client.ruleset(game.ruleset).categories if game.mode == "credits" else []
        payouts = {row.category: row.payout or 0 for row in rows}
        throws = verify_game(game, client.history(game_id), payouts, commitment)
    say(f"The dice match the seeds: {spell_count(throws, 'throw')} checked.")
    say(f"Commitment: {game.fairness.commitment}")
    if game.fairness.seeded:
        say("This game was seeded, so whoever created it could know its dice.")
    return 0


def _run_and_report(command: Callable[[], int]) -> int:
    try:
        return command()
    except Mismatch as mismatch:
        status = MISMATCH
        message = str(mismatch)
    except Failure as failure:
        status = FAILED
        message = str(failure)
    except OutputClosed:
        status = OUTPUT_CLOSED
        message = "The output is closed."
    except KeyboardInterrupt:
        status = INTERRUPTED
        message = "Interrupted."
    say_to_stderr(f"poker-dice: {message[:_MAX_ERROR_LENGTH]}")
    return status


def game_options(
    chosen: Mapping[str, object], people: int | None, bot_levels: Sequence[str | None]
) -> dict[str, object]:
    """Turns the flags of `play` into a new game's options. The service validates them."""
    options = {name: value for name, value in chosen.items() if value is not None}
    if options.get("hidden") and options.get("mode", "table") == "table":
        # There is nothing to hide without a rival, and nobody to bluff without raises.
        bot_levels = bot_levels or [None]
        options.setdefault("raise_limit", 5)
    bots = [{"kind": "bot", "level": level} if level else {"kind": "bot"} for level in bot_levels]
    players = [*({} for _ in range(people or 1)), *bots]
    if people or bots:
        options["players"] = players
    if len(players) > 2 or options.keys() & {"ante", "raise_limit"}:
        options.setdefault("mode", "table")
    elif len(players) == 2:
        options.setdefault("mode", "duel")
    return options
