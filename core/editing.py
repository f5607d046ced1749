from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from core.errors import Refusal


def apply_changes(row: models.Model, changes: Mapping[str, Any]) -> dict[str, Any]:
    """Set the fields, validate and save. Returns the values that differ from before."""
    changed = {name: value for name, value in changes.items() if row.pk is None or getattr(row, name) != value}
    for name, value in changed.items():
        setattr(row, name, value)
    try:
        row.full_clean(exclude=[field.name for field in row._meta.fields if not field.editable])
    except ValidationError as error:
        causes = "; ".join(f"{field}: {' '.join(texts)}" for field, texts in error.message_dict.items())
        raise Refusal(causes.replace("__all__: ", ""), code="invalid", details=error.message_dict) from error
    row.save()
    return changed
