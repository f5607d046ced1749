from typing import Any

from django.contrib import admin, messages
from django.contrib.postgres.fields import ArrayField
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from unfold.decorators import action, display
from unfold.widgets import UnfoldAdminTextInputWidget

from core.console import ConsoleAdmin, ReadOnlyAdmin, refusals_as_messages, show, show_secret, signed_in
from core.errors import Conflict, Missing
from core.locks import lock_name
from core.webhooks import services
from core.webhooks.models import Delivery, Webhook

LIST = "admin:core_webhook_changelist"


@admin.register(Webhook)
class WebhookAdmin(ConsoleAdmin):
    list_display = ["__str__", "url", "events", "owner", "state"]
    list_select_related = ["owner"]
    fields = ["url", "description", "events", "is_active"]
    formfield_overrides = {ArrayField: {"widget": UnfoldAdminTextInputWidget}}
    actions_detail = ["renew", "remove"]

    @display(description="State", label={"sending": "success", "not answering": "warning", "owner has left": "danger"})
    def state(self, webhook: Webhook) -> str:
        if webhook.is_sending:
            return "not answering" if webhook.hangs else "sending"
        return "owner has left" if webhook.is_active else "off"

    @action(description="Renew the secret", url_path="renew", permissions=["change"])
    def renew(self, request: HttpRequest, object_id: str) -> HttpResponse:
        webhook, actor, mark = self._found(request, object_id), signed_in(request), request.POST.get("secret_mark", "")
        if request.method != "POST":
            warning = "The old secret stops at once. Until the receiver has the new one, deliveries are retried."
            return _ask(request, webhook, "Renew the secret", warning)
        with refusals_as_messages(request):
            webhook = services.renew_secret(webhook_id=webhook.id, replacing=mark, actor=actor, now=timezone.now())
            return show_secret(request, "Signing secret", webhook.secret, back=LIST)
        return redirect(LIST)

    @action(description="Delete", url_path="remove", permissions=["remove"])
    def remove(self, request: HttpRequest, object_id: str) -> HttpResponse:
        webhook = self._found(request, object_id)
        if request.method != "POST":
            warning = "Its deliveries go too, those still waiting included. This cannot be undone."
            return _ask(request, webhook, "Delete the webhook", warning)
        with refusals_as_messages(request):
            services.delete_webhook(webhook_id=webhook.id, actor=signed_in(request), now=timezone.now())
            messages.success(request, "The webhook is deleted.")
        return redirect(LIST)

    def has_remove_permission(self, request: HttpRequest, object_id: str | None = None) -> bool:
        """Not Django's `delete`, which would add its own pages, and those call no service."""
        return request.user.has_perm("core.delete_webhook")

    def _found(self, request: HttpRequest, object_id: str) -> Webhook:
        if webhook := self.get_object(request, object_id):
            return webhook
        raise Missing("There is no such webhook. It may have been deleted.")

    def save_model(self, request: HttpRequest, obj: Webhook, form: Any, change: bool) -> None:
        if not change:
            # Reloading the page that shows the secret sends this form again.
            lock_name("new webhook")
            if Webhook.objects.filter(url=obj.url, events=obj.events).exists():
                raise Conflict("This address already has a webhook for these events. A lost secret can be renewed.")
        saved = services.save_webhook(
            webhook_id=obj.pk, actor=signed_in(request), now=timezone.now(), **form.cleaned_data
        )
        obj.pk, obj.secret = saved.pk, saved.secret

    def response_add(self, request: HttpRequest, obj: Webhook, post_url_continue: str | None = None) -> HttpResponse:
        return show_secret(request, "Signing secret", obj.secret, back=LIST)


def _ask(request: HttpRequest, webhook: Webhook, title: str, warning: str) -> HttpResponse:
    facts = {"webhook": webhook, "warning": warning, "secret_mark": services.secret_mark(webhook)}
    return show(request, "webhooks/confirm.html", title, back=reverse(LIST), **facts)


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
