"""Release 2.0's JavaScript and terminal clients, also in games that it could not have had."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import node
from tests.support.playing import Seat, ok, play_on
from tests.support.releases import RELEASE_2_0, checkout, javascript_client
from tests.support.servers import wait_until
from tests.support.users import OWNED, OWNER_KEY, bearer, signed
from tests.support.web_server import WebServer

USERS = ("ann", "bo")


class ClockControl(WebServer):
    def __init__(self, clock):
        super().__init__()
        self._clock = clock

    def respond(self, headers, body):
        self._clock.advance(60)
        return 204, {}, b""


@pytest.fixture
def owned(serve):
    return serve(**OWNED)


def url_of(http):
    return str(http.base_url).rstrip("/")


def run_script(name, *arguments):
    script, client = Path(__file__).with_name(name), javascript_client(RELEASE_2_0)
    return node.run("node", "--experimental-websocket", script, client, *arguments)


def start_command(*arguments):
    command = [sys.executable, "-u", "-m", "poker_dice", *arguments]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(command, cwd=checkout(RELEASE_2_0) / "service", text=True, **pipes)


def run_command(*arguments, typed=""):
    with start_command(*arguments) as process:
        printed, _ = process.communicate(typed, timeout=60)
    assert process.returncode == 0, printed
    return printed


def test_the_javascript_client_follows_an_owners_games_to_every_end(node_modules, owned, clock):
    def both_saw(reason, heard):
        return [{"reason": reason, "heard": heard, "verdict": "passed"}] * 2

    with ClockControl(clock) as control:
        tokens = OWNER_KEY, *map(signed, USERS)
        printed = run_script("released-club.js", url_of(owned), control.url, *tokens)
    one_round = "anted rolled rolled rerolled rerolled round_settled finished"
    assert json.loads(printed) == {
        "pool": both_saw("rounds_played", one_round),
        "missed": both_saw("rounds_played", f"missed {one_round}"),
        "cancelled": both_saw("cancelled", "finished"),
        "quitFor": both_saw("quit", "left finished"),
        "noShow": both_saw("timeout", "left finished"),
        "board": 1,
        "listed": 5,
    }


def test_the_terminal_client_plays_and_verifies(server):
    flags = "--people=2", "--raise-limit=3"
    played = run_command("play", "--url", server.url, *flags, typed="2\nc\n0\n-1\n-1\nn\n")
    assert "final dice" in played
    assert "4 throws checked" in run_command(*played.rpartition("poker-dice ")[2].split())


def test_the_terminal_client_says_that_its_game_was_cancelled(owned):
    with start_command("play", "--url", url_of(owned), "--bot") as process:
        (game,) = wait_until(lambda: ok(owned.get("/games", headers=bearer(OWNER_KEY)))["games"])
        Seat(owned, game["id"], OWNER_KEY).play("cancel")
        printed, _ = process.communicate("1\n", timeout=60)
    assert process.returncode == 2
    assert "poker-dice: This game is finished: the service's owner cancelled it." in printed


def test_the_terminal_client_verifies_a_named_pools_game_with_a_missed_move(owned, clock):
    body = {"mode": "table", "players": [{"user_id": each} for each in USERS], "pool": "friday"}
    body |= {"rounds": 1, "turn_seconds": 60, "grace_moves": 1}
    game = ok(owned.post("/games", json=body, headers=bearer(OWNER_KEY)))
    seats = [Seat(owned, game["id"], signed(each)) for each in USERS]
    clock.advance(60)
    game = seats[0].game
    assert game["turn"] == 1
    while not game["result"]:
        game = play_on(seats, game)
    assert "4 throws checked" in run_command("verify", f"{url_of(owned)}/games/{game['id']}")
