"""Real PostgreSQL and Redis servers on free loopback ports, which a test may stop and start."""

import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path
from uuid import uuid4

import psycopg
import redis

from tests.support.processes import free_port, require_program, wait_until


class _Service:
    owner = None
    stop_signal = signal.SIGTERM

    def __enter__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp())
        if self.owner:
            shutil.chown(self.folder, self.owner)
        self.prepare()
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def launch(self, *command):
        with (self.folder / "log").open("ab") as log:
            return subprocess.Popen(
                list(map(str, command)), cwd=self.folder, user=self.owner, stdout=log, stderr=log
            )

    def start(self):
        self.process = self.launch(*self.command())
        wait_until(self._answers, type(self).__name__)

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()

    def _answers(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        try:
            self.ping()
        except (psycopg.OperationalError, redis.ConnectionError):
            return False
        return True


class PostgreSQL(_Service):
    # It refuses to run as root.
    owner = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    stop_signal = signal.SIGINT  # SIGTERM would wait for every client to leave.

    @staticmethod
    def program(name):
        """Debian keeps the server's programs off PATH."""
        debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), reverse=True)
        return require_program(name, *map(str, debian))

    def prepare(self):
        options = ["--username=payan", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
        assert self.launch(self.program("initdb"), *options, "data").wait() == 0

    def command(self):
        # No fsync: a test may stop the server, but never the machine.
        options = ["-h", "127.0.0.1", "-p", self.port, "-k", "", "-F"]
        return [self.program("postgres"), "-D", "data", *options]

    def ping(self):
        self.connect().close()

    def new_database(self, options=None):
        """The URL of an empty database. By default it sorts text as English does, like most."""
        name = f"test_{uuid4().hex}"
        with self.connect() as connection:
            if options is None:
                has_icu = connection.info.server_version >= 150_000
                options = "LOCALE_PROVIDER icu ICU_LOCALE 'en-US'" if has_icu else ""
            connection.execute(f"CREATE DATABASE {name} TEMPLATE template0 {options}")
        return self._url(name)

    def drop(self, url):
        with self.connect() as connection:
            connection.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def disconnect_all(self, url):
        """As a restart or a failover would. Returns once their locks are free."""
        ending = "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = %s"
        with self.connect() as connection:
            connection.execute(ending, [url.rpartition("/")[2]])

    def connect(self):
        return psycopg.connect(self._url("postgres"), autocommit=True)

    def _url(self, name):
        return f"postgresql://payan@127.0.0.1:{self.port}/{name}"


class Redis(_Service):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    def command(self):
        program = require_program("redis-server")
        return [program, "--bind", "127.0.0.1", "--port", self.port, "--save", ""]

    def ping(self):
        with redis.Redis.from_url(self.url) as client:
            client.ping()
