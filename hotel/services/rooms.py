from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db import transaction

from core import audit
from core.access import require
from core.editing import apply_changes
from core.models import User
from hotel.models import Room, RoomType
from hotel.services.consequences import after_rooms_changed
from hotel.services.locks import lock_hotel
from hotel.services.recheck import recheck


@transaction.atomic
def save_room(*, room_id: int | None = None, actor: User | None, now: datetime, **changes: Any) -> Room:
    """Add a room, or change one. Taking it out of service tells its guest and the desk.

    Only those who may add rooms may change a room's number or type.
    """
    require(actor, "hotel.change_room" if room_id and changes.keys() <= {"status"} else "hotel.add_room")
    policy = lock_hotel()
    row = Room.objects.get(pk=room_id) if room_id else Room()
    if name := changes.get("room_type"):
        changes["room_type"] = room_types_named([name])[name]
    before = row.status
    changed = apply_changes(row, changes)
    facts = {"fields": [*changed], "status": row.status}
    audit.record("room.changed" if room_id else "room.added", row, actor=actor, now=now, **facts)
    if row.status != before:
        after_rooms_changed({row: {"status": before}}, now)
    recheck(policy, now)
    return row


def room_types_named(names: Iterable[str]) -> dict[str, RoomType]:
    """The type for each name, whatever its case. New names become types. The caller holds the lock."""
    known = {room_type.name.casefold(): room_type for room_type in RoomType.objects.all()}
    found = {name: known.setdefault(name.casefold(), RoomType(name=name)) for name in dict.fromkeys(names)}
    RoomType.objects.bulk_create(room_type for room_type in known.values() if room_type.pk is None)
    return found
