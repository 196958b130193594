"""A throw-away PostgreSQL server, reached only through a socket in its own folder."""

import os
import shutil
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg

from adjudicator.store.database import Database


def find_programs():
    """Debian keeps them off the PATH."""
    found = [shutil.which("pg_ctl"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))]
    return next((Path(path).resolve().parent for path in reversed(found) if path), None)


class Postgres:
    def __init__(self, programs):
        self.programs, self.folder = programs, Path(tempfile.mkdtemp(prefix="pg"))
        self.user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)
        self._numbers = count(1)
        self._run("initdb", "-U", "judge", "-E", "UTF8", "--no-locale", "--no-sync", "-A", "trust")
        self.start()
        Database(self.url("template1")).close()  # so that each new database starts with its tables

    def _run(self, program, *words):
        command = [self.programs / program, "-D", self.folder / "data", *words]
        subprocess.run(
            command, check=True, user=self.user, cwd=self.folder, stdout=subprocess.DEVNULL
        )

    def start(self):
        options = f"-k {self.folder} -c listen_addresses='' -c fsync=off"
        self._run("pg_ctl", "start", "-o", options, "-l", self.folder / "log")

    def stop(self):
        self._run("pg_ctl", "stop", "-m", "fast")

    def url(self, name):
        return f"postgresql://judge@/{name}?host={self.folder}"

    def new_database(self):
        name = f"judge{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def close(self):
        self.stop()
        shutil.rmtree(self.folder)
