import logging
import time

from django.utils import timezone

from core.queue import BULK, OUTSIDE, periodic, task
from invoices.mailbox import tasks as mailbox  # noqa: F401
from invoices.papers import tasks as papers  # noqa: F401
from invoices.services import backlog, reviews

log = logging.getLogger(__name__)


@task("Review an invoice", OUTSIDE, yields=True)
def review(invoice_id: int) -> None:
    reviews.finish_review(invoice_id=invoice_id, now=timezone.now())


@task("Review the waiting invoices again", BULK)
def review_backlog() -> None:
    backlog.take_turn()


@periodic(minutes=1)
def sweep_reviews() -> None:
    ends_at = time.monotonic() + backlog.SECONDS_A_TURN
    for invoice_id in reviews.stuck_reviews(now=timezone.now()):
        if time.monotonic() > ends_at:
            return
        try:
            reviews.finish_without_advice(invoice_id=invoice_id, now=timezone.now())
        except Exception:
            # One invoice that cannot be reviewed must not keep the others waiting.
            log.exception("The review of invoice %s failed", invoice_id)
