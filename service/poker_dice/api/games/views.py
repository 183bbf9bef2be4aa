"""The views are an allow-list: only the fields named here are shown, so no secret can leak."""

import time
from functools import lru_cache

from poker_dice.api.games import schemas
from poker_dice.api.http.responses import on_one_line, pre_encoded, trimmed
from poker_dice.api.rulesets.schemas import Rules
from poker_dice.api.rulesets.views import show_rules
from poker_dice.api.scoring.schemas import Score
from poker_dice.api.scoring.views import show_score
from poker_dice.game import dice, hiding, legality
from poker_dice.game.modes import MODES
from poker_dice.game.state import MIN_BET, Game, Level, Phase, Result, RoundResult, Setup
from poker_dice.play.records import StoredGame
from poker_dice.rules.ruleset import Dice, Ruleset


def show_game(stored: StoredGame) -> schemas.Game:
    """What changes comes first, where a person who reads the response finds it."""
    return {**show_state(stored), **show_setup(stored.game)}


def show_state(stored: StoredGame) -> schemas.GameState:
    game = stored.game
    setup = game.setup
    turn = game.turn
    result = game.result
    last_round = game.last_round
    betting = legality.betting(game)
    starts_at = game.starts_at
    is_to_bet = game.phase is Phase.BET
    return {
        "id": setup.id,
        "version": game.version,
        "round": game.round,
        "phase": game.phase,
        "turn": turn,
        "players": _players(game),
        "last_round": _last_round(setup, last_round, _names(game)) if last_round else None,
        "result": show_result(result) if result else None,
        "pot": None if setup.starting_credits is None else game.pot,
        "bet_limits": {"min": MIN_BET, "max": legality.max_bet(game, turn or 0)}
        if is_to_bet
        else None,
        "betting": betting and {"to_call": betting.to_call, "max_raise": betting.max_raise},
        "lead": None if turn is None else game.lead,
        "turn_deadline": None if game.turn_deadline is None else show_time(game.turn_deadline),
        "starts_at": None if starts_at is None else show_time(starts_at),
        "rated": game.rated,
        "next_game_id": game.next_game_id,
        "expires_at": None if stored.expires_at is None else show_time(stored.expires_at),
    }


def show_setup(game: Game) -> schemas.GameSetup:
    return _setup(game.setup, game.turn_seconds, game.access is not None, game.result is not None)


def show_seated(stored: StoredGame, seat: int) -> schemas.SeatedGame:
    return {**show_state(stored), "seat": seat, **show_setup(stored.game)}


def show_user_ids(game: Game) -> list[str | None]:
    """Only for the owner."""
    return [seat.user_id for seat in game.seats]


def render_game(stored: StoredGame) -> bytes:
    return trimmed(on_one_line(show_game(stored)))


@lru_cache(maxsize=4096)
def show_hand(ruleset: Ruleset, thrown: Dice) -> Score:
    """Cached, since a hand is in every response until the end of the next round."""
    return pre_encoded(show_score(ruleset, thrown))


def show_own_hand(game: Game, viewer: int | None) -> Score | None:
    """The only view that depends on the caller, who must be authorised for the seat `viewer`."""
    own = None if viewer is None else game.seats[viewer].own_dice
    return None if own is None else show_hand(game.setup.ruleset, own)


def show_result(result: Result) -> schemas.GameResult:
    return {"reason": result.reason, "winner": result.winner, "places": result.places}


def show_round(game: Game, result: RoundResult) -> schemas.RoundResult:
    return _round(game.setup, result, _names(game))


@lru_cache(maxsize=256)
def show_time(milliseconds: int) -> str:
    seconds, rest = divmod(milliseconds, 1000)
    return f"{_to_the_second(seconds)}.{rest:03}Z"


@lru_cache(maxsize=256)
def _to_the_second(seconds: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(seconds))


@lru_cache(maxsize=64)
def _rules(ruleset: Ruleset) -> Rules:
    return pre_encoded(show_rules(ruleset))


# What this returns is shared between responses, so it must never be mutated.
@lru_cache(maxsize=1024)
def _setup(
    setup: Setup, turn_seconds: int | None, token_required: bool, is_finished: bool
) -> schemas.GameSetup:
    return {
        "ruleset": setup.ruleset.id,
        "mode": setup.mode,
        "rules": _rules(setup.ruleset),
        "rounds": setup.rounds,
        "wins": setup.wins,
        "starting_credits": setup.starting_credits,
        "ante": setup.ante,
        "raise_limit": setup.raise_limit,
        "hidden": setup.hidden,
        "turn_seconds": turn_seconds,
        "grace_moves": setup.grace_moves,
        "token_required": token_required,
        "metadata": dict(setup.metadata),
        "pool": setup.pool,
        "previous_game_id": setup.previous_game_id,
        "fairness": {
            "scheme": dice.scheme_of(setup),
            "commitment": dice.commitment(setup.server_seed),
            "server_seed": setup.server_seed.hex() if is_finished else None,
            "seeded": setup.seeded,
            "scripted": bool(setup.script),
        },
        "created_at": show_time(setup.created_at),
    }


def _players(game: Game) -> list[schemas.Player]:
    setup = game.setup
    has_credits = setup.starting_credits is not None
    shows_dice = not hiding.hides_dice(game)
    return [
        {
            "seat": seat,
            "name": own.name,
            "hand": show_hand(setup.ruleset, own.dice) if shows_dice and own.dice else None,
            "actions": legality.actions(game, seat),
            "rerolls_left": game.rerolls_left if seat == game.turn else 0,
            "kind": own.kind,
            "level": None if own.is_human else own.level or Level.BEST,
            "player_id": own.player_id,
            "status": own.status,
            "starting_credits": setup.purse_of(seat) if has_credits else None,
            "credits": own.credits if has_credits else None,
            "bet": own.bet,
            "rounds_won": own.rounds_won if has_credits else None,
        }
        for seat, own in enumerate(game.seats)
    ]


def _names(game: Game) -> tuple[str, ...]:
    return tuple([each.name for each in game.seats])


@lru_cache(maxsize=1024)
def _last_round(setup: Setup, result: RoundResult, names: tuple[str, ...]) -> schemas.RoundResult:
    return pre_encoded(_round(setup, result, names))


# A round that has just ended is shown twice: in its event, and as `last_round`.
@lru_cache(maxsize=16)
def _round(setup: Setup, result: RoundResult, names: tuple[str, ...]) -> schemas.RoundResult:
    ruleset = setup.ruleset
    shown = hiding.public_showdown(setup, result)
    # `judge` is given every hand, but names none if a lone contender took the pot.
    decided_by, explanation = MODES[setup.mode].judge(ruleset, result, names)
    showdown: list[schemas.ShownHand] = [
        {
            "seat": each.seat,
            "hand": show_hand(ruleset, each.dice),
            "place": each.place,
            "won": each.won,
        }
        for each in shown or ()
    ]
    return {
        "round": result.round,
        "hands": [show_hand(ruleset, hand) for hand in result.hands],
        "showdown": None if shown is None else showdown,
        "bets": result.bets,
        "winner": result.winner,
        "decided_by": decided_by,
        "explanation": explanation,
        "credit_changes": result.credit_changes,
        "credits": result.credits,
    }
