from django.db.models import QuerySet
from django.db.models.functions import Length

from hotel.models import Room, Stay


def rooms_in_order() -> QuerySet[Room]:
    """As along a corridor: 9 comes before 10."""
    return Room.objects.select_related("room_type").order_by(Length("number"), "number")


def free_rooms(stay: Stay) -> list[Room]:
    """Rooms in service with nobody on this stay's nights, those of its own type first."""
    taken = Stay.objects.live().filter(arrival_date__lt=stay.departure_date, departure_date__gt=stay.arrival_date)
    rooms = (
        rooms_in_order().filter(status=Room.Status.IN_SERVICE).exclude(pk__in=taken.exclude(room=None).values("room"))
    )
    return sorted(rooms, key=lambda room: room.room_type_id != stay.room_type_id)
