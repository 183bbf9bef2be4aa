import subprocess
import sys

from tests.support.servers import ROOT


def test_generated_requests_from_any_caller_get_no_5xx_and_only_documented_answers():
    command = [sys.executable, "-Xutf8", "-m", "tests.support.fuzzing", "8"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", timeout=600)
    assert result.returncode == 0, result.stdout + result.stderr
