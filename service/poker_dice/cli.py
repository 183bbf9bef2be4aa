"""The `poker-dice` command. Each subcommand imports what it needs, so that `--help` is quick."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version

_SERVE_FLAGS = {
    "host": ("HOST", "the address to listen on (default: 127.0.0.1)"),
    "port": ("PORT", "the port (default: 8000; 0 picks a free one)"),
    "store": ("URL", "memory:// (default), sqlite:///games.db or postgresql://user:pass@host/db"),
    "workers": ("N", "how many processes (default: 1; more need PostgreSQL)"),
}


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    arguments = parser.parse_args(argv)
    if arguments.command is None:
        parser.print_help()
        return 0
    try:
        status: int = arguments.run(arguments)
    except KeyboardInterrupt:
        return 130
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="poker-dice", description="A JSON REST service to build poker dice games on."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('poker-dice')}")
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
    return parser


def _serve(arguments: argparse.Namespace) -> int:
    from poker_dice.server.serving import serve
    from poker_dice.settings import BadSetting, read_settings

    given = {flag: getattr(arguments, flag) for flag in _SERVE_FLAGS}
    try:
        serve(read_settings(**{flag: text for flag, text in given.items() if text is not None}))
    except BadSetting as error:
        print(f"poker-dice: {error}", file=sys.stderr)
        return 2
    return 0
