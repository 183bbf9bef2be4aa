"""Putting load on a loopback server with wrk: the server on one core and all else on another."""

import json
import os
import re
import resource
import statistics
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

from tests.support.playing import Seat
from tests.support.servers import COMMAND, Server

HERE = Path(__file__).parent
CONNECTIONS = 32
SERVER_CORE, LOAD_CORE = sorted(os.sched_getaffinity(0))[:2]
PINNED = ("taskset", "-c", str(SERVER_CORE))


def service(**settings):
    return Server(command=(*PINNED, *COMMAND), access_log=False, **settings)


def allow_many_connections():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def post(url, bodies, seconds, connections=CONNECTIONS):
    """Requests per second, posting these bodies over and over."""
    return _wrk(url, "lines.lua", map(json.dumps, bodies), seconds, connections=connections)


def get(server, paths, seconds):
    """Requests per second, reading these paths over and over."""
    return _wrk(server.url, "lines.lua", paths, seconds, ["GET"])


def fill_tables(server, seconds):
    """Requests per second, creating tables and joining them."""
    return _wrk(server.url, "joining.lua", [], seconds)


def play(server, seconds, seats=(), rounds=None, keyed=False, may_refuse=False):
    """Requests per second, playing on in these games or else in new ones."""
    games = [f"{seat.id} {seat.game['phase']} {seat.token or ''}" for seat in seats]
    arguments = [json.dumps({"rounds": rounds}), "keyed" if keyed else "plain"]
    return _wrk(server.url, "playing.lua", games, seconds, arguments, may_refuse=may_refuse)


def new_games(server, **options):
    # One to spare: wrk makes a request at the start that it never sends.
    return [Seat.create(server.http, **options) for _ in range(CONNECTIONS + 1)]


def medians(runs, trials):
    """Runs the trials in turn, `runs` times after a warm-up, so that noise falls on all alike."""
    rates = defaultdict(list)
    for _ in range(runs + 1):
        for name, trial in trials.items():
            rates[name].append(trial())
    return {name: statistics.median(each[1:]) for name, each in rates.items()}


def report(what, figure, target="", met=None):
    verdict = "" if met is None else "met" if met else "MISSED"
    print(f"{what:<48} {figure:<44} {target:<18} {verdict}".rstrip(), flush=True)


def _wrk(url, script, lines, seconds, arguments=(), connections=CONNECTIONS, may_refuse=False):
    with tempfile.NamedTemporaryFile("w") as file:
        file.writelines(f"{line}\n" for line in lines)
        file.flush()
        command = ["wrk", "-t1", f"-c{connections}", f"-d{seconds}", "--timeout=10"]
        command += ["-H", "Origin: https://game.example", "-H", "Content-Type: application/json"]
        command += ["-s", HERE / script, url, "--", file.name, *arguments]
        output = subprocess.check_output(command, text=True)
    assert may_refuse or not re.search("Non-2xx|Socket errors", output), output
    return float(re.search(r"Requests/sec:\s+([\d.]+)", output)[1])
