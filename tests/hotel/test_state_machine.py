"""A small hotel under random requests, decisions, moves, imports and passing time.

The checks do not use the product's rule: whether the rooms suffice is settled by trying every assignment.
"""

from collections import Counter
from contextlib import suppress
from datetime import time, timedelta
from itertools import permutations

import pytest
from django.db import connection, transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from core.errors import Refusal
from core.models import User
from hotel import selectors
from hotel.models import Approval, Fee, Kind, Notice, Offer, Room, Stay
from hotel.rules.clock import minutes
from hotel.services import stays, times
from hotel.services.approvals import decide_approval
from hotel.services.notices import settle_notice
from hotel.services.sweep import sweep
from tests.hotel.factories import DAY, ArrivalFactory, RoomFactory, StayFactory, at, set_policy
from tests.hotel.steps import load, row_of

ROOMS = ["1", "2", "3"]
LEAVERS, ARRIVALS = ["out1", "out2", "out3"], ["in1", "in2", "in3"]
TURNOVER = 60
anyone = st.sampled_from(LEAVERS + ARRIVALS)
pick = st.integers(0, 5)
seen = Counter()


def clocks(*texts):
    return st.sampled_from([time.fromisoformat(text) for text in texts])


def kind_of(reference):
    return Kind.CHECKOUT if reference in LEAVERS else Kind.CHECKIN


def grants():
    return {stay.reference: stay.granted(kind_of(stay.reference)) for stay in Stay.objects.all()}


def late_arrivals(overrides):
    """The fewest arrivals on DAY that find no ready room, with these stays' times in place of their own."""
    policy, live = selectors.policy(), list(Stay.objects.live().select_related("room"))
    ready = dict.fromkeys(Room.objects.filter(status="in_service").values_list("number", flat=True), 0)
    arrivals = []
    for stay in live:
        kind, room = kind_of(stay.reference), stay.room and stay.room.number
        minute = minutes(overrides.get(stay.reference) or stay.time_for(kind, policy))
        if kind is Kind.CHECKIN:
            arrivals.append((room if room in ready else None, minute))
        elif room in ready:
            ready[room] = minute + TURNOVER if stay.departure_date == DAY else 10_000
    assigned = {room: minute for room, minute in arrivals if room}
    waiting = [minute for room, minute in arrivals if not room]
    spare = [minute for room, minute in ready.items() if room not in assigned] + [10_000] * len(waiting)
    best = min(sum(map(int.__gt__, rooms, waiting)) for rooms in permutations(spare, len(waiting)))
    return best + sum(ready[room] > minute for room, minute in assigned.items())


class Hotel(RuleBasedStateMachine):
    @initialize(fee=st.sampled_from([0, 0, 20]), cap=st.sampled_from([None, 1]), assigned=st.integers(0, 2))
    def open(self, fee, cap, assigned):
        self.savepoint = transaction.savepoint()
        self.now, self.sent, self.manager = at("07:00"), [], User.objects.create_user("manager", roles=["admin"])
        set_policy(checkout_fee=fee, checkin_fee=fee, checkout_cap=cap)
        rooms = [RoomFactory(number=number) for number in ROOMS]
        for reference, room in zip(LEAVERS, rooms, strict=True):
            StayFactory(reference=reference, room=room)
        for index, reference in enumerate(ARRIVALS):
            status = "cancelled" if index == 2 else "booked"
            ArrivalFactory(reference=reference, room=rooms[index] if index < assigned else None, status=status)
        # Most of what can go wrong needs a request that is already waiting.
        self.ask_to_leave_late("out3", time(15))
        self.ask_to_arrive_early("in2", time(14))
        self.ask_to_leave_late("out1", time(16))

    def teardown(self):
        """Every run ends with a decision that comes too late and the worker, so that none goes without them."""
        if not hasattr(self, "savepoint"):
            return
        try:
            self.decide(0, ("approve", None), dawdle=True)
            self.the_worker_runs_every_job_again()
            self.the_rows_are_sound()
        finally:
            transaction.savepoint_rollback(self.savepoint)

    def stay(self, reference):
        return selectors.stay_by_reference(reference)

    def watch(self, act):
        """Run something that may grant a time, and judge any grant against the hotel as it was."""
        policy, before = selectors.policy(), grants()
        had = {stay.reference: stay.time_for(kind_of(stay.reference), policy) for stay in Stay.objects.all()}
        with suppress(Refusal):
            act()
        for reference, clock in grants().items():
            kind = kind_of(reference)
            if (
                clock == before[reference]
                or not clock
                or kind.reach(minutes(clock)) < kind.reach(minutes(had[reference]))
            ):
                continue
            stay = self.stay(reference)
            seen[kind] += 1
            assert late_arrivals({}) <= late_arrivals({reference: had[reference]}), "a grant clashed when it was made"
            assert stay.moment(kind, clock) > self.now
            assert stay.room is None or stay.room.in_service
            if clock > time(14) if kind is Kind.CHECKOUT else clock < time(12):
                seen["by a manager"] += 1
                assert stay.approvals.filter(requested_time=clock, status="applied").exists()

    def ask(self, who, clock):
        def ask_and_pay():
            about = {"stay_id": self.stay(who).pk, "now": self.now}
            outcome = times.request_time(kind=kind_of(who), time=clock, **about)
            if outcome.result == "priced":
                times.accept_offer(offer_id=outcome.offer.pk, **about)

        self.watch(ask_and_pay)

    @rule(who=st.sampled_from(LEAVERS), clock=clocks("15:00", "14:00", "13:00", "16:00", "12:00", "17:00"))
    def ask_to_leave_late(self, who, clock):
        self.ask(who, clock)

    @rule(who=st.sampled_from(ARRIVALS), clock=clocks("13:00", "10:00", "12:00", "14:00", "15:00"))
    def ask_to_arrive_early(self, who, clock):
        self.ask(who, clock)

    @rule(
        leaver=st.sampled_from(LEAVERS),
        arrival=st.sampled_from(ARRIVALS),
        hour=st.integers(12, 15),
        first=st.booleans(),
    )
    def two_guests_want_the_same_hour(self, leaver, arrival, hour, first):
        for who in (leaver, arrival) if first else (arrival, leaver):
            self.ask(who, time(hour, 30))
            self.decide(0, ("approve", None), dawdle=False)

    @rule(index=pick)
    def say_yes(self, index):
        if offers := list(Offer.objects.order_by("-id")[:3]):
            offer = offers[index % len(offers)]
            self.watch(lambda: times.accept_offer(stay_id=offer.stay_id, offer_id=offer.pk, now=self.now))

    @rule(
        index=pick,
        answer=st.sampled_from([("approve", None)] * 3 + [("reject", None), ("reject", time(14, 30))]),
        dawdle=st.sampled_from([False] * 5 + [True]),
    )
    def decide(self, index, answer, dawdle):
        if approvals := list(Approval.objects.order_by("-id")[:2]):
            approval = approvals[index % len(approvals)]
            self.now = max(self.now, approval.expires_at) if dawdle else self.now
            seen["decided too late"] += approval.status == "pending" and approval.expires_at <= self.now
            decision = {"decision": answer[0], "offer_time": answer[1], "manager": self.manager}
            self.watch(lambda: decide_approval(approval_id=approval.pk, now=self.now, **decision))

    @rule(who=anyone, other=anyone, room=st.sampled_from([*ROOMS, None]))
    def move_or_swap(self, who, other, room):
        about, before = {"stay_id": self.stay(who).pk, "actor": None, "now": self.now}, grants()
        with suppress(Refusal):
            stays.move_stay(room=room, **about) if room else stays.swap_rooms(other_id=self.stay(other).pk, **about)
        assert grants() == before

    @rule(
        who=st.sampled_from(ARRIVALS),
        clock=clocks("13:00", "15:00", "18:00"),
        status=st.sampled_from(["cancelled", "booked"]),
    )
    def import_an_arrival(self, who, clock, status):
        before = grants()
        with suppress(Refusal):
            load("reservations", row_of(self.stay(who), arrival_time=clock, status=status), now=self.now)
        assert grants() | {who: None} == before | {who: None}

    @rule(who=st.sampled_from(LEAVERS), nights=st.integers(0, 1), status=st.sampled_from(["in_house", "departed"]))
    def import_a_departure(self, who, nights, status):
        row = row_of(self.stay(who), departure=DAY + timedelta(days=nights), status=status)
        with suppress(Refusal):
            load("reservations", row, now=self.now)

    @rule(room=st.sampled_from(ROOMS), status=st.sampled_from(Room.Status.values))
    def import_a_room(self, room, status):
        load("rooms", {"room": room, "room_type": "Double", "status": status}, now=self.now)

    @rule(until=st.sampled_from(["07:00", "08:00", "09:00", "11:40", "13:30"]), swept=st.booleans())
    def time_passes(self, until, swept):
        self.now = max(self.now + timedelta(minutes=5), at(until))
        if swept:
            sweep(now=self.now)

    @rule()
    def the_worker_runs_every_job_again(self):
        def post(notice):
            seen["notices"] += 1
            assert notice.stay.is_live
            self.sent.append((notice.kind, notice.approval_id or notice.offer_id or notice.pk))

        for notice_id in Notice.objects.values_list("id", flat=True):
            settle_notice(notice_id=notice_id, post=post, now=self.now)
        assert len(self.sent) == len(set(self.sent)), "a notice was sent twice"

    @invariant()
    def the_rows_are_sound(self):
        connection.check_constraints()
        for approval in Approval.objects.filter(status="applied"):
            assert approval.decided_at < approval.expires_at, "an expired approval was applied"
        assert max(Counter(Fee.objects.filter(voided_at=None).values_list("stay", "kind")).values(), default=0) <= 1


@pytest.mark.django_db
def test_no_grant_clashes_no_expired_approval_applies_and_no_notice_repeats():
    run_state_machine_as_test(Hotel, settings=settings(max_examples=15, stateful_step_count=20))
    assert all(seen[event] for event in (*Kind, "by a manager", "decided too late", "notices")), seen
