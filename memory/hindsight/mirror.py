"""Keeps Hindsight's bank in step with the rows. Each row says whether it is mirrored, so an outage loses nothing."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from time import monotonic

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from core.locks import holding, if_free
from memory.hindsight import service
from memory.hindsight.service import HindsightUnavailable
from memory.models import STANDING, Memory, Mirror

BATCH = 20
SECONDS_A_BATCH = 90
REFUSALS = (400, 413, 422)  # of one request; the server itself is well
PAUSE = timedelta(seconds=30)
LOCK = "mirror"  # one sender at a time, or an old version of a memory could land after the new one
_MIRRORED = ("kind", "text", "tags", "true_date", "until_date", "withdrawn_at")


def state() -> Mirror:
    return Mirror.objects.get_or_create(id=1)[0]


def waiting() -> QuerySet[Memory]:
    return Memory.objects.filter(mirrored=False)


def is_set_up(mirror: Mirror) -> bool:
    """Whether the bank was made on the server that is set now."""
    return mirror.server == _server()


def is_paused(mirror: Mirror, now: datetime) -> bool:
    return mirror.failed_at is not None and now < mirror.failed_at + PAUSE


@contextmanager
def health_noted(mirror: Mirror) -> Iterator[None]:
    """A failure pauses further calls for a while, so that a dead server does not slow every question."""
    try:
        yield
    except HindsightUnavailable as failure:
        if failure.status not in REFUSALS:
            mirror.failed_at = timezone.now()
            Mirror.objects.update(failed_at=mirror.failed_at, failure=str(failure))
        raise
    if mirror.failed_at:
        mirror.failed_at = None
        Mirror.objects.update(failed_at=None, failure="")


def catch_up(*, seconds: float) -> bool:
    """Send what is waiting, for about that long. True if time ran out first."""
    if is_paused(state(), timezone.now()):
        return False
    deadline = monotonic() + seconds
    with if_free(LOCK) as alone:
        return alone and any(monotonic() > deadline for _ in _send_waiting())


def rebuild(advance: Callable[[int], object]) -> None:
    """Empty the bank and fill it again. If this is interrupted, the worker carries on from there."""
    with holding(LOCK, seconds=2 * SECONDS_A_BATCH):
        start_again()
        for count in _send_waiting():
            advance(count)


def start_again() -> None:
    """Have the next catch-up empty the bank and fill it again."""
    Mirror.objects.update(server="", failed_at=None, failure="")


def _send_waiting() -> Iterator[int]:
    mirror = state()
    if not is_set_up(mirror):
        _set_up(mirror)
    refused: list[int] = []
    size = BATCH
    # Terms first.
    while batch := list(waiting().exclude(pk__in=refused).order_by("-kind", "id")[:size]):
        try:
            yield _send(mirror, batch)
        except HindsightUnavailable as failure:
            if failure.status not in REFUSALS or len(refused) >= BATCH:
                raise
            # Go on one at a time, so that a memory which the server will not take holds up no other.
            refused += [batch[0].pk] if size == 1 else []
            size = 1
    if refused:
        raise HindsightUnavailable(f"it refused {len(refused)} of the memories")


def _set_up(mirror: Mirror) -> None:
    with health_noted(mirror):
        service.delete_bank(mirror.bank, seconds=SECONDS_A_BATCH)
        service.create_bank(mirror.bank, seconds=SECONDS_A_BATCH)
    with transaction.atomic():
        Memory.objects.filter(STANDING, mirrored=True).update(mirrored=False)
        Mirror.objects.update(server=_server())


def _send(mirror: Mirror, batch: Sequence[Memory]) -> int:
    with health_noted(mirror):
        service.replace(mirror.bank, batch, seconds=SECONDS_A_BATCH)
    for row in batch:
        # One that changed while it was on its way goes on waiting.
        Memory.objects.filter(pk=row.pk, **{name: getattr(row, name) for name in _MIRRORED}).update(mirrored=True)
    return sum(not row.withdrawn_at for row in batch)


def _server() -> str:
    return hashlib.sha256(service.address().encode(errors="replace")).hexdigest()
