from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth import update_session_auth_hash
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.html import format_html
from unfold.decorators import display
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget, UnfoldAdminPasswordWidget

from core import people
from core.console import ConsoleAdmin, refusals_as_messages, show_secret, signed_in
from core.models import ApiToken, Role, User
from core.roles import DESCRIPTIONS


class RolesWidget(UnfoldAdminCheckboxSelectMultipleWidget):
    def create_option(self, name: str, value: Any, label: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        described = format_html('<span class="bd-choice">{} <small>{}</small></span>', label, DESCRIPTIONS[value])
        return super().create_option(name, value, described, *args, **kwargs)


class ColleagueForm(forms.ModelForm[User]):
    roles = forms.MultipleChoiceField(choices=Role.choices, widget=RolesWidget)
    new_password = forms.CharField(
        required=False,
        strip=False,
        # Kept when the form comes back, or the second Save would seem to set it and would not.
        widget=UnfoldAdminPasswordWidget(attrs={"autocomplete": "new-password"}, render_value=True),
        help_text="Needed to sign in. Leave it blank to keep the current one, or for a program that only uses tokens.",
    )


@admin.register(User)
class ColleagueAdmin(ConsoleAdmin):
    form = ColleagueForm
    fields = ["username", "name", "email", "new_password", "roles", "approval_limit", "is_active"]
    list_display = ["username", "name", "role_names", "approval_limit", "is_active", "last_login"]
    search_fields = ["username", "name"]

    @display(description="Roles", label=True)
    def role_names(self, user: User) -> list[str]:
        return [str(Role(role).label) for role in user.roles]

    def lock(self, obj: User) -> None:
        people.lock_staff()

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        changes, actor = dict(form.cleaned_data), signed_in(request)
        password = changes.pop("new_password")
        user = people.save_colleague(user_id=obj.pk, password=password, actor=actor, now=timezone.now(), **changes)
        obj.pk = user.pk
        if password and user == actor:
            update_session_auth_hash(request, user)


@admin.register(ApiToken)
class TokenAdmin(ConsoleAdmin):
    fields = ["user", "label"]
    list_display = ["__str__", "user", "label", "created_at", "revoked_at"]
    list_select_related = ["user"]
    actions = ["revoke"]
    sent_twice = "That token was made already, and is shown only once. If it was not copied, revoke it and add another."

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: ApiToken, form: Any, change: bool) -> None:
        row, vars(obj)["token"] = people.issue_token(actor=signed_in(request), now=timezone.now(), **form.cleaned_data)
        obj.pk = row.pk

    def response_add(self, request: HttpRequest, obj: ApiToken, post_url_continue: str | None = None) -> HttpResponse:
        return show_secret(request, "New API token", vars(obj)["token"], back="admin:core_apitoken_changelist")

    @admin.action(description="Revoke")
    def revoke(self, request: HttpRequest, rows: QuerySet[ApiToken]) -> None:
        with refusals_as_messages(request):
            for row in rows:
                people.revoke_token(token_id=row.id, actor=signed_in(request), now=timezone.now())
            messages.success(request, "Revoked.")
