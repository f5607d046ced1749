import base64
import json
import logging
import secrets
from datetime import datetime
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import QuerySet

from core import audit, given_up, tokens
from core.access import require
from core.compiled import compiled
from core.editing import apply_changes
from core.errors import Conflict, Missing
from core.models import User
from core.profile import hotel_zone
from core.webhooks import events, sending
from core.webhooks.addresses import parse_url
from core.webhooks.models import Delivery, Webhook

logger = logging.getLogger(__name__)


@compiled
def _active_webhooks() -> QuerySet[Webhook]:
    return Webhook.objects.filter(is_active=True).select_related("owner")


def publish(event: str, data: dict[str, Any], *, now: datetime) -> None:
    """Queue the event for its subscribers, in the caller's transaction. `data` holds no guest's name or words."""
    if event not in events.EVENTS:
        logger.error("The event %s is not listed in core.webhooks.events, so nobody can ask for it by name", event)
    for webhook in _active_webhooks():
        if webhook.wants(event) and webhook.is_sending:
            payload = {"type": event, "timestamp": now.astimezone(hotel_zone()), "data": data}
            body = json.dumps(payload, cls=DjangoJSONEncoder)
            facts = {"event": event, "body": body, "is_alarm": events.is_alarm(event, data)}
            sending.queue(Delivery.objects.create(webhook=webhook, created_at=now, due_at=now, **facts))


@transaction.atomic
def save_webhook(*, webhook_id: int | None = None, actor: User | None, now: datetime, **changes: Any) -> Webhook:
    require(actor, "core.change_webhook" if webhook_id else "core.add_webhook")
    if "url" in changes:
        parse_url(changes["url"])
    webhook = _lock(webhook_id) if webhook_id else Webhook(secret=_new_secret(), created_at=now)
    events.check_names(name for name in changes.get("events") or () if name not in webhook.events)
    if changes.get("url", webhook.url) != webhook.url:
        webhook.owner, webhook.hangs, webhook.paused_until = actor, False, None
    elif changes.get("is_active") and not webhook.is_sending:
        webhook.owner = actor
    changed = apply_changes(webhook, changes)
    # Only the names: a receiver's URL often holds a secret of its own.
    audit.record("webhook.changed" if webhook_id else "webhook.added", webhook, actor=actor, now=now, fields=[*changed])
    return webhook


@transaction.atomic
def renew_secret(*, webhook_id: int, replacing: str | None = None, actor: User | None, now: datetime) -> Webhook:
    """The old secret stops at once. `replacing` is its `secret_mark`, so that a page sent twice renews once."""
    require(actor, "core.change_webhook")
    webhook = _lock(webhook_id)
    if replacing not in (None, secret_mark(webhook)):
        raise Conflict("That secret has been renewed already, and the new one was shown then.", code="changed")
    webhook.secret, webhook.owner = _new_secret(), actor if webhook.is_sending else webhook.owner
    webhook.save(update_fields=["secret", "owner"])
    audit.record("webhook.secret_renewed", webhook, actor=actor, now=now)
    return webhook


def secret_mark(webhook: Webhook) -> str:
    return tokens.digest(webhook.secret)[:16]


@transaction.atomic
def delete_webhook(*, webhook_id: int, actor: User | None, now: datetime) -> None:
    """Its address, its secret and its deliveries go, those still waiting included."""
    require(actor, "core.delete_webhook")
    webhook = _lock(webhook_id)
    for delivery_id in webhook.deliveries.filter(status=Delivery.Status.FAILED).values_list("id", flat=True):
        given_up.forget(sending.deliver_again, delivery_id)
    webhook.deliveries.all().delete()
    webhook.url, webhook.secret, webhook.is_active, webhook.deleted_at = "", "", False, now
    webhook.save()
    audit.record("webhook.deleted", webhook, actor=actor, now=now)


def switch_off_webhooks_of(owner: User, *, actor: User | None, now: datetime) -> None:
    """In the transaction that removes a colleague, so that their webhooks stay off should they come back."""
    for webhook in Webhook.objects.filter(owner=owner, is_active=True).select_for_update(no_key=True):
        webhook.is_active = False
        webhook.save(update_fields=["is_active"])
        audit.record("webhook.changed", webhook, actor=actor, now=now, fields=["is_active"])


@transaction.atomic
def send_again(*, delivery_id: int, actor: User | None, now: datetime) -> Delivery:
    require(actor, "core.change_delivery")
    delivery = Delivery.objects.filter(id=delivery_id).first()
    if delivery is None:
        raise Missing("That delivery has been deleted with its webhook.")
    if not _lock(delivery.webhook_id).is_sending:
        raise Conflict("Its webhook is switched off. Switch that on first.")
    audit.record("delivery.resent", delivery, actor=actor, now=now)
    sending.reopen(delivery, now=now)
    return delivery


def _lock(webhook_id: int) -> Webhook:
    webhook = Webhook.objects.select_for_update(no_key=True).filter(id=webhook_id).first()
    if webhook is None:
        raise Missing("That webhook has been deleted.")
    return webhook


def _new_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(24)).decode()
