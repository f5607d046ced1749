from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.admin.utils import flatten_fieldsets, unquote
from django.db import models, transaction
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from unfold.admin import ModelAdmin
from unfold.widgets import INPUT_CLASSES

from core.console.repeats import SentTwice, refuse_repeat
from core.console.shown import Shown
from core.console.stale import refuse_if_stale, seen_field
from core.console.unsent import SEEN, keep
from core.errors import Refusal

_INPUT = {"class": " ".join(INPUT_CLASSES)}


class ConsoleAdmin(ModelAdmin):
    """An editor whose `save_model` calls a service. A refusal comes back on the form, with what was typed.

    It also refuses a stale form and a form that is sent twice, and its search ignores accents.
    """

    sent_twice = "That form had been sent already, so nothing was added a second time."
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

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        return [name if name[0] in "=^@" else f"{name}__mentions" for name in super().get_search_fields(request)]

    def lock(self, obj: Any) -> None:
        """Take the lock that the service in `save_model` takes first. By default that is the record's own."""
        list(self.model._default_manager.select_for_update(no_key=True).filter(pk=obj.pk).values_list("pk"))

    def changeform_view(self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any) -> Any:
        if request.method != "POST":
            return super().changeform_view(request, object_id, *args, **kwargs)
        try:
            with transaction.atomic():
                if object_id is not None and not self._check_freshness(request, object_id):
                    keep(request, {"title": "This was withdrawn or removed while your page was open", "is_final": True})
                    return redirect(self._list_url)
                return super().changeform_view(request, object_id, *args, **kwargs)
        except SentTwice as refusal:
            messages.warning(request, refusal.message)
            return redirect(self._list_url)
        except Refusal as refusal:
            # The transaction has rolled back. The second pass fails validation with the service's words.
            vars(request)["refusal"] = refusal
            return super().changeform_view(request, object_id, *args, **kwargs)

    @property
    def _list_url(self) -> str:
        return reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")

    def _check_freshness(self, request: HttpRequest, object_id: str) -> bool:
        """Refuse a stale form. False if its record can no longer be edited at all."""
        if SEEN not in request.POST or not self.has_change_permission(request):
            return True
        if obj := self.get_object(request, unquote(object_id)):
            self.lock(obj)
            obj = self.get_object(request, unquote(object_id))
        if not (obj and self.has_change_permission(request, obj)):
            return False
        fields = flatten_fieldsets(self.get_fieldsets(request, obj))
        form = self.get_form(request, obj, change=True, fields=fields)(instance=obj)
        formsets = [
            rows(instance=obj, queryset=inline.get_queryset(request))
            for rows, inline in self.get_formsets_with_inlines(request, obj)
        ]
        refuse_if_stale(request, Shown.by(form, formsets), obj)
        return True

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        if kwargs.get("change") and self.has_change_permission(request, kwargs.get("obj")):
            formsets = [inline.formset for inline in context["inline_admin_formsets"]]
            context["seen"] = seen_field(request, lambda: Shown.by(context["adminform"].form, formsets))
        return super().render_change_form(request, context, *args, **kwargs)

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change=change, **kwargs)
        if (refusal := vars(request).get("refusal")) is None:
            return form

        def clean(refused_form: Any) -> None:
            refused_form.add_error(None, refusal.message)

        return type(form.__name__, (form,), {"clean": clean})

    # Services write the audit trail. Django's own log would copy guests' names where erasure cannot reach.
    def log_addition(self, request: HttpRequest, obj: Any, message: Any) -> None:
        """Runs once a record has been added, in the same transaction, so a refusal here takes it back."""
        refuse_repeat(request, self.sent_twice)

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> None:
        return None

    def log_deletions(self, request: HttpRequest, queryset: Any) -> None:
        return None


class ReadOnlyAdmin(ConsoleAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: models.Model | None = None) -> bool:
        return False
