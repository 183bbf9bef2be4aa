from fastapi import APIRouter
from fastapi.responses import PlainTextResponse

from poker_dice.api.problems.statuses import REFUSALS, status_of
from poker_dice.errors import NotFound

router = APIRouter(prefix="/problems", include_in_schema=False)


@router.get("/{code}")
async def problem_type(code: str) -> PlainTextResponse:
    for kind in REFUSALS:
        if kind.code == code:
            return PlainTextResponse(f"{code} (HTTP {status_of(kind)}): {kind.title}.\n")
    raise NotFound("No problem has this code. Each route lists its own at /docs.")
