"""Empty books for a replay, in which the real services run and nothing real can change."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.apps import apps
from django.db import connection, transaction

from core.models import Profile
from core.profile import profile

# Above any real id, since a replay of the books themselves copies rows with theirs.
_FIRST_ID = 10**9


@contextmanager
def scratch_books() -> Iterator[None]:
    """Hide every table behind an empty temporary one, which only this connection sees.

    The transaction is read-only, so PostgreSQL itself refuses any write that would reach a real table, and it is
    rolled back at the end. No real row is locked, and the worker sees nothing that is queued.
    """
    profile()  # the one real table that stays in sight must have its row
    with transaction.atomic():
        connection.check_constraints()  # a check that the caller has deferred could not run once we are read-only
        with connection.cursor() as cursor:
            for table in _tables():
                cursor.execute(f"CREATE TEMPORARY TABLE {table} (LIKE {table} INCLUDING ALL)")
            cursor.execute(
                "SELECT setval(oid, %s) FROM pg_class WHERE relkind = 'S' AND relnamespace = pg_my_temp_schema()",
                [_FIRST_ID],
            )
            cursor.execute("SET LOCAL transaction_read_only = on")
        yield
        transaction.set_rollback(True)


def refresh_statistics() -> None:
    """Autovacuum never visits temporary tables, and without statistics their queries slow as they fill."""
    with connection.cursor() as cursor:
        cursor.execute(f"ANALYZE {', '.join(_tables())}")


def _tables() -> list[str]:
    models = (model for model in apps.get_models(include_auto_created=True) if model is not Profile)
    return sorted({connection.ops.quote_name(model._meta.db_table) for model in models if model._meta.managed})
