"""Work that the worker has stopped trying. It stays in sight until someone sends it again or dismisses it."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.db import transaction

from core import audit
from core.access import require
from core.errors import Conflict, Missing
from core.models import GivenUpWork, User
from core.queue import enqueue, path_of, terms_of

Function = Callable[..., Any] | str


def record(function: Function, *ids: int | str, reason: str, now: datetime, title: str = "") -> None:
    """`function` and `ids` are the task that would send it again. `reason` holds no guest's name, address or words."""
    path = path_of(function)
    facts = {"title": title or terms_of(path).title, "reason": reason, "given_up_at": now}
    GivenUpWork.objects.update_or_create(function=path, ids=list(ids), defaults=facts)


def forget(function: Function, *ids: int | str) -> None:
    """It has been done, or sent again, in some other way."""
    GivenUpWork.objects.filter(function=path_of(function), ids=list(ids)).delete()


@transaction.atomic
def send_again(*, work_id: int, actor: User | None, now: datetime) -> None:
    work = _settle(work_id, "work.resent", actor, now)
    if not work.function:
        raise Conflict("Nobody knows what this task was, so it can only be dismissed.", code="unreadable")
    enqueue(work.function, *work.ids)


@transaction.atomic
def dismiss(*, work_id: int, actor: User | None, now: datetime) -> None:
    _settle(work_id, "work.dismissed", actor, now)


def _settle(work_id: int, action: str, actor: User | None, now: datetime) -> GivenUpWork:
    require(actor, "core.change_givenupwork")
    work = GivenUpWork.objects.select_for_update().filter(pk=work_id).first()
    if work is None:
        raise Missing("That has already been sent again or dismissed.")
    audit.record(action, None, actor=actor, now=now, work=work.title, ids=work.ids)
    work.delete()
    return work
