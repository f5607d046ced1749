"""Pieces that the lists share."""

from decimal import Decimal

from django.urls import reverse
from django.utils.html import format_html

from invoices.rules.money import written
from invoices.templatetags.payables import tone


def badge(word: str, label: str) -> str:
    return format_html('<span class="bd-badge {}">{}</span>', tone(word), label)


def money_cell(amount: Decimal, currency: str) -> str:
    return format_html('<span style="white-space: nowrap">{}</span>', written(amount, currency))


def link(route: str, row_id: int | None, label: object) -> str:
    return format_html('<a class="bd-link" href="{}">{}</a>', reverse(f"admin:{route}", args=[row_id]), label)
