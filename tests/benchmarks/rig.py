"""Databases and web servers for the benchmarks, all on the run's own PostgreSQL and on loopback."""

import json
import subprocess
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from itertools import count

import psycopg
from django.db import connection, connections

from config.processes import environment, python
from core.profile import forget_profile
from tests.config.running import free_port, wait_for


class Rig:
    def __init__(self, server, folder):
        self.server, self.folder = server, folder
        self._migrated, self._numbers = connections["default"], count(1)

    def describe(self):
        names = ("server_version", "fsync", "synchronous_commit")
        with connection.cursor() as cursor:
            values = [cursor.execute(f"SHOW {name}").fetchone()[0] for name in names]
        return "PostgreSQL {}, fsync {}, synchronous_commit {}".format(*values)

    @contextmanager
    def database(self, like=None):
        """A copy of another database, or of the empty one. The ORM uses it from here on, or after `use`."""
        original, name = like or self._migrated, f"bench_{next(self._numbers)}"
        original.close()
        self._administer(f"CREATE DATABASE {name} TEMPLATE {original.settings_dict['NAME']}")
        copy = original.copy()
        copy.settings_dict["NAME"] = name
        use(copy)
        forget_profile()
        try:
            yield copy
        finally:
            copy.close()
            self._administer(f"DROP DATABASE {name} WITH (FORCE)")

    @contextmanager
    def serving(self, database):
        """The port of `backdesk serve`, as `up` runs it, but with the baselines' routes as well."""
        port, url = free_port(), self.server.url(database.settings_dict["NAME"])
        web = subprocess.Popen(python("django", "serve", f"--port={port}"), env=environment({"DATABASE_URL": url}))
        try:
            wait_for(lambda: web.poll() is not None or _answers(port))
            yield port
        finally:
            web.terminate()
            web.wait()

    def _administer(self, statement):
        with psycopg.connect(self.server.url("postgres"), autocommit=True) as administrator:
            administrator.execute(statement)


def use(database):
    connections["default"] = database


def settle():
    """Do now what autovacuum and the checkpointer would otherwise do in the middle of a measurement."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
        cursor.execute("CHECKPOINT")


class Http:
    """One kept-alive connection. The client's own time counts on both sides of a ratio, so it is the lightest."""

    def __init__(self, port):
        self.connection = HTTPConnection("127.0.0.1", port, timeout=60)

    def __call__(self, path, token="", body=None, **headers):
        """The answer's bytes. Anything but success raises."""
        headers |= {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        sent = None if body is None else json.dumps(body).encode()
        self.connection.request("GET" if sent is None else "POST", path, sent, headers)
        response = self.connection.getresponse()
        content = response.read()
        assert response.status in (200, 201), f"{path} answered {response.status}: {content[:200]}"
        return content

    def close(self):
        self.connection.close()


def _answers(port):
    with suppress(OSError):
        return Http(port)("/admin/login/")
    return False
