"""Plays with OpenAPI Generator's `python` client, and prints what it saw."""

import json
import sys
from uuid import uuid4

import poker_dice_api as api

url = sys.argv[1] if sys.argv[1:] else None
client = api.ApiClient(api.Configuration(host=url))
scoring, play, online = api.ScoreApi(client), api.PlayApi(client), api.OnlineApi(client)
seen = {}


def create(**options):
    return play.create_game(create_game_request=api.CreateGameRequest(**options))


score = scoring.score(api.ScoreRequest(dice=[1, 2, 2, 1, 3]))
seen["is_two_pair"] = score.category == "two_pair"
comparison = scoring.compare(api.CompareRequest(hands=[[5, 5, 8, 7, 6], [5, 5, 9, 3, 2]]))
seen["comparison"] = [comparison.winner, comparison.decided_by]

solo = create(script=[[6, 6, 6, 6, 2], [1, 1, 1, 1, 6]])
seen["actions"] = play.roll(solo.id).players[0].actions
seen["solo"] = play.reroll(solo.id, api.RerollRequest(indices=[4])).last_round.hands[0].dice

try:
    play.reroll(solo.id, api.RerollRequest(indices=[]))
except api.ApiException as error:
    seen["error"] = [error.status, error.data.code]

players = [api.PlayerOptions(name="Ann"), api.PlayerOptions(kind="bot")]
script = [[9, 9, 9, 9, 9], [1, 2, 3, 4, 6], [1, 2, 3, 4, 6]]
table = create(mode="table", players=players, rounds=1, script=script)
events = [event.actual_instance for event in play.roll(table.id).events]
seen["rolls"] = [event.hand.dice for event in events if event.type == "rolled"]
move = play.reroll(table.id, api.RerollRequest(indices=[]))
seen["events"] = [event.actual_instance.type for event in move.events]
seen["result"] = [move.result.reason, move.result.winner]

players = [api.PlayerOptions(), api.PlayerOptions(kind="remote")]
hosted = create(mode="table", players=players)
online.join(hosted.id, api.JoinRequest(invite=hosted.invites[0].invite))
seated = api.PlayApi(api.ApiClient(api.Configuration(host=url, access_token=hosted.token)))
key = uuid4().hex
seen["turns"] = [seated.roll(hosted.id, idempotency_key=key).turn for _ in range(2)]

print(json.dumps(seen))
