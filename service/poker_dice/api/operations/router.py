from fastapi import APIRouter
from fastapi.responses import PlainTextResponse
from typing_extensions import TypedDict

from poker_dice.api.deps import ServiceDep, TokenDep
from poker_dice.api.http.responses import NO_STORE
from poker_dice.api.http.routing import JsonRoute
from poker_dice.api.openapi.describing import STORE_PROBLEMS, problems
from poker_dice.api.operations.metrics import CONTENT_TYPE
from poker_dice.errors import OwnerOnly
from poker_dice.play.caller import Caller
from poker_dice.play.owner import require_owner

probes_router = APIRouter(tags=["Operate"], route_class=JsonRoute)
router = APIRouter(tags=["Operate"], route_class=JsonRoute)


class Health(TypedDict):
    status: str


@probes_router.get("/healthz", summary="Is it alive?")
async def get_health() -> Health:
    """Answers whatever the state of the store."""
    return {"status": "ok"}


@probes_router.get("/readyz", summary="Is it ready?", responses=problems(*STORE_PROBLEMS))
async def get_readiness(service: ServiceDep) -> Health:
    """Succeeds only if the store would save a move now."""
    await service.context.repository.check()
    return {"status": "ok"}


@router.get(
    "/metrics",
    summary="Get metrics",
    response_class=PlainTextResponse,
    responses=problems(OwnerOnly),
)
async def get_metrics(service: ServiceDep, token: TokenDep) -> PlainTextResponse:
    """In Prometheus's text format, summed over this server's workers. On a server that has an
    `OWNER_KEY`, it needs that key."""
    if service.identifier.owner_key:
        caller = await service.identifier.identify(Caller(""), token)
        require_owner(service.context, caller, "read the metrics")
    return PlainTextResponse(service.metrics.render(), headers=NO_STORE, media_type=CONTENT_TYPE)
