"""Earlier releases, out of git. Those before 2.0 are named by the format that they store."""

import atexit
import runpy
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.support.needs import need_program
from tests.support.servers import ROOT, Server

FORMAT_1 = "a0c9c97fb6049aef4aa678766b67969887d2871c"
FORMAT_2 = "087fd47320c3088350fda04b2bc2fb47bbd652ac"
RELEASE_2_0 = "1fd8ce5443fecdac1149b8785e56172a8b18bb99"


@cache
def checkout(commit):
    return _extract(commit, "service", "openapi/openapi.json", "tests/web/typescript")


def javascript_client(commit):
    """The URL from which Node imports it."""
    folder = checkout(commit)
    (folder / "package.json").write_text('{"type": "module"}')
    return (folder / "service" / "poker_dice" / "web" / "client" / "index.js").as_uri()


@cache
def store_file(commit):
    path = "tests/embedding/own_store.py"
    return _extract(commit, path) / path


def released_store(commit):
    """The class that a user of that release copied, importing today's `poker_dice`."""
    return runpy.run_path(store_file(commit))["OwnStore"]


def _extract(commit, *wanted):
    command = [need_program("git"), "archive", "--format=zip", commit, *wanted]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("This checkout lacks a release's commit. Try: git fetch --unshallow")
    folder = Path(tempfile.mkdtemp(prefix="poker-dice-release-"))
    atexit.register(shutil.rmtree, folder)
    ZipFile(BytesIO(archive.stdout)).extractall(folder)
    return folder


def runnable(commit):
    """The folder from which that release's service can be imported."""
    pytest.importorskip("orjson", reason="needs orjson, which earlier releases import")
    return checkout(commit) / "service"


def released_server(commit, **settings):
    return Server(cwd=runnable(commit), **settings)


def run_python(commit, script, stdin=None):
    """Returns what the script prints when it imports that release's `poker_dice`."""
    command, cwd = [sys.executable, "-c", script], runnable(commit)
    return subprocess.check_output(command, cwd=cwd, input=stdin, timeout=60)
