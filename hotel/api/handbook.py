from typing import Any

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.views import StaffViewSet
from hotel.api.fields import colleague, example
from hotel.models import HandbookEntry, Question
from hotel.services import handbook


class HandbookEntrySerializer(serializers.ModelSerializer[HandbookEntry]):
    language = serializers.CharField(required=False, help_text="A code. English by default.")
    question = serializers.CharField(required=False, allow_blank=True, max_length=300)

    class Meta:
        model = HandbookEntry
        fields = ["id", "topic", "language", "question", "answer", "updated_at"]
        validators: list[Any] = []  # the service checks the key, under the lock


class HandbookViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, StaffViewSet):
    """All that guests are told about the hotel."""

    queryset = HandbookEntry.objects.all()
    serializer_class = HandbookEntrySerializer
    filterset_fields = ["topic", "language"]
    needs = {
        "get": "hotel.view_handbookentry",
        "create": "hotel.add_handbookentry",
        "partial_update": "hotel.change_handbookentry",
        "destroy": "hotel.delete_handbookentry",
    }

    @extend_schema(
        responses={201: HandbookEntrySerializer},
        examples=example("The pool", topic="pool", answer="It closes at 21:00."),
    )
    def create(self, request: Request) -> Response:
        entry = handbook.save_entry(actor=self.actor, now=timezone.now(), **self.valid(HandbookEntrySerializer))
        return Response(HandbookEntrySerializer(entry).data, 201)

    @extend_schema(examples=example("New hours", answer="It closes at 22:00."))
    def partial_update(self, request: Request, pk: str) -> Response:
        changes = self.valid(HandbookEntrySerializer, partial=True)
        entry = handbook.save_entry(entry_id=self.get_object().pk, actor=self.actor, now=timezone.now(), **changes)
        return Response(HandbookEntrySerializer(entry).data)

    def destroy(self, request: Request, pk: str) -> Response:
        handbook.delete_entry(entry_id=int(pk), actor=self.actor, now=timezone.now())
        return Response(status=204)


class GuestQuestionSerializer(serializers.ModelSerializer[Question]):
    reservation = serializers.CharField(source="stay.reference")
    settled_by = colleague(read_only=True)

    class Meta:
        model = Question
        fields = ["id", "reservation", "text", "language", "asked_at", "status", "entry", "settled_by"]


class HandbookAnswerSerializer(serializers.Serializer[Any]):
    topic = serializers.CharField(max_length=100)
    question = serializers.CharField(max_length=300, allow_blank=True, default="", help_text="With nothing personal.")
    answer = serializers.CharField(max_length=4000, help_text="In the language of the question.")


@extend_schema(tags=["handbook"])
class QuestionViewSet(mixins.ListModelMixin, StaffViewSet):
    """What guests asked and the handbook could not answer."""

    queryset = Question.objects.select_related("stay", "settled_by")
    serializer_class = GuestQuestionSerializer
    filterset_fields = ["status", "language"]
    needs = {"get": "hotel.view_question", "answer": "hotel.change_question", "dismiss": "hotel.change_question"}

    @extend_schema(
        request=HandbookAnswerSerializer, examples=example("Bicycles", topic="bicycles", answer="The desk lends them.")
    )
    @action(detail=True, methods=["post"])
    def answer(self, request: Request, pk: str) -> Response:
        """Add the answer to the handbook."""
        entry = self.valid(HandbookAnswerSerializer)
        question = handbook.answer_question(question_id=int(pk), actor=self.actor, now=timezone.now(), **entry)
        return Response(GuestQuestionSerializer(question).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def dismiss(self, request: Request, pk: str) -> Response:
        """Take the question off the list."""
        question = handbook.dismiss_question(question_id=int(pk), actor=self.actor, now=timezone.now())
        return Response(GuestQuestionSerializer(question).data)
