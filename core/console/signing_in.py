"""A form that is sent after its session has ended leads back to its page, with what was typed."""

from typing import Any
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import Resolver404, resolve, reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from unfold.forms import AdminOwnPasswordChangeForm

from core.console.unsent import keep
from core.error_pages import error_page
from core.models import User
from core.people import change_own_password

TITLE = "Your session had ended, so this was not sent"


def back_to_form(request: HttpRequest) -> HttpResponse:
    if not keep(request, {"title": TITLE}):
        messages.warning(request, "Your session had ended, so nothing was done. Please do it again.")
    elif not request.user.is_authenticated:
        messages.info(request, "Your session had ended. What you typed is kept until you sign in.")
    page = _own_page(request) or request.get_full_path()
    return redirect(page) if request.user.is_authenticated else redirect_to_login(page, reverse("admin:login"))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in again, in any tab, voids the token in every open form. Only our own pages' forms are kept."""
    if not _own_page(request) or not request.path.startswith(reverse("admin:index")):
        return error_page(request, 403, "forbidden", "This form is out of date, or cookies are off. Reload its page.")
    if request.path in (reverse("admin:login"), reverse("admin:logout")):
        messages.warning(request, "That page was out of date, so nothing was done. Please do it again.")
        return redirect(request.get_full_path() if request.path == reverse("admin:login") else "admin:index")
    return back_to_form(request)


def page_above(request: HttpRequest) -> HttpResponse:
    """For a GET of an address that takes only a POST, as after signing in. Its form is on the nearest page above."""
    path = request.path
    while path := path.rstrip("/").rpartition("/")[0]:
        try:
            if resolve(f"{path}/").url_name:
                break
        except Resolver404:
            continue
    query = request.GET.urlencode()
    return redirect(f"{path}/?{query}" if query else f"{path}/")


def _own_page(request: HttpRequest) -> str:
    """The console page that sent the request. Another site cannot make a browser name one."""
    referrer = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(referrer, {request.get_host()}):
        return ""
    address = urlsplit(referrer)
    return address._replace(scheme="", netloc="").geturl() if address.path.startswith(reverse("admin:index")) else ""


class OwnPasswordForm(AdminOwnPasswordChangeForm):
    user: Any
    cleaned_data: dict[str, Any]

    def save(self, commit: bool = True) -> User:
        self.user = change_own_password(user=self.user, password=self.cleaned_data["new_password1"], now=timezone.now())
        return self.user
