"""`make check-install`. Apart from the suite, since it needs the package index."""

import subprocess
import sys

import pytest

from tests.support.playing import Seat
from tests.support.servers import ROOT, Server


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout_it_serves(tmp_path, source):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.check_call([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT])
        (package,) = tmp_path.glob("*.whl")
    programs = tmp_path / "venv" / "bin"
    subprocess.check_call([sys.executable, "-m", "venv", "--without-pip", programs.parent])
    pip += ["--python", programs / "python"]
    subprocess.check_call([*pip, "install", "--constraint", ROOT / "constraints.txt", package])

    with Server(command=[programs / "poker-dice"], cwd=tmp_path, store="sqlite:///g.db") as server:
        assert Seat.create(server.http).play("roll")["phase"] == "reroll"
        for path in ("/", "/web/icon.svg", "/docs", "/swagger-ui/swagger-ui.css", "/openapi.json"):
            assert server.http.get(path).status_code == 200
