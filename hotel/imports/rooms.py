from datetime import datetime

from core.imports.kinds import Counts, Kind
from core.imports.merging import Batch
from core.models import User
from core.tables.columns import Column, Row, Type
from hotel.imports.columns import ROOM_NAMES, ROOM_TYPE, with_alerts
from hotel.models import Room
from hotel.services.consequences import after_rooms_changed
from hotel.services.locks import lock_hotel
from hotel.services.recheck import recheck
from hotel.services.rooms import room_types_named


def load_rooms(rows: list[Row], actor: User | None, now: datetime) -> Counts:
    policy = lock_hotel()
    types = room_types_named(row["room_type"] for row in rows)
    known = Room.objects.in_bulk([row["room"] for row in rows], field_name="number")
    touched = {room.room_type_id for room in known.values()} | {room_type.pk for room_type in types.values()}
    batch, changes = Batch(Room), {}
    for row in rows:
        values = row.pick("status") | {"room_type_id": types[row["room_type"]].pk}
        if room := known.get(row["room"]):
            changes[room] = batch.update(room, values)
        else:
            batch.create(values, number=row["room"])
    counts = batch.save()
    after_rooms_changed(changes, now)
    return with_alerts(counts, recheck(policy, now, touched))


ROOMS = Kind(
    name="rooms",
    label="Rooms",
    permission="hotel.import_rooms",
    key=("room",),
    load=load_rooms,
    help="One row for each room.",
    columns=[
        Column("room", required=True, synonyms=(*ROOM_NAMES, "number", "номер"), max_length=20, example="101"),
        ROOM_TYPE,
        Column(
            "status",
            Type.CHOICE,
            synonyms=("room status", "state", "statut", "estado", "durum", "статус", "状态"),
            choices={
                "in_service": ("active", "available", "ok", "clean", "dirty", "inspected", "vacant", "occupied"),
                "out_of_service": ("out of order", "ooo", "oos", "closed", "blocked", "inactive", "maintenance"),
            },
            help="A new room is in service unless this says otherwise.",
            example="in_service",
        ),
    ],
)
