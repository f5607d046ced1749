"""The assistant's page in the console. It works without scripts; with them, a turn does not reload it."""

from typing import Any
from uuid import uuid4

from django.db.models import OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from conversations.context import lasting
from conversations.context.models import UserMemory
from conversations.entities.store import load_registry
from conversations.models import Conversation, Message
from core import embeddings
from core.console import page, refusals_as_messages, show, signed_in
from core.errors import Refusal
from core.models import User
from invoices.assistant import services
from invoices.assistant.phrasebook import PHRASES
from invoices.models import Vendor

MESSAGES_SHOWN = 60
CONVERSATIONS_SHOWN = 8
ENTITIES_SHOWN = 8


@page("assistant/", name="assistant", needs=services.PERMISSION)
@require_http_methods(["GET", "POST"])
def new_conversation(request: HttpRequest) -> HttpResponse:
    return _talk(request, None)


@page("assistant/<int:conversation_id>/", name="assistant_conversation", needs=services.PERMISSION)
@require_http_methods(["GET", "POST"])
def conversation(request: HttpRequest, conversation_id: int) -> HttpResponse:
    return _talk(request, services.conversation_of(signed_in(request), conversation_id))


@page("assistant/forget/<int:memory_id>/", name="assistant_forget", needs=services.PERMISSION)
@require_POST
def forget(request: HttpRequest, memory_id: int) -> HttpResponse:
    with refusals_as_messages(request):
        lasting.forget(user=signed_in(request), memory_id=memory_id, now=timezone.now())
    back = request.POST.get("conversation", "")
    return (
        redirect("admin:assistant_conversation", back)
        if back.isdecimal() and back.isascii()
        else redirect("admin:assistant")
    )


def _talk(request: HttpRequest, talk: Conversation | None) -> HttpResponse:
    user, typed, refused = signed_in(request), request.POST.get("text", ""), ""
    if request.method == "POST":
        try:
            text, now = services.checked(typed), timezone.now()
            talk = talk or services.start(user=user, now=now)
            key = request.POST.get("client_id", "").replace("\x00", "")[:100]
            services.ask(user=user, conversation_id=talk.pk, text=text, client_id=key, now=now)
        except Refusal as refusal:
            refused = refusal.message
        else:
            return redirect("admin:assistant_conversation", talk.pk)
    before = request.GET.get("before", "")
    shown = _transcript(talk, int(before) if before.isdecimal() and len(before) < 10 else None) if talk else {}
    return show(
        request,
        "assistant/page.html",
        "Assistant",
        conversation=talk,
        typed=typed,
        refused=refused,
        client_id=uuid4().hex,
        longest=services.LONGEST_MESSAGE,
        search=embeddings.status(),
        examples=[] if shown.get("transcript") else _examples(),
        **shown,
        **_own(user),
    )


def _transcript(talk: Conversation, before: int | None) -> dict[str, Any]:
    last = min(before - 1, talk.last_seq) if before else talk.last_seq
    rows = talk.messages.filter(seq__range=(last - MESSAGES_SHOWN + 1, last)).order_by("seq")
    transcript = list(rows.select_related("answers").prefetch_related("answers__steps"))
    for message in transcript:
        if message.tables:  # a table shows the same as the text's list
            message.text = "\n".join(line for line in message.text.splitlines() if not line.startswith("• "))
        in_tables = {url for table in message.tables for url in table["links"]}
        message.links = [link for link in message.links if link["url"] not in in_tables]
        message.tables = [_drawn(table) for table in message.tables]
    registry = load_registry(talk.pk)
    warm = [
        {
            "entity": entry.entity,
            "in_focus": entry.entity in registry.focus(entry.entity.type),
            "mentions": entry.mentions,
        }
        for entry in registry.warm(talk.last_seq, ENTITIES_SHOWN)
    ]
    return {"transcript": transcript, "warm": warm, "is_latest": last == talk.last_seq}


def _drawn(table: dict[str, Any]) -> dict[str, Any]:
    """Each row with its link, and its bar as a percentage of the longest."""
    count, longest = len(table["rows"]), max(table["bars"], default=0)
    bars = [round(100 * max(bar, 0) / longest) for bar in table["bars"]] if longest > 0 else [None] * count
    rows = zip(table["rows"], table["links"] or [""] * count, bars, strict=True)
    return {"columns": table["columns"], "has_bars": longest > 0, "rows": list(rows)}


def _own(user: User) -> dict[str, Any]:
    opening = Message.objects.filter(conversation=OuterRef("pk"), seq=1).values("text")
    recent = services.conversations_of(user).filter(last_seq__gt=0).annotate(opening=Subquery(opening))
    memories = UserMemory.objects.filter(user=user).defer("vector").order_by("-stated_at", "-id")
    versions: dict[tuple[str, str], list[UserMemory]] = {}
    for memory in memories[: 2 * lasting.MOST_KEPT]:
        versions.setdefault((memory.kind, memory.subject), []).append(memory)
    return {"recent": recent.order_by("-last_message_at")[:CONVERSATIONS_SHOWN], "remembered": list(versions.values())}


def _examples() -> list[str]:
    """Questions to start from, about vendors that these books have."""
    names = list(Vendor.objects.order_by("id").values_list("name", flat=True)[:2])
    examples = PHRASES.section("example", "en").values()
    return [text.format(*names) for text in examples if len(names) == 2 or "{" not in text]
