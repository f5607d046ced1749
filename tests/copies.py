"""Multiplying stored rows in SQL, to get a large database in seconds."""

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, models, transaction

from core.discovery import APPS
from core.models import User
from invoices.models import CurrencyLimit

SPAN = 100_000  # between a row's id and its next copy's; larger than any id before the copying


def copy_rows(rows, *, copies, linked, **expressions):
    """Add that many copies of each row. A copy that refers to a `linked` model refers to the matching copy there.

    `expressions` give a column in SQL, in which `copy` counts from 1.
    """
    options = rows.model._meta
    values = {field.column: f'"{field.column}"' for field in options.concrete_fields}
    moved = [field for field in options.concrete_fields if field.primary_key or field.related_model in linked]
    values |= {field.column: f'"{field.column}" + copy::bigint * {SPAN}' for field in moved}
    values |= {field.column: _made_unique(field, values[options.pk.column]) for field in _clashing(options, moved)}
    values |= expressions
    columns = ", ".join(f'"{column}"' for column in values)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {options.db_table} ({columns}) SELECT {', '.join(values.values())} "
            f"FROM generate_series(1, %s) copy, {options.db_table} WHERE {options.pk.column} = ANY(%s)",
            [copies, list(rows.values_list("pk", flat=True))],
        )
        for statement in connection.ops.sequence_reset_sql(no_style(), [rows.model]):
            cursor.execute(statement)


@transaction.atomic
def copy_everything(copies):
    """Copies of colleagues have left, and all the work stays with the original ones, so that their own lists grow."""
    ours = [model for model in apps.get_models(include_auto_created=True) if model._meta.app_label in APPS]
    copied = [model for model in ours if not _has_one_row(model) and not isinstance(model._meta.pk, models.CharField)]
    copied.remove(CurrencyLimit)  # three letters leave no room to make a copy unique
    for model in copied:
        left = {"is_active": "false"} if model is User else {}
        copy_rows(model._base_manager.all(), copies=copies, linked=set(copied) - {User}, **left)


def _has_one_row(model):
    return any(getattr(constraint, "condition", None) == models.Q(id=1) for constraint in model._meta.constraints)


def _clashing(options, moved):
    """The last field of text in each unique key that a copy would otherwise repeat."""
    keys = [[field] for field in options.concrete_fields if field.unique and not (field.is_relation or field in moved)]
    for constraint in options.constraints:
        if isinstance(constraint, models.UniqueConstraint) and constraint.fields:
            key = [options.get_field(name) for name in constraint.fields]
            if constraint.nulls_distinct is False or not set(key) & set(moved):
                keys.append(key)
    textual = models.CharField | models.TextField | models.UUIDField
    return [[field for field in key if isinstance(field, textual)][-1] for key in keys]


def _made_unique(field, new_id):
    if isinstance(field, models.UUIDField):
        return "gen_random_uuid()"
    return f"""right("{field.column}" || '-' || ({new_id}), {field.max_length or 1000})"""
