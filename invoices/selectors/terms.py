from collections import defaultdict
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Q, QuerySet

from invoices.models import Finding, FindingKind, Invoice, InvoiceType, Status, Term, Vendor
from invoices.rules import guard
from invoices.rules.facts import Found, TermFacts


class Overpayment(NamedTuple):
    invoice: Invoice
    finding: Finding
    amount: Decimal  # before tax, in the invoice's currency


def standing_terms(vendor: Vendor | None) -> QuerySet[Term]:
    """The vendor's own and the company-wide ones, whatever their dates."""
    return Term.objects.filter(Q(vendor=vendor) | Q(vendor=None), withdrawn_at=None)


def in_force(vendor: Vendor | None, day: date) -> QuerySet[Term]:
    current = standing_terms(vendor).filter(effective_from__lte=day).exclude(effective_to__lt=day)
    return current.order_by("-effective_from", "-id")


def term_facts(term: Term) -> TermFacts:
    return TermFacts(
        id=term.id,
        own=term.vendor_id is not None,
        effective_from=term.effective_from,
        effective_to=term.effective_to,
        finding=term.finding,
        detail_key=term.detail_key,
        effect=term.effect,
        limit=term.limit,
        text=term.text,
    )


def overpaid(term: Term) -> list[Overpayment]:
    """What was approved against this term since it took effect, with the money to claim back."""
    if not term.effect or term.withdrawn_at:
        return []
    findings = Finding.objects.filter(
        kind=term.finding,
        invoice__status=Status.APPROVED,
        invoice__type=InvoiceType.INVOICE,
        invoice__governing_date__range=(term.effective_from, term.effective_to or date.max),
    )
    rivals = Term.objects.filter(finding=term.finding, withdrawn_at=None)
    if term.vendor_id:
        findings = findings.filter(invoice__vendor_id=term.vendor_id)
        rivals = rivals.filter(Q(vendor_id=term.vendor_id) | Q(vendor=None))
    by_vendor = defaultdict(list)
    for rival in rivals:
        by_vendor[rival.vendor_id].append(term_facts(rival))
    claims = []
    for finding in findings.select_related("invoice__vendor").order_by("invoice__governing_date", "id"):
        invoice = finding.invoice
        found = Found(kind=FindingKind(finding.kind), text="", amount=finding.amount, detail=finding.detail)
        winner = guard.winning_term(found, by_vendor[invoice.vendor_id] + by_vendor[None], invoice.governing_date)
        if winner and winner.id == term.id and (amount := guard.breach(found, winner)) is not None:
            claims.append(Overpayment(invoice, finding, amount))
    return claims
