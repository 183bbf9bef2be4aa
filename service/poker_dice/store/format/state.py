"""What is stored at each move: the game's state, and the idempotency record that repeats it.

This runs for every move, hence the plain `if`s, the positional arguments and the enums by lookup.
"""

import orjson

from poker_dice.game.events import Step
from poker_dice.game.state import (
    Access,
    Game,
    Kind,
    Level,
    Phase,
    Player,
    Reason,
    Result,
    Setup,
    Skill,
    Status,
)
from poker_dice.store.format.values import Json, as_text, as_tuple, round_from_json, round_to_json

_KINDS = {kind.value: kind for kind in Kind}
_PHASES = {phase.value: phase for phase in Phase}
_STATUSES = {status.value: status for status in Status}


def write_state(game: Game) -> str:
    return as_text(_game_to_json(game))


def read_state(setup: Setup, text: str) -> Game:
    return _game_from_json(setup, orjson.loads(text))


def write_retry(request: str, step: Step) -> str:
    state = _game_to_json(step.game)
    return as_text({"request": request, "after": step.version_before, "state": state})


def read_retry(setup: Setup, text: str) -> tuple[str, int, Game]:
    """The request's digest, the version before it and the game after it."""
    data = orjson.loads(text)
    return data["request"], data["after"], _game_from_json(setup, data["state"])


def _game_to_json(game: Game) -> Json:
    access = game.access
    data: Json = {
        "version": game.version,
        "phase": game.phase,
        "round": game.round,
        "turn": game.turn,
        "rerolls_left": game.rerolls_left,
        "client_seed": game.client_seed,
        "turn_deadline": game.turn_deadline,
        "players": list(map(_player_to_json, game.players)),
        "last_round": game.last_round and round_to_json(game.last_round),
        "result": game.result and _result_to_json(game.result),
        "next_game_id": game.next_game_id,
        "access": access and {"invite": access.invite, "tokens": access.tokens},
        "expires_at": game.expires_at,
    }
    if game.chosen_lead is not None:
        data["lead"] = game.chosen_lead
    if game.raises:
        data["raises"] = game.raises
    if game.to_answer:
        data["to_answer"] = game.to_answer
    if game.script_used:
        data["script_used"] = game.script_used
    if game.seats_freed:
        data["seats_freed"] = game.seats_freed
    if game.rated:
        data["rated"] = True
    if game.downtime:
        data["downtime"] = game.downtime
    if game.deadline_moved:
        data["deadline_moved"] = True
    if game.renewed_at:
        data["renewed_at"] = game.renewed_at
    return data


def _game_from_json(setup: Setup, data: Json) -> Game:
    last_round, result, access = data["last_round"], data["result"], data["access"]
    return Game(
        setup,
        tuple(map(_player_from_json, data["players"])),
        data["version"],
        _PHASES[data["phase"]],
        data["round"],
        data["turn"],
        data["rerolls_left"],
        data["client_seed"],
        data["turn_deadline"],
        last_round and round_from_json(last_round),
        result and _result_from_json(result),
        data["next_game_id"],
        access and Access(access["invite"], tuple(access["tokens"])),
        data["expires_at"],
        data.get("lead"),
        data.get("raises", 0),
        tuple(data.get("to_answer", ())),
        data.get("script_used", 0),
        data.get("seats_freed", 0),
        data.get("rated", False),
        data.get("downtime", 0),
        data.get("deadline_moved", False),
        data.get("renewed_at", 0),
    )


def _player_to_json(player: Player) -> Json:
    data: Json = {
        "name": player.name,
        "kind": player.kind,
        "seated": player.seated,
        "credits": player.credits,
        "bet": player.bet,
        "rounds_won": player.rounds_won,
        "dice": player.dice,
    }
    if player.standing != "playing":
        data["standing"] = player.standing
    if player.gone_order:
        data["gone_order"] = player.gone_order
    if player.level is not None:
        data["level"] = player.level
    if player.player_id is not None:
        data["player_id"] = player.player_id
    if player.skill is not None:
        data["skill"] = (player.skill.mu, player.skill.sigma)
    if player.waits_until is not None:
        data["waits_until"] = player.waits_until
    if player.sitting:
        data["sitting"] = player.sitting
    if player.keys_used:
        data["keys_used"] = player.keys_used
    return data


def _player_from_json(data: Json) -> Player:
    return Player(
        data["name"],
        _KINDS[data["kind"]],
        data["seated"],
        data["credits"],
        data["bet"],
        data["rounds_won"],
        as_tuple(data["dice"]),
        _STATUSES[data.get("standing", "playing")],
        data.get("gone_order", 0),
        Level(data["level"]) if "level" in data else None,
        data.get("player_id"),
        Skill(*data["skill"]) if "skill" in data else None,
        data.get("waits_until"),
        data.get("sitting", 0),
        data.get("keys_used", 0),
    )


def _result_to_json(result: Result) -> Json:
    data: Json = {"reason": result.reason, "winner": result.winner}
    if result.places != ():
        data["places"] = result.places
    return data


def _result_from_json(data: Json) -> Result:
    return Result(Reason(data["reason"]), data["winner"], as_tuple(data.get("places", [])))
