"""The `poker-dice` command. Each subcommand imports what it needs, so that `--help` is quick."""

import argparse
import gc
import os
import re
import sys
from collections.abc import Sequence

_SERVE_FLAGS = {
    "host": ("HOST", "the address to listen on (default: 127.0.0.1)"),
    "port": ("PORT", "the port (default: 8000; 0 picks a free one)"),
    "store": ("URL", "memory:// (default), sqlite:///games.db or postgresql://user:pass@host/db"),
    "workers": ("N", "how many processes (default: 1; more need PostgreSQL)"),
}
_GAME_NUMBERS = {
    "ante": "what each seat pays into a table's pot (default: 1)",
    "raise_limit": "the most that one raise adds at a table (default: 0, no betting)",
    "rounds": "end the game after this many",
}


def main(argv: Sequence[str] | None = None) -> int:
    parser = _build_parser()
    arguments = parser.parse_args(argv)
    if arguments.version:
        from importlib.metadata import version

        print(parser.prog, version("poker-dice"))
        return 0
    if arguments.command is None:
        parser.print_help()
        return 0
    try:
        status: int = arguments.run(arguments)
    except KeyboardInterrupt:
        return 130
    return status


def _build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="poker-dice", description="A JSON REST service to build poker dice games on."
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    serve = commands.add_parser(
        "serve",
        help="run the service",
        epilog="Each flag is also an environment variable, such as POKER_DICE_PORT. "
        "docs/running.md lists the other settings.",
    )
    for flag, (metavar, meaning) in _SERVE_FLAGS.items():
        serve.add_argument(f"--{flag}", metavar=metavar, help=meaning)
    serve.set_defaults(run=_serve)

    play = commands.add_parser("play", help="play in the terminal")
    play.add_argument(
        "--ruleset",
        metavar="ID",
        help="five-dice (default), three-dice (default for credits), classic or a house id",
    )
    play.add_argument("--mode", help="solo, credits, duel or table (default: as the seats suggest)")
    play.add_argument(
        "--people",
        metavar="N",
        type=int,
        choices=range(1, 7),
        help="how many at this keyboard (default: 1, or 2 in a duel or at a table with no bot)",
    )
    play.add_argument(
        "--bot",
        metavar="LEVEL",
        nargs="?",
        action="append",
        default=[],
        help="add a bot: easy, normal or best (default); repeat for up to six seats",
    )
    for flag, meaning in _GAME_NUMBERS.items():
        play.add_argument(f"--{flag.replace('_', '-')}", metavar="N", type=int, help=meaning)
    play.add_argument(
        "--hidden",
        action="store_const",
        const=True,
        help="see only your own dice, against bots (default: one bot, and raises of up to 5)",
    )
    play.add_argument("--url", help="a running service (default: none, play in this process)")
    play.set_defaults(run=_play)

    verify = commands.add_parser(
        "verify",
        help="check a finished game's dice and results",
        epilog="Exits with 0 if they hold, 1 if they do not, 2 if they cannot be checked.",
    )
    verify.add_argument("game_url", metavar="GAME_URL", help="as in http://127.0.0.1:8000/games/ID")
    verify.add_argument(
        "--commitment", metavar="HEX", type=_parse_digest, help="the one shown when the game began"
    )
    verify.set_defaults(run=_verify)
    return parser


def _serve(arguments: argparse.Namespace) -> int:
    _prepare_to_import_the_service()
    from poker_dice.server.log_formats import as_json
    from poker_dice.server.serving import serve
    from poker_dice.settings import PREFIX, BadSetting, read_settings

    given = {flag: getattr(arguments, flag) for flag in _SERVE_FLAGS}
    try:
        serve(read_settings(**{flag: text for flag, text in given.items() if text is not None}))
    except BadSetting as error:
        # Not from the settings, which may be what could not be read.
        is_json = os.environ.get(f"{PREFIX}LOG_FORMAT") == "json"
        print(as_json("ERROR", str(error)) if is_json else f"poker-dice: {error}", file=sys.stderr)
        return 2
    return 0


def _play(arguments: argparse.Namespace) -> int:
    from poker_dice.console.commands import game_options, play

    service = arguments.url
    if service is None:
        _prepare_to_import_the_service()
        from poker_dice.app import create_app
        from poker_dice.console.in_process import InProcessTransport
        from poker_dice.settings import Settings

        # model_construct skips the environment variables, which may name a server's database.
        settings = Settings.model_construct(access_log=False, game_ttl_seconds=0)
        service = InProcessTransport(create_app(settings))
    flags = ("ruleset", "mode", "hidden", *_GAME_NUMBERS)
    chosen = {flag: getattr(arguments, flag) for flag in flags}
    return play(service, game_options(chosen, arguments.people, arguments.bot))


def _verify(arguments: argparse.Namespace) -> int:
    from poker_dice.console.commands import verify

    return verify(arguments.game_url, commitment=arguments.commitment)


def _prepare_to_import_the_service() -> None:
    # Imports make little garbage, and by default a tenth of the start goes to looking for it.
    gc.set_threshold(10_000)
    # NumPy would start a spinning thread for each core, though integer arithmetic uses none.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def _parse_digest(text: str) -> str:
    if not re.fullmatch("[0-9a-fA-F]{64}", text):
        raise argparse.ArgumentTypeError("use 64 hexadecimal digits")
    return text.lower()
