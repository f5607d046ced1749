"""Contract terms and company policy."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Q

from core import audit
from core.access import require
from core.editing import apply_changes
from core.errors import Conflict
from core.models import User
from invoices.models import Term
from invoices.rules.keys import key
from invoices.services import memories
from invoices.services.locking import existing, lock_all_vendors, lock_vendors
from invoices.services.reviews import request_reviews
from memory.services import retain_many, withdraw

_KEY = ("vendor", "effective_from", "finding", "detail")


@transaction.atomic
def save_term(*, term_id: int | None = None, values: Mapping[str, Any], actor: User | None, now: datetime) -> Term:
    """Add or correct a term. `selectors.terms.overpaid` lists what a back-dated one shows to have been overpaid."""
    require(actor, "invoices.change_term" if term_id else "invoices.add_term")
    term = existing(Term.objects.all(), term_id) if term_id else Term(recorded_by=actor, recorded_at=now)
    vendor = values.get("vendor", term.vendor)
    scopes = {vendor.id if vendor else None, *([term.vendor_id] if term_id else [])}
    lock_scopes(scopes)
    if term_id:
        term.refresh_from_db()
        _require_standing(term)
    wanted = {name: values.get(name, getattr(term, name)) for name in _KEY}
    term.detail_key = key(wanted.pop("detail"))
    twins = Term.objects.filter(**wanted, detail_key=term.detail_key, withdrawn_at=None).exclude(id=term_id or 0)
    if twin := twins.first():
        raise Conflict(f"Term {twin.id} already covers this from that day. Change that one instead.", code="exists")
    changed = apply_changes(term, values)
    facts = {name: getattr(value, "pk", value) for name, value in changed.items()}
    audit.record("term.changed" if term_id else "term.added", term, actor=actor, now=now, **facts)
    follow_terms([term], scopes, now=now)
    return term


@transaction.atomic
def withdraw_term(*, term_id: int, actor: User | None, now: datetime) -> Term:
    """For a term entered by mistake: it is as if it had never been. One that has run its course gets an end date."""
    require(actor, "invoices.change_term")
    term = existing(Term.objects.all(), term_id)
    lock_scopes([term.vendor_id])
    term.refresh_from_db()
    _require_standing(term)
    term.withdrawn_at = now
    term.save(update_fields=["withdrawn_at"])
    withdraw(memories.term_source(term), now=now)
    audit.record("term.withdrawn", term, actor=actor, now=now)
    follow_terms([], {term.vendor_id}, now=now)
    return term


def lock_scopes(vendor_ids: Iterable[int | None]) -> None:
    """None stands for company policy, which bears on every vendor."""
    ids = set(vendor_ids)
    if None in ids:
        lock_all_vendors()
    else:
        lock_vendors(ids)


def follow_terms(terms: Sequence[Term], scopes: set[int | None], *, now: datetime) -> None:
    """Retain the terms, and have the invoices that wait under them reviewed again."""
    retain_many([memories.term_note(term) for term in terms], now=now)
    request_reviews(Q() if None in scopes else Q(vendor__in=scopes), now=now)


def _require_standing(term: Term) -> None:
    if term.withdrawn_at:
        raise Conflict("This term has been withdrawn.", code="withdrawn")
