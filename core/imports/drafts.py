"""The console's way of importing: keep the file, settle how to read it, then load it, in the background if long."""

from contextlib import closing
from dataclasses import asdict
from datetime import datetime, timedelta

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import QuerySet

from core.access import require
from core.errors import Refusal
from core.imports import progress
from core.imports.kinds import find_kind
from core.imports.models import ImportRun
from core.imports.reading import Reading, check_names, read_file
from core.imports.services import FaultyFile, file_name, load
from core.models import User
from core.queue import enqueue
from core.tables.layout import MAX_BYTES, TOO_LARGE
from core.tables.options import ReadOptions

LONG_FILE_ROWS = 2000
DRAFT_LIFETIME = timedelta(days=1)


def keep_draft(*, kind: str, name: str, data: bytes, actor: User, now: datetime) -> ImportRun:
    require(actor, find_kind(kind).permission)
    if len(data) > MAX_BYTES:
        raise Refusal(TOO_LARGE, code="too_large")
    return ImportRun.objects.create(kind=kind, name=file_name(name), content=data, actor=actor, started_at=now)


def set_options(run: ImportRun, options: ReadOptions) -> None:
    check_names(find_kind(run.kind), options)
    run.options, run.result = asdict(options), {}
    _draft(run).update(options=run.options, result=run.result)


def read_draft(run: ImportRun) -> Reading:
    return read_file(find_kind(run.kind), bytes(run.content), ReadOptions(**run.options))


def is_long(reading: Reading) -> bool:
    return len(reading.table.rows) > LONG_FILE_ROWS


def start(run: ImportRun, *, now: datetime) -> None:
    reading = read_draft(run)
    if not is_long(reading) or reading.table.faults:
        load(reading, run, now=now)
        return
    with transaction.atomic():
        if _draft(run).update(status=ImportRun.Status.RUNNING, stage="Waiting for the worker", percent=0):
            enqueue("core.imports.tasks.finish_import", run.pk)


def finish(run_id: int, *, now: datetime) -> None:
    """Load a started file. If it is refused, it becomes a draft again, with the errors."""
    running = ImportRun.objects.filter(pk=run_id, status=ImportRun.Status.RUNNING)
    if (run := running.first()) is None:
        return
    # The import is one transaction, so its progress can be seen only if another connection writes it.
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as outside:

        def publish(stage: str, percent: int) -> None:
            with outside.cursor() as cursor:
                cursor.execute(
                    "UPDATE core_importrun SET stage = %s, percent = GREATEST(percent, %s) WHERE id = %s",
                    [stage, percent, run_id],
                )

        try:
            with progress.watched_by(publish):
                load(read_draft(run), run, now=now)
        except Refusal as refusal:
            errors = (
                refusal.details
                if isinstance(refusal, FaultyFile)
                else {"errors": [{"message": refusal.message}], "count": 1}
            )
            running.update(status=ImportRun.Status.DRAFT, result=errors)


def discard(run: ImportRun) -> None:
    _draft(run).delete()


def discard_old_drafts(*, now: datetime) -> None:
    ImportRun.objects.exclude(status=ImportRun.Status.DONE).filter(started_at__lt=now - DRAFT_LIFETIME).delete()


def _draft(run: ImportRun) -> QuerySet[ImportRun]:
    return ImportRun.objects.filter(pk=run.pk, status=ImportRun.Status.DRAFT)
