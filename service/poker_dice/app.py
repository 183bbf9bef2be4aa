"""The one place that wires settings, store and API together."""

import asyncio
import json
import signal
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, nullcontext
from functools import partial
from inspect import isawaitable
from types import FrameType
from typing import Any

from fastapi import FastAPI, params

from poker_dice.api.application import create_api
from poker_dice.api.callers.identification import Identifier
from poker_dice.api.deps import Service
from poker_dice.api.events.views import render_events
from poker_dice.api.games.views import render_game
from poker_dice.api.operations.access_log import AccessLog
from poker_dice.api.operations.metrics import Metrics
from poker_dice.api.webhooks.payload import render_webhook
from poker_dice.play.caller import User as User
from poker_dice.play.clock import Clock, MonotonicClock, SystemClock
from poker_dice.play.context import Context
from poker_dice.play.limits.client_share import ClientShare
from poker_dice.play.limits.creation_limit import CreationLimit
from poker_dice.play.live.history import History
from poker_dice.play.live.watches import Watches
from poker_dice.play.presence.rooms import Rooms
from poker_dice.play.records import Message
from poker_dice.play.repository import Repository
from poker_dice.play.solver.solver import Solver
from poker_dice.play.upkeep.clock_steps import ClockSteps
from poker_dice.play.upkeep.delivery import delivering
from poker_dice.play.upkeep.heartbeat import Heartbeat
from poker_dice.play.upkeep.tasks import upkeep
from poker_dice.play.webhooks import Webhooks
from poker_dice.settings import PREFIX, BadSetting, Settings
from poker_dice.store.location import repository_at
from poker_dice.store.sql.storage_limit import StorageLimit

OnEvent = Callable[[dict[str, Any]], Awaitable[object]]


def create_repository(settings: Settings, clock: Clock | None = None) -> Repository:
    per_day = settings.stored_mb_per_day
    return repository_at(
        settings.store,
        memory_limit_bytes=settings.memory_limit_mb * 2**20,
        storage_limit=StorageLimit(per_day, clock or MonotonicClock()) if per_day else None,
    )


def create_app(
    settings: Settings | None = None,
    *,
    repository: Repository | None = None,
    clock: Clock | None = None,
    dependencies: Sequence[params.Depends] | None = None,
    current_user: Callable[..., Any] | None = None,
    on_event: OnEvent | None = None,
) -> FastAPI:
    """The service as a FastAPI app. Its store is open while its lifespan runs.

    `dependencies` guard every operation and the socket, but not the pages, /healthz or /readyz.
    `current_user` is a dependency that returns a `User` or None. `on_event` is given each webhook.
    """
    settings = settings or Settings()
    if current_user is None:
        settings.require_a_way_to_play()
    if repository is None:
        repository = create_repository(settings, clock)
    metrics = Metrics()
    context = _context(settings, repository, clock, _webhooks(settings, on_event), metrics)
    identifier = _identifier(settings, context.monotonic, host_has_users=current_user is not None)
    service = _service(settings, context, metrics, identifier, has_guards=bool(dependencies))
    return create_api(
        service,
        guards=dependencies or (),
        current_user=current_user,
        lifespan=partial(_lifespan, service),
        root_path=settings.root_path,
    )


def _identifier(settings: Settings, clock: Clock, host_has_users: bool) -> Identifier:
    secret = settings.jwt_secret
    url = settings.jwks_url
    jwts = None
    if secret or url:
        # Imported only when needed, like the sender below: their libraries are slow to load.
        from poker_dice.api.callers.jwts import JwtVerifier
        from poker_dice.api.callers.key_set import KeySet

        keys = secret.get_secret_value().encode() if secret else KeySet(str(url), clock)
        jwts = JwtVerifier(keys, settings.jwt_issuer or None, settings.jwt_audience or None)
    owner_key = settings.owner_key.get_secret_value().encode() if settings.owner_key else None
    return Identifier(owner_key, jwts, host_has_users)


def _webhooks(settings: Settings, on_event: OnEvent | None) -> Webhooks | None:
    url = settings.webhook_url
    sent_by = partial(Webhooks, settings.webhook_events, render_webhook)
    if url and on_event:
        raise BadSetting(f"Use on_event or {PREFIX}WEBHOOK_URL, not both.")
    if url:
        from poker_dice.api.webhooks.sender import posting_to

        return sent_by(partial(posting_to, url, settings.webhook_secrets))
    return sent_by(lambda: nullcontext(partial(_call, on_event))) if on_event else None


async def _call(on_event: OnEvent, message: Message) -> None:
    # A plain function has done its work by now, which must not count as a failure and be repeated.
    if isawaitable(result := on_event(json.loads(message.body))):
        await result


def _context(
    settings: Settings,
    repository: Repository,
    host_clock: Clock | None,
    webhooks: Webhooks | None,
    metrics: Metrics,
) -> Context:
    clock = host_clock or SystemClock()
    monotonic = host_clock or MonotonicClock()
    return Context(
        repository=repository,
        clock=clock,
        monotonic=monotonic,
        heartbeat=Heartbeat(repository, clock, ClockSteps(clock, monotonic)),
        solver=Solver(),
        rooms=Rooms(repository, monotonic),
        creation_limit=CreationLimit(settings.creates_per_minute, monotonic),
        game_ttl_seconds=settings.game_ttl_seconds,
        player_ttl_seconds=settings.player_ttl_seconds,
        test_games=settings.test_games,
        guests=settings.guests,
        has_owner_key=bool(settings.owner_key),
        webhooks=webhooks,
        on_saved=metrics.count_change,
    )


def _service(
    settings: Settings, context: Context, metrics: Metrics, identifier: Identifier, has_guards: bool
) -> Service:
    history = History(context.repository, render_events)
    # With `*` no address is known to be a proxy's, and a caller's is the one that was forwarded.
    proxies = [each for each in settings.trusted_proxies if each != "*"]
    share = ClientShare(settings.max_streams, settings.client_share, proxies)
    watches = Watches(
        context, history, render_game, settings.max_streams, share, metrics.count_streams
    )
    access_log = AccessLog(settings.access_log, settings.secrets, context.monotonic)
    return Service(
        context,
        history,
        watches,
        metrics,
        access_log,
        identifier,
        settings.cors_origins,
        has_guards,
    )


@asynccontextmanager
async def _lifespan(service: Service, _: FastAPI) -> AsyncIterator[None]:
    """Ignores the app argument, which is the host's app when the service is mounted."""
    service.watches.resume()
    context = service.context
    metrics = service.metrics
    jwts = service.identifier.jwts
    webhooks = context.webhooks
    async with (
        context.repository.open(),
        context.rooms.running(),
        upkeep(context),
        delivering(context, webhooks, metrics.count_webhooks) if webhooks else nullcontext(),
        jwts.open() if jwts else nullcontext(),
    ):
        with _on_stop_signal(service.watches.stop_all):
            yield


@contextmanager
def _on_stop_signal(callback: Callable[[], None]) -> Iterator[None]:
    """A server waits for open streams before it ends the lifespan, so they must end sooner."""
    loop = asyncio.get_running_loop()
    stops = (signal.SIGINT, signal.SIGTERM)
    in_main_thread = threading.current_thread() is threading.main_thread()
    servers = {stop: signal.getsignal(stop) for stop in stops} if in_main_thread else {}
    handlers = {stop: handler for stop, handler in servers.items() if callable(handler)}

    def handle(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(callback)
        handlers[signal.Signals(number)](number, frame)

    for stop in handlers:
        signal.signal(stop, handle)
    try:
        yield
    finally:
        for stop, handler in handlers.items():
            signal.signal(stop, handler)
