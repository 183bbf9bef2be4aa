"""The document's examples of answers: real ones, from games with fixed dice, ids and times."""

import asyncio
import random
from contextlib import AsyncExitStack
from types import SimpleNamespace
from unittest.mock import patch

from fastapi import Depends

from poker_dice import house_ruleset
from poker_dice.api.problems.views import show_problem
from poker_dice.app import create_app
from poker_dice.errors import StoreUnsupported
from poker_dice.play.caller import Caller
from poker_dice.play.solver.jobs import MAX_JOBS
from poker_dice.play.solver.solver import Solver
from poker_dice.settings import Settings
from poker_dice.store.memory.repository import MemoryRepository
from tests.support.clock import FakeClock
from tests.support.playing import ONLINE
from tests.support.recorder import Recorder
from tests.support.users import OWNER_KEY, SECRET, Provider, signed

_UNKNOWN = "0" * 32
_NAMES = [{"name": "Ann"}, {"name": "Bo"}, {"name": "Cy"}]
_WRONG_BODIES = {
    **{name: {"seat": 6} for name in ("roll", "quit", "rematch", "call", "fold", "start")},
    "createGame": {"mode": "dual"},
    "reroll": {"indices": [1, 5]},
    "bet": {"amount": 4},
    "raise": {"amount": 0},
    "join": {"name": "Bo"},
    "score": {"dice": [4, 2, 3]},
    "scoreBatch": {"hands": [[1, 4, 4, 4, 4], [3, 3, 5, 5, 11]]},
    "compare": {"hands": [[5, 5, 9, 3, 2]]},
    "advise": {"dice": [1, 2, 9, 2, 2], "goal": "reach"},
    "createRuleset": {"categories": ["one_pair", "two_pair", "nothing"]},
    "answerPuzzle": {"answers": [0, 2]},
    "createPlayer": {"name": " "},
    "updatePlayer": {},
    "findMatch": {"seats": 7},
}
_WRONG_QUERIES = {
    "listEvents": {"limit": 5000},
    "getGameReview": {"first_round": 0},
    "getPuzzle": {"ruleset": "poker"},
    "streamGame": {"after": -1},
    "listPlayerGames": {"status": "over"},
    "getLeaderboard": {"cursor": "2"},
}


def record_examples(document):
    chance = random.Random(1)
    secrets = SimpleNamespace(
        token_bytes=chance.randbytes,
        token_hex=lambda count: chance.randbytes(count).hex(),
    )
    recorder = Recorder(document, _app())

    async def record():
        for part in (
            _solo,
            _betting,
            _online,
            _hands,
            _players,
            _bad_input,
            _users,
            _club,
            _limits,
            _failures,
            _the_rest,
        ):
            await part(recorder)

    with (
        patch("poker_dice.play.games.tokens.secrets", secrets),
        patch("poker_dice.play.players.matchmaking._seat_draw", return_value=min),
    ):
        asyncio.run(record())
    return {"problems": recorder.problems, "operations": recorder.answers}


def _app(repository=None, dependencies=None, clock=None, **settings):
    settings = Settings(**{"store": "memory://", "root_path": "", "access_log": False, **settings})
    clock = clock or FakeClock()
    return create_app(settings, repository=repository, clock=clock, dependencies=dependencies)


async def _solo(api):
    game = (await api.show("createGame"))["id"]
    metrics = (await api.send("getMetrics")).text.splitlines(keepends=True)
    counts = "".join(line for line in metrics if "poker_dice_requests_total" in line)
    api.keep("getMetrics", 200, "answer", "An excerpt", counts)
    for name in ("reroll", "rematch", "getGameAdvice", "bet", "call", "raise", "fold", "start"):
        body = {"reroll": {"indices": []}, "bet": {"amount": 1}, "raise": {"amount": 1}}.get(name)
        await api.refuse("wrong_phase", name, game, body)
    await api.show("roll", game, headers={"Idempotency-Key": "first"})
    await api.refuse("wrong_phase", "roll", game)
    await api.refuse("idempotency_key_reused", "quit", game, headers={"Idempotency-Key": "first"})
    await api.refuse("version_mismatch", "roll", game, headers={"If-Match": '"1"'})
    await api.show("reroll", game)
    await api.show("getGame", game, summary="A solo game after one round")
    await api.show("listEvents", game, summary="One round of a solo game")
    await api.show("getGameReview", game, summary="One round of a solo game")
    await api.show("quit", game)
    await api.refuse("game_finished", "roll", game)
    await api.show("streamGame", game, summary="A finished game", params={"after": 4})
    await api.show("rematch", game)
    await api.refuse("game_not_found", "getGame", _UNKNOWN)
    await api.show("getHealth", summary="Alive")
    await api.show("getReadiness", summary="Ready")


async def _betting(api):
    duel = {"mode": "duel", "players": _NAMES[:2], "credits": 2}
    game = (await api.play("createGame", body=duel))["id"]
    await api.refuse("not_your_turn", "bet", game, {"amount": 1, "seat": 1})
    await api.refuse("not_enough_credits", "bet", game, {"amount": 3})
    await api.show("bet", game)
    table = {"mode": "table", "players": _NAMES, "raise_limit": 5}
    game = (await api.play("createGame", body=table))["id"]
    for _ in _NAMES:
        await api.play("roll", game)
    await api.refuse("raise_too_high", "raise", game, {"amount": 6})
    for name in ("raise", "call", "fold"):
        await api.show(name, game)


async def _online(api):
    table = await api.show("createGame", example="group")
    game, invite = table["id"], table["invites"][0]["invite"]
    await api.refuse("invalid_invite", "join", game, {"invite": _UNKNOWN})
    await api.show("join", game, invite=invite)
    await api.show("getSeat", game, summary="The creator's", token=table["token"])
    await api.refuse("token_required", "start", game)
    await api.refuse("invalid_token", "start", game, token=invite)
    await api.show("start", game, token=table["token"])
    hidden = await api.show("createGame", example="hidden")
    await api.show(
        "roll", hidden["id"], key="hidden", summary="With hidden dice", token=hidden["token"]
    )
    await api.refuse("wrong_phase", "getGameReview", hidden["id"])
    await api.refuse("game_full", "join", game, {"invite": invite})
    for name, body in (("createGame", {}), ("join", {"invite": invite})):
        await api.refuse("invalid_token", name, game, body, token="player_0")


async def _hands(api):
    for name in ("score", "scoreBatch", "compare", "createRuleset"):
        await api.show(name)
    # With three dice there are 8 options to show, and with five 32.
    await api.show("advise", example="payout")
    game = (await api.play("createGame", body={"mode": "credits"}))["id"]
    await api.play("roll", game)
    await api.show("getGameAdvice", game, summary="In a `credits` game")
    await api.show("getPuzzle", "today", summary="Today's")
    for example in ("all", "first"):
        await api.show("answerPuzzle", "today", example=example)
    await api.show("listRulesets", summary="The built-in rulesets")
    for name in ("getRuleset", "getOdds"):
        await api.show(name, "five-dice", summary="Five dice")
    await api.refuse("ruleset_not_found", "getRuleset", "poker")


async def _players(api):
    ann = await api.show("createPlayer", example="named")
    bo = await api.play("createPlayer", body=_NAMES[1])
    online = await api.play("createGame", body=ONLINE)
    await api.refuse("not_your_player", "quit", online["id"], token=ann["token"])
    match = await api.play("findMatch", token=ann["token"])
    await api.play("findMatch", token=bo["token"])
    await api.show("listPlayerGames", ann["id"], summary="One match", token=ann["token"])
    await api.play("roll", match["id"], token=ann["token"])
    await api.play("quit", match["id"], token=bo["token"])
    await api.show("getPlayer", ann["id"], summary="After winning a match")
    await api.show("getLeaderboard", summary="After one match", token=ann["token"])
    await api.show("findMatch", token=ann["token"])
    await api.show("updatePlayer", ann["id"], token=ann["token"])
    await api.refuse("player_not_found", "getPlayer", _UNKNOWN)
    for name in ("updatePlayer", "listPlayerGames", "deletePlayer", "findMatch"):
        body = _NAMES[0] if name == "updatePlayer" else None
        await api.refuse("token_required", name, ann["id"], body)
        await api.refuse("invalid_token", name, ann["id"], body, token=online["token"])
        if name != "findMatch":
            await api.refuse("not_your_player", name, ann["id"], body, token=bo["token"])


async def _users(api):
    api.app = _app(jwt_secret=SECRET, owner_key=OWNER_KEY, guests=False)
    await api.refuse("sign_in_required", "createGame")
    await api.refuse("token_expired", "createGame", token=signed("ann", seconds=-1))
    await api.show("getCaller", summary="A signed-in user", token=signed("ann"))
    await api.refuse("owner_only", "getMetrics")
    named = {"players": [{"user_id": "ann"}]}
    await api.refuse("owner_only", "createGame", body=named, token=signed("ann"))
    user = await api.play("createPlayer", body={}, token=signed("ann", name="Ann"))
    api.keep("createPlayer", 200, "answer", "For a signed-in user", user)

    with Provider() as provider, provider.down(), patch("logging.Logger.handle"):
        api.app = _app(**provider.settings)
        await api.refuse("sign_in_unavailable", "createGame", token=provider.signed("ann"))


async def _club(api):
    clock = FakeClock()
    api.app = _app(clock=clock, jwt_secret=SECRET, owner_key=OWNER_KEY)
    ann = {"user_id": "example-ann"}
    game = (await api.show("createGame", example="league", token=OWNER_KEY))["id"]
    clock.advance(60)
    await api.show("listEvents", game, key="missed", summary="A missed roll, with `grace_moves`")
    await api.show("listGames", summary="One game in a league", token=OWNER_KEY)
    await api.show("listPlayers", summary="A user's player", params=ann, token=OWNER_KEY)
    await api.refuse("invalid_request", "listGames", params={"id_prefix": "43"}, token=OWNER_KEY)
    await api.refuse("invalid_request", "listPlayers", token=OWNER_KEY)
    for name in ("listGames", "listPlayers", "cancelGame"):
        await api.refuse("owner_only", name, game)
    await api.show("cancelGame", game, summary="The antes go back", token=OWNER_KEY)
    await api.refuse("game_finished", "cancelGame", game, token=OWNER_KEY)
    api.keep_problem("listGames", show_problem(StoreUnsupported()))


async def _bad_input(api):
    for name, body in _WRONG_BODIES.items():
        await api.refuse("invalid_request", name, _UNKNOWN, body)
    for name, query in _WRONG_QUERIES.items():
        await api.refuse("invalid_request", name, _UNKNOWN, params=query)
    await api.refuse("malformed_json", "score", content="{'dice': [1, 2, 2, 1, 3]}")
    await api.refuse("body_too_large", "score", content=" " * (2**20 + 1))


async def _limits(api):
    solver = Solver()
    rulesets = [house_ruleset(dice_count=2, sides=n % 8 + 3, rerolls=n // 8) for n in range(24)]
    builds = (solver.warm(each, Caller("")) for each in rulesets[: MAX_JOBS + 1])
    *_, refusal = await asyncio.gather(*builds, return_exceptions=True)
    api.keep_problem("createRuleset", show_problem(refusal))

    api.app = _app(creates_per_minute=2, max_streams=2)
    game, player = (await api.play("createGame"))["id"], await api.play("createPlayer")
    async with AsyncExitStack() as stack:
        for _ in range(2):
            await stack.enter_async_context(
                api.app.state.poker_dice.watches.open(game, None, Caller(""))
            )
        await api.refuse("too_many_streams", "streamGame", game)
    await api.play("quit", game)
    for name in ("createGame", "rematch", "createPlayer", "findMatch"):
        await api.refuse("rate_limited", name, game, token=player["token"])


async def _failures(api):
    api.app = _app(MemoryRepository(limit_bytes=1))
    await api.play("createGame")
    await api.refuse("store_full", "createGame")

    api.app = _app(store="sqlite:///never-opened.db")
    with patch("logging.Logger.handle"):
        await api.refuse("store_unavailable", "getReadiness")

    api.app = _app(dependencies=[Depends(lambda: 1 / 0)])
    await api.refuse("internal_error", "listRulesets")


async def _the_rest(api):
    """An operation that no part above shows is called by a new player, after a first roll."""
    api.app = _app()
    for name, (_, path, operation) in api.operations.items():
        has_content = any(
            status < "300" and "content" in response
            for status, response in operation["responses"].items()
        )
        if has_content and not any(status < "300" for status in api.answers.get(name, ())):
            token = (await api.play("createPlayer"))["token"]
            game = (await api.play("createGame", token=token))["id"]
            await api.play("roll", game, token=token)
            id = "me" if path.startswith("/players") else game
            await api.show(name, id, token=token, summary=operation["summary"])
