from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from core.console import page, refusals_as_messages, signed_in
from hotel.services.privacy import erase_guest, export_guest


@page("hotel/stay/<int:stay_id>/export/", name="hotel_stay_export", needs="hotel.export_guest")
@require_POST
def export(request: HttpRequest, stay_id: int) -> HttpResponse:
    held = export_guest(stay_id=stay_id, actor=signed_in(request), now=timezone.now())
    name = f"guest-{slugify(held['reservation']['reference'])}.json"
    response = JsonResponse(held, json_dumps_params={"indent": 2, "ensure_ascii": False})
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


@page("hotel/stay/<int:stay_id>/erase/", name="hotel_stay_erase", needs="hotel.erase_guest")
@require_POST
def erase(request: HttpRequest, stay_id: int) -> HttpResponse:
    with refusals_as_messages(request):
        erase_guest(stay_id=stay_id, actor=signed_in(request), now=timezone.now())
        messages.success(request, "The guest's name, address and words are erased.")
    return redirect("admin:hotel_stay", stay_id)
