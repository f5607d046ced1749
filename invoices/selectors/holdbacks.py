"""Why an approved invoice must not be paid yet: what has become known since its review.

Nothing is stored, so an invoice is free again as soon as the cause has gone, or a person approves it knowing of it.
"""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Subquery, Sum, When
from django.db.models.functions import Least

from invoices.models import Allocation, BankChange, Finding, FindingKind, Invoice, Status, Vendor
from invoices.models.invoices import UNDECIDED
from invoices.rules.accounts import account_fault, named_account
from invoices.rules.money import figure
from invoices.rules.standing import type_doubts
from invoices.selectors.prices import unseen_overcharges
from invoices.selectors.terms import unseen_breaches

Reasons = Iterator[tuple[int, str]]
_PLAY = Decimal("1e-8")  # stored prices and quantities are trimmed to nine decimals


def holdbacks(invoices: QuerySet[Invoice]) -> dict[int, str]:
    """The reasons, by id, for those of these invoices that are approved, in no batch, and held back."""
    due = Invoice.objects.live().approved().filter(batch=None, id__in=invoices.values("id"))
    reasons: dict[int, list[str]] = {}
    for check in (_accounts, _further_accounts, _terms, unseen_overcharges, _orders, _copies, _corrections, _kinds):
        for invoice_id, sentence in check(due):
            reasons.setdefault(invoice_id, []).append(sentence)
    return {invoice_id: " ".join(list(dict.fromkeys(said))[:3]) for invoice_id, said in reasons.items()}


def overdrawn(invoices: QuerySet[Invoice]) -> QuerySet[Any]:
    """Their allocations on order lines that are now billed further beyond their quantity than their review saw."""
    ahead = Case(
        When(Q(quantity__lt=0) | Q(invoice__review_id__lte=OuterRef("invoice__review_id")), then="quantity"),
        # What came later and is paid cannot give way, but its own excess was approved with it.
        When(invoice__batch__isnull=False, then=F("quantity") - Least("excess", "quantity")),
    )
    approved = Allocation.objects.filter(order_line=OuterRef("order_line"), invoice__status=Status.APPROVED)
    billed = Subquery(approved.values("order_line").annotate(sum=Sum(ahead)).values("sum"))
    return (
        Allocation.objects.filter(invoice__in=invoices, quantity__gt=0)
        .annotate(beyond=F("order_line__billed_quantity") + billed - F("order_line__quantity"))
        .filter(beyond__gt=F("excess") + _PLAY)
    )


def _accounts(due: QuerySet[Invoice]) -> Reasons:
    pending = Exists(BankChange.objects.filter(vendor=OuterRef("pk"), status=BankChange.Status.PENDING, adds=False))
    vendors = Vendor.objects.filter(id__in=due.values("vendor")).annotate(pending=pending)
    doubts = {
        pk: "The vendor's bank account waits for an approver to confirm or refuse it."
        if waits or not confirmed
        else account_fault(iban)
        for pk, iban, confirmed, waits in vendors.values_list("id", "iban", "iban_confirmed", "pending")
    }
    for pk, vendor_id in due.filter(vendor__in=[pk for pk in doubts if doubts[pk]]).values_list("id", "vendor"):
        yield pk, doubts[vendor_id]


def _further_accounts(due: QuerySet[Invoice]) -> Reasons:
    """One that waits holds back only the bills that name it."""
    waiting = BankChange.objects.filter(vendor=OuterRef("vendor"), status=BankChange.Status.PENDING, adds=True)
    bills = due.filter(Exists(waiting)).annotate(waiting=ArraySubquery(waiting.values("new_iban")))
    for pk, named, accounts in bills.values_list("id", "document__accounts", "waiting"):
        if account := named_account(accounts, named or ()):
            yield pk, f"It names the account {account}, which waits for an approver to confirm or refuse it."


def _terms(due: QuerySet[Invoice]) -> Reasons:
    for finding, reason in unseen_breaches(due):
        yield finding.invoice_id, f"{finding.detail or finding}: {reason}"


def _orders(due: QuerySet[Invoice]) -> Reasons:
    named = ("invoice", "order_line__order__number", "order_line__line")
    for pk, order, line, beyond in overdrawn(due).values_list(*named, "beyond"):
        cause = "a credit was withdrawn, or the order was cut"
        yield pk, f"Line {line} of {order} is now billed {figure(beyond)} beyond its quantity: {cause}."
    price = F("order_line__unit_price") / F("order_line__price_base") + _PLAY
    dearer = Allocation.objects.filter(invoice__in=due, quantity__gt=0, order_price__gt=price, unit_price__gt=price)
    for pk, order, line in dearer.values_list(*named):
        yield pk, f"The price on line {line} of {order} has since been lowered below the one billed."


def _copies(due: QuerySet[Invoice]) -> Reasons:
    """Copies that no review saw as such, because they were then filed under two vendors."""
    first = Invoice.objects.approved().filter(Q(id__lt=OuterRef("id")) | Q(batch__isnull=False))
    alike = first.filter(**{name: OuterRef(name) for name in ("vendor", "core_joined", "type", "total")})
    same_file = first.filter(original__sha256=OuterRef("original__sha256"), first_page=OuterRef("first_page"))
    seen = Finding.objects.filter(invoice=OuterRef("id"), kind=FindingKind.DUPLICATE)
    # Where the later one was seen as a copy and approved all the same, a person has cleared the pair.
    copies = due.exclude(Exists(seen)).filter(
        Exists(alike.exclude(Exists(seen))) | Exists(same_file.exclude(Exists(seen)))
    )
    for pk in copies.values_list("id", flat=True):
        yield pk, "Another approved invoice is the same file, or has this vendor, number and total."


def _kinds(due: QuerySet[Invoice]) -> Reasons:
    """What release 1.0 approved by itself, and would now go to a person."""
    marked = Q(document__has_any_keys=["type_code", "original_invoice"]) | ~Q(alteration="")
    for invoice in due.filter(marked, automatic=True):
        if invoice.alteration or invoice.stated.original_invoice or any(type_doubts(invoice.stated)):
            yield invoice.id, "No person has seen it, though it is edited or is no ordinary bill."


def _corrections(due: QuerySet[Invoice]) -> Reasons:
    waiting = Invoice.objects.filter(corrects__in=due, status__in=UNDECIDED)
    for pk, number in waiting.values_list("corrects", "number"):
        yield pk, f"Its correction, {number}, waits for a decision."
