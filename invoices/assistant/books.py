"""The assistant's reads of the books. All arithmetic is done here, and each currency is summed apart."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.db.models import Case, Count, F, Q, QuerySet, Sum, When
from django.db.models.expressions import Combinable
from django.db.models.functions import TruncMonth

from invoices.assistant.period import Period
from invoices.models import Finding, Invoice, InvoiceType, Status, Vendor
from invoices.models.fields import Figure
from invoices.models.invoices import UNDECIDED
from invoices.rules.money import ZERO, total

Money = dict[str, Decimal]  # by currency
ALL_TIME = Period()
STATUSES = {"approved": [Status.APPROVED], "rejected": [Status.REJECTED], "open": list(UNDECIDED)}
_GROUPS: dict[str, Combinable] = {
    "vendor": F("vendor__code"),
    "category": F("vendor__category"),
    "month": TruncMonth("issue_date"),
}
_IS_CREDIT = Q(type=InvoiceType.CREDIT_NOTE)


@dataclass(frozen=True)
class Selection:
    """With no vendors and no categories, everyone but the excluded."""

    vendors: Sequence[Vendor] = ()
    categories: Sequence[str] = ()
    excluded: Sequence[Vendor] = ()
    period: Period = ALL_TIME

    @property
    def invoices(self) -> QuerySet[Invoice]:
        wanted = {
            "vendor__in": self.vendors,
            "vendor__category__in": self.categories,
            "issue_date__gte": self.period.start,
            "issue_date__lte": self.period.end,
        }
        rows = Invoice.objects.current().filter(**{name: value for name, value in wanted.items() if value})
        return rows.exclude(vendor__in=self.excluded) if self.excluded else rows


@dataclass(frozen=True)
class Subtotal:
    key: Any
    currency: str
    amount: Decimal
    count: int
    credited: Decimal = ZERO


def spend(selection: Selection, by: str = "vendor") -> list[Subtotal]:
    """Approved invoices with tax, by invoice date, less approved credit notes. Largest first in each currency."""
    rows = (
        selection.invoices.filter(status=Status.APPROVED)
        .values_list(_GROUPS[by], "currency")
        .annotate(
            amount=Sum(Case(When(_IS_CREDIT, then=-F("total")), default=F("total"), output_field=Figure())),
            count=Count("id", filter=~_IS_CREDIT),
            credited=Sum("total", filter=_IS_CREDIT, default=ZERO),
        )
    )
    return sorted((Subtotal(*row) for row in rows), key=lambda row: (row.currency, -row.amount, str(row.key)))


def invoice_totals(invoices: QuerySet[Invoice]) -> list[Subtotal]:
    rows = invoices.order_by("currency").values_list("currency").annotate(amount=Sum("total"), count=Count("id"))
    return [Subtotal(None, *row) for row in rows]


def findings(selection: Selection, kind: str) -> list[Subtotal]:
    """The money at stake before tax, keyed by vendor's code, kind of finding and state of the invoice."""
    rows = Finding.objects.filter(
        invoice__in=selection.invoices.exclude(_IS_CREDIT), **({"kind": kind} if kind else {})
    )
    grouped = rows.values_list("invoice__vendor__code", "kind", "invoice__status", "invoice__currency").annotate(
        sum=Sum("amount", default=ZERO), count=Count("invoice", distinct=True)
    )
    states = {status: state for state, statuses in STATUSES.items() for status in statuses}
    return [Subtotal((code, found, states[status]), *rest) for code, found, status, *rest in grouped.order_by("kind")]


def money(sums: Sequence[Subtotal]) -> Money:
    currencies = sorted({row.currency for row in sums})
    return {currency: total(row.amount for row in sums if row.currency == currency) for currency in currencies}


def count(sums: Sequence[Subtotal]) -> int:
    return sum(row.count for row in sums)
