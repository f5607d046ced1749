"""The hotel's name, zone, currency and phone."""

import time
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver

from core import audit
from core.access import require
from core.editing import apply_changes
from core.models import Profile, User

# Every request needs the zone. Other processes see a change this many seconds late.
FRESH_SECONDS = 2.0
_cached: tuple[float, Profile] | None = None


def profile() -> Profile:
    """The one row, made on first use."""
    global _cached
    cached = _cached
    if cached is None or time.monotonic() > cached[0]:
        row, _ = Profile.objects.get_or_create(id=1, defaults={"time_zone": settings.FIRST_TIME_ZONE})
        cached = _cached = (time.monotonic() + FRESH_SECONDS, row)
    return cached[1]


def hotel_zone() -> ZoneInfo:
    return ZoneInfo(profile().time_zone)


@receiver(post_save, sender=Profile)
def forget_profile(**_: Any) -> None:
    global _cached
    _cached = None


@transaction.atomic
def update_profile(*, actor: User | None, now: datetime, **changes: Any) -> Profile:
    require(actor, "core.change_profile")
    row = Profile.objects.select_for_update().get(id=profile().id)
    row.confirmed_at = now
    changed = apply_changes(row, changes)
    audit.record("profile.changed", row, actor=actor, now=now, **changed)
    transaction.on_commit(forget_profile)
    return row


@transaction.atomic
def hide_checklist(*, hidden: bool, actor: User | None, now: datetime) -> None:
    """Apart from `update_profile`, which would count the zone and the currency as confirmed."""
    require(actor, "core.change_profile")
    row = Profile.objects.select_for_update().get(id=profile().id)
    if changed := apply_changes(row, {"hides_checklist": hidden}):
        audit.record("profile.changed", row, actor=actor, now=now, **changed)
    transaction.on_commit(forget_profile)
