import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django_q.models import OrmQ
from psycopg import sql

from config.backup.format import MANIFEST, Manifest, QueuedTask, Table
from core.broker import read_package
from core.profile import profile

# Sign-ins, heartbeats and the queue's own tables mean nothing on another machine.
PASSING = ("django_q.", "sessions.", "core.workerbeat")


def save_backup(path: Path, *, now: datetime) -> Manifest:
    """Write one consistent snapshot while the hotel works on. The file appears whole, readable by its owner alone."""
    is_demo = profile().is_demo
    with _replacing(path) as draft, ZipFile(draft, "w", ZIP_DEFLATED) as archive, transaction.atomic(durable=True):
        connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        manifest = Manifest(
            made_at=now,
            is_demo=is_demo,
            migrations=sorted(MigrationRecorder(connection).applied_migrations()),
            tables=[_copy_out(table, archive) for table in _tables()],
            sequences=_sequences(),
            queue=list(_queued()),
        )
        archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))
    return manifest


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as draft:
            yield draft
            draft.flush()
            os.fsync(descriptor)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


def _tables() -> Iterator[Table]:
    for model in apps.get_models(include_auto_created=True):
        meta = model._meta
        if meta.managed and not meta.proxy and not meta.label_lower.startswith(PASSING):
            stored = [field for field in meta.local_concrete_fields if not field.generated]
            yield Table(name=meta.db_table, columns=[str(field.column) for field in stored], rows=0)


def copy_statement(table: Table, direction: str) -> sql.Composed:
    columns = sql.SQL(", ").join(map(sql.Identifier, table.columns))
    return sql.SQL("COPY {} ({}) {}").format(sql.Identifier(table.name), columns, sql.SQL(direction))


def _copy_out(table: Table, archive: ZipFile) -> Table:
    with connection.cursor() as cursor, archive.open(table.member, "w", force_zip64=True) as member:
        with cursor.copy(copy_statement(table, "TO STDOUT")) as copy:
            for block in copy:
                member.write(block)
        return table.model_copy(update={"rows": cursor.rowcount})


def _sequences() -> dict[str, int]:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT sequencename, last_value FROM pg_sequences"
            " WHERE schemaname = current_schema() AND last_value IS NOT NULL AND sequencename NOT LIKE 'django_migr%'"
        )
        return dict(cursor.fetchall())


def _queued() -> Iterator[QueuedTask]:
    for payload in OrmQ.objects.order_by("id").values_list("payload", flat=True):
        task = read_package(payload)
        if task and not task["func"].startswith("config."):  # the worker's own probes
            yield QueuedTask(function=task["func"], ids=list(task["args"]))
