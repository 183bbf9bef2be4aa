"""The bot's choices. It is told only what a player could see."""

from poker_dice.strategy.advisor import Advisor
from poker_dice.strategy.question import Question


def choose_bet(lead_bet: int | None, least: int, most: int) -> int:
    # A higher bet wins no more, so matching the lead is only good manners.
    return least if lead_bet is None else min(lead_bet, most)


def choose_reroll(advisor: Advisor, question: Question) -> tuple[int, ...]:
    return advisor.advise(question).indices[0]
