"""What keeps the service and this suite loading on Windows."""

import ast

from tests.support.servers import ROOT

POSIX_ONLY = {
    *("fcntl", "grp", "pty", "pwd", "resource", "syslog", "termios", "tty", "uvloop"),
    "tests.support.forking",
}


def imported_at_load(path):
    for statement in ast.parse(path.read_bytes()).body:
        if isinstance(statement, ast.Import):
            yield from (each.name for each in statement.names)
        elif isinstance(statement, ast.ImportFrom):
            yield statement.module


def test_no_module_imports_at_load_what_windows_lacks():
    paths = {*ROOT.glob("service/**/*.py"), *ROOT.glob("tests/**/*.py")}
    paths -= {*ROOT.glob("tests/benchmarks/**/*.py"), *ROOT.glob("tests/web/node_modules/**/*.py")}
    imports = [(path, name) for path in paths for name in imported_at_load(path)]
    assert (ROOT / "tests" / "conftest.py", "pytest") in imports
    assert [(path, name) for path, name in imports if name in POSIX_ONLY] == []
