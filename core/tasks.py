from datetime import timedelta

from django.core.management import call_command
from django.utils import timezone
from django_q.models import Failure

import core.imports.tasks  # noqa: F401
from core.llm.ledger import forget_old_calls
from core.models import StoredAnswer
from core.queue import OUTSIDE, periodic, task
from core.webhooks.sending import queue_due_deliveries

KEY_LIFETIME = timedelta(days=7)


@periodic(minutes=1)
@task("Queue the webhooks that are due", OUTSIDE)
def retry_webhooks() -> None:
    queue_due_deliveries(now=timezone.now())


@periodic(minutes=60)
def clear_expired() -> None:
    StoredAnswer.objects.filter(created_at__lt=timezone.now() - KEY_LIFETIME).delete()
    Failure.objects.filter(stopped__lt=timezone.now() - KEY_LIFETIME).delete()
    forget_old_calls(timezone.now())
    call_command("clearsessions")
