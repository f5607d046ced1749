from django.db.models import QuerySet
from django.db.models.functions import Length

from hotel.models import Room, Stay


def rooms_in_order() -> QuerySet[Room]:
    """As along a corridor: 9 comes before 10."""
    return Room.objects.select_related("room_type").order_by(Length("number"), "number")


def free_rooms(stay: Stay) -> list[Room]:
    """Rooms in service with nobody on this stay's nights, those of its own type first."""
    taken = Stay.objects.on_nights_of(stay).exclude(room=None)
    rooms = rooms_in_order().filter(status=Room.Status.IN_SERVICE).exclude(pk__in=taken.values("room"))
    return sorted(
        (room for room in rooms if room != stay.room), key=lambda room: room.room_type_id != stay.room_type_id
    )
