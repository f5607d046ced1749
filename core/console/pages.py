"""Custom console pages, which are admin views."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, cast

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.template.response import TemplateResponse
from django.urls import reverse

from core.access import require
from core.console.repeats import SentTwice
from core.console.unsent import Stale, keep_stale, keep_words
from core.errors import Conflict, Refusal
from core.models import User

View = Callable[..., HttpResponseBase]
PAGES: list[tuple[str, str, View]] = []


def signed_in(request: HttpRequest) -> User:
    return cast(User, request.user)


def page(route: str, *, name: str, needs: str) -> Callable[[View], View]:
    """Serve a view at /admin/ROUTE as "admin:NAME". Its module must be imported by the app's `admin`."""

    def register(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
            if needs:
                require(signed_in(request), needs)
            return view(request, **arguments)

        vars(guarded)["needs"] = needs
        PAGES.append((route, name, guarded))
        return guarded

    return register


def show(request: HttpRequest, template: str, title: str, /, **context: Any) -> HttpResponse:
    return TemplateResponse(request, template, admin.site.each_context(request) | {"title": title} | context)


def show_secret(request: HttpRequest, title: str, secret: str, *, back: str) -> HttpResponse:
    """In the answer to the POST itself: a redirect would have to carry the secret in a cookie or the session."""
    return show(request, "console/secret.html", title, secret=secret, back=reverse(back))


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    """Show a service's refusal at the top of the next page, and carry on after the block."""
    try:
        yield
    except Stale as stale:
        keep_stale(request, stale)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        if isinstance(refusal, Conflict) and not isinstance(refusal, SentTwice):
            keep_words(request, refusal)
