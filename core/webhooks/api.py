from django.utils import timezone
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.views import StaffViewSet
from core.webhooks import services
from core.webhooks.models import Delivery, Webhook


class WebhookSerializer(serializers.ModelSerializer[Webhook]):
    is_sending = serializers.BooleanField(read_only=True, help_text="It is active, and its owner still has the role.")

    class Meta:
        model = Webhook
        fields = ["id", "url", "description", "events", "is_active", "is_sending", "owner", "created_at"]


class NewWebhookSerializer(WebhookSerializer):
    class Meta(WebhookSerializer.Meta):
        fields = [*WebhookSerializer.Meta.fields, "secret"]


class DeliverySerializer(serializers.ModelSerializer[Delivery]):
    class Meta:
        model = Delivery
        fields = ["id", "webhook", "message_id", "event", "body", "status", "created_at", "due_at", "attempts"]


class WebhookViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, StaffViewSet):
    """Addresses that are told of events. The signing secret is shown once, when it is made."""

    queryset = Webhook.objects.select_related("owner")
    serializer_class = WebhookSerializer
    needs = {
        "get": "core.view_webhook",
        "create": "core.add_webhook",
        "partial_update": "core.change_webhook",
        "renew_secret": "core.change_webhook",
        "destroy": "core.delete_webhook",
    }

    @extend_schema(
        responses={201: NewWebhookSerializer},
        examples=[OpenApiExample("Tasks", {"url": "https://pms.example/hook", "events": ["task"]}, request_only=True)],
    )
    def create(self, request: Request) -> Response:
        webhook = services.save_webhook(actor=self.actor, now=timezone.now(), **self.valid(WebhookSerializer))
        return Response(NewWebhookSerializer(webhook).data, 201)

    @extend_schema(examples=[OpenApiExample("Switch it off", {"is_active": False}, request_only=True)])
    def partial_update(self, request: Request, pk: str) -> Response:
        changes = self.valid(WebhookSerializer, partial=True)
        row = services.save_webhook(webhook_id=self.get_object().id, actor=self.actor, now=timezone.now(), **changes)
        return Response(WebhookSerializer(row).data)

    @extend_schema(request=None, responses=NewWebhookSerializer)
    @action(detail=True, methods=["post"], url_path="renew-secret")
    def renew_secret(self, request: Request, pk: str) -> Response:
        """Replace the signing secret. From now on every attempt, a retry too, is signed with the new one."""
        webhook = services.renew_secret(webhook_id=self.get_object().id, actor=self.actor, now=timezone.now())
        return Response(NewWebhookSerializer(webhook).data)

    def destroy(self, request: Request, pk: str) -> Response:
        """Delete the webhook with its deliveries, those still waiting included."""
        services.delete_webhook(webhook_id=self.get_object().id, actor=self.actor, now=timezone.now())
        return Response(status=204)


@extend_schema(tags=["webhooks"])
class DeliveryViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, StaffViewSet):
    """The delivery log, with every attempt."""

    queryset = Delivery.objects.all()
    serializer_class = DeliverySerializer
    filterset_fields = ["webhook", "event", "status"]
    needs = {"get": "core.view_delivery", "resend": "core.change_delivery"}

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def resend(self, request: Request, pk: str) -> Response:
        delivery = services.send_again(delivery_id=self.get_object().id, actor=self.actor, now=timezone.now())
        return Response(DeliverySerializer(delivery).data)
