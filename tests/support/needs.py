"""Skipping a test that this machine cannot run, with the reason."""

import shutil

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
