"""Importing real stays: from the file's bytes to the commit, into an empty hotel each time."""

import csv
import io
from datetime import date
from functools import partial
from pathlib import Path

from django.utils import timezone

from core.imports.merging import BATCH_SIZE
from core.imports.services import import_file
from core.tables.options import ReadOptions
from hotel.models import RoomType, Stay
from tests.benchmarks.rig import settle
from tests.benchmarks.timing import ratio, side_by_side, skipped
from tests.invoices.factories import as_csv

BOOKINGS = Path(__file__).resolve().parents[3] / "shared/data/bookings.csv"
ROOM_TYPE = "reserved_room_type"


def bookings(rig):
    if not BOOKINGS.exists():
        yield skipped("Importing bookings.csv", "../shared/data/bookings.csv is not there")
        return
    data = BOOKINGS.read_bytes()
    rows = list(csv.DictReader(io.StringIO(data.decode())))
    tenfold = as_csv([row | {"reference": f"{row['reference']}-{copy}"} for copy in range(10) for row in rows])
    sides = (
        afresh(rig, len(rows), partial(creating, rows)),
        afresh(rig, len(rows), partial(importing, data)),
        afresh(rig, 10 * len(rows), partial(importing, tenfold)),
    )
    bare, once, ten_times = side_by_side(*sides, rounds=3)
    for side in sides:
        side.close()
    yield ratio(f"Importing {len(rows):,} stays", once, bare, at_most=5, against="`bulk_create` of those rows")
    yield ratio(f"Importing {10 * len(rows):,} stays", ten_times, once, at_most=12, against="a tenth of them")


def afresh(rig, stays, prepare):
    def check(work):
        work()
        assert Stay.objects.count() == stays

    while True:
        with rig.database():
            work = prepare()
            settle()
            yield partial(check, work)


def importing(data):
    options = ReadOptions(columns={"room_type": ROOM_TYPE})
    return partial(import_file, "reservations", data, actor=None, now=timezone.now(), options=options)


def creating(rows):
    """The rows are read and the objects built before the clock starts."""
    types = {name: RoomType.objects.create(name=name) for name in {row[ROOM_TYPE] for row in rows}}
    stays = [
        Stay(
            reference=row["reference"],
            room_type=types[row[ROOM_TYPE]],
            arrival_date=date.fromisoformat(row["arrival"]),
            departure_date=date.fromisoformat(row["departure"]),
            status=Stay.Status.DEPARTED,
        )
        for row in rows
    ]
    return partial(Stay.objects.bulk_create, stays, batch_size=BATCH_SIZE)
