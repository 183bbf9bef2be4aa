"""How long the command and the library take to start, each as a ratio to a yardstick."""

import os
import subprocess
import sys
import time
from functools import partial

from tests.benchmarks.load import PINNED, medians, report, service
from tests.benchmarks.rivals.starting import on_uvicorn
from tests.benchmarks.speed import RUNS
from tests.support.playing import Seat, ok
from tests.support.servers import COMMAND, http_client

HAND = [1, 2, 2, 1, 3]
PROMPT = b"Select a die"


def starting():
    # pip compiles what it installs, so the warm-up run must be allowed to.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    _servers()
    _commands()


def _servers():
    trials = {
        "tutorial": _tutorial_until_a_score,
        "serve, until /healthz answers": partial(_serve_until, lambda http: None),
        "serve, until the first score": partial(_serve_until, _score),
        "serve, until the first move": partial(_serve_until, _move),
        "play, until the first prompt": _play_until_a_prompt,
    }
    _report(medians(RUNS, trials), "tutorial", "the FastAPI tutorial")


def _commands():
    with service() as server:
        short, long = _finished_game(server, rounds=1), _finished_game(server, rounds=1000)
        trials = {
            "python": partial(_run_python, "pass"),
            "--help": partial(_run, *COMMAND, "--help"),
            "--version": partial(_run, *COMMAND, "--version"),
            "play --url, until the first prompt": partial(
                _play_until_a_prompt, "--url", server.url
            ),
            "verify, one round": partial(_run, *COMMAND, "verify", short),
            "verify, 1,000 rounds": partial(_run, *COMMAND, "verify", long),
            "The library's first score": partial(_run_library, "score"),
            "The library's first advice": partial(_run_library, "advise"),
        }
        _report(medians(RUNS, trials), "python", "an empty program")


def _report(seconds, yardstick, name):
    base = seconds.pop(yardstick)
    for what, taken in seconds.items():
        report(what, f"{taken:.3f} s against {base:.3f} s: {taken / base:.2f}", f"to {name}")


def _tutorial_until_a_score():
    began = time.perf_counter()
    with on_uvicorn("tutorial") as port, http_client(f"http://127.0.0.1:{port}") as http:
        _score(http)
        return time.perf_counter() - began


def _serve_until(request):
    began = time.perf_counter()
    with service() as server:
        request(server.http)
        return time.perf_counter() - began


def _score(http):
    ok(http.post("/score", json={"dice": HAND}))


def _move(http):
    Seat.create(http).play("roll")


def _play_until_a_prompt(*flags):
    began = time.perf_counter()
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*PINNED, *COMMAND, "play", *flags], bufsize=0, **pipes) as process:
        shown = b""
        while PROMPT not in shown:
            shown += (more := process.stdout.read(1000))
            assert more, process.stderr.read()
        seconds = time.perf_counter() - began
        process.communicate()
    return seconds


def _run(*command):
    began = time.perf_counter()
    subprocess.check_output([*PINNED, *command])
    return time.perf_counter() - began


def _run_python(program):
    return _run(sys.executable, "-c", program)


def _run_library(function):
    return _run_python(f"import poker_dice; poker_dice.{function}({HAND})")


def _finished_game(server, rounds):
    seat = Seat.create(server.http, rounds=rounds)
    for _ in range(rounds):
        seat.play("roll")
        seat.play("reroll", indices=[0, 1])
    return f"{server.url}/games/{seat.id}"
