from typing import Any

from django import forms
from django.db import models
from django.http import HttpRequest, HttpResponse
from unfold.admin import ModelAdmin
from unfold.widgets import INPUT_CLASSES

from core.errors import Refusal

_INPUT = {"class": " ".join(INPUT_CLASSES)}


class ConsoleAdmin(ModelAdmin):
    """An editor whose `save_model` calls a service. A refusal comes back on the form, with what was typed."""

    list_per_page = 50
    show_full_result_count = False
    compressed_fields = True
    warn_unsaved_form = True
    # The browser's own pickers follow each person's order of day and month, so 03/09 is never misread.
    formfield_overrides: Any = {
        models.DateField: {"widget": forms.DateInput(_INPUT | {"type": "date"}, "%Y-%m-%d")},
        models.TimeField: {"widget": forms.TimeInput(_INPUT | {"type": "time"}, "%H:%M")},
    }

    def has_delete_permission(self, request: HttpRequest, obj: models.Model | None = None) -> bool:
        return False

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Refusal as refusal:
            # The transaction has rolled back. The second pass fails validation with the service's words.
            vars(request)["refusal"] = refusal
            return super().changeform_view(request, *args, **kwargs)

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change=change, **kwargs)
        if (refusal := vars(request).get("refusal")) is None:
            return form

        def clean(refused_form: Any) -> None:
            refused_form.add_error(None, refusal.message)

        return type(form.__name__, (form,), {"clean": clean})

    # Services write the audit trail. Django's own log would copy guests' names where erasure cannot reach.
    def log_addition(self, request: HttpRequest, obj: Any, message: Any) -> None:
        return None

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> None:
        return None

    def log_deletions(self, request: HttpRequest, queryset: Any) -> None:
        return None


class ReadOnlyAdmin(ConsoleAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: models.Model | None = None) -> bool:
        return False
