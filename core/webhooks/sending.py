"""Sends deliveries from the worker. Each receiver has one sender at a time, so a dead one keeps only one worker."""

import time
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from core import given_up
from core.locks import if_free
from core.queue import OUTSIDE, URGENT, enqueue, task
from core.webhooks.models import Delivery, Webhook
from core.webhooks.posting import Answer, post

RETRY_MINUTES = (1, 5, 30, 120, 300, 600, 840, 1200, 1440)
SECONDS_A_TURN = 5  # then other receivers have theirs


def queue(delivery: Delivery) -> None:
    """An alarm takes the urgent lane, unless its receiver is known to hang and would hold up guests' notices."""
    enqueue(deliver_alarm if delivery.is_alarm and not delivery.webhook.hangs else deliver, delivery.id)


@task("Send a webhook", OUTSIDE)
def deliver(delivery_id: int) -> None:
    """Send what is due to this delivery's receiver, alarms first."""
    _take_turn(delivery_id, Delivery.objects.all())


@task("Send an alarm's webhook", URGENT)
def deliver_alarm(delivery_id: int) -> None:
    _take_turn(delivery_id, Delivery.objects.filter(is_alarm=True, webhook__hangs=False))


@task("Send a webhook", OUTSIDE)
@transaction.atomic
def deliver_again(delivery_id: int) -> None:
    """What "Send again" runs for a delivery that was given up on."""
    if delivery := Delivery.objects.filter(id=delivery_id, status=Delivery.Status.FAILED).first():
        reopen(delivery, now=timezone.now())


def reopen(delivery: Delivery, *, now: datetime) -> None:
    delivery.status, delivery.due_at = Delivery.Status.PENDING, now
    delivery.save(update_fields=["status", "due_at"])
    Webhook.objects.filter(id=delivery.webhook_id).update(paused_until=None)
    given_up.forget(deliver_again, delivery.id)
    queue(delivery)


def queue_due_deliveries(*, now: datetime) -> None:
    for delivery_id in _due(now).order_by("webhook", "id").distinct("webhook").values_list("id", flat=True):
        enqueue(deliver, delivery_id)


def _due(now: datetime) -> QuerySet[Delivery]:
    due = Delivery.objects.filter(status=Delivery.Status.PENDING, due_at__lte=now, webhook__deleted_at=None)
    return due.exclude(webhook__paused_until__gt=now).order_by("-is_alarm", "due_at", "id")


def _take_turn(delivery_id: int, among: QuerySet[Delivery]) -> None:
    webhook_id = Delivery.objects.filter(id=delivery_id).values_list("webhook", flat=True).first()
    if webhook_id is None:
        return
    with if_free(f"webhook {webhook_id}") as alone:
        if not alone:
            return
        ends_at, theirs = time.monotonic() + SECONDS_A_TURN, among.filter(webhook=webhook_id)
        while time.monotonic() < ends_at and (delivery := (_due(timezone.now()) & theirs).first()):
            _attempt(delivery)
    # Only now, since the task of one that came meanwhile may have found the receiver taken.
    if delivery := _due(timezone.now()).filter(webhook=webhook_id).first():
        queue(delivery)


def _attempt(delivery: Delivery) -> None:
    webhook, began = delivery.webhook, timezone.now()
    answer = post(delivery, began) if webhook.is_sending else Answer(error="The webhook is switched off.")
    now = timezone.now()
    with transaction.atomic():
        receiver = Webhook.objects.filter(id=webhook.id)
        paused_until = now + answer.retry_after if answer.retry_after and not answer.is_success else None
        if not receiver.update(hangs=answer.timed_out, paused_until=paused_until):
            return  # it has been deleted meanwhile
        if answer.status == 410:  # the receiver's way to unsubscribe
            receiver.update(is_active=False)
        _record(delivery, answer, began, now)
        if answer.timed_out:
            # Each would wait as long for the same silence. An alarm is worth that.
            for other in _due(now).filter(webhook=webhook, is_alarm=False).select_related("webhook__owner"):
                _record(other, Answer(error="Not sent: the receiver had just failed to answer."), began, now)


def _record(delivery: Delivery, answer: Answer, began: datetime, now: datetime) -> None:
    earlier = len(delivery.attempts)
    delivery.attempts.append({"at": began.isoformat(), "status": answer.status, "error": answer.error})
    delivery.due_at = None
    if answer.is_success:
        delivery.status = Delivery.Status.DELIVERED
    elif answer.status == 410 or not delivery.webhook.is_sending:
        delivery.status = Delivery.Status.FAILED
    elif earlier >= len(RETRY_MINUTES):
        delivery.status = Delivery.Status.FAILED
        cause = answer.error or f"It answered {answer.status}."
        given_up.record(deliver_again, delivery.id, reason=f"{delivery} to {delivery.webhook}: {cause}", now=now)
    else:
        delivery.due_at = now + max(timedelta(minutes=RETRY_MINUTES[earlier]), answer.retry_after)
    delivery.save(update_fields=["attempts", "due_at", "status"])
