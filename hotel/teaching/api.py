from datetime import timedelta
from typing import Any

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.views import StaffView, StaffViewSet
from hotel.api.fields import colleague, example
from hotel.models import Correction
from hotel.reader import serving
from hotel.teaching import selectors, services
from hotel.teaching.meanings import MEANINGS


class CorrectionSerializer(serializers.ModelSerializer[Correction]):
    conversation = serializers.IntegerField(source="message.conversation_id")
    seq = serializers.IntegerField(source="message.seq")
    # Erasure finds an answer that is kept under an Idempotency-Key by this reference.
    reservation = serializers.CharField(source="message.conversation.chat.stay.reference")
    text = serializers.CharField(source="message.text")
    made_by = colleague(read_only=True)

    class Meta:
        model = Correction
        fields = ["id", "conversation", "seq", "reservation", "text", "intent", "code", "made_by", "made_at"]


class NewCorrectionSerializer(serializers.Serializer[Any]):
    conversation = serializers.IntegerField(source="conversation_id", min_value=1, max_value=2**63 - 1)
    seq = serializers.IntegerField(min_value=1, max_value=2**31 - 1, help_text="Of one of the guest's messages.")
    intent = serializers.ChoiceField(sorted({intent for intent, _ in MEANINGS}))
    code = serializers.ChoiceField(
        sorted({code for _, code in MEANINGS if code}), required=False, help_text="For `bring`, `fault` and `ask`."
    )


class CorrectionViewSet(mixins.ListModelMixin, StaffViewSet):
    """What staff say that misread messages meant. Like messages are then read that way."""

    queryset = selectors.corrections()
    serializer_class = CorrectionSerializer
    filterset_fields = ["intent"]
    needs = {"get": "hotel.view_correction", "create": "hotel.add_correction", "destroy": "hotel.delete_correction"}

    @extend_schema(
        request=NewCorrectionSerializer,
        responses={201: CorrectionSerializer},
        examples=example("A local word", conversation=1, seq=1, intent="bring", code="slippers"),
    )
    def create(self, request: Request) -> Response:
        """A message has one correction: a second replaces the first."""
        correction = services.correct(actor=self.actor, now=timezone.now(), **self.valid(NewCorrectionSerializer))
        return Response(CorrectionSerializer(correction).data, 201)

    def destroy(self, request: Request, pk: str) -> Response:
        services.remove_correction(correction_id=int(pk), actor=self.actor, now=timezone.now())
        return Response(status=204)


class TallySerializer(serializers.Serializer[Any]):
    language = serializers.CharField(allow_blank=True)
    handled = serializers.IntegerField()
    asked = serializers.IntegerField(help_text="Nothing changed, and the guest was asked something.")
    handed_over = serializers.IntegerField(help_text="A person was called, or had taken over.")


class ReaderSerializer(serializers.Serializer[Any]):
    model = serializers.ChoiceField(["encoder", "ngrams"])
    total = TallySerializer()
    languages = TallySerializer(many=True)


class ReaderPeriodSerializer(serializers.Serializer[Any]):
    days = serializers.IntegerField(min_value=1, max_value=366, default=7)


class ReaderView(StaffView):
    needs = {"get": "hotel.view_correction"}

    @extend_schema(parameters=[ReaderPeriodSerializer], responses=ReaderSerializer, tags=["corrections"])
    def get(self, request: Request) -> Response:
        """Which model reads guests' messages, and what came of those of the last days."""
        period = ReaderPeriodSerializer(data=request.query_params)
        period.is_valid(raise_exception=True)
        tallies = selectors.tallies(timezone.now() - timedelta(days=period.validated_data["days"]))
        model = "encoder" if serving.is_trained() else "ngrams"
        return Response(
            ReaderSerializer({"model": model, "total": selectors.total(tallies), "languages": tallies}).data
        )
