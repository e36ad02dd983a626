"""A PostgreSQL server of our own on loopback, from the installed binaries."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

MISSING = "PostgreSQL's initdb and pg_ctl are not installed"
PASSWORD = "s3cret-of-the-database"


def find_binaries():
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = shutil.which("initdb") or (debians and debians[-1])
    return Path(found).resolve().parent if found else None


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Postgres:
    def __init__(self, folder, *, syncs):
        self._syncs = syncs
        self.port = free_port()
        self._data = Path(folder) / "data"
        self._numbers = itertools.count()
        # The server will not run as root.
        self._user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "-D", self._data, "-U", "deckhand", "-A", "trust", "-E", "UTF8", "--no-sync")

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        options += "" if self._syncs else " -c fsync=off"
        self._run("pg_ctl", "-D", self._data, "-o", options, "-l", self._data / "log", "-w", "start")

    def stop(self, mode="fast"):
        self._run("pg_ctl", "-D", self._data, "-m", mode, "-w", "stop")

    def new_database(self):
        """The URL of an empty database."""
        name = f"deckhand_{next(self._numbers)}"
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "deckhand", name)
        return f"postgresql://deckhand:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *arguments):
        command = [find_binaries() / program, *arguments]
        subprocess.run(command, user=self._user, cwd=self._data.parent, check=True, capture_output=True)


@contextmanager
def running_postgres(*, syncs=True):
    """Only a power cut could tell a server that never syncs, and it makes and drops databases far quicker."""
    with tempfile.TemporaryDirectory(prefix="deckhand-postgres-") as folder:
        server = Postgres(folder, syncs=syncs)
        server.start()
        try:
            yield server
        finally:
            # Its files are about to be deleted, so it need not write them out.
            server.stop("immediate")
