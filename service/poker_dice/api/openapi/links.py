"""OpenAPI links, which tell tools how one response's values feed the next request."""

from typing import Any

_FOLLOWING = {
    "roll": "reroll getGameAdvice roll call raise fold",
    "reroll": "reroll roll bet quit",
    "quit": "rematch streamGame getGameReview",
    "rematch": "roll bet",
    "bet": "bet roll",
    "raise": "call raise fold",
    "call": "call raise fold reroll",
    "fold": "call reroll roll",
    "join": "start roll bet quit",
    "start": "roll",
    "createRuleset": "getRuleset getOdds",
    "getPuzzle": "answerPuzzle",
    "createPlayer": "getPlayer updatePlayer listPlayerGames deletePlayer",
    "findMatch": "getGame roll quit",
}


def add_links(operations: dict[str, tuple[str, dict[str, Any]]]) -> None:
    in_a_game = [name for name, (path, _) in operations.items() if path.startswith("/games/{id}")]
    following = {"createGame": in_a_game} | {k: names.split() for k, names in _FOLLOWING.items()}
    links = {
        source: {
            target: {"operationId": target, "parameters": {"id": "$response.body#/id"}}
            for target in targets
        }
        for source, targets in following.items()
    }
    # A link's `requestBody` would say this exactly, but OpenAPI Generator refuses one.
    more: dict[str, dict[str, dict[str, Any]]] = {
        "createGame": {"join": {"description": "Send `invites[0].invite` as `invite`."}},
        "createPlayer": {"findMatch": {}},
        "createRuleset": {"createGame": {"description": "Send `id` as `ruleset`."}},
        "findMatch": {"getLeaderboard": {"parameters": {"pool": "$response.body#/pool"}}},
    }
    for source, plain in links.items():
        responses = operations[source][1]["responses"]
        success = responses.get("201") or responses["200"]
        success["links"] = plain | {
            target: plain.get(target, {"operationId": target}) | passed
            for target, passed in more.get(source, {}).items()
        }
