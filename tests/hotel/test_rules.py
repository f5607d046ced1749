from dataclasses import replace
from decimal import Decimal
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hotel.rules.clock import DAY
from hotel.rules.occupancy import DayPlan, Use
from hotel.rules.times import Facts, Kind, Verdict, nearest_grant, rule_on


def m(clock):
    return int(clock[:2]) * 60 + int(clock[3:])


OUT = Facts(kind=Kind.CHECKOUT, now=m("08:00"), standard=720, current=720, automatic_limit=840, manager_limit=960)
IN = Facts(kind=Kind.CHECKIN, now=m("08:00"), standard=900, current=900, automatic_limit=720, manager_limit=540)


@pytest.mark.parametrize(
    ("facts", "changes", "wanted", "expected", "nearest"),
    [
        (OUT, {}, "14:00", "grant automatic", "14:00"),
        (OUT, {}, "14:01", "manager needs_manager", "14:00"),
        (OUT, {}, "16:00", "manager needs_manager", "14:00"),
        (OUT, {}, "16:01", "refuse past_limit", "14:00"),
        (OUT, {}, "12:00", "keep same_time", "12:15"),
        (OUT, {}, "10:00", "keep within_standard", "12:15"),
        (OUT, {"room_limit": m("13:30")}, "13:30", "grant automatic", "13:30"),
        (OUT, {"room_limit": m("13:20")}, "13:21", "refuse room_not_ready", "13:20"),
        (OUT, {"room_limit": m("12:00")}, "15:00", "refuse room_not_ready", None),
        (OUT, {"in_service": False}, "13:00", "refuse out_of_service", None),
        (OUT, {"in_service": False, "current": 840}, "13:00", "shorten less_than_granted", None),
        (OUT, {"current": 840}, "17:00", "refuse past_limit", None),
        (OUT, {"now": -DAY}, "13:00", "grant automatic", "13:00"),
        (OUT, {"now": -DAY - 1}, "13:00", "refuse not_open_yet", None),
        (OUT, {"now": m("12:30")}, "13:00", "grant automatic", "13:00"),
        (OUT, {"now": m("13:00")}, "13:00", "refuse time_passed", "13:15"),
        (OUT, {"now": m("14:30")}, "14:00", "refuse time_passed", None),
        (OUT, {"stay_over": True}, "13:00", "refuse stay_over", None),
        (OUT, {"cap": 1, "others_granted": (840,)}, "13:01", "manager slot_full", "13:00"),
        (OUT, {"cap": 2, "others_granted": (840,)}, "14:00", "grant automatic", "14:00"),
        (OUT, {"rejected": 900}, "15:00", "refuse rejected_before", "14:00"),
        (OUT, {"rejected": 900}, "15:30", "refuse rejected_before", "14:00"),
        (OUT, {"rejected": 900}, "14:30", "manager needs_manager", "14:00"),
        (IN, {}, "12:00", "grant automatic", "12:00"),
        (IN, {}, "11:59", "manager needs_manager", "12:00"),
        (IN, {}, "09:00", "manager needs_manager", "12:00"),
        (IN, {}, "08:59", "refuse past_limit", "12:00"),
        (IN, {}, "18:00", "keep within_standard", "14:45"),
        (IN, {"room_limit": m("13:00")}, "10:00", "refuse room_not_ready", "13:00"),
        (IN, {"now": m("12:20")}, "12:00", "refuse time_passed", "12:30"),
        (IN, {"checked_in": True}, "12:00", "refuse checked_in", None),
        (IN, {"cap": 1, "others_granted": (720,)}, "12:45", "manager slot_full", "13:00"),
    ],
)
def test_rulings(facts, changes, wanted, expected, nearest):
    facts = replace(facts, **changes)
    ruling = rule_on(facts, m(wanted))
    assert f"{ruling.verdict} {ruling.reason}" == expected
    assert nearest_grant(facts, m(wanted)) == (nearest and m(nearest))


def test_the_fee_begins_beyond_the_free_limit():
    facts = replace(OUT, fee=Decimal(30), free_limit=m("13:00"))
    assert [rule_on(facts, m(clock)).fee for clock in ("13:00", "13:01", "15:00", "17:00")] == [0, 30, 30, 0]


minute = st.integers(0, DAY - 1)


@given(facts=st.sampled_from([OUT, IN]), now=minute, limit=minute, wanted=minute)
def test_nothing_granted_or_offered_is_past_or_leaves_the_room_late(facts, now, limit, wanted):
    facts = replace(facts, now=now, room_limit=limit)
    allowed = [wanted] if rule_on(facts, wanted).verdict in (Verdict.GRANT, Verdict.MANAGER) else []
    for clock in [*allowed, *filter(None, [nearest_grant(facts, wanted)])]:
        assert clock > now
        assert clock <= min(limit, 960) if facts.kind is Kind.CHECKOUT else clock >= max(limit, 540)


def plan(rooms, *uses):
    return DayPlan(60, frozenset(rooms), uses)


def test_an_arrival_with_no_room_takes_an_empty_one_first():
    leaver, arrival = Use(1, 1, leaves=720), Use(2, None, arrives=780)
    assert plan([1, 2], leaver, arrival).needed_at(1, 1) is None
    assert plan([1], leaver, arrival).needed_at(1, 1) == 780


def test_a_room_that_is_promised_for_tonight_is_not_empty():
    uses = Use(1, 1, leaves=720), Use(2, None, arrives=780), Use(3, 2, arrives=1200)
    assert plan([1, 2], *uses).needed_at(1, 1) == 780


def test_an_arrival_whose_room_is_out_of_service_needs_another():
    assert plan([1], Use(1, 1, leaves=720), Use(2, 2, arrives=900)).needed_at(1, 1) == 900


def test_a_guest_with_no_room_on_record_is_still_in_one():
    assert plan([1], Use(1, None, leaves=720), Use(2, 1, arrives=900)).needed_at(1, None) == 900


@given(
    leaves=st.lists(st.integers(600, 900), min_size=1, max_size=4),
    arrives=st.lists(st.integers(660, 1000), min_size=1, max_size=4),
    change=st.integers(1, 240),
)
def test_counting_agrees_with_trying_every_assignment(leaves, arrives, change):
    def fits(leaves, arrives):
        choices = permutations(leaves, len(arrives))
        return any(all(out + 60 <= due for out, due in zip(rooms, arrives, strict=True)) for rooms in choices)

    if not fits(leaves, arrives):
        return
    day = plan(
        range(len(leaves)),
        *(Use(room, room, leaves=out) for room, out in enumerate(leaves)),
        *(Use(10 + number, None, arrives=due) for number, due in enumerate(arrives)),
    )
    later, needed = leaves[0] + change, day.needed_at(0, 0)
    assert (needed is None or later + 60 <= needed) == fits([later, *leaves[1:]], arrives)
    earlier = arrives[0] - change
    assert (earlier >= day.ready_at(10, None, arrives[0])) == fits(leaves, [earlier, *arrives[1:]])
