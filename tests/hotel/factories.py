"""Hotel rows for tests. The hotel is in UTC unless a test moves it, and the day in question is DAY."""

from datetime import date, datetime, time, timedelta

import factory

from core.profile import hotel_zone
from hotel.models import Room, RoomType, Stay
from hotel.services.policy import update_policy

DAY = date(2026, 10, 14)


def at(clock, days=0):
    """at("08:00") is that wall time on DAY."""
    return datetime.combine(DAY + timedelta(days=days), time.fromisoformat(clock), hotel_zone())


def set_policy(**changes):
    return update_policy(actor=None, now=at("06:00"), **changes)


class RoomTypeFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = RoomType
        django_get_or_create = ["name"]

    name = "Double"


class RoomFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Room

    number = factory.Sequence(lambda n: str(1001 + n))
    room_type = factory.SubFactory(RoomTypeFactory)


class StayFactory(factory.django.DjangoModelFactory):
    """In house, and leaving on DAY."""

    class Meta:
        model = Stay

    reference = factory.Sequence(lambda n: f"R-{n:04}")
    guest = factory.Sequence(lambda n: f"Guest {n}")
    language = "en"
    room = factory.SubFactory(RoomFactory)
    room_type = factory.LazyAttribute(lambda stay: stay.room.room_type if stay.room else RoomTypeFactory())
    arrival_date = DAY - timedelta(days=2)
    departure_date = DAY
    status = Stay.Status.IN_HOUSE


class ArrivalFactory(StayFactory):
    """Booked, and arriving on DAY."""

    arrival_date = DAY
    departure_date = DAY + timedelta(days=2)
    status = Stay.Status.BOOKED
