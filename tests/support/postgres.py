"""A real PostgreSQL on loopback."""

import os
import shutil
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests.support.servers import free_port, program


class Postgres:
    def __init__(self, *, durable=False):
        self.port, self._durable = free_port(), durable
        self._programs = Path(
            program("initdb", "postgresql", *sorted(Path("/usr/lib/postgresql").glob("*/bin"))[-1:])
        )

    def url(self, name):
        return f"postgresql://pbem@127.0.0.1:{self.port}/{name}"

    def execute(self, statement, url=None):
        with psycopg.connect(url or self.url("postgres"), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def new_database(self, like="template0"):
        name = f"club_{uuid.uuid4().hex}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {like.rpartition('/')[2]}")
        return self.url(name)

    def drop(self, url):
        self.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    @contextmanager
    def running(self, parent=None):
        with tempfile.TemporaryDirectory(prefix="pbem-postgres-", dir=parent) as scratch:
            self.root = Path(scratch)
            if os.geteuid() == 0:
                shutil.chown(scratch, "nobody")
            self._call("initdb", "-U", "pbem", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync")
            self.start()
            try:
                yield self
            finally:
                self.crash()

    def start(self):
        # In a zone of its own, so that any time which loses its offset shows.
        options = f"-p {self.port} -k {self.root} -c listen_addresses=127.0.0.1 -c timezone=Asia/Kathmandu"
        options += " -c max_wal_size=64MB -c min_wal_size=32MB" + " -c fsync=off" * (not self._durable)
        self._call("pg_ctl", "-l", self.root / "log", "-w", "-o", options, "start")

    def crash(self):
        self._call("pg_ctl", "-m", "immediate", "stop", check=False)

    def _call(self, name, *args, check=True):
        command = [self._programs.resolve().with_name(name), "-D", self.root / "data", *args]
        identity = {"user": "nobody", "group": "nogroup", "extra_groups": []} if os.geteuid() == 0 else {}
        subprocess.run(command, check=check, cwd=self.root, stdout=subprocess.DEVNULL, **identity)
