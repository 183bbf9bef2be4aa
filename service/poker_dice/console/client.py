"""Requests to the service, with retries. Every error is raised as a Failure."""

import json
import re
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from time import sleep
from typing import TypeVar

import httpx

from poker_dice.console.failures import Failure
from poker_dice.console.responses import (
    CreatedGame,
    Event,
    EventPage,
    Game,
    Move,
    Problem,
    Ruleset,
    Rulesets,
    read_response,
)
from poker_dice.console.urls import display_url

_RETRY_DELAYS = (0.25, 0.5, 1.0)
_MAX_RETRY_DELAY = 5
_TIMEOUT = httpx.Timeout(15, connect=5)
_SHORT_TIMEOUT = httpx.Timeout(1)
# 502 and 504 are how a proxy reports a network failure.
_RETRYABLE_STATUSES = (502, 503, 504)
_EVENTS_PER_PAGE = 1000

_Model = TypeVar("_Model")


class Client:
    def __init__(self, http: httpx.Client, root: httpx.URL) -> None:
        self._http = http
        self._root = root
        self._headers = {"Content-Type": "application/json"}

    def find_service(self) -> None:
        """Checks with a GET that the URL is a Poker Dice service, before anything is posted.

        It also resolves any redirect now, since a redirected POST would lose its body.
        """
        response = self._send(self._get("rulesets"), delays=())
        if not response.is_success and response.status_code < 429:
            raise self._unexpected_response(response)
        self._read(Rulesets, response)
        self._root = response.url.join(".")

    def game_url(self, game_id: str) -> str:
        return display_url(self._root.join(f"games/{game_id}"))

    def create(self, options: Mapping[str, object]) -> Game:
        game = self._read(CreatedGame, self._send(self._post("games", options)))
        if game.token:
            self._headers["Dice-Token"] = game.token
        return game

    def game(self, game_id: str) -> Game:
        return self._read(Game, self._send(self._get(f"games/{game_id}")))

    def ruleset(self, ruleset_id: str) -> Ruleset:
        return self._read(Ruleset, self._send(self._get(f"rulesets/{ruleset_id}")))

    def history(self, game_id: str) -> Iterator[Event]:
        after = 0
        while True:
            request = self._get(f"games/{game_id}/events?after={after}&limit={_EVENTS_PER_PAGE}")
            page = self._read(EventPage, self._send(request))
            yield from page.events
            if not (page.has_more and page.events):
                return
            after = page.events[-1].seq

    def move(self, game: Game, action: str, **body: object) -> Move:
        """Moves for the seat on turn, unless the body names another."""
        seed = {"client_seed": _random_hex()} if action in ("roll", "reroll") else {}
        request = self._post(f"games/{game.id}/{action}", {"seat": game.turn, **seed, **body})
        return self._read(Move, self._send(request))

    def quit(self, game: Game, seat: int | None) -> Move:
        return self.move(game, "quit", seat=seat)

    def quit_at_once(self, game: Game, seat: int | None) -> Move:
        """Quits with a short timeout and no retry, for a player who is not waiting for it."""
        request = self._post(f"games/{game.id}/quit", {"seat": seat})
        request.extensions = {"timeout": _SHORT_TIMEOUT.as_dict()}
        return self._read(Move, self._send(request, delays=()))

    def _get(self, route: str) -> httpx.Request:
        return self._http.build_request("GET", self._root.join(route))

    def _post(self, route: str, body: Mapping[str, object]) -> httpx.Request:
        # Unlike httpx's encoder, json.dumps escapes the lone surrogates that argv may hold.
        return self._http.build_request(
            "POST",
            self._root.join(route),
            content=json.dumps(body),
            headers={**self._headers, "Idempotency-Key": _random_hex()},
        )

    def _send(
        self, request: httpx.Request, delays: Sequence[float] = _RETRY_DELAYS
    ) -> httpx.Response:
        for delay in delays:
            try:
                response = self._send_once(request)
            except Failure:
                sleep(delay)
                continue
            if response.status_code not in _RETRYABLE_STATUSES:
                return response
            retry_after = response.headers.get("Retry-After", "")
            if re.fullmatch("[0-9]{1,9}", retry_after):
                sleep(min(int(retry_after), _MAX_RETRY_DELAY))
            else:
                sleep(delay)
        return self._send_once(request)

    def _send_once(self, request: httpx.Request) -> httpx.Response:
        try:
            return self._http.send(request, follow_redirects=request.method == "GET")
        except (httpx.RequestError, httpx.InvalidURL, UnicodeError) as error:
            cause = re.sub(r"^\[(Errno|WinError) -?\d+\] ", "", str(error)) or type(error).__name__
            raise Failure(f"Cannot reach {display_url(self._root)}: {cause.rstrip('.')}.") from None

    def _read(self, model: type[_Model], response: httpx.Response) -> _Model:
        try:
            if response.is_success:
                return read_response(model, response.content)
            raise Failure(read_response(Problem, response.content).detail)
        except ValueError:
            raise self._unexpected_response(response) from None

    def _unexpected_response(self, response: httpx.Response) -> Failure:
        root = display_url(self._root)
        status = response.status_code
        if status in _RETRYABLE_STATUSES:
            return Failure(f"{root} is unavailable (HTTP {status}). Try again later.")
        return Failure(f"{root} does not answer as a Poker Dice service does (HTTP {status}).")


@contextmanager
def connect(root: httpx.URL, transport: httpx.BaseTransport | None = None) -> Iterator[Client]:
    try:
        http = httpx.Client(transport=transport, timeout=_TIMEOUT)
    except (ImportError, OSError, ValueError, httpx.InvalidURL):
        raise Failure("The environment's proxy or certificate settings cannot be used.") from None
    with http:
        yield Client(http, root)


def _random_hex() -> str:
    return secrets.token_hex(16)
