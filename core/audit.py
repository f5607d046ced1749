from datetime import datetime
from typing import Any

from django.db import connection, models

from core.models import AuditEntry, User


def record(action: str, target: models.Model | None, /, *, actor: User | None, now: datetime, **facts: Any) -> None:
    """Add to the audit trail, in the transaction of the write itself. Facts are ids and figures, never guests' text."""
    if not connection.in_atomic_block:
        raise RuntimeError("An audit entry belongs in the transaction of the write that it records.")
    AuditEntry.objects.create(
        at=now,
        actor=actor,
        action=action,
        target_type=target._meta.label_lower if target else "",
        target_id=target.pk if target else None,
        facts=facts,
    )
