"""What uvicorn's handling of X-Forwarded-For leaves out."""

import logging
from collections.abc import Awaitable, Sequence
from ipaddress import IPv4Network, ip_network

from starlette.types import ASGIApp, Receive, Scope, Send

from poker_dice.play.limits.addresses import parse_address

_HEADER = b"x-forwarded-for"

log = logging.getLogger(__name__)


def add_mapped_networks(trusted: Sequence[str]) -> list[str]:
    """On a dual-stack socket an IPv4 proxy appears as ::ffff:10.0.0.1, which uvicorn must trust."""
    networks = [ip_network(each) for each in trusted if each != "*"]
    mapped = [
        f"::ffff:{each.network_address}/{96 + each.prefixlen}"
        for each in networks
        if isinstance(each, IPv4Network)
    ]
    return [*trusted, *mapped]


class LastHopMiddleware:
    """Keeps only the last entry of X-Forwarded-For, which the proxy wrote.

    With `TRUSTED_PROXIES=*`, uvicorn would believe the first entry, which the client can forge.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = scope.get("headers", ())
        forwarded = [value for name, value in headers if name == _HEADER]
        if forwarded:
            last_hop = forwarded[-1].rpartition(b",")[2].strip()
            others = [header for header in headers if header[0] != _HEADER]
            scope["headers"] = [*others, (_HEADER, last_hop)]
        await self._app(scope, receive, send)


class UntrustedProxyMiddleware:
    """Warns once of a proxy that is not in `TRUSTED_PROXIES`."""

    def __init__(self, app: ASGIApp, trusted: Sequence[str]) -> None:
        self._app = app
        self._trusted = [ip_network(each) for each in trusted]
        self._has_warned = False

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if not self._has_warned and scope.get("client") and _HEADER in dict(scope["headers"]):
            self._check(scope["client"][0])
        return self._app(scope, receive, send)

    def _check(self, peer: str) -> None:
        address = parse_address(peer)
        if address and not address.is_global and not any(address in n for n in self._trusted):
            self._has_warned = True
            log.warning(
                "%s sent X-Forwarded-For, which was ignored. If it is your proxy, all visitors now "
                "share its limits. Set POKER_DICE_TRUSTED_PROXIES to its address or network, and "
                "add any address that it puts after the visitor's in that header, as Fly.io does "
                "with your app's.",
                address,
            )
