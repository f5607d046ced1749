"""A vendor's record, its payment terms, and the contract terms in force on a day."""

from datetime import date
from typing import Any

from django.db.models import Q
from django.urls import reverse
from pydantic import Field

from conversations.agent import Found, Link, Part, Say
from invoices.assistant import books
from invoices.assistant.claims import contradictions
from invoices.assistant.tools.scope import MOST_VENDORS, Desk, OfVendors, Turn, counted, each_or_all
from invoices.models import FindingKind, Order, Term, Vendor
from invoices.selectors.terms import in_force, standing_terms
from invoices.selectors.vendors import currency_of

MOST_TERMS = 8


class VendorDetails(OfVendors):
    """Each vendor's category, currency, payment terms and spend."""

    vendors: list[str] = Field(min_length=1, max_length=MOST_VENDORS, description="Codes or names.")


class PaymentTerms(VendorDetails):
    """Each vendor's payment terms, today or on a date."""

    on: date | None = None


class ContractTerms(OfVendors):
    """The contract clauses and company policies in force, today or on a date."""

    on: date | None = None
    finding: FindingKind | None = None


def vendor_details(turn: Turn, asked: VendorDetails) -> Found:
    desk = Desk(turn)
    vendors = desk.vendors(asked.vendors)
    rows = books.spend(books.Selection(vendors))
    parts, facts = [], []
    for vendor in vendors:
        own = [row for row in rows if row.key == vendor.code]
        values = {
            "vendor": vendor.name,
            "code": vendor.code,
            "category": vendor.category or Say("terms.not_given"),
            "currency": currency_of(vendor),
            "terms": vendor.terms or Say("terms.not_given"),
            "spend": desk.money(books.money(own), vendor),
            "invoices": counted("approved", books.count(own)),
        }
        parts += [Say("terms.profile", values), *_corrections(desk, vendor, "category", "currency", "terms")]
        facts.append({name: desk.word(value) for name, value in values.items()})
    return Found({"vendors": facts}, [*parts, *desk.links(desk.about(vendors))], desk.about(vendors))


def payment_terms(turn: Turn, asked: PaymentTerms) -> Found:
    desk = Desk(turn, "invoices.view_term")
    vendors = desk.vendors(asked.vendors)
    parts: list[Part] = []
    facts = []
    for vendor in vendors:
        said = [
            Say("terms.payment" if vendor.terms else "terms.no_payment", {"vendor": vendor.name, "terms": vendor.terms})
        ]
        if asked.on:
            said.append(_ordered_on(desk, vendor, asked.on))
        clauses = in_force(vendor, asked.on or desk.briefing.today).filter(finding=FindingKind.TERMS)
        said += [*(_clause(desk, term) for term in clauses[:MOST_TERMS]), *_corrections(desk, vendor, "terms")]
        facts.append({"vendor": vendor.code, "terms": vendor.terms, "notes": [desk.word(part) for part in said[1:]]})
        parts += said
    return Found({"payment_terms": facts}, [*parts, *desk.links(desk.about(vendors))], desk.about(vendors))


def _ordered_on(desk: Desk, vendor: Vendor, day: date) -> Say:
    """The vendor's record has no history, but each order keeps the terms of its day."""
    orders = Order.objects.filter(vendor=vendor, order_date__lte=day).exclude(terms="")
    if order := orders.order_by("-order_date", "-id").first():
        return Say("terms.ordered", {"day": desk.day(day), "order": order.number, "terms": order.terms})
    return Say("terms.not_ordered", {"day": desk.day(day)})


def contract_terms(turn: Turn, asked: ContractTerms) -> Found:
    desk = Desk(turn, "invoices.view_term")
    vendors, day = desk.vendors(asked.vendors), asked.on or desk.briefing.today
    bearing = Q(finding=asked.finding) | Q(finding="", vendor__isnull=False) if asked.finding else Q()
    parts: list[Part] = []
    facts: list[dict[str, Any]] = []
    for vendor in each_or_all(vendors):
        terms = list(in_force(vendor, day).filter(bearing)[:MOST_TERMS])
        values = {"whom": vendor.name if vendor else Say("whom.all"), "day": desk.day(day)}
        values["on"] = Say("terms.on", {"finding": Say(f"finding.{asked.finding}")}) if asked.finding else ""
        parts += [Say("terms.in_force" if terms else "terms.none", values), *(_clause(desk, term) for term in terms)]
        coming = standing_terms(vendor).filter(bearing, effective_from__gt=day).order_by("effective_from").first()
        parts += [Say("terms.coming"), _clause(desk, coming)] if coming else []
        if vendor:
            paid = vendor.terms and not asked.finding
            parts += [Say("terms.payment", {"vendor": vendor.name, "terms": vendor.terms})] if paid else []
            parts += _corrections(desk, vendor, *FindingKind.values)
        parts += [
            Link(
                Say("terms.link", {"day": desk.day(term.effective_from)}),
                reverse("admin:invoices_term_change", args=[term.pk]),
            )
            for term in terms
        ]
        facts += [
            {"from": str(t.effective_from), "finding": t.finding, "effect": t.effect, "text": t.text[:500]}
            for t in terms
        ]
    return Found({"on": str(day), "terms": facts}, parts, desk.about(vendors))


def _clause(desk: Desk, term: Term) -> Say:
    until = Say("terms.until", {"day": desk.day(term.effective_to)}) if term.effective_to else ""
    values = {"day": desk.day(term.effective_from), "until": until, "text": term.text}
    return Say("terms.clause" if term.vendor_id else "terms.policy", values)


def _corrections(desk: Desk, vendor: Vendor, *aspects: str) -> list[Say]:
    """Where something that the user asked to be remembered goes against the books."""
    return [
        Say("personal.books_win", {"said": memory.text, "books": books_say})
        for memory, books_say in contradictions(desk.briefing, vendor, aspects)
    ]
