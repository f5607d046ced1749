from typing import Any

from django.contrib import admin, messages
from django.contrib.postgres.fields import ArrayField
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from unfold.decorators import display
from unfold.widgets import UnfoldAdminTextInputWidget

from core.console import ConsoleAdmin, ReadOnlyAdmin, refusals_as_messages, show_secret, signed_in
from core.webhooks import services
from core.webhooks.models import Delivery, Webhook


@admin.register(Webhook)
class WebhookAdmin(ConsoleAdmin):
    list_display = ["__str__", "url", "events", "is_active"]
    fields = ["url", "description", "events", "is_active"]
    formfield_overrides = {ArrayField: {"widget": UnfoldAdminTextInputWidget}}

    def save_model(self, request: HttpRequest, obj: Webhook, form: Any, change: bool) -> None:
        saved = services.save_webhook(
            webhook_id=obj.pk, actor=signed_in(request), now=timezone.now(), **form.cleaned_data
        )
        obj.pk, obj.secret = saved.pk, saved.secret

    def response_add(self, request: HttpRequest, obj: Webhook, post_url_continue: str | None = None) -> HttpResponse:
        return show_secret(request, "Signing secret", obj.secret, back="admin:core_webhook_changelist")


@admin.register(Delivery)
class DeliveryAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "webhook", "state", "last_answer", "created_at", "due_at"]
    list_filter = ["status", "webhook"]
    list_select_related = ["webhook"]
    actions = ["send_again"]

    @display(description="Status", label={"delivered": "success", "pending": "warning", "failed": "danger"})
    def state(self, delivery: Delivery) -> str:
        return delivery.status

    @display(description="Last answer")
    def last_answer(self, delivery: Delivery) -> str:
        if not delivery.attempts:
            return "Not tried yet"
        last = delivery.attempts[-1]
        return f"{last['error'] or last['status']} (attempt {len(delivery.attempts)})"

    @admin.action(description="Send again")
    def send_again(self, request: HttpRequest, deliveries: QuerySet[Delivery]) -> None:
        with refusals_as_messages(request):
            for delivery in deliveries:
                services.send_again(delivery_id=delivery.id, actor=signed_in(request), now=timezone.now())
            messages.success(request, "Queued.")
