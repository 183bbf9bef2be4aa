from typing import Annotated, NamedTuple

from fastapi import Depends, Request

from poker_dice.api.deps import CallerDep, GameId, ServiceDep, caller_of, service_of
from poker_dice.api.events.views import show_events
from poker_dice.api.games.views import show_game
from poker_dice.api.moves import schemas
from poker_dice.api.moves.preconditions import PreconditionsDep, preconditions_of
from poker_dice.api.responses import JsonResponse, game_response
from poker_dice.api.routing import shortcut
from poker_dice.game.actions import Action
from poker_dice.play import moves
from poker_dice.play.access import Caller
from poker_dice.play.games import Games
from poker_dice.play.moves import Preconditions


class Mover(NamedTuple):
    """All that a move's request says, apart from its body."""

    games: Games
    game_id: str
    caller: Caller
    preconditions: Preconditions

    async def make(self, action: Action, body: schemas.SeatRequest) -> JsonResponse:
        _, move_of = schemas.MOVES[action]
        (game, events), replayed = await moves.move(
            self.games, self.game_id, move_of(body), body.seat, self.caller, self.preconditions
        )
        answer: schemas.Move = {**show_game(game), "events": show_events(game, events)}
        return game_response(answer, game.version, replayed=replayed)


def _mover_of(request: Request) -> Mover:
    games, game_id = service_of(request).games, request.path_params["id"]
    return Mover(games, game_id, caller_of(request), preconditions_of(request))


@shortcut(_mover_of)
async def get_mover(
    service: ServiceDep, game_id: GameId, caller: CallerDep, preconditions: PreconditionsDep
) -> Mover:
    return Mover(service.games, game_id, caller, preconditions)


MoverDep = Annotated[Mover, Depends(get_mover)]
