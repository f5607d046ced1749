"""The rule for loading a row again: a field that staff changed is overwritten only if the file's value changed too."""

from collections.abc import Mapping
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any, Generic, TypeVar

from django.db import models

from core.imports import progress
from core.imports.kinds import Counts

BATCH_SIZE = 2000


class Imported(models.Model):
    """A record that files may write. It remembers what the last file said of each field."""

    imported = models.JSONField(default=dict, editable=False)

    class Meta:
        abstract = True

    def news(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """Those of a file's values that it did not give last time. Changes nothing."""
        last = self.imported
        return {name: value for name, value in values.items() if name not in last or last[name] != _stored(value)}


Record = TypeVar("Record", bound=Imported)


class Batch(Generic[Record]):
    """Collects one file's changes to one model in memory, and writes them in a few queries.

    Values are keyed by attribute; give a foreign key as `vendor_id`. `save()` on the model is not called.
    """

    def __init__(self, model: type[Record]) -> None:
        self.model = model
        self.created: list[Record] = []
        self._known: set[int] = set()
        self._altered: set[int] = set()
        self._to_write: dict[int, Record] = {}
        self._fields = {"imported"}

    def create(self, values: Mapping[str, Any], **others: Any) -> Record:
        """A new record from the file's `values`. `others` are its key, and defaults that the file's values override."""
        record = self.model(**{**others, **values}, imported={name: _stored(value) for name, value in values.items()})
        self.created.append(record)
        return record

    def update(self, record: Record, values: Mapping[str, Any]) -> dict[str, Any]:
        """Apply what is new in the file's `values`. Returns the former value of each field that changed."""
        news = record.news(values)
        if news:
            self.set(record, imported=record.imported | {name: _stored(value) for name, value in news.items()})
        elif record.pk is not None:
            self._known.add(record.pk)
        return self.set(record, **news)

    def set(self, record: Record, **values: Any) -> dict[str, Any]:
        """Set fields that follow from the file rather than stand in it. Returns the former values, like `update`."""
        former = {name: getattr(record, name) for name, value in values.items() if getattr(record, name) != value}
        for name in former:
            setattr(record, name, values[name])
        if former and record.pk is not None:
            self._known.add(record.pk)
            self._to_write[record.pk] = record
            self._fields.update(former)
            if former.keys() != {"imported"}:
                self._altered.add(record.pk)
        return former

    @property
    def to_write(self) -> list[Record]:
        """The known records that `save` would write."""
        return list(self._to_write.values())

    def save(self) -> Counts:
        """Write everything. New records have their ids afterwards."""
        rows = self.model._default_manager
        # An upsert on the id is many times faster than bulk_update's CASE expressions.
        rows.bulk_create(
            self._to_write.values(),
            batch_size=BATCH_SIZE,
            update_conflicts=True,
            unique_fields=["pk"],
            update_fields=sorted(self._fields),
        )
        return self.save_new()

    def save_new(self) -> Counts:
        """Write only the new records. The counts are those of everything."""
        rows = self.model._default_manager
        for start in range(0, len(self.created), BATCH_SIZE):
            progress.report("Saving", 40 + 55 * start // len(self.created))
            rows.bulk_create(self.created[start : start + BATCH_SIZE])
        return Counts(created=len(self.created), updated=len(self._known), unchanged=len(self._known - self._altered))


def _stored(value: Any) -> Any:
    """The value as JSON holds it, spelled so that equal values are equal."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Decimal):
        return f"{value.normalize():f}"
    if isinstance(value, datetime):
        return value.astimezone(UTC).isoformat()
    if isinstance(value, list | tuple):
        return [_stored(item) for item in value]
    return str(value)
