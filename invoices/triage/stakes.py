"""The queue's order. docs/payables.md gives the same rule in words."""

from datetime import date, timedelta
from decimal import Decimal

from django.db.models import Case, Exists, F, OuterRef, QuerySet, Subquery, Value, When
from django.db.models.functions import Abs, Coalesce, Greatest, Round

from core.profile import profile
from invoices.models import CurrencyLimit, Finding, FindingKind, Invoice
from invoices.models.fields import Figure
from invoices.rules.vocabulary import COVERED

# Paying one of these loses the whole bill. Gravest first.
GRAVE = (FindingKind.BANK_CHANGE, FindingKind.DUPLICATE, FindingKind.WRONG_BUYER)
GRAVE_WEIGHT = Decimal(5)
# The whole bill counts as at risk, though nothing is known against it.
ORDERLESS_WEIGHT = Decimal("0.1")
# So that a large bill with nothing at risk is not left to the last.
LEAST_SHARE = Decimal("0.01")
DUE_WEIGHT, SOON_WEIGHT, SOON = Decimal(3), Decimal(2), timedelta(days=7)
ONE = Decimal(1)


def by_stake(invoices: QuerySet[Invoice], *, today: date) -> QuerySet[Invoice]:
    """Highest `stake` first, then the earliest `pay_by`, then the oldest."""
    uncovered = Finding.objects.filter(invoice=OuterRef("pk")).exclude(cover__in=COVERED)
    gravity = Case(
        When(Exists(uncovered.filter(kind__in=GRAVE)), then=GRAVE_WEIGHT),
        When(Exists(uncovered.exclude(kind=FindingKind.NO_ORDER)), then=ONE),
        default=ORDERLESS_WEIGHT,
    )
    urgency = Case(
        When(due_date__lte=today, then=DUE_WEIGHT), When(due_date__lte=today + SOON, then=SOON_WEIGHT), default=ONE
    )
    rate = Coalesce(Subquery(_rates().filter(currency=OuterRef("currency")).values("rate")), ONE, output_field=Figure())
    money = Greatest(F("at_risk") * gravity, Abs("total") * LEAST_SHARE, output_field=Figure())
    return invoices.annotate(
        stake=Round(money * rate * urgency, 2, output_field=Figure()), pay_by=Coalesce("due_date", Value(date.max))
    ).order_by("-stake", "pay_by", "id")


def without_rate(currencies: set[str]) -> list[str]:
    """The foreign ones among these whose bills can only be ranked at face value."""
    return sorted(currencies - {profile().currency, *_rates().values_list("currency", flat=True)})


def _rates() -> QuerySet[CurrencyLimit]:
    home = profile().currency
    return CurrencyLimit.objects.filter(rate_currency=home, rate__isnull=False).exclude(currency=home)
