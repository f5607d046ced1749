from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST
from unfold.widgets import UnfoldAdminSelectWidget

from core.access import require
from core.console import ConsoleAdmin, page, signed_in
from core.models import Profile
from core.profile import hide_checklist, profile, update_profile


def _zones() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted({*available_timezones(), profile().time_zone})]


class ProfileForm(forms.ModelForm[Profile]):
    time_zone = forms.ChoiceField(
        choices=_zones, widget=UnfoldAdminSelectWidget, help_text=Profile._meta.get_field("time_zone").help_text
    )


@admin.register(Profile)
class ProfileAdmin(ConsoleAdmin):
    form = ProfileForm
    fields = ["name", "time_zone", "currency", "desk_phone"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        require(signed_in(request), "core.view_profile")
        return redirect("admin:core_profile_change", profile().id)

    def save_model(self, request: HttpRequest, obj: Profile, form: Any, change: bool) -> None:
        update_profile(actor=signed_in(request), now=timezone.now(), **form.cleaned_data)

    def response_post_save_change(self, request: HttpRequest, obj: Profile) -> HttpResponse:
        return redirect("admin:index")


@page("checklist/", name="checklist", needs="core.change_profile")
@require_POST
def switch_checklist(request: HttpRequest) -> HttpResponse:
    hide_checklist(hidden="hide" in request.POST, actor=signed_in(request), now=timezone.now())
    return redirect("admin:index")
