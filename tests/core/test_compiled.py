from unittest.mock import Mock

from django.db import transaction

from core.compiled import Among, compiled
from hotel.models import Room, Stay
from tests.hotel.factories import RoomFactory, StayFactory
from tests.races import race


@compiled
def rooms(number, ids):
    return Room.objects.filter(Among("id", ids), status="in_service").exclude(number=number).order_by("id")


def test_each_call_has_its_own_values(db):
    first, second, closed = RoomFactory(), RoomFactory(number="1' OR '%s"), RoomFactory(status="out_of_service")
    everything = [first.pk, second.pk, closed.pk]
    assert rooms("", everything) == [first, second]
    assert rooms(second.number, everything) == [first]
    assert rooms("", [second.pk]) == [second]
    assert rooms("", []) == []


def test_the_query_is_written_once_and_its_rows_are_never_kept(db, django_assert_num_queries):
    build = Mock(side_effect=lambda pk: Stay.objects.with_rooms().filter(pk=pk))
    find, stay = compiled(build), StayFactory()
    assert find(stay.pk)[0].guest == stay.guest
    Stay.objects.update(guest="Renamed")
    with django_assert_num_queries(1):
        [found] = find(stay.pk)
        assert (found.guest, found.room.room_type.name, found.imported) == ("Renamed", "Double", {})
    assert build.call_count == 1


def test_each_thread_reads_in_its_own_transaction(transactional_db):
    @transaction.atomic
    def add_and_find():
        room = RoomFactory(room_type=room_type)
        return all(rooms("", [room.pk]) == [room] for _ in range(50))

    room_type = RoomFactory().room_type
    assert list(race(add_and_find, add_and_find)) == [True, True]
