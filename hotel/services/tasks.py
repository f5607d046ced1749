"""What a guest can ask staff to do. Each call is bound to one stay."""

from collections import Counter
from collections.abc import Mapping
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from core import audit
from core.compiled import compiled
from core.errors import Missing
from hotel import selectors
from hotel.models import Task
from hotel.services import events
from hotel.services.locks import lock_hotel
from hotel.services.outcomes import TaskOutcome, TaskResult
from hotel.services.worklist import create_task, move_task

MOST_OF_AN_ITEM = 20
MOST_ACTIVE = 20
LONGEST_NOTE = 8000


@transaction.atomic(savepoint=False)
def open_task(
    *, stay_id: int, kind: str, items: Mapping[str, int] | None = None, note: str = "", now: datetime
) -> TaskOutcome:
    """Ask for something. Asking again for what an active task covers chases that task instead."""
    kind, items = Task.Kind(kind), _counted(kind, items or {})
    # An alarm does not queue behind an import.
    policy = selectors.policy() if kind is Task.Kind.EMERGENCY else lock_hotel()
    stay = selectors.find_stay(stay_id)
    for_room = kind in (Task.Kind.HOUSEKEEPING, Task.Kind.MAINTENANCE)
    if for_room and not stay.is_live:
        return TaskOutcome(TaskResult.STAY_OVER)
    active = _active_tasks(stay_id)
    for task in active:
        if task.kind == kind and task.room_id == stay.room_id and _covers(task, items, note):
            _chase(task, note, now)
            return TaskOutcome(TaskResult.ALREADY_OPEN, task)
    if for_room and (len(active) >= MOST_ACTIVE or _too_many(items)):
        return TaskOutcome(TaskResult.TOO_MANY)
    task = create_task(stay, kind, policy, now, items=item_lines(items), note=note[:LONGEST_NOTE])
    return TaskOutcome(TaskResult.OPENED, task)


@transaction.atomic(savepoint=False)
def add_to_task(*, stay_id: int, task_id: int, items: Mapping[str, int], note: str = "", now: datetime) -> TaskOutcome:
    """Add to a request. If it is done or cancelled already, the addition becomes a request of its own."""
    task = _lock_task(stay_id, task_id)
    if not task.is_active:
        return open_task(stay_id=stay_id, kind=task.kind, items=items, note=note, now=now)
    total = _counted(task.kind, Counter(task.quantities) + Counter(items))
    if _too_many(total):
        return TaskOutcome(TaskResult.TOO_MANY, task)
    task.items, task.note = item_lines(total), _with_note(task, note)
    task.save(update_fields=["items", "note"])
    audit.record("task.extended", task, actor=None, now=now)
    events.task_changed("changed", task, now)
    return TaskOutcome(TaskResult.ADDED, task)


@transaction.atomic(savepoint=False)
def chase_task(*, stay_id: int, task_id: int, now: datetime) -> TaskOutcome:
    task = _lock_task(stay_id, task_id)
    if not task.is_active:
        return TaskOutcome(TaskResult.CLOSED, task)
    _chase(task, "", now)
    return TaskOutcome(TaskResult.CHASED, task)


@transaction.atomic(savepoint=False)
def cancel_task(*, stay_id: int, task_id: int, now: datetime) -> TaskOutcome:
    task = _lock_task(stay_id, task_id)
    if not task.is_active:
        return TaskOutcome(TaskResult.CLOSED, task)
    if task.kind == Task.Kind.EMERGENCY:
        return TaskOutcome(TaskResult.NOT_CANCELLABLE, task)
    move_task(task, Task.Status.CANCELLED, now)
    return TaskOutcome(TaskResult.CANCELLED, task)


def item_lines(items: Mapping[str, int]) -> list[dict[str, object]]:
    return [{"item": item, "quantity": quantity} for item, quantity in items.items()]


@compiled
def _active_tasks(stay_id: int) -> QuerySet[Task]:
    return selectors.guest_tasks(stay_id).active()


def _lock_task(stay_id: int, task_id: int) -> Task:
    lock_hotel()
    task = selectors.guest_tasks(stay_id).select_related("stay", "room").filter(pk=task_id).first()
    if task is None:
        raise Missing("This stay has no such request.")
    return task


def _counted(kind: str, items: Mapping[str, int]) -> dict[str, int]:
    """Only housekeeping brings things: a fault reported twice is still one fault."""
    return {item: count if kind == Task.Kind.HOUSEKEEPING else 1 for item, count in items.items() if count > 0}


def _too_many(items: Mapping[str, int]) -> bool:
    return any(count > MOST_OF_AN_ITEM for count in items.values())


def _covers(task: Task, items: Mapping[str, int], note: str) -> bool:
    if task.kind == Task.Kind.EMERGENCY:
        return task.status == Task.Status.OPEN  # once it is taken on the alarm is silent, and must sound again
    if task.kind == Task.Kind.DESK:
        return True
    if items:
        return Counter(items) <= Counter(task.quantities)
    return not task.items and note.casefold() in task.note.casefold()


def _with_note(task: Task, note: str) -> str:
    return task.note if note in task.note else f"{task.note}\n{note}".strip()[:LONGEST_NOTE]


def _chase(task: Task, note: str, now: datetime) -> None:
    task.times_chased, task.note = task.times_chased + 1, _with_note(task, note)
    task.save(update_fields=["times_chased", "note"])
    audit.record("task.chased", task, actor=None, now=now)
    events.task_changed("chased", task, now)
