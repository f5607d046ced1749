"""Work for django-q2. Delivery is at least once and unordered, so a task takes ids and can run twice.

There are three lanes, each a queue with workers of its own, so that slow work never stands in front of urgent work.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from django.apps import apps
from django.utils.module_loading import import_string

from core.discovery import app_modules

Task = TypeVar("Task", bound=Callable[..., Any])
MINUTE, HOUR = 60, 3600


@dataclass(frozen=True)
class Lane:
    name: str
    workers: int
    seconds: int  # for one attempt, after which it is cut off
    pauses: tuple[int, ...]  # seconds before each further attempt


URGENT = Lane("urgent", workers=2, seconds=MINUTE, pauses=(2, 10, 30, MINUTE, 3 * MINUTE))
OUTSIDE = Lane("outside", workers=3, seconds=150, pauses=(10, 30, *(n * MINUTE for n in (1, 2, 4, 8, 15, 30, 60))))
BULK = Lane("bulk", workers=2, seconds=2 * HOUR, pauses=(5, 20, MINUTE, 3 * MINUTE))
LANES = (URGENT, OUTSIDE, BULK)


@dataclass(frozen=True)
class Terms:
    """How a task is run."""

    title: str  # what staff read if it is given up on
    lane: Lane = BULK
    yields: bool = False  # it comes in numbers, so the rest of its lane goes first
    when_given_up: Callable[..., None] | None = None  # takes the task's ids and a `reason`


class NotYet(Exception):
    """Raised by a task that has to let another finish first. It runs again shortly, and no attempt is counted."""


class Hopeless(Exception):
    """Raised by a task that another attempt would not help. It is given up on at once, with this message."""


_terms: dict[str, Terms] = {}
_periodic: dict[str, int] = {}


def path_of(function: Callable[..., Any] | str) -> str:
    return function if isinstance(function, str) else f"{function.__module__}.{function.__qualname__}"


def enqueue(function: Callable[..., Any] | str, *ids: int | str) -> None:
    """Queue a module-level function, or its dotted path. The entry commits or rolls back with the caller."""
    # By name, since this module loads before Django's models do.
    import_string("django_q.tasks.async_task")(path_of(function), *ids)


def task(
    title: str, lane: Lane, *, yields: bool = False, when_given_up: Callable[..., None] | None = None
) -> Callable[[Task], Task]:
    """Give a function its lane; without this it is bulk work. An app's `tasks` module must hold or import it."""

    def register(function: Task) -> Task:
        _terms[path_of(function)] = Terms(title, lane, yields, when_given_up)
        return function

    return register


def periodic(*, minutes: int) -> Callable[[Task], Task]:
    """Run a function without arguments, from an app's `tasks` module, every so many minutes."""

    def register(function: Task) -> Task:
        _periodic[path_of(function)] = minutes
        return function

    return register


def is_declared(path: str) -> bool:
    app_modules("tasks")
    return path in _terms or path in _periodic


def is_periodic(path: str) -> bool:
    app_modules("tasks")
    return path in _periodic


def terms_of(path: str) -> Terms:
    app_modules("tasks")
    return _terms.get(path) or Terms(path.rpartition(".")[2].replace("_", " ").capitalize())


def install_schedules(**_: Any) -> None:
    """Make django-q2's schedule table match the code."""
    app_modules("tasks")
    schedules = apps.get_model("django_q", "Schedule").objects
    schedules.exclude(name__in=_periodic).delete()
    for path, minutes in _periodic.items():
        schedules.update_or_create(name=path, defaults={"func": path, "schedule_type": "I", "minutes": minutes})
