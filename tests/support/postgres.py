"""A PostgreSQL server of the tests' own, on a free loopback port."""

import atexit
import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.support.needs import need_program

PASSWORD = "hush-hush"
HOW_TO_GET_IT = "PostgreSQL is not installed. On Debian or Ubuntu: apt-get install postgresql"

# Neither PostgreSQL nor PgBouncer will run as root.
USER = "nobody" if os.name == "posix" and os.geteuid() == 0 else None

_EMPTY = r"""
    ALTER DATABASE {name} RESET ALL;
    ALTER DATABASE {name} ALLOW_CONNECTIONS true;
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}';
    \connect {name}
    SET client_min_messages = warning;
    SELECT format('DROP PUBLICATION %I', pubname) FROM pg_publication \gexec
    DROP SCHEMA public CASCADE;
    CREATE SCHEMA public;
"""


def free_port():
    """It stays bound, so that the system gives it to no other test while its server is not running.

    A server can still listen on it, since both set SO_REUSEADDR and this socket never listens.
    """
    holder = socket.socket()
    atexit.register(holder.close)
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("", 0))
    return holder.getsockname()[1]


def hand_over(folder):
    if USER:
        for path in (folder, *folder.rglob("*")):
            shutil.chown(path, USER)


def find_programs():
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = installed[-1] if installed else shutil.which("initdb")
    return initdb and Path(initdb).resolve().parent


class Postgres:
    """Keyword arguments are the server's settings."""

    def __init__(self, **settings):
        self.settings = settings
        self._programs = find_programs()
        self._folder = Path(tempfile.mkdtemp(prefix="poker-dice-postgres-"))
        self._numbers = itertools.count()
        self._reused = None
        self.port = free_port()

    def __enter__(self):
        (self._folder / "password").write_text(PASSWORD)
        hand_over(self._folder)
        options = "-Udice", "-Ascram-sha-256", "--pwfile=password", "-EUTF8", "--no-sync"
        self._run("initdb", "data", *options)
        self.start()
        return self

    def __exit__(self, *_):
        with suppress(subprocess.CalledProcessError):
            self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k ''"
        options += "".join(f" -c {name}={value}" for name, value in self.settings.items())
        self._run("pg_ctl", "start", "--wait", "-Ddata", "-llog", "-o", options)

    def stop(self):
        """As in a power cut: no checkpoint, no goodbye."""
        self._run("pg_ctl", "stop", "--wait", "-Ddata", "--mode=immediate")

    @contextmanager
    def stopped(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    def restart_with_tls(self):
        """Returns the path of its self-signed certificate, which names 127.0.0.1."""
        request = "req -x509 -newkey rsa -nodes -keyout server.key -out server.crt -subj /CN=db"
        subprocess.run(
            [need_program("openssl"), *request.split(), "-addext", "subjectAltName=IP:127.0.0.1"],
            cwd=self._folder / "data",
            user=USER,
            capture_output=True,
            check=True,
        )
        self.settings["ssl"] = "on"
        self.stop()
        self.start()
        return self._folder / "data" / "server.crt"

    @contextmanager
    def standby(self):
        standby = Postgres(**self.settings)
        try:
            hand_over(standby._folder)
            copy = "-Ddata", "--write-recovery-conf", "--checkpoint=fast", "--no-sync"
            standby._run("pg_basebackup", *copy, "-d", self.url(""))
            standby.start()
            yield standby
        finally:
            standby.__exit__()

    def promote(self):
        self._run("pg_ctl", "promote", "--wait", "-Ddata")

    @property
    def pids(self):
        first = int((self._folder / "data" / "postmaster.pid").read_text().split()[0])
        children = subprocess.check_output([need_program("pgrep"), "-P", str(first)]).split()
        return [first, *map(int, children)]

    @contextmanager
    def frozen(self):
        """Connections stay open, and nothing answers."""
        pids = self.pids
        try:
            _signal(pids, signal.SIGSTOP)
            yield
        finally:
            _signal(pids, signal.SIGCONT)

    def url(self, database):
        return f"postgresql://dice:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self, options=""):
        name = f"games_{next(self._numbers)}"
        self.sql(self.url("postgres"), f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def emptied_database(self):
        """Always the same one: each new database is some 300 files to write, and to remove."""
        self._reused = self._reused or self.new_database()
        name = self._reused.rpartition("/")[2]
        self.sql(self.url("postgres"), _EMPTY.format(name=name))
        return self._reused

    def psql(self, url):
        return [self._programs / "psql", "-XqAt", "-vON_ERROR_STOP=1", url]

    def sql(self, url, script):
        return subprocess.check_output(self.psql(url), input=script, text=True).strip()

    def _run(self, program, *arguments):
        subprocess.run(
            [self._programs / program, *arguments],
            cwd=self._folder,
            user=USER,
            env={"LC_ALL": "C"},
            stdout=subprocess.DEVNULL,
            check=True,
        )


def _signal(pids, number):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)
