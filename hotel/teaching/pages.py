from datetime import timedelta

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from conversations.models import Message
from core.console import page, refusals_as_messages, show, signed_in
from hotel.agent.wording import PHRASES
from hotel.reader import serving
from hotel.teaching import selectors, services
from hotel.teaching.meanings import GROUPS, MEANINGS

PERIODS = {"1": "24 hours", "7": "7 days", "30": "30 days"}


@page("reader/", name="hotel_reader", needs="hotel.view_correction")
def reader(request: HttpRequest) -> HttpResponse:
    days = request.GET.get("days", "") if request.GET.get("days") in PERIODS else "7"
    tallies = selectors.tallies(timezone.now() - timedelta(days=int(days)))
    listed = Paginator(selectors.corrections().order_by("-made_at", "-pk"), 50).get_page(request.GET.get("page"))
    return show(
        request,
        "chat/reader.html",
        "Understanding guests",
        days=days,
        periods=PERIODS.items(),
        total=selectors.total(tallies),
        tallies=[(PHRASES.section("page", tally.language)["language_name"], tally) for tally in tallies],
        listed=listed,
        corrections=[(one, MEANINGS.get((one.intent, one.code), one.intent)) for one in listed],
        is_trained=serving.is_trained(),
    )


@page("inbox/<int:stay_id>/misread/<int:seq>/", name="hotel_correct", needs="hotel.add_correction")
def correct(request: HttpRequest, stay_id: int, seq: int) -> HttpResponse:
    message = get_object_or_404(Message, conversation__chat__stay=stay_id, seq=seq, role=Message.Role.GUEST)
    if request.method == "POST":
        with refusals_as_messages(request):
            intent, _, code = request.POST.get("meaning", "").partition(":")
            about = {"conversation_id": message.conversation_id, "seq": seq}
            services.correct(**about, intent=intent, code=code, actor=signed_in(request), now=timezone.now())
            messages.success(
                request, "Like messages are read that way from now on. This guest may still need an answer."
            )
            return redirect("admin:inbox_chat", stay_id)
    earlier = selectors.corrections().filter(message=message).first()
    return show(
        request,
        "chat/correct.html",
        "What did this message mean?",
        stay_id=stay_id,
        said=message,
        reply=Message.objects.filter(answers__message=message).first(),
        earlier=earlier,
        chosen=earlier and f"{earlier.intent}:{earlier.code}",
        groups=[(name, [(":".join(key), label) for key, label in group.items()]) for name, group in GROUPS.items()],
    )


@page("reader/<int:correction_id>/remove/", name="hotel_correction_remove", needs="hotel.delete_correction")
@require_POST
def remove(request: HttpRequest, correction_id: int) -> HttpResponse:
    with refusals_as_messages(request):
        services.remove_correction(correction_id=correction_id, actor=signed_in(request), now=timezone.now())
        messages.success(request, "The correction is removed.")
    return redirect("admin:hotel_reader")
