"""Finds the lists by walking the routes, so that a new one is measured without being named here."""

from django.contrib import admin
from django.urls import get_resolver, reverse

from core.api.views import StaffView
from core.console.pages import PAGES

NOT_A_PAGE = (302, 405)  # it leads to a form, or takes only a POST


def console_lists(browser):
    """The home page, each model's list, and each page of our own that takes no argument."""
    models = [f"{model._meta.app_label}_{model._meta.model_name}_changelist" for model in admin.site._registry]
    pages = [name for route, name, _ in PAGES if "<" not in route]
    paths = [reverse(f"admin:{name}") for name in ("index", *models, *pages)]
    return [path for path in paths if browser.get(path).status_code not in NOT_A_PAGE]


def api_lists():
    """Each staff route that can be read without an argument."""
    return [reverse(route.name) for route in _readable_routes() if not route.pattern.regex.groups]


def nested_lists():
    """The name of each route that hangs on one record, with the path of the list that the record is in."""
    return {
        route.name: reverse(f"{route.callback.initkwargs['basename']}-list")
        for route in _readable_routes()
        if list(route.pattern.regex.groupindex) == ["pk"] and hasattr(route.callback, "actions")
    }


def _readable_routes(routes=None):
    for route in get_resolver().url_patterns if routes is None else routes:
        view = getattr(route.callback, "cls", object)
        if hasattr(route, "url_patterns"):
            yield from _readable_routes(route.url_patterns)
        elif issubclass(view, StaffView) and "get" in getattr(route.callback, "actions", dir(view)):
            yield route
