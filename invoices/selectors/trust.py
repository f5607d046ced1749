"""Whose text PDFs need no confirming, and whose have earned that."""

from django.db.models import Exists, OuterRef, QuerySet

from core.profile import hotel_zone
from invoices.models import EvidenceKind, Invoice, Trust, Vendor
from invoices.rules.facts import Citation

CLEAN_RUN = 3


def standing_trust(vendor_id: int | None) -> Trust | None:
    return Trust.objects.filter(vendor=vendor_id, ended_at=None).select_related("given_by").first()


def trust_offers() -> QuerySet[Vendor]:
    trusted = Trust.objects.filter(vendor=OuterRef("pk"), ended_at=None)
    return Vendor.objects.filter(~Exists(trusted), layout__clean_run__gte=CLEAN_RUN)


def is_offered(vendor_id: int | None) -> bool:
    return vendor_id is not None and trust_offers().filter(id=vendor_id).exists()


def trust_behind(invoice: Invoice) -> Trust | None:
    """The trust under which its figures were taken as confirmed, until a person has been over them."""
    if invoice.id is None or invoice.document.get("syntax") != "pdf" or invoice.document.get("unconfirmed"):
        return None
    return Trust.objects.filter(pages__invoice=invoice, pages__corrected=None).select_related("given_by").first()


def cite_trust(invoice: Invoice) -> list[Citation]:
    if (trust := trust_behind(invoice)) is None:
        return []
    day = trust.given_at.astimezone(hotel_zone()).date()
    text = (
        "Its figures were read from its page and taken as confirmed, under the trust that "
        f"{trust.given_by or 'the operator'} gave this vendor's text PDFs on {day}."
    )
    return [Citation(kind=EvidenceKind.TRUST, date=day, text=text)]
