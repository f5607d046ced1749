"""Finds the modules through which an app plugs in: roles, tasks, console, api, urls."""

from functools import cache
from importlib import import_module
from types import ModuleType

from django.utils.module_loading import module_has_submodule

APPS = ("hotel", "invoices", "conversations", "memory", "core", "config")


@cache
def app_modules(*names: str, skip: str = "") -> tuple[ModuleType, ...]:
    """From each app, the first of these modules that it has."""
    found = []
    for app in APPS:
        name = next((name for name in names if module_has_submodule(import_module(app), name)), None)
        if name and app != skip:
            found.append(import_module(f"{app}.{name}"))
    return tuple(found)
