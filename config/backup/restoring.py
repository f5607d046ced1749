import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import psycopg
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from psycopg import sql
from pydantic import ValidationError

from config.backup.format import MANIFEST, Manifest, Table
from config.backup.saving import copy_statement
from config.database import first_line, migrate_quietly
from core import audit
from core.errors import Refusal
from core.profile import forget_profile
from core.queue import enqueue


@contextmanager
def _opened(path: Path) -> Iterator[ZipFile]:
    try:
        with ZipFile(path) as archive:
            yield archive
    except (BadZipFile, KeyError, EOFError, zlib.error) as error:
        raise Refusal(f"{path} is not a Backdesk backup, or it is damaged: {error}") from error
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}") from error


def read_manifest(path: Path) -> Manifest:
    with _opened(path) as archive:
        try:
            manifest = Manifest.model_validate_json(archive.read(MANIFEST))
        except ValidationError as error:
            raise Refusal(f"{path} is not a backup that this release of Backdesk can read.") from error
    loader = MigrationLoader(None)
    replaced = {old for squashed in loader.replacements.values() for old in squashed.replaces}
    if unknown := sorted(set(manifest.migrations) - set(loader.graph.nodes) - replaced):
        raise Refusal(f"{path} comes from a newer release (it has {'.'.join(unknown[0])}). Upgrade Backdesk first.")
    return manifest


def others_are_connected() -> bool:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid <> pg_backend_pid() AND backend_type = 'client backend'"
        )
        return cursor.fetchone() is not None


def restore_backup(path: Path, *, now: datetime) -> Manifest:
    """Replace everything in one transaction: rebuild the tables as they were then, fill them, and migrate forward."""
    manifest = read_manifest(path)
    try:
        with _opened(path) as archive, transaction.atomic():
            _rebuild_tables(manifest)
            _fill(manifest, archive)
            migrate_quietly()
            for task in manifest.queue:
                enqueue(task.function, *task.ids)
            audit.record("backup.restored", None, actor=None, now=now, made_at=manifest.made_at)
    except (DatabaseError, psycopg.Error) as error:
        raise Refusal(f"Cannot restore {path}, and nothing has changed: {first_line(error)}") from error
    forget_profile()
    return manifest


def _on_tables(command: str, names: list[str]) -> None:
    tables = sql.SQL(", ").join(map(sql.Identifier, names))
    connection.cursor().execute(sql.SQL(command).format(tables).as_string())


def _rebuild_tables(manifest: Manifest) -> None:
    # Only Backdesk's own: the database may hold somebody else's tables too.
    _on_tables("DROP TABLE IF EXISTS {} CASCADE", [*connection.introspection.django_table_names(), "django_migrations"])
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    steps = dict.fromkeys(step for leaf in graph.leaf_nodes() for step in graph.forwards_plan(leaf))
    executor.migrate([], plan=[(graph.nodes[step], False) for step in steps if step in manifest.migrations])


def _fill(manifest: Manifest, archive: ZipFile) -> None:
    _on_tables("TRUNCATE {} CASCADE", [table.name for table in manifest.tables])  # a migration may have added rows
    connection.cursor().execute("SET CONSTRAINTS ALL DEFERRED")  # tables refer to each other
    for table in manifest.tables:
        _copy_in(table, archive)
    with connection.cursor() as cursor:
        for name, last_value in manifest.sequences.items():
            cursor.execute("SELECT setval(to_regclass(quote_ident(%s)), %s)", [name, last_value])
        # Checked now, since PostgreSQL alters no table that has checks pending.
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED; ANALYZE")


def _copy_in(table: Table, archive: ZipFile) -> None:
    with connection.cursor() as cursor, archive.open(table.member) as member:
        with cursor.copy(copy_statement(table, "FROM STDIN")) as copy:
            while block := member.read(1 << 20):
                copy.write(block)
        if cursor.rowcount != table.rows:
            raise Refusal(f"The backup is damaged: {table.name} has {cursor.rowcount} rows, not {table.rows}.")
