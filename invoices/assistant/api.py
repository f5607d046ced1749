from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import mixins, serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from conversations.context import lasting
from conversations.context.models import UserMemory
from conversations.entities.models import RegistryEntry
from conversations.models import Conversation, Message
from conversations.serializers import StepSerializer
from core.api.views import StaffViewSet
from invoices.assistant import services


class AssistantConversationSerializer(serializers.ModelSerializer[Conversation]):
    class Meta:
        model = Conversation
        fields = ["id", "language", "started_at", "last_message_at"]


class QuestionSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=services.LONGEST_MESSAGE)
    client_id = serializers.CharField(max_length=100, required=False, help_text="Sent again, it gets the first answer.")


class SubjectSerializer(serializers.Serializer[Any]):
    type = serializers.CharField(help_text="`vendor`, `invoice` or `order`.")
    key = serializers.CharField(help_text="A vendor's code, an invoice's id or an order's number.")
    label = serializers.CharField()  # type: ignore[assignment]
    url = serializers.CharField(help_text="Its page in the console.")


class AssistantMessageSerializer(serializers.ModelSerializer[Message]):
    about = SubjectSerializer(many=True)
    choices = serializers.ListField(child=serializers.CharField(), help_text="Answers to a clarifying question.")
    tables = serializers.ListField(child=serializers.DictField(), help_text="Each has columns, rows, links and bars.")
    links = serializers.ListField(child=serializers.DictField())
    steps = StepSerializer(many=True, source="answers.steps", allow_null=True, help_text="The trace of an answer.")

    class Meta:
        model = Message
        fields = ["seq", "role", "text", "about", "asks", "choices", "tables", "links", "steps", "language", "sent_at"]


class AnswerSerializer(serializers.Serializer[Any]):
    reply = AssistantMessageSerializer()


class RegistryEntrySerializer(serializers.ModelSerializer[RegistryEntry]):
    class Meta:
        model = RegistryEntry
        exclude = ["id", "conversation"]


class UserMemorySerializer(serializers.ModelSerializer[UserMemory]):
    class Meta:
        model = UserMemory
        fields = ["id", "kind", "subject", "text", "value", "entities", "stated_at", "superseded_at"]


class ConversationViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, StaffViewSet):
    """Your own conversations with the staff assistant."""

    queryset = Conversation.objects.none()
    serializer_class = AssistantConversationSerializer
    needs = dict.fromkeys(("get", "post"), services.PERMISSION)

    def get_queryset(self) -> QuerySet[Conversation]:
        return services.conversations_of(self.actor) if self.request.user.is_authenticated else self.queryset

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        self.handles_own_key = self.action == "send"  # a turn may wait on a model, so it cannot run in a transaction
        super().initial(request, *args, **kwargs)

    @extend_schema(request=None, responses={201: AssistantConversationSerializer})
    def create(self, request: Request) -> Response:
        conversation = services.start(user=self.actor, now=timezone.now())
        return Response(AssistantConversationSerializer(conversation).data, status.HTTP_201_CREATED)

    @extend_schema(responses=AssistantMessageSerializer(many=True))
    @action(detail=True)
    def messages(self, request: Request, pk: str) -> Response:
        messages = self._own(pk).messages.select_related("answers").prefetch_related("answers__steps")
        return self.get_paginated_response(AssistantMessageSerializer(self.paginate_queryset(messages), many=True).data)

    @extend_schema(
        request=QuestionSerializer,
        responses={201: AnswerSerializer},
        examples=[
            OpenApiExample("A question", {"text": "What did we spend with Meridian in July?"}, request_only=True)
        ],
    )
    @messages.mapping.post
    def send(self, request: Request, pk: str) -> Response:
        """Ask. `Idempotency-Key` does the same as `client_id`."""
        asked = {"client_id": request.headers.get("Idempotency-Key", "")[:100]} | self.valid(QuestionSerializer)
        turn = services.ask(user=self.actor, conversation_id=int(pk), now=timezone.now(), **asked)
        return Response(AnswerSerializer(turn).data, status.HTTP_201_CREATED)

    @extend_schema(responses=RegistryEntrySerializer(many=True))
    @action(detail=True)
    def entities(self, request: Request, pk: str) -> Response:
        """The entity registry: all that this conversation has spoken of."""
        entries = self.paginate_queryset(RegistryEntry.objects.filter(conversation=self._own(pk)))
        return self.get_paginated_response(RegistryEntrySerializer(entries, many=True).data)

    def _own(self, pk: str) -> Conversation:
        return services.conversation_of(self.actor, int(pk))


class UserMemoryViewSet(mixins.ListModelMixin, StaffViewSet):
    """What you asked the assistant to remember. Superseded versions have a `superseded_at`."""

    queryset = UserMemory.objects.none()
    serializer_class = UserMemorySerializer
    filterset_fields = {"kind": ["exact"], "superseded_at": ["isnull"]}
    needs = dict.fromkeys(("get", "delete"), services.PERMISSION)

    def get_queryset(self) -> QuerySet[UserMemory]:
        return UserMemory.objects.filter(user=self.request.user.pk)

    def destroy(self, request: Request, pk: str) -> Response:
        """Forget it, with its earlier versions."""
        lasting.forget(user=self.actor, memory_id=int(pk), now=timezone.now())
        return Response(status=status.HTTP_204_NO_CONTENT)


router = SimpleRouter()
router.register("assistant/conversations", ConversationViewSet, "assistant-conversation")
router.register("assistant/memories", UserMemoryViewSet, "assistant-memory")
urlpatterns = router.urls
