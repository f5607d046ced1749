"""Which contracts wait, and what is on file for their vendors."""

import hashlib
from datetime import date

from django.db.models import QuerySet

from invoices.contracts.models import Adoption
from invoices.models import BilledPrice, Invoice, Paper, PaperKind, Price, Term, Vendor
from invoices.rules.facts import PriceFacts
from invoices.rules.items import KnownPrices
from invoices.selectors.prices import price_facts, prices_in_force
from invoices.selectors.vendors import currency_of


def contracts() -> QuerySet[Paper]:
    return Paper.objects.filed().filter(kind=PaperKind.CONTRACT).select_related("vendor")


def waiting_contracts() -> QuerySet[Paper]:
    """Those that no approver has been through, oldest first."""
    return contracts().filter(adoption=None).order_by("id")


def adoption_of(paper: Paper) -> Adoption | None:
    return Adoption.objects.filter(paper=paper).select_related("adopted_by").first()


def state_of(paper: Paper) -> str:
    """A digest that changes with the paper's vendor, and with that vendor's currency, terms and prices."""
    terms = Term.objects.filter(vendor=paper.vendor_id or 0, withdrawn_at=None).order_by("id").values_list()
    prices = Price.objects.filter(vendor=paper.vendor_id or 0, withdrawn_at=None).order_by("id").values_list()
    facts = (paper.vendor_id, currency_of(paper.vendor), list(terms), list(prices))
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:32]


def listed_prices(vendor: Vendor, currency: str, day: date) -> KnownPrices:
    return KnownPrices(
        map(price_facts, prices_in_force(day).filter(vendor=vendor, currency=currency)), trust_codes=True
    )


def billed_prices(vendor: Vendor, currency: str) -> KnownPrices:
    """What the latest approved bill charged for each item."""
    bills = Invoice.objects.approved().filter(vendor=vendor, currency=currency)
    rows = BilledPrice.objects.filter(invoice__in=bills, quantity__isnull=False)
    latest = rows.order_by("item", "name_key", "-invoice__issue_date", "-id").distinct("item", "name_key")
    facts = (
        PriceFacts(item=item, description=description, unit=unit, unit_price=price, date=day)
        for item, description, unit, price, day in latest.values_list(
            "item", "description", "unit", "unit_price", "invoice__issue_date"
        )
    )
    return KnownPrices(facts, trust_codes=False)
