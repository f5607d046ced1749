"""Queries that the ORM writes once. Writing one takes it several times as long as PostgreSQL takes to answer."""

from collections.abc import Callable
from copy import copy
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import connections
from django.db.models import BooleanField, Expression, Func, Model, QuerySet

Row = TypeVar("Row", bound=Model)
Values = ParamSpec("Values")


class _Blank(Expression):
    """Stands for an argument while the query is written."""

    def __init__(self, place: int) -> None:
        super().__init__()
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", (self,)


class Among(Func):
    """`Among("stay", ids)` is `stay__in=ids` for a compiled query, whose SQL cannot follow the length of a list."""

    template = "%(expressions)s)"
    arg_joiner = " = ANY("
    output_field = BooleanField()


def compiled(build: Callable[Values, QuerySet[Row]]) -> Callable[Values, list[Row]]:
    """Make a function that builds a queryset return its rows, freshly read. Only the SQL is kept.

    `build` runs once, on blanks: it may put its arguments in filters, but not look at them. Pass them by position,
    as values that the driver takes: an id and not a record.
    """

    @cache
    def write(count: int) -> tuple[Any, Any, str, tuple[Any, ...]]:
        queryset = build(*map(_Blank, range(count)))  # type: ignore[call-arg, arg-type]
        compiler = queryset.query.get_compiler(queryset.db)
        sql, parameters = compiler.as_sql()
        return queryset, compiler, sql, tuple(parameters)

    @wraps(build)
    def rows(*values: Any) -> list[Row]:
        written, writer, sql, parameters = write(len(values))
        filled = [values[each.place] if isinstance(each, _Blank) else each for each in parameters]
        # Copies, since other threads run the same query on their own connections.
        compiler, query = copy(writer), copy(written.query)
        compiler.connection, compiler.as_sql = connections[written.db], lambda: (sql, filled)
        query.get_compiler = lambda using: compiler
        return list(QuerySet(written.model, query))

    return rows  # type: ignore[return-value]
