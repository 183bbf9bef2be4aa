from collections.abc import Sequence

from poker_dice.api.reviews import schemas
from poker_dice.play.solver.review import Review
from poker_dice.strategy.review import Decision, TurnReview, accuracy, at_stake, total_loss


def show_review(review: Review) -> schemas.Review:
    return {
        "goal": review.goal,
        "next_round": review.next_round,
        "seats": [_seat(seat, review.turns) for seat in range(review.seats)],
        "turns": list(map(_turn, review.turns)),
    }


def show_decision(decision: Decision) -> schemas.Decision:
    return {
        "dice": decision.question.dice,
        "indices": decision.indices,
        "value": float(decision.value),
        "best_indices": decision.best_indices,
        "best_value": float(decision.best_value),
        "loss": float(decision.loss),
        "grade": decision.grade,
    }


def show_accuracy(decisions: Sequence[Decision]) -> float | None:
    exact = accuracy(decisions)
    return None if exact is None else float(exact)


def _seat(seat: int, turns: Sequence[TurnReview]) -> schemas.SeatReview:
    own = [each for each in turns if each.turn.seat == seat]
    decisions = [decision for each in own for decision in each.decisions]
    return {
        "seat": seat,
        "decisions": len(decisions),
        "loss": float(total_loss(decisions)),
        "at_stake": float(at_stake(decisions)),
        "luck": float(sum(each.luck for each in own)),
        "accuracy": show_accuracy(decisions),
    }


def _turn(reviewed: TurnReview) -> schemas.TurnReview:
    turn, expected, final, decisions = reviewed
    return {
        "round": turn.round,
        "seat": turn.seat,
        "expected": float(expected),
        "final": float(final),
        "loss": float(total_loss(decisions)),
        "luck": float(reviewed.luck),
        "decisions": [
            {"seq": choice.seq, **show_decision(decision)}
            for choice, decision in zip(turn.choices, decisions, strict=True)
        ],
    }
