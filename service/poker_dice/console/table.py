"""One game, from its first prompt until it ends or the player leaves."""

from collections.abc import Iterable
from contextlib import suppress

from poker_dice.console.answers import Game, Move, RoundSettled
from poker_dice.console.client import Client
from poker_dice.console.failures import Failure
from poker_dice.console.narration import heading, narrate, opening
from poker_dice.console.questions import ask_bet, ask_indices, ask_to_play_again
from poker_dice.console.terminal import say


class Table:
    def __init__(self, client: Client, game: Game) -> None:
        self._client = client
        self.game = game

    def play(self) -> None:
        try:
            self._play_rounds()
        except EOFError:
            self.game = self._client.quit(self.game)

    def leave(self) -> None:
        """Quits a game that was cut short. If the server does not hear, the game will expire."""
        if not self.game.finished:
            with suppress(Failure):
                self.game = self._client.quit_at_once(self.game)

    def _play_rounds(self) -> None:
        _say_all(opening(self.game))
        while not self.game.finished:
            if not self._show(self._next_move()):
                self._show(self._client.quit(self.game))

    def _next_move(self) -> Move:
        game = self.game
        player = game.players[game.turn or 0]
        if game.phase == "bet" and game.bet_limits:
            return self._client.bet(game, ask_bet(player.name, game.bet_limits))
        if game.phase == "roll":
            return self._client.roll(game)
        if game.phase == "reroll" and player.hand:
            indices = ask_indices(game.rules, player.hand)
            say("Keeping remaining dice...")
            say("Rerolling...")
            return self._client.reroll(game, indices)
        raise Failure(f'This version cannot play the phase "{game.phase}".')

    def _show(self, move: Move) -> bool:
        """Whether the player stays."""
        self.game = move
        for event in move.events:
            _say_all(narrate(move, event))
            # Asked between events, as a bot that leads the next round has already bet in it.
            if isinstance(event, RoundSettled) and not move.finished:
                if not ask_to_play_again():
                    return False
                _say_all(heading(move, event.round + 1))
        return True


def _say_all(lines: Iterable[str]) -> None:
    for line in lines:
        say(line)
