"""Every wait for a PostgreSQL lock has a deadline, and ends in a `Busy` refusal. Also locks that are only a name."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.db import DatabaseError, InterfaceError, OperationalError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.transaction import TransactionManagementError
from psycopg.errors import DeadlockDetected, LockNotAvailable

from core.errors import Busy

PATIENCE_SECONDS: float = 15
_SET_PATIENCE = "SELECT set_config('lock_timeout', %s, %s)"


def limit_waits(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """Runs for each new connection, so it also covers the waits of unique indexes and of a plain UPDATE."""
    connection.connection.execute(_SET_PATIENCE, [_milliseconds(PATIENCE_SECONDS), False])
    if _refuse_when_busy not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _refuse_when_busy)


def _refuse_when_busy(execute: Callable[..., Any], *statement: Any) -> Any:
    try:
        return execute(*statement)
    except OperationalError as error:
        if isinstance(error.__cause__, LockNotAvailable | DeadlockDetected):
            raise Busy("The records are busy, perhaps with an import. Try again in a moment.") from error
        raise


def lock_name(name: str, *, seconds: float | None = None) -> None:
    """Hold a name until the transaction ends. For what has no row to lock."""
    if not connection.in_atomic_block:
        raise TransactionManagementError("Outside a transaction, the lock would end at once.")
    _take("pg_advisory_xact_lock", name, seconds)


@contextmanager
def holding(name: str, *, seconds: float) -> Iterator[None]:
    """Hold a name for a block of several transactions. PostgreSQL frees it if this process dies."""
    with transaction.atomic():
        _take("pg_advisory_lock", name, seconds)
    try:
        yield
    finally:
        _free(name)


@contextmanager
def if_free(name: str) -> Iterator[bool]:
    """Like `holding`, but it never waits. It yields whether it has the name."""
    with connection.cursor() as cursor:
        held = cursor.execute("SELECT pg_try_advisory_lock(hashtext(%s))", [name]).fetchone()[0]
    try:
        yield held
    finally:
        if held:
            _free(name)


def _take(function: str, name: str, seconds: float | None) -> None:
    with connection.cursor() as cursor:
        if seconds is not None:
            cursor.execute(_SET_PATIENCE, [_milliseconds(seconds), True])
        cursor.execute(f"SELECT {function}(hashtext(%s))", [name])
        if seconds is not None:
            cursor.execute(_SET_PATIENCE, [_milliseconds(PATIENCE_SECONDS), True])


def _free(name: str) -> None:
    with suppress(DatabaseError, InterfaceError), connection.cursor() as cursor:  # a lost connection has freed it
        cursor.execute("SELECT pg_advisory_unlock(hashtext(%s))", [name])


def _milliseconds(seconds: float) -> str:
    return str(max(round(seconds * 1000), 1))  # 0 would mean for ever
