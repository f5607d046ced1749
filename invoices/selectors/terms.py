from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from invoices.models import Allocation, Cover, Effect, Finding, FindingKind, Invoice, InvoiceType, Source, Term, Vendor
from invoices.rules import guard
from invoices.rules.billed import billed_things
from invoices.rules.differences import unordered
from invoices.rules.facts import Found, TermFacts
from invoices.rules.freight import is_freight
from invoices.rules.keys import key
from invoices.rules.money import minor_unit, rounded
from invoices.rules.names import may_mean, same_charge
from invoices.rules.practice import unpriced
from invoices.rules.vocabulary import DETAILED
from invoices.selectors.vendors import currency_of

MOST_KNOWN = 200
_CHARGES: set[str] = {FindingKind.FREIGHT, FindingKind.EXTRA_CHARGE}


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
        detail=term.detail,
        currency=currency_of(term.vendor),
    )


def overpaid(term: Term) -> list[Overpayment]:
    """What was approved against this term since it took effect, with the money to claim back."""
    if not term.effect or term.withdrawn_at:
        return []
    invoices = Invoice.objects.approved().filter(
        governing_date__range=(term.effective_from, term.effective_to or date.max)
    )
    rivals = Term.objects.filter(finding=term.finding, withdrawn_at=None)
    if term.vendor_id:
        invoices = invoices.filter(vendor_id=term.vendor_id)
        rivals = rivals.filter(Q(vendor_id=term.vendor_id) | Q(vendor=None))
    claims = []
    for finding, found, terms in _under_terms(invoices, {term.finding}, rivals):
        winner = guard.winning_term(found, terms, finding.invoice.governing_date)
        if winner and winner.id == term.id and (amount := guard.breach(found, winner)) is not None:
            claims.append(Overpayment(finding.invoice, finding, amount))
    return claims


def unseen_breaches(invoices: QuerySet[Invoice]) -> Iterator[tuple[Finding, str]]:
    """Findings that a term goes against, or may, though their review did not say so. Each with the reason."""
    terms = Term.objects.filter(Q(effect=Effect.FORBID) | Q(limit__isnull=False), withdrawn_at=None)
    scopes = list(terms.values_list("vendor", "finding").distinct())
    vendors, kinds = {vendor for vendor, _ in scopes}, {kind for _, kind in scopes}
    kinds |= _CHARGES if kinds & _CHARGES else set()
    invoices = invoices if None in vendors else invoices.filter(vendor__in=vendors)
    for finding, found, facts in _under_terms(
        invoices, kinds, Term.objects.filter(finding__in=kinds, withdrawn_at=None)
    ):
        invoice = finding.invoice
        history = guard.History(governing_date=invoice.governing_date, currency=invoice.currency, terms=facts)
        # As a minor finding, it gets a ruling only if a term goes against it.
        judgement = guard.judge(replace(found, minor=True), history)
        if (
            judgement
            and judgement.terms
            and finding.cover != Cover.FORBIDDEN
            and finding.reason != judgement.ruling.reason
        ):
            yield finding, judgement.ruling.reason


def known_details(vendor: Vendor | None, kind: str = FindingKind.EXTRA_CHARGE) -> list[str]:
    """The charges, or the payment terms, that were found on this vendor's bills or on anyone's. Commonest first."""
    theirs = Invoice.objects.current().filter(**{"vendor": vendor} if vendor else {})
    findings = Finding.objects.filter(invoice__in=theirs, kind=kind).exclude(detail="")
    names = [*findings.values_list("detail", flat=True).annotate(count=Count("id")).order_by("-count")[:MOST_KNOWN]]
    if kind == FindingKind.EXTRA_CHARGE:
        for invoice in _orderless(theirs).order_by("-id")[:MOST_KNOWN]:
            names += [found.detail for found in _charges(invoice) if found.detail and not found.goods]
    return list({key(name): name[:200] for name in names}.values())[:MOST_KNOWN]


def term_warnings(term: Term) -> list[str]:
    """Why a term may not do what its author meant."""
    if term.finding not in DETAILED or not term.effect or term.withdrawn_at:
        return []
    if not key(term.detail):
        return ["It allows nothing until its detail names the charge or the payment terms."] * (
            term.effect == Effect.ALLOW
        )
    known = known_details(term.vendor, term.finding)
    if any(same_charge(term.detail, name) for name in known):
        return []
    if term.finding == FindingKind.EXTRA_CHARGE and is_freight(term.detail):
        return [f"“{term.detail}” is billed as freight. Choose the finding Freight for it."]
    near = [name for name in known if may_mean(term.detail, name)] or known
    instead = f" Billed so far: {', '.join(f'“{name}”' for name in near[:5])}." if near else ""
    return [f"No bill so far names “{term.detail}”.{instead}"]


def _under_terms(
    invoices: QuerySet[Invoice], kinds: set[str], terms: QuerySet[Term]
) -> Iterator[tuple[Finding, Found, Sequence[TermFacts]]]:
    """Each finding of these kinds on these bills, with the terms of its vendor and of the company."""
    by_vendor = defaultdict(list)
    for term in terms.select_related("vendor"):
        by_vendor[term.vendor_id].append(term_facts(term))
    bills = invoices.filter(type=InvoiceType.INVOICE)
    stored = Finding.objects.filter(invoice__in=bills, kind__in=kinds).select_related("invoice__vendor")
    findings = {}
    for each in stored.order_by("id"):
        found = Found(
            kind=FindingKind(each.kind), text="", amount=each.amount, detail=each.detail, unmeasured=each.unmeasured
        )
        findings[each.invoice_id, found.kind, found.detail_key] = each, found
    for invoice, found in _waived(bills, kinds):
        each = Finding(invoice=invoice, kind=found.kind, detail=found.detail, amount=found.amount)
        findings.setdefault((invoice.id, found.kind, found.detail_key), (each, found))
    for each, found in sorted(findings.values(), key=lambda pair: (pair[0].invoice.governing_date, pair[0].invoice_id)):
        theirs = by_vendor[None] + (by_vendor[each.invoice.vendor_id] if each.invoice.vendor_id else [])
        yield each, found, guard.terms_for(found, theirs)


def _waived(bills: QuerySet[Invoice], kinds: set[str]) -> Iterator[tuple[Invoice, Found]]:
    """What is a finding only once a term goes against it: a charge on a bill with no order, and a tolerated price."""
    if kinds & _CHARGES:
        for invoice in _orderless(bills):
            yield from ((invoice, found) for found in _charges(invoice) if found.kind in kinds)
    if FindingKind.PRICE in kinds:
        rises: defaultdict[Invoice, Decimal] = defaultdict(Decimal)
        dearer = Allocation.objects.filter(invoice__in=bills, quantity__gt=0, unit_price__gt=F("order_price"))
        for share in dearer.select_related("invoice__vendor"):
            rise = rounded(share.quantity * (share.unit_price - (share.order_price or 0)), share.invoice.currency)
            if rise > minor_unit(share.invoice.currency):
                rises[share.invoice] += rise
        yield from ((invoice, Found(kind=FindingKind.PRICE, text="", amount=rise)) for invoice, rise in rises.items())


def _orderless(invoices: QuerySet[Invoice]) -> QuerySet[Invoice]:
    """Adds `by_practice`: prices stood in for its order. So they did for one approved automatically with neither."""
    no_order = Exists(Finding.objects.filter(invoice=OuterRef("pk"), kind=FindingKind.NO_ORDER))
    by_practice = Q(vendor__needs_order=False) | Q(~no_order, automatic=True)
    bills = invoices.filter(no_order | by_practice, order=None, is_prepayment=False).exclude(source=Source.HISTORY)
    return bills.annotate(by_practice=by_practice).select_related("vendor")


def _charges(invoice: Any) -> Iterator[Found]:
    things = billed_things(replace(invoice.stated, currency=invoice.currency))
    return unpriced(things, (), invoice.currency) if invoice.by_practice else unordered(things, invoice.currency)
