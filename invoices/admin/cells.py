"""Pieces that the lists share."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal

from django.urls import reverse
from django.utils.html import format_html

from invoices.rules.money import written
from invoices.templatetags.payables import tone


def badge(word: str, label: str) -> str:
    return format_html('<span class="bd-badge {}">{}</span>', tone(word), label)


def money_cell(amount: Decimal, currency: str) -> str:
    return format_html('<span style="white-space: nowrap">{}</span>', written(amount, currency))


def per_currency(amounts: Iterable[tuple[Decimal, str]]) -> list[str]:
    """A written sum for each currency."""
    sums: dict[str, Decimal] = defaultdict(Decimal)
    for amount, currency in amounts:
        sums[currency] += amount
    return [written(amount, currency) for currency, amount in sorted(sums.items()) if amount]


def link(route: str, row_id: int | None, label: object) -> str:
    return format_html('<a class="bd-link" href="{}">{}</a>', reverse(f"admin:{route}", args=[row_id]), label)
