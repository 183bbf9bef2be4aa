"""Routes for whoever runs the service."""

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse

from poker_dice.api import answers
from poker_dice.api.describing import STORE_PROBLEMS, problems
from poker_dice.api.metrics import CONTENT_TYPE, Metrics
from poker_dice.play.games import Games


def add_operations_routes(api: APIRouter, games: Games, metrics: Metrics) -> None:
    @api.get("/healthz", tags=["Operate"], summary="Is it alive?", responses=problems())
    async def get_health() -> answers.Health:
        """Answers whatever the state of the store."""
        return {"status": "ok"}

    @api.get(
        "/readyz", tags=["Operate"], summary="Is it ready?", responses=problems(*STORE_PROBLEMS)
    )
    async def get_readiness() -> answers.Health:
        """Succeeds only if the store would save a move now."""
        await games.repository.check()
        return {"status": "ok"}

    @api.get(
        "/metrics",
        tags=["Operate"],
        summary="Get metrics",
        response_class=PlainTextResponse,
        responses=problems(),
    )
    async def get_metrics() -> PlainTextResponse:
        """In Prometheus's text format, summed over this server's workers."""
        return PlainTextResponse(metrics.render(), media_type=CONTENT_TYPE)
