"""A real PostgreSQL server of the tests' own, in a scratch folder."""

import os
import shutil
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg

from tests.browser.harness import free_port


def find_postgres():
    """The folder with the server's programs. Debian keeps them off PATH."""
    found = shutil.which("initdb") or max(map(str, Path("/usr/lib/postgresql").glob("*/bin/initdb")), default=None)
    return found and Path(found).resolve().parent


class Postgres:
    def __init__(self):
        self.programs, self.port, self._numbers = find_postgres(), free_port(), count(1)
        self.folder = Path(tempfile.mkdtemp(prefix="pmgames-postgres-"))
        self.user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # it refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-D", "data", "-U", "pmgames", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        self.start()

    def _run(self, program, *arguments):
        command = [self.programs / program, *arguments]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -c unix_socket_directories='' -c fsync=off"
        self._run("pg_ctl", "-D", "data", "-l", "log", "-o", options, "-w", "start")

    def stop(self):
        self._run("pg_ctl", "-D", "data", "-m", "fast", "-w", "stop")

    def new_database(self):
        """The URL of an empty place for a store: a schema, which is far quicker to make and drop than a database."""
        server, name = f"postgresql://pmgames@127.0.0.1:{self.port}", f"store{next(self._numbers)}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE SCHEMA {name}")
        return f"{server}/postgres?options=-csearch_path%3D{name}"

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)
