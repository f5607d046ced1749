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
from hotel.rules.errands import deadline
from hotel.services import events, marks
from hotel.services.locks import lock_hotel
from hotel.services.outcomes import TaskOutcome, TaskResult
from hotel.services.worklist import create_task, move_task

MOST_OF_AN_ITEM = 20
MOST_ACTIVE = 20
LONGEST_NOTE = 8000


@transaction.atomic(savepoint=False)
def open_task(
    *,
    stay_id: int,
    kind: str,
    items: Mapping[str, int] | None = None,
    note: str = "",
    wanted_at: datetime | None = None,
    now: datetime,
) -> TaskOutcome:
    """Ask for something. Asking again for what an active task covers chases that task, or gives it the new time."""
    kind, items = Task.Kind(kind), _counted(kind, items or {})
    # An alarm does not queue behind an import.
    policy = selectors.policy() if kind is Task.Kind.EMERGENCY else lock_hotel()
    stay = selectors.find_stay(stay_id)
    for_room = kind in (Task.Kind.HOUSEKEEPING, Task.Kind.MAINTENANCE)
    if for_room and not stay.is_live:
        return TaskOutcome(TaskResult.STAY_OVER)
    active = _active_tasks(stay_id)
    due_at = deadline(kind, items, wanted_at, now, policy.time_allowed(kind))
    marks.follow_request(stay, items, wanted_at, now)
    for task in active:
        if task.kind == kind and task.room_id == stay.room_id and _covers(task, items, note):
            if wanted_at in (None, task.wanted_at):
                _chase(task, note, now)
                return TaskOutcome(TaskResult.ALREADY_OPEN, task)
            task.wanted_at, task.due_at = wanted_at, due_at
            return _changed(task, note, now)
    if for_room and (len(active) >= MOST_ACTIVE or _too_many(items)):
        return TaskOutcome(TaskResult.TOO_MANY)
    fields = {"items": item_lines(items), "note": note[:LONGEST_NOTE], "wanted_at": wanted_at, "due_at": due_at}
    return TaskOutcome(TaskResult.OPENED, create_task(stay, kind, policy, now, actor=None, **fields))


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
def set_quantity(*, stay_id: int, task_id: int, item: str, quantity: int, note: str = "", now: datetime) -> TaskOutcome:
    """None of an item takes it off the request, and a request with nothing left is cancelled."""
    task = _lock_task(stay_id, task_id)
    if item not in task.quantities or task.kind not in (Task.Kind.HOUSEKEEPING, Task.Kind.MAINTENANCE):
        raise Missing("That request has no such item.")
    items = _counted(task.kind, task.quantities | {item: quantity})
    if not items or not task.is_active:
        return cancel_task(stay_id=stay_id, task_id=task_id, now=now)
    if _too_many(items):
        return TaskOutcome(TaskResult.TOO_MANY, task)
    task.items = item_lines(items)
    return _changed(task, note, now)


@transaction.atomic(savepoint=False)
def report_false_alarm(*, stay_id: int, note: str = "", now: datetime) -> TaskOutcome:
    """Only staff end an alarm: a guest may be made to say this."""
    alarms = selectors.guest_tasks(stay_id).active().filter(kind=Task.Kind.EMERGENCY).order_by("id")
    task = None
    for task in alarms.select_for_update(of=["self"], no_key=True):
        task.false_alarm_at, task.note = now, _with_note(task, note)
        task.save(update_fields=["false_alarm_at", "note"])
        audit.record("task.false_alarm", task, actor=None, now=now)
        events.task_changed("changed", task, now)
    return TaskOutcome(TaskResult.FALSE_ALARM if task else TaskResult.CLOSED, task)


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
    marks.follow_cancellation(task, now)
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
    """A fault or an alarm that is reported twice is still one."""
    counts = kind in (Task.Kind.HOUSEKEEPING, Task.Kind.DESK)
    return {item: count if counts else 1 for item, count in items.items() if count > 0}


def _too_many(items: Mapping[str, int]) -> bool:
    return any(count > MOST_OF_AN_ITEM for count in items.values())


def _covers(task: Task, items: Mapping[str, int], note: str) -> bool:
    if task.kind == Task.Kind.EMERGENCY:
        return task.status == Task.Status.OPEN  # once it is taken on the alarm is silent, and must sound again
    if task.kind == Task.Kind.DESK and not items:
        return not task.items
    if items:
        return Counter(items) <= Counter(task.quantities)
    return not task.items and note.casefold() in task.note.casefold()


def _with_note(task: Task, note: str) -> str:
    return task.note if note in task.note else f"{task.note}\n{note}".strip()[:LONGEST_NOTE]


def _changed(task: Task, note: str, now: datetime) -> TaskOutcome:
    task.note = _with_note(task, note)
    task.save(update_fields=["items", "note", "wanted_at", "due_at"])
    audit.record("task.amended", task, actor=None, now=now)
    events.task_changed("changed", task, now)
    return TaskOutcome(TaskResult.CHANGED, task)


def _chase(task: Task, note: str, now: datetime) -> None:
    task.times_chased, task.note, task.false_alarm_at = task.times_chased + 1, _with_note(task, note), None
    task.save(update_fields=["times_chased", "note", "false_alarm_at"])
    audit.record("task.chased", task, actor=None, now=now)
    events.task_changed("chased", task, now)
