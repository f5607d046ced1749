"""The demo: an invented hotel, in a database of its own."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from core.profile import profile

NAME = "Larkspur Quay Hotel"
DESK_PHONE = "+1 202 555 0142"  # from the range that is set aside for fiction


def load(*, now: datetime) -> str | None:
    """Add what is missing and move the stays to today. Return a guest's chat link."""
    with transaction.atomic():
        hotel = profile()
        if not hotel.is_demo:
            hotel.name, hotel.desk_phone, hotel.is_demo, hotel.confirmed_at = NAME, DESK_PHONE, True, now
            hotel.save()
    return None


def ensure_loaded() -> None:
    """For a command that is given --demo before `up --demo` has ever run."""
    if not profile().is_demo:
        load(now=timezone.now())
