"""Presence and reactions, when the server or another client is of release 2.0."""

import json
from pathlib import Path

from tests.support import node
from tests.support.releases import RELEASE_2_0, javascript_client, released_server

SCRIPT = Path(__file__).with_name("beside-release.js")
_CALL = """const [script, name, ...values] = process.argv.slice(1);
import(script).then((all) => all[name](...values)).then(JSON.stringify).then(console.log)"""


def call(name, *values):
    command = ("node", "--experimental-websocket", "-e", _CALL)
    return json.loads(node.run(*command, SCRIPT.as_uri(), name, *values))


def test_a_released_server_gets_one_hello_from_each_socket_and_causes_no_error(node_modules):
    with released_server(RELEASE_2_0) as server:
        seen = call("playOnReleasedServer", server.url)
    assert seen == {
        "hellos": 3,
        "refusals": 3,
        "presence": [None, None, None],
        "reaction": "reactions_unavailable",
        "errors": [],
    }


def test_the_released_client_sees_nothing_new_while_others_react(node_modules, server):
    assert call("playWithReleasedClient", server.url, javascript_client(RELEASE_2_0)) == {
        "types": ["update"],
        "callsWithoutEvents": 1,  # by `subscribe` itself
        "heard": ["good_luck"],
        "presence": {"here": [0], "away": [], "watchers": 1},
    }
