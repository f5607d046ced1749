from collections.abc import Mapping
from datetime import datetime, time
from typing import Any

from django.db import transaction

from core import audit
from core.access import require
from core.editing import apply_changes
from core.errors import Refusal
from core.models import User
from hotel.models import Policy, PolicyChange, RoomType
from hotel.services.locks import lock_hotel
from hotel.services.recheck import recheck


@transaction.atomic
def update_policy(
    *, turnovers: Mapping[str, int | None] | None = None, actor: User | None, now: datetime, **changes: Any
) -> Policy:
    """Change settings, and turnovers by room type. What was granted stays granted; clashes go to the desk."""
    require(actor, "hotel.change_policy")
    policy = lock_hotel()
    before = {name: getattr(policy, name) for name in changes}
    edits = [_edit(name, before[name], new) for name, new in apply_changes(policy, changes).items()]
    room_types = RoomType.objects.in_bulk(turnovers or (), field_name="name")
    for name, minutes in (turnovers or {}).items():
        if name not in room_types:
            raise Refusal(f"There is no room type {name!r}.", code="unknown_room_type")
        old = room_types[name].turnover_minutes
        if old != minutes:
            apply_changes(room_types[name], {"turnover_minutes": minutes})
            edits.append(_edit("turnover_minutes", old, minutes) | {"room_type": name})
    if edits:
        change = PolicyChange.objects.create(changed_at=now, changed_by=actor, changes=edits)
        audit.record("policy.changed", change, actor=actor, now=now, changes=edits)
        recheck(policy, now)
    return policy


def _edit(setting: str, old: object, new: object) -> dict[str, str | None]:
    def text(value: object) -> str | None:
        if value is None:
            return None
        return f"{value:%H:%M}" if isinstance(value, time) else str(value)

    return {"setting": setting, "room_type": None, "old": text(old), "new": text(new)}
