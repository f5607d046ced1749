"""Sends deliveries from the worker, signed as Standard Webhooks describes."""

from datetime import datetime, timedelta

import httpx
from django.db import transaction
from django.utils import timezone
from standardwebhooks import Webhook as Signer

from core.errors import Refusal
from core.queue import enqueue
from core.webhooks.addresses import parse_url, resolve
from core.webhooks.models import Delivery, Webhook

RETRY_MINUTES = (1, 5, 30, 120, 300, 600, 840, 1200, 1440)
TIMEOUT_SECONDS = 10
LEASE = timedelta(minutes=3)


def _post(delivery: Delivery, now: datetime) -> int:
    url, message_id = parse_url(delivery.webhook.url), f"msg_{delivery.message_id.hex}"
    headers = {
        "Host": url.netloc.decode(),
        "Content-Type": "application/json",
        "User-Agent": "Backdesk",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Signer(delivery.webhook.secret).sign(message_id, now, delivery.body),
    }
    failure: Exception = OSError("The host has no address.")
    with httpx.Client(timeout=TIMEOUT_SECONDS, trust_env=False, headers=headers) as client:
        for address in resolve(url)[:3]:
            try:
                # Streamed and never read: only the status matters, and the body could be endless.
                with client.stream(
                    "POST",
                    url.copy_with(host=address),
                    content=delivery.body.encode(),
                    extensions={"sni_hostname": url.raw_host.decode()},
                ) as response:
                    return response.status_code
            except (httpx.ConnectError, httpx.ConnectTimeout) as error:
                failure = error
    raise failure


def deliver(delivery_id: int) -> None:
    now = timezone.now()
    due = Delivery.objects.filter(id=delivery_id, status=Delivery.Status.PENDING, due_at__lte=now)
    if not due.update(due_at=now + LEASE):
        return
    delivery = Delivery.objects.select_related("webhook").get(id=delivery_id)
    status, cause = None, ""
    try:
        if not delivery.webhook.is_active:
            raise Refusal("The webhook is switched off.")
        status = _post(delivery, now)
    except (Refusal, httpx.HTTPError, OSError, UnicodeError) as error:
        cause = str(error) or type(error).__name__
    _record_attempt(delivery, status, cause, now)


@transaction.atomic
def _record_attempt(delivery: Delivery, status: int | None, cause: str, now: datetime) -> None:
    earlier = len(delivery.attempts)
    delivery.attempts.append({"at": now.isoformat(), "status": status, "error": cause})
    delivery.due_at = None
    if status and 200 <= status < 300:
        delivery.status = Delivery.Status.DELIVERED
    elif status == 410 or not delivery.webhook.is_active or earlier >= len(RETRY_MINUTES):
        delivery.status = Delivery.Status.FAILED
    else:
        delivery.due_at = now + timedelta(minutes=RETRY_MINUTES[earlier])
    delivery.save(update_fields=["attempts", "due_at", "status"])
    if status == 410:  # the receiver's way to unsubscribe
        Webhook.objects.filter(id=delivery.webhook_id).update(is_active=False)


def queue_due_deliveries(*, now: datetime) -> None:
    due = Delivery.objects.filter(status=Delivery.Status.PENDING, due_at__lte=now).order_by("due_at")
    # A few at a time, so that a dead receiver cannot crowd guests' notices out of the queue.
    for delivery_id in due.values_list("id", flat=True)[:50]:
        enqueue(deliver, delivery_id)
