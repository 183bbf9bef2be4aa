"""The two documents. They are served from a thread, since building one is slow."""

from typing import Any

from fastapi import APIRouter, Request

from poker_dice.api.openapi.portable import make_portable
from poker_dice.api.responses import JsonResponse

router = APIRouter(include_in_schema=False)


@router.get("/openapi.json")
def openapi_document(request: Request) -> JsonResponse:
    return JsonResponse(_served_here(request))


@router.get("/openapi-portable.json")
def portable_document(request: Request) -> JsonResponse:
    return JsonResponse(make_portable(_served_here(request)))


def _served_here(request: Request) -> dict[str, Any]:
    """The server's URL is relative to the document's, since a proxy may hide the host or TLS."""
    document: dict[str, Any] = request.app.openapi()
    root_path = request.scope.get("root_path", "").rstrip("/")
    return document | {"servers": [{"url": root_path or "/"}]}
