from django.db.models import Q, QuerySet

from invoices.models import Allocation, Decision, EvidenceKind, Invoice, Outcome
from invoices.selectors.holdbacks import overdrawn


def relied_on(decision: Decision) -> QuerySet[Invoice]:
    """The invoices that stand approved automatically with this decision among their precedents.

    Once the approval of a credit or a correction is withdrawn, also the bills that took the room it had freed.
    """
    approved = Invoice.objects.approved()
    relying = Q(automatic=True, review__evidence__decision=decision, review__evidence__kind=EvidenceKind.PRECEDENT)
    if decision.withdrawn_at and decision.outcome == Outcome.APPROVE:
        lines = Allocation.objects.filter(invoice_id=decision.invoice_id).values("order_line")
        since = approved.filter(allocations__order_line__in=lines, decided_at__gte=decision.decided_at)
        if ids := list(overdrawn(since).values_list("invoice", flat=True)):
            relying |= Q(id__in=ids)
    return approved.filter(relying).select_related("vendor").distinct().order_by("id")
