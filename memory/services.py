"""Writes to the bank. Call them inside the transaction that changes the source row."""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.db.models import F, Func, Value

from core import audit
from core.access import require
from core.errors import Conflict
from core.models import User
from core.words import plain_words
from memory import backend, tags
from memory.hindsight import mirror, service
from memory.models import STANDING, Memory
from memory.records import Note

BATCH = 2000
_STATED = ("kind", "text", "tags", "true_date", "until_date")


def retain(note: Note, *, now: datetime) -> None:
    """Store the note, replacing or reviving the memory with the same source."""
    retain_many([note], now=now)


@transaction.atomic(savepoint=False)
def retain_many(notes: Iterable[Note], *, now: datetime) -> None:
    """Retain in two queries a batch. A note that says nothing new keeps the time it was first recorded."""
    rows = list({note.source: _row(note, now) for note in notes}.values())
    for start in range(0, len(rows), BATCH):
        if changed := _changed(rows[start : start + BATCH]):
            Memory.objects.bulk_create(
                changed,
                update_conflicts=True,
                unique_fields=["source"],
                update_fields=[*_STATED, "scope", "words", "recorded_at", "withdrawn_at", "mirrored"],
            )
            backend.current().follow()


def withdraw(*sources: str, now: datetime) -> None:
    """Stop recalling these sources' memories. The rows stay, as history; an unknown source is ignored."""
    if Memory.objects.filter(STANDING, source__in=sources).update(withdrawn_at=now, mirrored=False):
        backend.current().follow()


def retag(old: str, new: str) -> None:
    """Make one vendor's memories another's."""
    renamed = Func(
        F("tags"), Value(old), Value(new), function="array_replace", output_field=Memory._meta.get_field("tags")
    )
    if Memory.objects.filter(scope=old).update(scope=new, tags=renamed, mirrored=False):
        backend.current().follow()


@transaction.atomic
def request_rebuild(*, actor: User | None, now: datetime) -> None:
    """Have the worker empty Hindsight's bank and fill it again from these rows."""
    require(actor, "memory.change_mirror")
    if not service.address():
        raise Conflict("HINDSIGHT_URL is not set, so there is no bank to rebuild.", code="no_hindsight")
    audit.record("memory.rebuild_asked", mirror.state(), actor=actor, now=now)
    mirror.start_again()
    backend.current().follow()


def _row(note: Note, now: datetime) -> Memory:
    return Memory(
        source=note.source,
        kind=note.kind,
        text=note.text,
        tags=sorted({*note.tags, tags.scope_of(note.tags)}),
        true_date=note.true_date,
        until_date=note.until_date,
        recorded_at=now,
        scope=tags.scope_of(note.tags),
        words=plain_words(note.text),
    )


def _changed(rows: list[Memory]) -> list[Memory]:
    stored = Memory.objects.filter(STANDING, source__in=[row.source for row in rows]).values_list("source", *_STATED)
    before = {source: stated for source, *stated in stored}
    return [row for row in rows if before.get(row.source) != [getattr(row, name) for name in _STATED]]
