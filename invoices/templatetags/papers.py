"""What the review and vendor pages show of readings, papers and trust."""

from typing import Any

from django import template

from invoices.mailbox.selectors import mail_of
from invoices.models import Paper, PaperKind, Vendor
from invoices.papers.lessons import listed_lessons
from invoices.papers.selectors import listed
from invoices.papers.standing import layout_of, reading_of
from invoices.selectors.trust import is_offered

LATEST = 5
register = template.Library()
register.simple_tag(reading_of)
register.simple_tag(layout_of)
register.simple_tag(is_offered)
register.simple_tag(listed_lessons)
register.simple_tag(mail_of)


@register.simple_tag
def paper_kinds() -> list[tuple[str, Any]]:
    return PaperKind.choices


@register.simple_tag
def latest_papers(vendor: Vendor) -> list[Paper]:
    return list(listed(Paper.objects.filed().filter(vendor=vendor)).order_by("-id")[:LATEST])
