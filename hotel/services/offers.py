"""Puts times to a guest. The caller holds the lock."""

from datetime import time, timedelta

from core.models import User
from hotel.models import Offer, Wish
from hotel.rules.times import Reason, Verdict
from hotel.selectors.situation import Situation

# Refusals that a change in the hotel, or the next day, can undo.
MAY_LIFT = (Reason.ROOM_NOT_READY, Reason.OUT_OF_SERVICE, Reason.NOT_OPEN_YET, Reason.PAST_LIMIT)


def make_offer(at: Situation, clock: time, origin: Offer.Origin, made_by: User | None = None) -> Offer:
    """Offer a time that the rule allows, in place of any open offer of that kind."""
    ruling = at.rule_on(clock)
    expires_at = at.stay.moment(at.kind, clock)
    if origin not in (Offer.Origin.FREED, Offer.Origin.MANAGER):  # those two reach a guest who may not be looking
        expires_at = min(expires_at, at.now + timedelta(minutes=at.policy.offer_minutes))
    Offer.objects.filter(stay=at.stay, kind=at.kind, status=Offer.Status.OPEN).update(status=Offer.Status.CLOSED)
    return Offer.objects.create(
        stay=at.stay,
        kind=at.kind,
        time=clock,
        fee=ruling.fee,
        origin=origin,
        needs_manager=ruling.verdict is Verdict.MANAGER and made_by is None,
        made_by=made_by,
        created_at=at.now,
        expires_at=expires_at,
    )


def offer_nearest(at: Situation, wanted: time, origin: Offer.Origin) -> Offer | None:
    nearest = at.nearest_grant(wanted)
    return None if nearest is None else make_offer(at, nearest, origin)


def remember_wish(at: Situation, wanted: time, reason: Reason) -> None:
    if reason in MAY_LIFT:
        Wish.objects.update_or_create(stay=at.stay, kind=at.kind, defaults={"time": wanted})
