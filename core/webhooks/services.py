import base64
import json
import secrets
from datetime import datetime
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import QuerySet

from core import audit
from core.access import require
from core.compiled import compiled
from core.editing import apply_changes
from core.errors import Conflict
from core.models import User
from core.profile import hotel_zone
from core.queue import enqueue
from core.webhooks.addresses import parse_url
from core.webhooks.models import Delivery, Webhook
from core.webhooks.sending import deliver


@compiled
def _active_webhooks() -> QuerySet[Webhook]:
    return Webhook.objects.filter(is_active=True)


def publish(event: str, data: dict[str, Any], *, now: datetime) -> None:
    """Queue the event for its subscribers, in the caller's transaction. `data` holds no guest's name or words."""
    for webhook in _active_webhooks():
        if webhook.wants(event):
            payload = {"type": event, "timestamp": now.astimezone(hotel_zone()), "data": data}
            body = json.dumps(payload, cls=DjangoJSONEncoder)
            delivery = Delivery.objects.create(webhook=webhook, event=event, body=body, created_at=now, due_at=now)
            enqueue(deliver, delivery.id)


@transaction.atomic
def save_webhook(*, webhook_id: int | None = None, actor: User | None, now: datetime, **changes: Any) -> Webhook:
    require(actor, "core.change_webhook" if webhook_id else "core.add_webhook")
    if "url" in changes:
        parse_url(changes["url"])
    if webhook_id:
        webhook = Webhook.objects.select_for_update().get(id=webhook_id)
    else:
        webhook = Webhook(secret="whsec_" + base64.b64encode(secrets.token_bytes(24)).decode(), created_at=now)
    changed = apply_changes(webhook, changes)
    # Only the names: a receiver's URL often holds a secret of its own.
    audit.record("webhook.changed" if webhook_id else "webhook.added", webhook, actor=actor, now=now, fields=[*changed])
    return webhook


@transaction.atomic
def send_again(*, delivery_id: int, actor: User | None, now: datetime) -> Delivery:
    require(actor, "core.change_delivery")
    delivery = Delivery.objects.select_for_update().get(id=delivery_id)
    if not delivery.webhook.is_active:
        raise Conflict("Its webhook is switched off. Switch that on first.")
    delivery.status, delivery.due_at = Delivery.Status.PENDING, now
    delivery.save(update_fields=["status", "due_at"])
    audit.record("delivery.resent", delivery, actor=actor, now=now)
    enqueue(deliver, delivery.id)
    return delivery
