"""Who stands behind the records that autopilot relies on: an approver, an integration or the operator, not a clerk."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db.models import QuerySet

from core.models import User
from invoices.models import Order
from invoices.rules.widening import widens
from invoices.selectors.orders import order_facts

VOUCH = "invoices.vouch_for_records"


def clerk_of(actor: User | None) -> User | None:
    """The actor, if autopilot may not rely on what they enter."""
    return None if actor is None or actor.has_perm(VOUCH) else actor


@contextmanager
def watching(orders: QuerySet[Order], *, actor: User | None, now: datetime) -> Iterator[None]:
    """Around a write under the vendors' locks. Any of these that a clerk adds or widens needs confirming."""
    if clerk_of(actor) is None:
        yield
        return
    before = {order.id: order for order in order_facts(orders)}
    yield
    if widened := [order.id for order in order_facts(orders) if widens(before.get(order.id), order)]:
        Order.objects.filter(id__in=widened).update(confirmed=False, widened_by=actor, widened_at=now)
