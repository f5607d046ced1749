"""The handbook's editor, and the questions that it could not answer."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.text import Truncator
from django.views.decorators.http import require_POST

from core.console import page, refusals_as_messages, show, signed_in
from hotel.admin.forms import HotelAdmin, posted
from hotel.models import HandbookEntry, Question
from hotel.services.handbook import answer_question, delete_entry, dismiss_question, save_entry

SHOWN = 100


@admin.register(HandbookEntry)
class HandbookAdmin(HotelAdmin):
    fields = ["topic", "language", "question", "answer"]
    list_display = ["topic", "language", "question", "beginning"]
    list_filter = ["language"]
    search_fields = ["topic", "question", "answer"]
    ordering = ["topic", "language"]

    @admin.display(description="Answer")
    def beginning(self, entry: HandbookEntry) -> str:
        return Truncator(entry.answer).chars(90)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("hotel.delete_handbookentry")

    def save_model(self, request: HttpRequest, obj: HandbookEntry, form: Any, change: bool) -> None:
        obj.pk = save_entry(entry_id=obj.pk, actor=signed_in(request), now=timezone.now(), **form.cleaned_data).pk

    def delete_model(self, request: HttpRequest, obj: HandbookEntry) -> None:
        delete_entry(entry_id=obj.pk, actor=signed_in(request), now=timezone.now())

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[HandbookEntry]) -> None:
        for entry in queryset:
            self.delete_model(request, entry)


class AnswerForm(forms.Form):
    topic = forms.CharField()
    question = forms.CharField(required=False)
    answer = forms.CharField()


@page("questions/", name="hotel_questions", needs="hotel.view_question")
def questions(request: HttpRequest) -> HttpResponse:
    waiting = Question.objects.filter(status=Question.Status.OPEN).select_related("stay__room").order_by("-id")
    return show(request, "hotel/questions.html", "Unanswered questions", questions=waiting[:SHOWN])


@page("questions/<int:question_id>/", name="hotel_question_settle", needs="hotel.change_question")
@require_POST
def settle(request: HttpRequest, question_id: int) -> HttpResponse:
    about: dict[str, Any] = {"question_id": question_id, "actor": signed_in(request), "now": timezone.now()}
    with refusals_as_messages(request):
        if "dismiss" in request.POST:
            dismiss_question(**about)
        else:
            answer_question(**about, **posted(AnswerForm, request))
            messages.success(request, "The answer is in the handbook, for the next guest who asks.")
    return redirect("admin:hotel_questions")
