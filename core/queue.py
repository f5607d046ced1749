"""Work for django-q2. Delivery is at least once and unordered, so a task takes ids and can run twice."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.apps import apps
from django.utils.module_loading import import_string

from core.discovery import app_modules

Task = TypeVar("Task", bound=Callable[..., Any])
_periodic: dict[str, int] = {}


def _path(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__qualname__}"


def enqueue(function: Callable[..., Any] | str, *ids: int | str) -> None:
    """Queue a module-level function, or its dotted path. The entry commits or rolls back with the caller."""
    # By name, since this module loads before Django's models do.
    import_string("django_q.tasks.async_task")(function if isinstance(function, str) else _path(function), *ids)


def periodic(*, minutes: int) -> Callable[[Task], Task]:
    """Run a function without arguments, from an app's `tasks` module, every so many minutes."""

    def register(function: Task) -> Task:
        _periodic[_path(function)] = minutes
        return function

    return register


def install_schedules(**_: Any) -> None:
    """Make django-q2's schedule table match the code."""
    app_modules("tasks")
    schedules = apps.get_model("django_q", "Schedule").objects
    schedules.exclude(name__in=_periodic).delete()
    for path, minutes in _periodic.items():
        schedules.update_or_create(name=path, defaults={"func": path, "schedule_type": "I", "minutes": minutes})
