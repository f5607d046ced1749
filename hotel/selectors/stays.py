from datetime import date, datetime

from django.db.models import QuerySet

from core.compiled import compiled
from core.errors import Missing
from core.profile import hotel_zone
from hotel.models import Approval, Notice, Offer, Policy, Room, Stay, Task
from hotel.models.tasks import TaskQuerySet


@compiled
def _policy() -> QuerySet[Policy]:
    return Policy.objects.filter(pk=Policy.ID)


@compiled
def _stay(stay_id: int) -> QuerySet[Stay]:
    return Stay.objects.with_rooms().filter(pk=stay_id)


def policy() -> Policy:
    """The policy as it stands, for reading. A write gets it from `lock_hotel`."""
    return next(iter(_policy()), None) or Policy(pk=Policy.ID)


def today(now: datetime) -> date:
    return now.astimezone(hotel_zone()).date()


def find_stay(stay_id: int) -> Stay:
    for stay in _stay(stay_id):
        return stay
    raise Missing("There is no such reservation.")


def open_offers(stay_id: int, now: datetime) -> QuerySet[Offer]:
    """What a yes could answer: at most one offer of each kind, and none whose notice has yet to reach the guest."""
    offers = Offer.objects.filter(stay_id=stay_id, status=Offer.Status.OPEN, expires_at__gt=now)
    return offers.exclude(notices__status=Notice.Status.DUE).order_by("id")


def approvals_of(stay_id: int) -> QuerySet[Approval]:
    return Approval.objects.filter(stay_id=stay_id).order_by("id")


def guest_tasks(stay_id: int) -> TaskQuerySet:
    """What the guest asked for, without the hotel's own tasks about the stay."""
    return Task.objects.filter(stay_id=stay_id, topic=Task.Topic.REQUEST).order_by("id")


def stay_by_reference(reference: str) -> Stay:
    try:
        return Stay.objects.with_rooms().get(reference=reference)
    except Stay.DoesNotExist:
        raise Missing(f"There is no reservation {reference}.") from None


def find_room(number: str) -> Room:
    try:
        return Room.objects.select_related("room_type").get(number=number)
    except Room.DoesNotExist:
        raise Missing(f"There is no room {number}.") from None
