"""Keeping a long import's lock short, though the file still loads in one transaction.

Nobody else sees a new record before the commit, so those are written first, with no lock. The loader then takes its
lock for the records that exist, and for what follows from the file.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from django.db import connection

from core.imports.kinds import Counts
from core.tables.columns import Row

Key = TypeVar("Key")
Groups = dict[Key, list[Row]]
ROWS_UNDER_LOCK = 500  # so few take a moment, and are loaded under the lock from first to last


def new_and_rest(groups: Mapping[Key, list[Row]], is_new: Callable[[Key], bool]) -> tuple[Groups[Key], Groups[Key]]:
    """The groups to write ahead of the lock, and those to write under it."""
    is_long = sum(map(len, groups.values())) > ROWS_UNDER_LOCK
    new = {key: rows for key, rows in groups.items() if is_long and is_new(key)}
    return new, {key: rows for key, rows in groups.items() if key not in new}


@contextmanager
def ahead_of_the_lock(*, unchecked: str = "") -> Iterator[None]:
    """Check foreign keys as the rows go in. Left to the commit, that would take seconds under the lock."""
    with connection.cursor() as cursor:
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        if unchecked:
            cursor.execute(f"SET CONSTRAINTS {unchecked} DEFERRED")
        yield
        cursor.execute("SET CONSTRAINTS ALL DEFERRED")


def added(first: Counts, second: Counts) -> Counts:
    """The figures and notes of both stretches."""
    figures = {name: getattr(first, name) + getattr(second, name) for name in ("created", "updated", "unchanged")}
    return Counts(**figures, notes=[*first.notes, *second.notes])
