"""What the review and vendor pages show of readings, papers and trust."""

from typing import Any

from django import template
from django.urls import reverse

from invoices.models import Companion, Paper, PaperKind, Vendor
from invoices.papers.selectors import listed, sheets_of
from invoices.papers.showing import page_numbers
from invoices.papers.standing import layout_of, reading_of
from invoices.selectors.trust import is_offered

LATEST = 5
register = template.Library()
register.simple_tag(reading_of)
register.simple_tag(layout_of)
register.simple_tag(is_offered)


@register.simple_tag
def paper_kinds() -> list[tuple[str, Any]]:
    return PaperKind.choices


@register.simple_tag
def latest_papers(vendor: Vendor) -> list[Paper]:
    return list(listed(Paper.objects.filed().filter(vendor=vendor)).order_by("-id")[:LATEST])


@register.simple_tag
def companion_of(invoice_id: int) -> dict[str, Any] | None:
    companions = Companion.objects.select_related("original").defer("original__content")
    if (companion := companions.filter(invoice=invoice_id).first()) is None:
        return None
    numbers = page_numbers(companion.original, sheets_of(companion))
    pictures = [(number, reverse("admin:companion_picture", args=[invoice_id, number])) for number in numbers]
    return {"name": companion.original.name, "pictures": pictures}
