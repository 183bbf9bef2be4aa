"""How rounds begin and settle, and how a game ends."""

from poker_dice.game.events import Facts, Finished, RoundSettled
from poker_dice.game.state import MAX_ROUNDS, Game, Mode, Phase, Reason, Result, RoundResult
from poker_dice.rules.comparing import compare
from poker_dice.rules.scoring import score


def begin_round(game: Game, number: int) -> Game:
    phase = Phase.BET if game.setup.mode is Mode.DUEL else Phase.ROLL
    lead = (number - 1) % len(game.players)
    return game._replace(round=number, phase=phase, turn=lead, rerolls_left=0)


def end_turn(game: Game, seat: int) -> tuple[Game, Facts]:
    following = (seat + 1) % len(game.players)
    if following != game.lead:
        return game._replace(phase=Phase.ROLL, turn=following, rerolls_left=0), []
    return _settle(game)


def leave(game: Game, seat: int, reason: Reason) -> tuple[Game, Facts]:
    bets = [player.bet or 0 for player in game.players]
    thrown = game.phase is Phase.REROLL or (game.phase is Phase.ROLL and game.turn != game.lead)
    takings = [0 if each == seat else sum(bets) for each in range(len(bets))] if thrown else bets
    players = tuple(
        player._replace(credits=player.credits + taken, bet=None)
        for player, taken in zip(game.players, takings, strict=True)
    )
    return _finish(game._replace(players=players), reason, leaver=seat)


def _settle(game: Game) -> tuple[Game, Facts]:
    result = _round_result(game)
    players = game.players
    if result.credits is not None and result.credit_changes is not None:
        players = tuple(
            player._replace(credits=credits, bet=None, rounds_won=player.rounds_won + (change > 0))
            for player, credits, change in zip(
                players, result.credits, result.credit_changes, strict=True
            )
        )
    game = game._replace(players=players, last_round=result)
    settled: Facts = [(None, RoundSettled(result))]
    if result.credits is not None and 0 in result.credits:
        reason = Reason.OUT_OF_CREDITS
    elif game.round >= (game.setup.rounds or MAX_ROUNDS):
        reason = Reason.ROUNDS_PLAYED
    else:
        return begin_round(game, game.round + 1), settled
    game, finished = _finish(game, reason, leaver=None)
    return game, settled + finished


def _round_result(game: Game) -> RoundResult:
    hands = tuple(player.dice or () for player in game.players)
    if game.setup.mode is Mode.SOLO:
        return RoundResult(game.round, hands)
    scores = [score(game.setup.ruleset, hand) for hand in hands]
    bets = tuple(player.bet or 0 for player in game.players)
    changes: tuple[int, ...]
    if game.setup.mode is Mode.CREDITS:
        winner, changes = None, (scores[0].payout or 0,)
    elif (winner := compare(scores).winner) is None:
        changes = (0, 0)
    else:
        lost = bets[1 - winner]
        changes = (lost, -lost) if winner == 0 else (-lost, lost)
    credits = tuple(
        player.credits + bet + change
        for player, bet, change in zip(game.players, bets, changes, strict=True)
    )
    return RoundResult(game.round, hands, winner, bets, changes, credits)


def _finish(game: Game, reason: Reason, leaver: int | None) -> tuple[Game, Facts]:
    winner = _winner(game, leaver)
    solo = game.setup.mode is Mode.SOLO
    credits = None if solo else tuple(player.credits for player in game.players)
    game = game._replace(
        phase=Phase.FINISHED, turn=None, rerolls_left=0, result=Result(reason, winner)
    )
    return game, [(leaver, Finished(reason, winner, credits))]


def _winner(game: Game, leaver: int | None) -> int | None:
    if game.setup.mode is not Mode.DUEL or not game.all_seated:
        return None
    if leaver is not None and game.setup.rounds is not None:
        return 1 - leaver
    first, second = (player.credits for player in game.players)
    return None if first == second else int(second > first)
