"""Stores as a user would write them against `GameRepository`, with the names of its release."""

from contextlib import contextmanager, nullcontext

from poker_dice.game.events import Step
from poker_dice.game.state import Game, Player, Result, Setup
from poker_dice.play.repository import GameRepository, Replay, VersionConflict


class KeepsObjects(GameRepository):
    def __init__(self):
        self.games, self.events, self.replays, self.watchers = {}, {}, {}, []

    @property
    def news(self):
        return self

    @contextmanager
    def subscribe(self, game_id, wake):
        self.watchers.append((game_id, wake))
        try:
            yield
        finally:
            self.watchers.remove((game_id, wake))

    def open(self):
        return nullcontext()

    def kept(self, game):
        return game

    async def load(self, game_id):
        return self.games.get(game_id)

    async def save(self, step, retry=None):
        game, events = step
        game_id = game.setup.id
        if len(self.events.get(game_id, ())) != step.version_before:
            raise VersionConflict
        self.games[game_id] = self.kept(game)
        self.events.setdefault(game_id, []).extend(events)
        if retry:
            key, request = retry
            self.replays[game_id, key] = Replay(request, Step(self.kept(game), events))
        for watched, wake in self.watchers:
            if watched == game_id:
                wake()

    async def load_events(self, game_id, after, until):
        return self.events[game_id][after:until]

    async def load_replay(self, game, key):
        return self.replays.get((game.setup.id, key))

    async def remove_expired(self, now):
        return 0

    async def check(self):
        pass


class KeepsNamedFields(KeepsObjects):
    """Like one with a column for each field that the release had."""

    def kept(self, game):
        return Game(*game[:14])._replace(
            setup=Setup(*game.setup[:10]),
            players=tuple(Player(*each[:7]) for each in game.players),
            result=game.result and Result(*game.result[:2]),
        )
