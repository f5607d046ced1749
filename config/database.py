"""Which database a command works on, and getting it ready. Imported before Django is set up."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from urllib.parse import quote, unquote, urlsplit

import psycopg
from django.core.management import call_command
from django.db import DatabaseError, connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.utils.module_loading import import_string
from psycopg import sql

from config.errors import StartError
from config.postgres.server import Server
from config.state import home

EMBEDDED_NAME = "backdesk"
OLDEST_VERSION = 15_00_00
CONNECT_SECONDS = 10
SET_UP_PATIENCE = "30min"  # another host may be migrating a large database
SET_UP_LOCK = 0x6261636B6465736B  # any number that no other advisory lock uses


def first_line(error: BaseException) -> str:
    return " ".join(str(error).strip().partition("\n")[0].split())


@dataclass(frozen=True)
class Database:
    """The hotel's database, or the demo's, which is beside it on the same server."""

    hotel_url: str
    demo: bool
    server: Server | None  # None where DATABASE_URL names somebody else's

    @classmethod
    def from_environment(cls, *, demo: bool) -> "Database":
        if url := os.environ.get("DATABASE_URL", "").strip():
            _check_url(url)
            return cls(url, demo, None)
        server = Server(home() / "postgres")
        return cls(server.url(EMBEDDED_NAME), demo, server)

    @property
    def name(self) -> str:
        return unquote(urlsplit(self.hotel_url).path[1:]) + ("_demo" if self.demo else "")

    @property
    def url(self) -> str:
        parts = urlsplit(self.hotel_url)
        return f"{parts.scheme}://{parts.netloc}/{quote(self.name)}" + (f"?{parts.query}" if parts.query else "")

    @contextmanager
    def opened(self, *, migrate: bool = True, load_demo: bool = True) -> Iterator[None]:
        """The database exists and answers for as long as the block lasts."""
        with ExitStack() as stack:
            if self.server:
                try:
                    stack.enter_context(self.server.running())
                except OSError as error:
                    raise StartError(f"Cannot start PostgreSQL in {self.server.folder}: {error}") from error
            stack.callback(connections.close_all)
            self._reach()
            if migrate:
                self._bring_up_to_date(load_demo)
            yield

    def _reach(self) -> None:
        try:
            found = _connect(self.url)
        except psycopg.Error as error:
            if not (self.server or self.demo):
                raise _unreachable(error) from error
            self._create()
            found = _connect(self.url)
        with found:
            if found.info.server_version < OLDEST_VERSION:
                raise StartError("DATABASE_URL names a PostgreSQL older than 15, the oldest that Backdesk runs on.")

    def _create(self) -> None:
        try:
            neighbour = _connect(self.server.url("postgres") if self.server else self.hotel_url)
        except psycopg.Error as error:
            if self.server:
                raise StartError(f"The embedded PostgreSQL does not answer: {first_line(error)}") from error
            raise _unreachable(error) from error
        try:
            # Another command may be creating it at this moment.
            with neighbour, suppress(psycopg.errors.DuplicateDatabase, psycopg.errors.UniqueViolation):
                neighbour.execute(sql.SQL("CREATE DATABASE {}").format(sql.Identifier(self.name)))
        except psycopg.Error as error:
            raise StartError(f"Cannot create the database {self.name}: {first_line(error)}") from error

    def _bring_up_to_date(self, load_demo: bool) -> None:
        # By name: it imports models, which do not exist until Django is set up.
        demo = import_string("config.demo.ensure_loaded") if self.demo and load_demo else None
        with one_at_a_time():
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                migrate_quietly()
            if demo:
                demo()


def migrate_quietly() -> None:
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        raise StartError(f"Cannot create or update Backdesk's tables: {first_line(error)}") from error


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Keep other processes, on any host, from setting up this database until the block ends."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT set_config('lock_timeout', %s, false)", [SET_UP_PATIENCE])
        cursor.execute("SELECT pg_advisory_lock(%s)", [SET_UP_LOCK])
    try:
        yield
    finally:
        connection.close()  # releases the lock, whatever state the connection is in


def _connect(url: str) -> psycopg.Connection:
    return psycopg.connect(url, autocommit=True, connect_timeout=CONNECT_SECONDS)


def _unreachable(error: psycopg.Error) -> StartError:
    return StartError(f"Cannot reach the database in DATABASE_URL: {first_line(error)}")


def _check_url(url: str) -> None:
    """No message repeats the URL, or libpq's complaint about it: it may hold a password."""
    with suppress(ValueError, psycopg.Error):
        parts = urlsplit(url)
        psycopg.conninfo.conninfo_to_dict(url)
        if parts.scheme in ("postgres", "postgresql") and parts.path[1:] and parts.port != 0:
            return
    raise StartError(
        "DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:PORT/NAME, with special characters %-encoded."
    )
