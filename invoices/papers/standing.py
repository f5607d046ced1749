"""Where a bill's reading and a vendor's layout stand, for the console and the API alike."""

from collections.abc import Sequence
from dataclasses import dataclass

from invoices.models import Companion, Invoice, Layout, Ocr, Pages, Paper, Trust, Vendor
from invoices.papers.lessons import Lesson, listed_lessons
from invoices.papers.selectors import bills_in, papers_in, proposal_of
from invoices.selectors.trust import is_offered, trust_behind


@dataclass(frozen=True)
class BillReading:
    ocr: str
    page_numbers: Sequence[int]
    doubts: Sequence[str]
    trust: Trust | None
    trust_offered: bool
    companion: str | None
    invoices: Sequence[Invoice]  # the file's other bills
    papers: Sequence[Paper]


@dataclass(frozen=True)
class VendorLayout:
    lessons: Sequence[Lesson]
    clean_run: int
    trust_offered: bool
    trust: Trust | None  # the latest, which may have ended


def reading_of(invoice: Invoice) -> BillReading:
    pages, original = Pages.objects.filter(invoice=invoice).first(), invoice.original
    proposal = proposal_of(pages) if pages else None
    is_open = pages is not None and pages.ocr != Ocr.DUE and invoice.stated.unconfirmed
    return BillReading(
        ocr=pages.ocr if pages else "",
        page_numbers=[sheet.number for sheet in proposal.sheets] if proposal else [],
        doubts=[doubt.text for doubt in proposal.doubts] if proposal and is_open else [],
        trust=trust_behind(invoice),
        trust_offered=pages is not None and is_offered(invoice.vendor_id),
        companion=Companion.objects.filter(invoice=invoice).values_list("original__name", flat=True).first(),
        invoices=list(bills_in(original).exclude(id=invoice.id)) if original else [],
        papers=list(papers_in(original)) if original else [],
    )


def layout_of(vendor: Vendor) -> VendorLayout:
    layout = Layout.objects.filter(vendor=vendor).first()
    return VendorLayout(
        lessons=listed_lessons(layout),
        clean_run=layout.clean_run if layout else 0,
        trust_offered=is_offered(vendor.id),
        trust=vendor.trusts.select_related("given_by").order_by("ended_at", "id").last(),
    )
