"""Running the manual's shell samples, and the servers that they start."""

import re
import shlex
import subprocess
import sys
from contextlib import contextmanager

from tests.support.needs import need_posix, need_program
from tests.support.servers import COMMAND, Server, environment, wait_until

PYTHON = shlex.quote(sys.executable)
_NOT_ON_EVERY_MACHINE = re.compile(r"\b(curl|openssl|pg_dump|psql|sqlite3) ")


def shell_command(script, program="sh"):
    """The command that runs a script. Skips the test if a program that it calls is missing."""
    need_posix("shell scripts")
    for name in _NOT_ON_EVERY_MACHINE.findall(script):
        need_program(name)
    return [need_program(program), "-euc", script]


def shell(script, folder):
    """What a script prints. It must succeed."""
    return subprocess.check_output(shell_command(script), cwd=folder, text=True, timeout=60)


def check_curl_calls(sample, folder):
    """The comment under each call is part of its response."""
    calls = re.findall(r"^curl (.*)\n# (.*)", sample, re.MULTILINE)
    assert len(calls) == sample.count("curl") > 0
    for arguments, shown in calls:
        assert shown.strip(" …") in shell(f"curl -s --noproxy '*' {arguments}", folder)


@contextmanager
def started_by(sample, folder):
    """The server that a shell sample starts, on a free port. A comment is part of its log."""
    script = sample.replace("poker-dice serve", f"exec {shlex.join(COMMAND)} serve")
    with Server(command=shell_command(script), cwd=folder) as server:
        for shown in re.findall(r"^# (.*)", sample, re.MULTILINE):
            assert shown.strip(" …") in server.log.replace(server.url, "http://127.0.0.1:8000")
        yield server


@contextmanager
def uvicorn_started_by(sample, folder):
    """The URL and log file of a uvicorn, on a free port unless the sample names one."""
    script = sample.replace("uvicorn", f"exec {PYTHON} -um uvicorn")
    log = folder / "uvicorn.log"
    variables = environment() | {"UVICORN_PORT": "0"}
    with log.open("w") as output:
        process = subprocess.Popen(
            shell_command(script), cwd=folder, env=variables, stdout=output, stderr=output
        )

    def announcement():
        assert process.poll() is None, log.read_text()
        return re.search(r"running on (http://\S+)", log.read_text())

    try:
        yield wait_until(announcement)[1], log
    finally:
        process.kill()
        process.wait()
