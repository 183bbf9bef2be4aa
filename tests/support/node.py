"""The npm packages that tests and `make openapi` use, installed on first need."""

import os
import shutil
import subprocess

from filelock import FileLock

from tests.support.servers import ROOT

HOME = ROOT / "tests" / "web"
NPM_FLAGS = ("--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund")


def install_packages():
    folder = HOME / "node_modules"
    installed = folder / ".installed-from"
    wanted = (HOME / "package.json").read_text()
    # Another pytest-xdist worker may be installing at this moment.
    with FileLock(folder / ".installing"):
        if not installed.exists() or installed.read_text() != wanted:
            run("npm", "install", "--include=dev", *NPM_FLAGS, cwd=HOME, timeout=300)
            installed.write_text(wanted)
    return folder


def install_client(project):
    """A copy of the files that the package lists, as from a git URL, and not a link."""
    run("npm", "install", "--install-links", "--offline", *NPM_FLAGS, ROOT, cwd=project)


def link_folder(link, target):
    # On Windows a symbolic link needs a privilege, and a junction does not.
    run("node", "-e", "fs.symlinkSync(process.argv[1], process.argv[2], 'junction')", target, link)


def tsc(*arguments, cwd=ROOT):
    # tsc ends before V8's optimising compiler has repaid its work.
    return run("node", "--no-opt", HOME / "node_modules/typescript/lib/tsc.js", *arguments, cwd=cwd)


def run(*command, cwd=ROOT, timeout=120, **options):
    """What a command prints. It must succeed."""
    folder, name = os.path.split(command[0])
    # On Windows, npm and the programs that it installs end in .cmd.
    command = [shutil.which(name, path=folder or None) or name, *command[1:]]
    done = subprocess.run(
        command, cwd=cwd, capture_output=True, encoding="utf-8", timeout=timeout, **options
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
