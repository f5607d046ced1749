"""Gathers the facts on which the rule decides."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from decimal import Decimal

from core.profile import hotel_zone
from hotel.models import Approval, Fee, Kind, Policy, Stay
from hotel.rules.clock import DAY, clock_time, minutes, minutes_into
from hotel.rules.times import FREE, Facts, Ruling, Verdict, nearest_grant, rule_on, slot_of, times_with
from hotel.selectors.plans import Plans


@dataclass
class Situation:
    """One stay's checkout or check-in, as the hotel stands at `now`."""

    policy: Policy
    stay: Stay
    kind: Kind
    now: datetime
    facts: Facts
    pending: Approval | None  # as stored: it may be overdue
    circumstances: str  # differs whenever a manager would be deciding on other facts

    @property
    def current(self) -> time:
        return self.stay.time_for(self.kind, self.policy)

    @property
    def opens_at(self) -> datetime:
        return self.stay.moment(self.kind, time.min) - timedelta(days=self.policy.requests_open_days)

    def rule_on(self, wanted: time) -> Ruling:
        return rule_on(self.facts, minutes(wanted))

    def nearest_grant(self, wanted: time) -> time | None:
        minute = nearest_grant(self.facts, minutes(wanted))
        return None if minute is None else clock_time(minute)

    def times_with(self, verdict: Verdict) -> list[time]:
        return [clock_time(minute) for minute in times_with(self.facts, verdict)]

    def beyond(self, clock: time, limit: time) -> bool:
        return self.facts.beyond(minutes(clock), minutes(limit))

    def for_manager(self) -> "Situation":
        """A manager is not bound by an earlier rejection."""
        return replace(self, facts=replace(self.facts, rejected=None))


def situation(stay: Stay, kind: str, policy: Policy, now: datetime, plans: Plans | None = None) -> Situation:
    kind, day, limits = Kind(kind), stay.day_for(kind), policy.limits(kind)
    room_limit = (plans or Plans([(stay, kind)], policy, now)).room_limit(stay, kind)
    circumstances = f"{day} {stay.room_id} {room_limit} {limits.automatic} {limits.manager}"
    approvals = Approval.objects.filter(
        stay=stay, kind=kind, status__in=(Approval.Status.PENDING, Approval.Status.REJECTED)
    )
    rejected = [minutes(approval.requested_time) for approval in approvals if approval.circumstances == circumstances]
    facts = Facts(
        kind=kind,
        now=minutes_into(day, now, hotel_zone()),
        standard=minutes(stay.standard_time(kind, policy)),
        current=minutes(stay.time_for(kind, policy)),
        automatic_limit=minutes(limits.automatic),
        manager_limit=minutes(limits.manager),
        room_limit=room_limit,
        stay_over=not stay.is_live,
        checked_in=stay.status == Stay.Status.IN_HOUSE,
        opens=-DAY * policy.requests_open_days,
        in_service=stay.room is None or stay.room.in_service,
        slot_minutes=policy.slot_minutes,
        full_slots=_full_slots(stay, kind, policy),
        rejected=min(rejected, key=kind.reach, default=None),
        fee=_fee_due(stay, kind, limits.fee),
        free_limit=minutes(limits.free),
    )
    pending = next((approval for approval in approvals if approval.status == Approval.Status.PENDING), None)
    return Situation(policy, stay, kind, now, facts, pending, circumstances)


def _full_slots(stay: Stay, kind: Kind, policy: Policy) -> frozenset[int]:
    cap, length = policy.limits(kind).cap, policy.slot_minutes
    if cap is None:
        return frozenset()
    day = {"departure_date" if kind is Kind.CHECKOUT else "arrival_date": stay.day_for(kind)}
    others = Stay.objects.live().filter(**day).exclude(pk=stay.pk).exclude(**{f"granted_{kind}": None})
    taken = Counter(slot_of(kind, minutes(at), length) for at in others.values_list(f"granted_{kind}", flat=True))
    return frozenset(slot for slot in {slot_of(kind, minute, length) for minute in range(DAY)} if taken[slot] >= cap)


def _fee_due(stay: Stay, kind: Kind, fee: Decimal) -> Decimal:
    posted = Fee.objects.filter(stay=stay, kind=kind, service_date=stay.day_for(kind), voided_at=None)
    return fee if fee and not posted.exists() else FREE
