"""Games and their events. Only what is named here is ever shown, which keeps secrets in."""

import time
from collections.abc import Iterable
from functools import lru_cache

from poker_dice.api import answers
from poker_dice.api.views.hands import show_rules, show_score
from poker_dice.game import dice, events
from poker_dice.game.legality import actions, max_bet
from poker_dice.game.state import MIN_BET, Game, Mode, Phase, RoundResult
from poker_dice.rules.comparing import compare
from poker_dice.rules.ruleset import Ruleset
from poker_dice.rules.scoring import score

# A move shows one hand up to four times, and the next move shows the round again. What is cached
# is shared, so nothing may change an answer's parts.
_score = lru_cache(maxsize=1024)(show_score)


def show_game(game: Game) -> answers.Game:
    setup, turn, result = game.setup, game.turn, game.result
    betting = turn is not None and game.phase is Phase.BET
    return {
        "id": setup.id,
        "version": game.version,
        "ruleset": setup.ruleset.id,
        "mode": setup.mode,
        "rules": show_rules(setup.ruleset),
        "rounds": setup.rounds,
        "starting_credits": setup.starting_credits,
        "turn_seconds": setup.turn_seconds,
        "phase": game.phase,
        "round": game.round,
        "turn": turn,
        "turn_deadline": None if game.turn_deadline is None else show_time(game.turn_deadline),
        "bet_limits": {"min": MIN_BET, "max": max_bet(game, turn or 0)} if betting else None,
        "players": [_player(game, seat) for seat in range(len(game.players))],
        "last_round": None if game.last_round is None else _round(setup.ruleset, game.last_round),
        "result": None if result is None else {"reason": result.reason, "winner": result.winner},
        "next_game_id": game.next_game_id,
        "fairness": {
            "scheme": dice.SCHEME,
            "commitment": dice.commitment(setup.server_seed),
            "server_seed": None if result is None else setup.server_seed.hex(),
            "seeded": setup.seeded,
        },
        "created_at": show_time(setup.created_at),
        "expires_at": None if game.expires_at is None else show_time(game.expires_at),
    }


def show_events(game: Game, history: Iterable[events.Event]) -> list[answers.Event]:
    return [_event(game, event) for event in history]


@lru_cache(maxsize=256)
def show_time(milliseconds: int) -> str:
    seconds, rest = divmod(milliseconds, 1000)
    return f"{_to_the_second(seconds)}.{rest:03}Z"


@lru_cache(maxsize=256)
def _to_the_second(seconds: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(seconds))


def _player(game: Game, seat: int) -> answers.Player:
    player, solo = game.players[seat], game.setup.mode is Mode.SOLO
    return {
        "seat": seat,
        "name": player.name,
        "kind": player.kind,
        "credits": None if solo else player.credits,
        "bet": player.bet,
        "rounds_won": None if solo else player.rounds_won,
        "actions": actions(game, seat),
        "rerolls_left": game.rerolls_left if seat == game.turn else 0,
        "hand": None if player.dice is None else _score(game.setup.ruleset, player.dice),
    }


@lru_cache(maxsize=1024)
def _round(ruleset: Ruleset, result: RoundResult) -> answers.RoundResult:
    hands = [_score(ruleset, hand) for hand in result.hands]
    if len(hands) > 1:
        explanation = compare([score(ruleset, hand) for hand in result.hands]).explanation
    elif result.credit_changes is None:
        explanation = f"{hands[0]['description']}."
    else:
        change = result.credit_changes[0]
        credits = "1 credit" if abs(change) == 1 else f"{abs(change)} credits"
        explanation = f"{hands[0]['label']} {'loses' if change < 0 else 'wins'} {credits}."
    return {
        "round": result.round,
        "hands": hands,
        "bets": result.bets,
        "winner": result.winner,
        "explanation": explanation,
        "credit_changes": result.credit_changes,
        "credits": result.credits,
    }


def _event(game: Game, event: events.Event) -> answers.Event:
    seq, at, round, seat, fact = event
    base: answers.EventBase = {"seq": seq, "at": show_time(at), "round": round, "seat": seat}
    match fact:
        case events.Rolled():
            hand, seed = _score(game.setup.ruleset, fact.dice), fact.client_seed
            return answers.RolledEvent(type="rolled", **base, hand=hand, throw=0, client_seed=seed)
        case events.Rerolled():
            return answers.RerolledEvent(
                type="rerolled",
                **base,
                hand=_score(game.setup.ruleset, fact.dice),
                throw=fact.throw,
                client_seed=fact.client_seed,
                indices=fact.indices,
            )
        case events.RoundSettled():
            result = _round(game.setup.ruleset, fact.result)
            return answers.RoundSettledEvent(
                type="round_settled", seq=seq, at=base["at"], seat=seat, **result
            )
        case events.BetPlaced():
            return answers.BetEvent(type="bet", **base, amount=fact.amount)
        case events.Created():
            return answers.CreatedEvent(type="created", **base)
        case events.Joined():
            return answers.JoinedEvent(type="joined", **base, name=fact.name)
        case events.Finished():
            return answers.FinishedEvent(
                type="finished",
                **base,
                reason=fact.reason,
                winner=fact.winner,
                credits=fact.credits,
            )
        case events.Rematched():
            return answers.RematchedEvent(type="rematched", **base, next_game_id=fact.next_game_id)
