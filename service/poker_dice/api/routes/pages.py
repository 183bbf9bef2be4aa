"""What is served to people rather than programs: the playable page and the documentation."""

from importlib.resources import files
from pathlib import Path

from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from poker_dice.api.problems import PROBLEMS, NotFound

_POLICY = "default-src 'none'; script-src 'self'; connect-src 'self'; base-uri 'none'; "
_POLICY += "form-action 'none'; frame-ancestors 'none'; "
_PAGE_POLICY = _POLICY + "style-src 'self'; img-src 'self'; require-trusted-types-for 'script'"
_SWAGGER_POLICY = _POLICY + "style-src 'self' 'unsafe-inline'; img-src 'self' data:"


class _Files(StaticFiles):
    def __init__(self, folder: Path, policy: str) -> None:
        super().__init__(directory=folder)
        self._headers = {
            "Content-Security-Policy": policy,
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            # The names of files do not change with releases, so browsers must ask each time.
            "Cache-Control": "no-cache",
        }

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(self._headers)
        return response


def add_page_routes(api: APIRouter) -> None:
    package = Path(str(files("poker_dice")))
    page = _Files(package / "web", _PAGE_POLICY)
    docs = _Files(package / "api" / "docs", _SWAGGER_POLICY)
    swagger = _Files(Path(str(files("fastapi_offline"))) / "static", _SWAGGER_POLICY)

    @api.get("/", include_in_schema=False)
    async def playable_page(request: Request) -> Response:
        return await page.get_response("index.html", request.scope)

    @api.get("/docs", include_in_schema=False)
    async def swagger_ui(request: Request) -> Response:
        return await docs.get_response("index.html", request.scope)

    @api.get("/problems/{code}", include_in_schema=False)
    async def problem_type(code: str) -> Response:
        for kind in PROBLEMS.values():
            if kind.code == code:
                return PlainTextResponse(
                    f"{code} (HTTP {kind.status}): {kind.title}.\n"
                    "The problem's `detail` says what would work.\n"
                )
        raise NotFound("No problem has this code. Each route lists its own at /docs.")

    api.mount("/web", page)
    api.mount("/docs-files", docs)
    api.mount("/swagger-ui", swagger)
