"""Reviews that are due in numbers: after a new term, or a long import. Each holds its vendor's lock only for itself."""

import logging
import time
from contextlib import suppress

from django.db.models import Q, QuerySet
from django.utils import timezone

from core.deadlines import allowed
from core.errors import Busy
from core.locks import holding, if_free
from core.queue import enqueue
from invoices.models import Invoice, Status
from invoices.services.reviews import BACKLOG_TASK, REVIEW_TASK, finish_review

# One reviewer at a time, oldest first: the earlier invoice gets an order's balance.
REVIEWER = "review backlog"
AT_A_TIME = 5  # few, so that a caller who is reviewing soon gives way to the worker
SECONDS_A_TURN = 30
WAIT_SECONDS = 5

log = logging.getLogger(__name__)


def due() -> QuerySet[Invoice]:
    """Not those that wait for a model or for Hindsight. Each of them has a task in the outside lane."""
    return Invoice.objects.exclude(review_due_at=None).filter(~Q(status=Status.REVIEWING) | Q(review=None))


def take_turn() -> None:
    """Review for a while, and queue the rest."""
    ends_at, failed = time.monotonic() + SECONDS_A_TURN, set[int]()
    # Another reviewer who keeps the name that long has yet to look again, and will find what we came for.
    with suppress(Busy), holding(REVIEWER, seconds=WAIT_SECONDS):
        while _review_some(due(), failed):
            if time.monotonic() > ends_at:
                enqueue(BACKLOG_TASK)
                return


def see_through(invoices: QuerySet[Invoice]) -> None:
    """Return once these are reviewed, by the worker if it is at it and otherwise here; or at the caller's deadline."""
    failed = set[int]()
    while allowed(1) and (due() & invoices).exclude(id__in=failed).exists():
        with if_free(REVIEWER) as alone:
            if alone:
                _review_some(due() & invoices, failed)
        if not alone:
            time.sleep(0.5)


def _review_some(invoices: QuerySet[Invoice], failed: set[int]) -> bool:
    ids = list(invoices.exclude(id__in=failed).order_by("id").values_list("id", flat=True)[:AT_A_TIME])
    for invoice_id in ids:
        try:
            finish_review(invoice_id=invoice_id, now=timezone.now())
        except Exception:
            # It must not keep the others waiting. A task of its own is tried again, and in the end given up on.
            log.exception("The review of invoice %s failed", invoice_id)
            failed.add(invoice_id)
            enqueue(REVIEW_TASK, invoice_id)
    return bool(ids)
