from typing import Any

from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from unfold.sites import UnfoldAdminSite

from core.console.pages import PAGES, signed_in
from core.console.sections import Banner, gather
from core.profile import profile

# Unfold's menus run on Alpine, which evaluates its attributes. Guests' pages keep the strict policy.
allow_alpine = csp_update({"script-src": ["'unsafe-eval'"]})


def _banners(request: HttpRequest) -> list[Banner]:
    banners = gather("banners", signed_in(request), timezone.now())
    if profile().is_demo:
        banners.append(Banner("Demo: an invented hotel, in a database of its own. Keep real data out.", tone="info"))
    return banners


class ConsoleSite(UnfoldAdminSite):
    index_template = "console/home.html"

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        return allow_alpine(super().admin_view(view, cacheable))

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        login: Any = allow_alpine(super().login)
        return login(request, extra_context)

    def extra_urls(self) -> list[URLPattern]:
        pages = [*PAGES, ("banners/", "banners", self.banners)]
        return [path(route, self.admin_view(view), name=name) for route, name, view in pages]

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:index")  # the sidebar is the menu

    def banners(self, request: HttpRequest) -> HttpResponse:
        return render(request, "console/banners.html", {"banners": _banners(request)})

    def extra_context(self, context: dict[str, Any], request: HttpRequest) -> dict[str, Any]:
        return context | {"banners": SimpleLazyObject(lambda: _banners(request) if context["has_permission"] else [])}
