"""Credits on their way from players to the table and back."""

from collections.abc import Sequence

from poker_dice.game.state import Game, Player


def staked(player: Player, amount: int) -> Player:
    return player._replace(credits=player.credits - amount, bet=(player.bet or 0) + amount)


def bets(game: Game) -> tuple[int, ...]:
    return tuple([player.bet or 0 for player in game.players])


def shared(game: Game, winners: Sequence[int]) -> list[int]:
    """Each seat's share of the pot. Odd credits go to the winners who are named first."""
    share, odd = divmod(game.pot, len(winners))
    shares = [0] * len(game.players)
    for position, seat in enumerate(winners):
        shares[seat] = share + (position < odd)
    return shares


def paid(game: Game, takings: Sequence[int], round_winner: int | None = None) -> Game:
    """Clears the table, and gives each seat what it takes."""
    players = [
        player._replace(
            credits=player.credits + taken,
            bet=None,
            rounds_won=player.rounds_won + (seat == round_winner),
        )
        for seat, (player, taken) in enumerate(zip(game.players, takings, strict=True))
    ]
    return game._replace(players=tuple(players))


def credits(game: Game) -> tuple[int, ...]:
    return tuple([player.credits for player in game.players])


def counted(amount: int) -> str:
    return "1 credit" if amount == 1 else f"{amount:,} credits"
