"""A game's events as the lines that tell them."""

from collections.abc import Iterator, Sequence

from poker_dice.console.answers import (
    BetPlaced,
    Event,
    Finished,
    Game,
    Move,
    Rerolled,
    Rolled,
    RoundSettled,
    Throw,
)
from poker_dice.console.wording import announce, counted, spell

_ENDINGS = {"out_of_credits": "Out of credits!", "rounds_played": "That was the last round!"}


def opening(game: Game) -> Iterator[str]:
    yield from _balances(game, [each.credits for each in game.players if each.credits is not None])
    yield from heading(game, 1)


def heading(game: Game, number: int) -> Iterator[str]:
    if _is_duel(game):
        yield ""
        yield f"Round {number}"


def narrate(move: Move, event: Event) -> Iterator[str]:
    match event:
        case BetPlaced() if _is_bot(move, event.seat):
            yield f"{_name(move, event.seat)} bets {counted(event.amount, 'credit')}."
        case Rolled():
            yield from _roll(move, event)
        case Rerolled():
            yield from _reroll(move, event)
        case RoundSettled():
            yield from _settlement(move, event)
        case Finished():
            yield from _ending(move, event)


def _roll(game: Game, event: Rolled) -> Iterator[str]:
    name = _name(game, event.seat)
    if _is_duel(game):
        yield f"{name}'s turn."
    elif stake := game.players[0].bet:
        yield f"You stake {counted(stake, 'credit')}."
    if _is_bot(game, event.seat):
        yield f"{name}'s current dice: {spell(game.rules, event.hand.dice)}"


def _reroll(move: Move, event: Rerolled) -> Iterator[str]:
    dice, owner = spell(move.rules, event.hand.dice), "Your"
    final = not _rerolls_again(move, event)
    if _is_bot(move, event.seat):
        name = _name(move, event.seat)
        owner = f"{name}'s"
        if event.indices:
            yield f"{name} re-rolls: {spell(move.rules, event.hand.dice, event.indices)}"
        else:
            yield f"{name} keeps all dice."
        if not final:
            yield f"{owner} current dice: {dice}"
    if final:
        yield f"{owner} final dice: {dice}"
        yield announce(move.rules, event.hand)


def _rerolls_again(move: Move, event: Rerolled) -> bool:
    """Whether the turn went on, which shows in what happened next."""
    known = (each for each in move.events if isinstance(each, Throw | RoundSettled))
    following = next((each for each in known if each.seq > event.seq), None)
    if following is None:
        return move.phase == "reroll"
    return isinstance(following, Rerolled)


def _settlement(game: Game, event: RoundSettled) -> Iterator[str]:
    changes = event.credit_changes or []
    if _is_duel(game):
        yield event.explanation
        if event.winner is None:
            yield "The bets go back."
        for seat, change in enumerate(changes):
            if seat == event.winner:
                yield f"{_name(game, seat)} wins {counted(change, 'credit')}!"
    else:
        for change in changes:
            yield f"You {'lose' if change < 0 else 'win'} {counted(abs(change), 'credit')}."
    yield from _balances(game, event.credits or [])


def _balances(game: Game, credits: Sequence[int]) -> Iterator[str]:
    balances = [
        f"{player.name + ' has' if _is_duel(game) else 'You have'} {counted(amount, 'credit')}."
        for player, amount in zip(game.players, credits, strict=False)
    ]
    if balances:
        yield " ".join(balances)


def _ending(game: Game, event: Finished) -> Iterator[str]:
    if event.reason in _ENDINGS:
        yield _ENDINGS[event.reason]
    if event.winner is not None:
        yield f"{_name(game, event.winner)} wins the game!"
    elif _is_duel(game):
        yield "The game is a draw!"


def _is_duel(game: Game) -> bool:
    return len(game.players) > 1


def _is_bot(game: Game, seat: int) -> bool:
    return 0 <= seat < len(game.players) and game.players[seat].kind == "bot"


def _name(game: Game, seat: int) -> str:
    return game.players[seat].name if 0 <= seat < len(game.players) else f"Seat {seat}"
