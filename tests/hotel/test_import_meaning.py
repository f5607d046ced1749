"""Whatever could change a date or a room is honoured, or stops the import by name."""

from datetime import date, time

import pytest

from core.profile import update_profile
from hotel.models import Room, Stay
from tests.core.imports.files import load, stop
from tests.invoices.factories import tick


@pytest.fixture(autouse=True)
def _hotel(db):
    zone("Asia/Shanghai")
    load("rooms", "room,room_type", "11,Double", "12,Double", "305,Suite")


def zone(name):
    update_profile(actor=None, now=tick(), time_zone=name)


def stay(headers, cells, room_type="Double"):
    header = f"reference;room_type;arrival;departure;{headers}"
    return "reservations", header, f"R1;{room_type};2037-05-13;2037-05-15;{cells}"


@pytest.mark.parametrize(
    ("hotel", "header", "arrival"),
    [
        ("Asia/Shanghai", "arrival", "2037-05-12T16:00:00Z"),
        ("Asia/Shanghai", "arrival", "2037-05-12 22:30:00.000+00"),
        ("Asia/Shanghai", "arrival", "5/12/2037 6:00 PM GMT-4"),
        ("Asia/Shanghai", "Arrival (UTC)", "2037-05-12 16:00"),
        ("Asia/Shanghai", "ArrivalUtc", "2037-05-12 16:00"),
        ("Asia/Shanghai", "arrival", "2037-05-13 23:00"),
        ("America/Denver", "arrival", "2037-05-14T02:00:00Z"),
        ("America/Denver", "arrival", "2037-05-13T00:00:00Z"),
    ],
)
def test_a_moment_falls_on_the_hotels_own_day(hotel, header, arrival):
    zone(hotel)
    load("reservations", f"reference;room_type;{header};departure", f"R1;Double;{arrival};5/15/2037")
    assert Stay.objects.get().arrival_date == date(2037, 5, 13)


def test_a_time_in_utc_is_the_hotels_time_or_stops_it():
    load(*stay("arrival_time", "2037-05-13T08:30:00Z"))
    assert Stay.objects.get().arrival_time == time(16, 30)
    assert "UTC" in stop(*stay("Check in time (UTC)", "08:30")).message


@pytest.mark.parametrize("cell", ["11, 12", "11/12", "601 & 602", "601-603", "601 602", "A1 ve A2", "601、602"])
def test_several_rooms_in_one_cell_stop_it(cell):
    assert f"“{cell}” names several rooms" in stop(*stay("room", cell)).message
    assert "several rooms" in stop("rooms", "room;room_type", f"{cell};Double").message


@pytest.mark.parametrize("cell", ["B-12", "2/14", "Villa 3", "12A", "1-101"])
def test_one_room_may_have_any_name(cell):
    load(*stay("room", cell))
    assert Stay.objects.get().room.number == cell


@pytest.mark.parametrize("cell", ["0305", "Room 305", "305房"])
def test_a_known_room_in_another_spelling_is_not_added_again(cell):
    assert "there is a room 305" in stop(*stay("room", cell)).message


@pytest.mark.parametrize("header", ["Space number", "Номер"])
def test_other_systems_words_for_a_room(header):
    load(*stay(header, "305"))
    assert Stay.objects.get().room.number == "305"


def test_unassigned_is_no_room():
    load(*stay("room", "Unassigned"))
    assert (Stay.objects.get().room, Room.objects.count()) == (None, 3)


@pytest.mark.parametrize(
    "header", ["No. of Rooms", "Rooms", "Oda Sayısı", "Количество номеров", "间数", "Anzahl Zimmer"]
)
def test_a_count_of_rooms_stops_it_unless_it_is_one(header):
    assert header in stop(*stay(header, "2")).message
    assert load(*stay(header, "1")).created == 1


@pytest.mark.parametrize(
    ("header", "cell", "column"),
    [
        ("Assigned room", "305", "room"),
        ("Room (requested)", "305", "room"),
        ("Cancelled on", "2037-04-01", "status"),
        ("Stage", "İptal", "status"),
        ("Time zone", "UTC", "time_zone"),
    ],
)
def test_a_column_that_would_be_dropped_is_named(header, cell, column):
    fault = stop(*stay(header, cell))
    assert (fault.column, header in fault.message) == (column, True)


def test_columns_that_change_nothing_are_left_out():
    headers = "Nights;Adults;Room rate;Room nights;Booked on;Cancellation policy;Cancelled;Source;Discount"
    assert load(*stay(headers, "2;2;120;2;2037-01-05T22:00:00Z;Flexible;No;Direct;10%")).created == 1


def test_an_arrival_of_a_type_that_no_room_has_stops_it_until_the_type_is_mapped():
    file = stay("room", "", room_type="Çift Kişilik Oda")
    fault = stop(*file)
    assert (fault.option, "Çift Kişilik Oda" in fault.message, "Double, Suite" in fault.message) == (
        "values",
        True,
        True,
    )
    load(*file, values={"room_type": {"Çift Kişilik Oda": "Double"}})
    assert load(*file).unchanged == 1
    assert Stay.objects.get().room_type.name == "Double"


def test_such_a_type_is_only_noted_where_the_stay_has_its_room():
    assert '"DBL"' in load(*stay("room", "11", room_type="DBL")).notes[0]


@pytest.mark.parametrize(
    ("words", "status"),
    [
        (["Onaylandı", "ПОДТВЕРЖДЕНО", "已确认"], "booked"),
        (["GİRİŞ YAPTI", "Проживает", "在住"], "in_house"),
        (["Çıkış yaptı", "Выехал", "已退房"], "departed"),
        (["İptal", "Отменена", "已取消"], "cancelled"),
        (["Gelmedi", "Незаезд", "未到"], "no_show"),
    ],
)
def test_statuses_in_turkish_russian_and_chinese(words, status):
    rows = (f"{word},Double,2037-05-13,2037-05-15,{word}" for word in words)
    load("reservations", "reference,room_type,arrival,departure,status", *rows)
    assert list(Stay.objects.values_list("status", flat=True)) == [status] * 3


def test_rooms_statuses_too():
    load("rooms", "Oda No,Oda Tipi,Durum", "11,Double,Arızalı", "12,Double,На ремонте", "305,Suite,空房")
    assert list(Room.objects.filter(status="in_service").values_list("number", flat=True)) == ["305"]
