"""Whether the rooms and room types that a file names are the hotel's."""

import re
from collections.abc import Collection, Sequence

from core.tables.columns import Row
from core.tables.text import fold, quoted
from hotel.imports.columns import words
from hotel.models import Room, RoomType

_LIST = re.compile(r"[,;|，；、]|\d\D?\s*(?:[&+和]|\s(?:and|und|et|y|ve|и)\s)\s*\D?\d", re.IGNORECASE)
_ROOM_LABEL = re.compile(r"^(?:room|rm|no|nr|zimmer|oda|номер|[#№0.\s])+|[房室号]+$")
_UNASSIGNED = {
    fold(word)
    for word in words(
        "unassigned, not assigned, unallocated, none, tba, tbd, tbc, 0, nicht zugewiesen, non attribuée, sin asignar, "
        "atanmadı, atanmamış, не назначен, не назначена, 未分配, 未排房, 待定"
    )
}


def room_type_names() -> list[str]:
    """Of the types that have rooms."""
    return list(
        RoomType.objects.filter(pk__in=Room.objects.values("room_type")).order_by("name").values_list("name", flat=True)
    )


def check_new_room(row: Row, known: Collection[str]) -> None:
    """A room that is not known would be added, so it must be one room, and not a known one spelled another way."""
    cell = row["room"]
    parts = re.findall(r"[^\W_]+", cell)
    numbers = [part for part in parts if any(map(str.isdigit, part))]
    alike = len(numbers) > 1 and len(set(map(len, numbers))) == 1 and len(numbers[0]) >= 3
    if alike or _LIST.search(cell) or sum(part in known for part in parts) > 1:
        row.reject("room", f"“{cell}” names several rooms. Give each room a row of its own.")
    elif (bare := _ROOM_LABEL.sub("", cell.casefold())) != cell.casefold() and bare in known:
        row.reject("room", f"There is no room “{cell}”, but there is a room {bare}. Write it in the same way.")


def check_rooms(rows: Sequence[Row]) -> bool:
    """Checks the rooms of stays, and empties those that say "unassigned". Returns whether the hotel has any rooms."""
    known = set(Room.objects.values_list("number", flat=True))
    for row in rows:
        if row.get("room") and row["room"] not in known:
            if fold(row["room"]) in _UNASSIGNED:
                row["room"] = ""
            else:
                check_new_room(row, known)
    return bool(known)


def check_types(rows: Sequence[Row], waiting: Sequence[Row]) -> list[str]:
    """Rejects the stays that are `waiting` for a room of a type that has none, and returns a note on the others.

    Such an arrival would count against no room, so a late checkout could be granted over it.
    """
    names = room_type_names()
    known = set(map(str.casefold, names))
    for row in waiting:
        if row["room_type"].casefold() not in known:
            remedy = f"Add such a room, or say which of these it is: {', '.join(names[:12])}."
            row.reject("room_type", f"No room has the type “{row['room_type']}”. {remedy}", "values")
    strange = sorted(name for name in {row["room_type"] for row in rows} if name.casefold() not in known)
    return [f"Room types that no room has: {', '.join(map(quoted, strange[:10]))}."] if strange else []
