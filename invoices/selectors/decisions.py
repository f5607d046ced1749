from django.db.models import QuerySet

from invoices.models import Decision, EvidenceKind, Invoice


def relied_on(decision: Decision) -> QuerySet[Invoice]:
    """The invoices that stand approved automatically with this decision among their precedents."""
    return (
        Invoice.objects.filter(
            automatic=True, review__evidence__decision=decision, review__evidence__kind=EvidenceKind.PRECEDENT
        )
        .select_related("vendor")
        .distinct()
        .order_by("id")
    )
