"""Twelve months of the invoices that came through Backdesk, by invoice date. Currencies are never added together."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from django.db.models import Count, Max, Q, Sum
from django.db.models.functions import TruncMonth

from invoices.models import Finding, FindingKind, Invoice, InvoiceType, Status
from invoices.models.invoices import UNDECIDED


@dataclass(frozen=True)
class Month:
    month: date
    invoices: int
    automatic: int
    stopped: dict[str, Decimal]  # by currency: the uncovered findings of rejected invoices, before tax

    @property
    def touchless_rate(self) -> float | None:
        return self.automatic / self.invoices if self.invoices else None


@dataclass(frozen=True)
class Exceptions:
    """How many invoices had this kind of finding, by what became of them."""

    kind: FindingKind
    automatic: int
    approved: int
    rejected: int
    waiting: int

    @property
    def total(self) -> int:
        return self.automatic + self.approved + self.rejected + self.waiting


@dataclass(frozen=True)
class Figures:
    months: list[Month]
    exceptions: list[Exceptions]

    @property
    def year(self) -> Month:
        stopped: dict[str, Decimal] = defaultdict(Decimal)
        for month in self.months:
            for currency, amount in month.stopped.items():
                stopped[currency] += amount
        invoices, automatic = sum(one.invoices for one in self.months), sum(one.automatic for one in self.months)
        return Month(self.months[0].month, invoices, automatic, dict(sorted(stopped.items())))


def figures(*, today: date, until: date | None = None) -> Figures:
    """The twelve months that end with `until`'s; by default, with the newest invoice's."""
    live = Invoice.objects.live()
    last = until or live.filter(issue_date__lte=today).aggregate(last=Max("issue_date"))["last"] or today
    starts = [last.replace(day=1)]
    while len(starts) < 12:
        starts.insert(0, (starts[0] - timedelta(days=1)).replace(day=1))
    within = live.filter(issue_date__gte=starts[0], issue_date__lt=(starts[-1] + timedelta(days=31)).replace(day=1))

    invoices, automatic = Counter[date](), Counter[date]()
    stopped: dict[date, dict[str, Decimal]] = defaultdict(dict)
    for row in within.values("currency", month=TruncMonth("issue_date")).annotate(
        all=Count("id"),
        untouched=Count("id", filter=Q(automatic=True)),
        stopped=Sum("at_risk", filter=Q(status=Status.REJECTED, type=InvoiceType.INVOICE)),
    ):
        invoices[row["month"]] += row["all"]
        automatic[row["month"]] += row["untouched"]
        if row["stopped"]:
            stopped[row["month"]][row["currency"]] = row["stopped"]

    def count(**outcome: object) -> Count:
        return Count("invoice", distinct=True, filter=Q(**{f"invoice__{name}": is_ for name, is_ in outcome.items()}))

    kinds = (
        Finding.objects.filter(invoice__in=within)
        .values_list("kind")
        .annotate(
            automatic=count(automatic=True),
            approved=count(automatic=False, status=Status.APPROVED),
            rejected=count(status=Status.REJECTED),
            waiting=count(status__in=UNDECIDED),
        )
        .order_by("kind")
    )
    return Figures(
        [Month(start, invoices[start], automatic[start], stopped[start]) for start in starts],
        sorted((Exceptions(FindingKind(kind), *counts) for kind, *counts in kinds), key=lambda one: -one.total),
    )


def shadow_record() -> dict[str, int]:
    """Of the invoices that shadow mode kept from automatic approval: how many, and what people made of them."""
    return Invoice.objects.filter(review__shadow=True, review__guard_passed=True).aggregate(
        total=Count("id"),
        approved=Count("id", filter=Q(status=Status.APPROVED)),
        rejected=Count("id", filter=Q(status=Status.REJECTED)),
    )
