"""One socket's hellos and reactions."""

from poker_dice.errors import NotYourTurn
from poker_dice.game.state import Game
from poker_dice.play.caller import Caller
from poker_dice.play.context import Context
from poker_dice.play.games.authorisation import authorise, playable_seats
from poker_dice.play.live.watches import Watch
from poker_dice.play.presence.member import Member, Presence
from poker_dice.play.presence.messages import Reacted
from poker_dice.play.presence.room import Room
from poker_dice.play.unit_of_work import read_and_advance


class Visit:
    def __init__(self, context: Context, game_id: str, watch: Watch) -> None:
        self.member = Member(watch.nudge)
        self._context = context
        self._game_id = game_id
        self._room: Room | None = None

    async def say_hello(self, caller: Caller) -> Presence:
        game = await self._read(caller)
        seats = await playable_seats(self._context, caller, game)
        self._room = self._context.rooms.open(self._game_id)
        return self._room.enter(self.member, game, seats)

    async def react(self, caller: Caller, reaction: str, named_seat: int | None) -> Reacted:
        game = await self._read(caller)
        seats = await playable_seats(self._context, caller, game)
        if not seats:
            await authorise(self._context, caller, game)  # raises the error that a move would get
        seat = named_seat
        if seat is None:
            seat = game.turn if game.turn in seats else seats[0]
        if seat not in seats:
            raise NotYourTurn(f"This caller cannot react for seat {seat}. Leave `seat` out.")
        if not self._context.rooms.is_occupied(game.seats[seat]):
            raise NotYourTurn(f"Nobody is sitting in seat {seat}, so it cannot react.")
        reacted = Reacted(self._game_id, seat, reaction)
        self._context.rooms.react(reacted, self.member)
        return reacted

    def see(self, game: Game) -> None:
        if self._room:
            self._room.see(game)

    def end(self) -> None:
        if self._room:
            self._room.leave(self.member)

    async def _read(self, caller: Caller) -> Game:
        """The feed may be behind a join on another replica, and not know the caller's token."""
        return (await read_and_advance(self._context, caller, self._game_id)).game
