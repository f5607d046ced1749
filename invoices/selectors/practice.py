"""What stands in for an order. A review reads it in four queries, however many bills the vendor sends."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When, Window
from django.db.models.functions import RowNumber

from invoices.documents import ParsedInvoice
from invoices.models import BilledPrice, Decision, EvidenceKind, FindingKind, Invoice, InvoiceType, Outcome, Vendor
from invoices.rules.agreed import LEAST_BILLS
from invoices.rules.differences import MOST_SENTENCES
from invoices.rules.facts import BillRef, Citation, Comparison, PriceFacts
from invoices.rules.guard import year_start
from invoices.rules.keys import key
from invoices.rules.money import priced, written
from invoices.rules.practice import Practice
from invoices.rules.sentences import decided
from invoices.selectors.prices import price_facts, prices_in_force

# More than the two that are needed, since a bill that was approved twice counts once.
READ_AHEAD = 4
_STANDING_APPROVAL = Q(outcome=Outcome.APPROVE, withdrawn_at=None)


def practice_for(document: ParsedInvoice, vendor: Vendor, own_id: int | None) -> Practice:
    assert document.issue_date is not None
    bills = _approved_by_people(vendor, document.currency, document.issue_date).exclude(id=own_id or 0)
    largest: dict[str, Any] = {}
    for pk, number, total in bills.order_by("-total", "id").values_list("id", "number", "total")[:READ_AHEAD]:
        largest.setdefault(key(number), (BillRef(id=pk, number=number), total))
    in_force = prices_in_force(document.issue_date).filter(vendor=vendor, currency=document.currency)
    listed = [price_facts(price) for price in in_force.order_by("id")]
    return Practice(
        largest=list(largest.values())[:LEAST_BILLS], listed=listed, approved=_highest_prices(bills, listed)
    )


def cite_practice(practice: Practice, lines: Sequence[Comparison], currency: str) -> Iterator[Citation]:
    """Each list and each approved bill that a line's price or the usual range rests on."""
    lists: dict[tuple[date, str], list[Comparison]] = {}
    bills: dict[int, list[Comparison]] = {bill.id: [] for bill, _ in practice.largest}
    for line in sorted(lines, key=lambda line: FindingKind.PRICE not in line.differences):
        if line.agreed and line.agreed.listed_from:
            lists.setdefault((line.agreed.listed_from, line.agreed.source), []).append(line)
        for bill in line.agreed.bills if line.agreed else ():
            bills.setdefault(bill.id, []).append(line)
    for (day, source), priced_lines in lists.items():
        text = f"{source or 'Price list'}: {_prices(priced_lines, currency)}."
        yield Citation(kind=EvidenceKind.PRICE_LIST, finding=_finding(priced_lines), date=day, text=text)
    approvals = Decision.objects.filter(_STANDING_APPROVAL, invoice__in=bills).select_related("invoice")
    for decision in approvals.defer("invoice__document").order_by("invoice_id", "id").distinct("invoice_id"):
        invoice, theirs = decision.invoice, bills[decision.invoice_id]
        what = f"{invoice.number} for {written(invoice.total, currency)}"
        what += ", the largest in twelve months" * (invoice.id == practice.largest[0][0].id)
        supports = f" It supports {_prices(theirs, currency)}." if theirs else ""
        yield Citation(
            kind=EvidenceKind.PRECEDENT,
            finding=_finding(theirs),
            date=invoice.issue_date,
            text=decided(decision.decided_by_name, Outcome.APPROVE, what, "") + supports,
            decision_id=decision.id,
            invoice_id=invoice.id,
        )


def _approved_by_people(vendor: Vendor, currency: str, day: date) -> QuerySet[Invoice]:
    """An exported or imported bill stays approved when its approval is withdrawn, so the decision is asked too."""
    approvals = Decision.objects.filter(_STANDING_APPROVAL, invoice=OuterRef("pk"))
    return Invoice.objects.approved().filter(
        Exists(approvals),
        ~Exists(approvals.filter(once=True)),
        vendor=vendor,
        issue_date__range=(year_start(day), day),
        currency=currency,
        type=InvoiceType.INVOICE,
        is_prepayment=False,
        automatic=False,
    )


def _highest_prices(bills: QuerySet[Invoice], listed: Sequence[PriceFacts]) -> list[PriceFacts]:
    """Apart for the time since each list began, as only those count for a unit that the list cannot price."""
    starts = sorted({price.date for price in listed if price.unit}, reverse=True)
    since = Case(*(When(invoice__issue_date__gte=day, then=place) for place, day in enumerate(starts)), default=-1)
    alike: list[Any] = ["item", "name_key", "unit", "tax_rate", Q(quantity=None), *[since] * bool(starts)]
    place = Window(RowNumber(), partition_by=alike, order_by=[F("unit_price").desc(), "invoice__issue_date", "id"])
    rows = BilledPrice.objects.filter(invoice__in=bills).annotate(place=place).filter(place__lte=READ_AHEAD)
    copied = ("item", "description", "unit", "unit_price", "play", "tax_rate")
    return [
        PriceFacts(
            **dict(zip(copied, values, strict=True)), date=day, lump=not quantity, bill=BillRef(id=pk, number=number)
        )
        for *values, quantity, pk, number, day in rows.order_by("id").values_list(
            *copied, "quantity", "invoice", "invoice__number", "invoice__issue_date"
        )
    ]


def _finding(lines: Sequence[Comparison]) -> str:
    return FindingKind.PRICE if any(FindingKind.PRICE in line.differences for line in lines) else ""


def _prices(lines: Sequence[Comparison], currency: str) -> str:
    said = [
        f"{line.description[:100]} by the {line.agreed.listed_unit}"
        if line.agreed.unit_price is None
        else f"{line.description[:100]} at {priced(line.agreed.unit_price, currency)}"
        for line in lines
        if line.agreed
    ]
    said = list(dict.fromkeys(said))
    more = len(said) - MOST_SENTENCES
    return "; ".join(said[:MOST_SENTENCES]) + (f"; and {more} more" if more > 0 else "")
