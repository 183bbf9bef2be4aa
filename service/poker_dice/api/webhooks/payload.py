"""The body of a webhook."""

from typing import Annotated

from typing_extensions import TypedDict

from poker_dice.api.games.schemas import Game, UserIds
from poker_dice.api.games.views import show_game, show_time, show_user_ids
from poker_dice.api.http.fields import one_of
from poker_dice.api.http.schemas import Time, about
from poker_dice.play.ascii_json import to_text
from poker_dice.play.records import StoredGame
from poker_dice.play.webhooks import Topic


class WebhookData(TypedDict):
    game: Annotated[Game, about("As a watcher would have seen it. Its `version` tells the order.")]
    user_ids: UserIds
    by_owner: Annotated[bool, about("Whether the owner created this game. False for a rematch.")]


class Webhook(TypedDict):
    """The body that is posted to `WEBHOOK_URL`, signed as Standard Webhooks says."""

    type: Annotated[Topic, *one_of(Topic)]
    timestamp: Time
    data: WebhookData


def render_webhook(topic: Topic, stored: StoredGame, now: int) -> str:
    body: Webhook = {
        "type": topic,
        "timestamp": show_time(now),
        "data": {
            "game": show_game(stored),
            "user_ids": show_user_ids(stored.game),
            "by_owner": stored.game.setup.by_owner,
        },
    }
    return to_text(body)
