"""Skipping a test that this machine cannot run, with the reason."""

import shutil
import sys

import pytest

_DEBIAN_PACKAGES = {
    "node": "nodejs",
    "pg_dump": "postgresql",
    "pgrep": "procps",
    "psql": "postgresql",
    "sh": "dash",
}


def need_program(name):
    """Returns its path."""
    # Debian puts servers in a folder that is only on root's PATH.
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    if not found:
        package = _DEBIAN_PACKAGES.get(name, name)
        pytest.skip(f"needs {name}. On Debian or Ubuntu: apt-get install {package}")
    return found


def need_posix(what):
    if sys.platform == "win32":
        pytest.skip(f"needs a POSIX system, for {what}")


def need_linux(what):
    if sys.platform != "linux":
        pytest.skip(f"needs Linux, for {what}")
