from poker_dice.api.events.views import show_events
from poker_dice.api.games.views import show_own_hand, show_setup, show_state
from poker_dice.api.http.responses import JsonResponse, game_response
from poker_dice.api.moves import schemas
from poker_dice.play.games.move import Moved


def move_response(moved: Moved) -> JsonResponse:
    stored, events, replayed, viewer = moved
    content: schemas.Move = {
        **show_state(stored),
        "own_hand": show_own_hand(stored.game, viewer),
        "events": show_events(stored.game, events),
        **show_setup(stored.game),
    }
    return game_response(content, stored.version, replayed=replayed)
