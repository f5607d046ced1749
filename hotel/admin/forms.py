from typing import Any

from django import forms
from django.http import HttpRequest

from core.console import ConsoleAdmin
from core.errors import Refusal
from hotel.services.locks import lock_hotel


def posted(form_class: type[forms.Form], request: HttpRequest, **options: Any) -> dict[str, Any]:
    """What a button's small form sent, or a refusal that names the field."""
    form = form_class(request.POST, **options)
    if not form.is_valid():
        causes = (f"{form[name].label}: {' '.join(map(str, errors))}" for name, errors in form.errors.items())
        raise Refusal(" ".join(causes), code="invalid")
    return form.cleaned_data


class HotelAdmin(ConsoleAdmin):
    def lock(self, obj: Any) -> None:
        lock_hotel()
