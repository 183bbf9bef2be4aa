import tomllib
from importlib.resources import files
from textwrap import fill

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse

from poker_dice.api.problems.statuses import REFUSALS, status_of
from poker_dice.errors import NotFound, Refusal

_HELP = tomllib.loads(files("poker_dice.api.problems").joinpath("help.toml").read_text("utf-8"))

router = APIRouter(prefix="/problems", include_in_schema=False)


@router.get("")
async def problem_types() -> PlainTextResponse:
    return PlainTextResponse("\n".join(map(_explain, REFUSALS)))


@router.get("/{code}")
async def problem_type(code: str) -> PlainTextResponse:
    for kind in REFUSALS:
        if kind.code == code:
            return PlainTextResponse(_explain(kind))
    raise NotFound("No problem has this code. They are all listed at /problems.")


def _explain(kind: type[Refusal]) -> str:
    entry = _HELP[kind.code]
    lines = [
        fill(text, 80, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False)
        for text in (f"Cause: {entry['cause']}", f"What to do: {entry['cure']}")
    ]
    return "\n".join([f"{kind.code} (HTTP {status_of(kind)}): {kind.title}.", *lines, ""])
