import logging

from django.utils import timezone

from core.queue import periodic
from invoices.services import reviews

log = logging.getLogger(__name__)


def review(invoice_id: int) -> None:
    reviews.finish_review(invoice_id=invoice_id, now=timezone.now())


@periodic(minutes=1)
def sweep_reviews() -> None:
    for invoice_id in reviews.stuck_reviews(now=timezone.now()):
        try:
            reviews.finish_without_advice(invoice_id=invoice_id, now=timezone.now())
        except Exception:
            # One invoice that cannot be reviewed must not keep the others waiting.
            log.exception("The review of invoice %s failed", invoice_id)
