"""Two records of one company become one, so that its terms, precedents and duplicates are all in one place."""

from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef

from core import audit
from core.access import require
from core.errors import Missing, Refusal
from core.models import User
from invoices.models import BankChange, Invoice, Price, Source, Status, Term, Vendor, Verdict
from invoices.rules.accounts import not_among
from invoices.rules.keys import key
from invoices.selectors.vendors import currency_of
from invoices.services import memories
from invoices.services.decisions import withdraw_all
from invoices.services.locking import lock_vendors
from invoices.services.trust import merge_papers
from invoices.services.vendors import request_bank_change, request_further_account, review_for_vendors
from memory import tags
from memory.services import retag, withdraw


@transaction.atomic
def merge_vendors(*, vendor_id: int, into_id: int, actor: User | None, now: datetime) -> Vendor:
    """Move everything to the other vendor, which keeps its own details and also answers to this one's. Not undone."""
    require(actor, "invoices.change_controls")
    if vendor_id == into_id:
        raise Refusal("Choose another vendor to merge this one into.", code="invalid")
    vendors = lock_vendors([vendor_id, into_id])
    if gone := {vendor_id, into_id} - vendors.keys():
        raise Missing(f"There is no vendor {min(gone)}. It may have been merged already.")
    twin, kept = vendors[vendor_id], vendors[into_id]
    if currency_of(twin) != currency_of(kept) and twin.contract_terms.filter(withdrawn_at=None, limit__gt=0).exists():
        raise Refusal(f"The limits in the terms of {twin.code} are in another currency. Withdraw those terms first.")
    facts = {"code": twin.code, "name": twin.name, "iban": twin.iban, "former_id": twin.id}
    audit.record("vendor.merged", kept, actor=actor, now=now, **facts)
    _drop_repeated_history(twin, kept, actor, now)
    _move_terms(twin, kept, now)
    _move_prices(twin, kept, now)
    twin.orders.filter(currency="").update(currency=currency_of(twin))
    twin.orders.update(vendor=kept)
    twin.invoices.update(vendor=kept)
    Verdict.objects.filter(vendor=twin).update(vendor=kept)
    twin.bank_changes.filter(status=BankChange.Status.PENDING).update(status=BankChange.Status.REPLACED, decided_at=now)
    twin.bank_changes.update(vendor=kept)
    retag(tags.vendor(twin.code), tags.vendor(kept.code))
    merge_papers(twin, kept, actor=actor, now=now)
    twin.delete()
    _take_names(twin, kept)
    if twin.iban and twin.iban_confirmed and not kept.iban:
        request_bank_change(kept, twin.iban, actor=actor, now=now)
    further = twin.accounts if twin.iban_confirmed and kept.iban else twin.other_ibans
    for iban in not_among(further, kept.accounts):
        request_further_account(kept, iban, actor=actor, now=now)
    review_for_vendors([kept], now=now)
    return kept


def _drop_repeated_history(twin: Vendor, kept: Vendor, actor: User | None, now: datetime) -> None:
    """A past invoice that was imported under both codes is one invoice, and one precedent."""
    same = kept.invoices.filter(source=Source.HISTORY, number=OuterRef("number"), issue_date=OuterRef("issue_date"))
    for invoice in twin.invoices.filter(Exists(same), source=Source.HISTORY):
        withdraw_all(invoice, reason=f"Also imported under {kept.code}.", actor=actor, now=now)
        Invoice.objects.filter(id=invoice.id).update(vendor=None, status=Status.DISCARDED, decided_at=None)


def _move_terms(twin: Vendor, kept: Vendor, now: datetime) -> None:
    """Of two terms on one thing from one day, one must go. If they disagree, only a person can say which."""
    for term in twin.contract_terms.filter(withdrawn_at=None):
        alike = {name: getattr(term, name) for name in ("effective_from", "finding", "detail_key")}
        if other := kept.contract_terms.filter(withdrawn_at=None, **alike).first():
            if (other.effect, other.limit, other.effective_to) != (term.effect, term.limit, term.effective_to):
                raise Refusal(f"Both have a term “{term}”, and the two disagree. Withdraw one of them first.")
            Term.objects.filter(id=term.id).update(withdrawn_at=now)
            withdraw(memories.term_source(term), now=now)
    twin.contract_terms.update(vendor=kept)


def _move_prices(twin: Vendor, kept: Vendor, now: datetime) -> None:
    """As with terms, of two prices for one item from one day, one must go."""
    theirs = {(price.subject, price.effective_from): price for price in kept.prices.filter(withdrawn_at=None)}
    repeated = []
    for price in twin.prices.filter(withdrawn_at=None):
        if other := theirs.get((price.subject, price.effective_from)):
            if len({(p.unit_price / p.price_base, p.currency, p.effective_to) for p in (price, other)}) > 1:
                raise Refusal(f"Both have a price for “{price}”, and the two disagree. Withdraw one of them first.")
            repeated.append(price.id)
    Price.objects.filter(id__in=repeated).update(withdrawn_at=now)
    twin.prices.update(vendor=kept)


def _take_names(twin: Vendor, kept: Vendor) -> None:
    names = {key(name): name for name in (twin.name, *twin.aliases, *kept.aliases)}
    kept.aliases = [name for spelling, name in names.items() if spelling != key(kept.name)]
    kept.former_codes = [*kept.former_codes, twin.code, *twin.former_codes]
    kept.tax_id = kept.tax_id or twin.tax_id
    kept.match_keys = kept.derived_keys()
    kept.save()
