"""For the home page."""

from django.urls import reverse

from core.console import Card, Row
from invoices.models import Paper
from invoices.papers.selectors import listed
from invoices.selectors.trust import trust_offers

ROWS = 5


def papers_to_check() -> Card:
    papers = Paper.objects.to_check()
    rows = [
        Row(
            f"{paper.vendor or paper.vendor_name or paper.original} · {paper.get_kind_display()}",
            reverse("admin:paper", args=[paper.pk]),
            "Its kind is in doubt" if paper.kind_in_doubt else "It has no vendor",
        )
        for paper in listed(papers).order_by("id")[:ROWS]
    ]
    return Card("Papers to check", papers.count(), reverse("admin:papers") + "?to_check=on", "folder_open", rows=rows)


def trust_to_give() -> Card:
    vendors, url = trust_offers(), reverse("admin:trust_offers")
    rows = [Row(vendor.name, url, "Its last text PDFs needed no correction") for vendor in vendors[:ROWS]]
    return Card("Vendors whose PDFs can be trusted", vendors.count(), url, "verified", "info", rows)
