"""Plays with openapi-python-client's client, and prints what it saw."""

import json
import sys
from uuid import uuid4

from poker_dice_client import AuthenticatedClient, Client, models
from poker_dice_client.api.online import join
from poker_dice_client.api.play import create_game, reroll, roll
from poker_dice_client.api.score import compare, score

url = sys.argv[1]
client = Client(url)
seen = {}


def create(**options):
    return create_game.sync(client=client, body=models.CreateGameRequest(**options))


def throw_again(game, indices):
    return reroll.sync(game.id, client=client, body=models.RerollRequest(indices=indices))


scored = score.sync(client=client, body=models.ScoreRequest(dice=[1, 2, 2, 1, 3]))
seen["is_two_pair"] = scored.category == "two_pair"
hands = [[5, 5, 8, 7, 6], [5, 5, 9, 3, 2]]
comparison = compare.sync(client=client, body=models.CompareRequest(hands=hands))
seen["comparison"] = [comparison.winner, comparison.decided_by]

solo = create(script=[[6, 6, 6, 6, 2], [1, 1, 1, 1, 6]])
seen["actions"] = roll.sync(solo.id, client=client).players[0].actions
seen["solo"] = throw_again(solo, [4]).last_round.hands[0].dice

problem = throw_again(solo, [])
seen["error"] = [problem.status, problem.code]

players = [models.PlayerOptions(name="Ann"), models.PlayerOptions(kind="bot")]
script = [[9, 9, 9, 9, 9], [1, 2, 3, 4, 6], [1, 2, 3, 4, 6]]
table = create(mode="table", players=players, rounds=1, script=script)
events = roll.sync(table.id, client=client).events
seen["rolls"] = [event.hand.dice for event in events if event.type_ == "rolled"]
move = throw_again(table, [])
seen["events"] = [event.type_ for event in move.events]
seen["result"] = [move.result.reason, move.result.winner]

hosted = create(mode="table", players=[models.PlayerOptions(), models.PlayerOptions(kind="remote")])
join.sync(hosted.id, client=client, body=models.JoinRequest(invite=hosted.invites[0].invite))
seated, key = AuthenticatedClient(url, token=hosted.token), uuid4().hex
seen["turns"] = [roll.sync(hosted.id, client=seated, idempotency_key=key).turn for _ in range(2)]

print(json.dumps(seen))
