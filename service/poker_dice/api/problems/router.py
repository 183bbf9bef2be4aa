"""The pages that a problem's `type` names."""

import re
import tomllib
from collections.abc import Iterable
from html import escape
from importlib.resources import files

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from poker_dice.api.pages.files import PAGE
from poker_dice.api.problems.statuses import REFUSALS, status_of
from poker_dice.errors import Refusal

_FILES = files("poker_dice.api.problems")
_HELP = tomllib.loads(_FILES.joinpath("help.toml").read_text("utf-8"))
_PAGE = _FILES.joinpath("page.html").read_text("utf-8")
_ENTRY = _FILES.joinpath("entry.html").read_text("utf-8")

router = APIRouter(prefix="/problems", include_in_schema=False)


@router.get("")
async def problem_types() -> HTMLResponse:
    return _page("Error codes", REFUSALS, root=".")


@router.get("/{code}")
async def problem_type(code: str) -> HTMLResponse:
    for kind in REFUSALS:
        if kind.code == code:
            return _page(f"Error {kind.code}", [kind], root="..")
    return _page("No error has that code. These are all the codes", REFUSALS, "..", status=404)


def _page(title: str, kinds: Iterable[type[Refusal]], root: str, status: int = 200) -> HTMLResponse:
    """`root` leads from the page to the service's root, so that links work under any prefix."""
    entries = "".join(map(_entry, kinds))
    page = _PAGE.format(title=escape(title), entries=entries, root=root)
    return HTMLResponse(page, status, headers=PAGE.headers)


def _entry(kind: type[Refusal]) -> str:
    texts = {"code": kind.code, "title": kind.title, **_HELP[kind.code]}
    fields = {name: _as_html(text) for name, text in texts.items()}
    return _ENTRY.format(status=status_of(kind), **fields)


def _as_html(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))
