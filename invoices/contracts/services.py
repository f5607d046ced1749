"""Taking a contract in."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import Any

from django.db import transaction
from django.utils import timezone

from core import audit
from core.access import require
from core.errors import Conflict, Refusal
from core.models import User
from invoices.contracts.models import Adoption
from invoices.contracts.selectors import adoption_of, contracts, state_of
from invoices.models import Paper, Term
from invoices.rules.keys import key
from invoices.services.locking import existing, for_update, lock_vendors
from invoices.services.prices import save_prices
from invoices.services.terms import save_term

Values = Mapping[str, Any]


@transaction.atomic
def adopt_contract(
    *,
    paper_id: int,
    seen: str,
    effective_from: date | None = None,
    effective_to: date | None = None,
    terms: Sequence[Values] = (),
    prices: Sequence[Values] = (),
    actor: User | None,
    now: datetime,
) -> Adoption:
    """Store all these terms and prices, or none. With neither, the contract merely stops waiting.

    `seen` is `selectors.state_of` as the person saw it. A term with no days of its own has the contract's.
    """
    require(actor, "invoices.add_term")
    paper = _lock_waiting(paper_id, seen)
    if terms or prices:
        if paper.vendor_id is None:
            raise Refusal("Give the paper its vendor first.", code="no_vendor")
        if effective_from is None:
            raise Refusal("Give the first day on which the contract holds.", code="invalid")
        if effective_to and effective_to < effective_from:
            raise Refusal("The last day is before the first.", code="invalid")
    days = {"effective_from": effective_from, "effective_to": effective_to}
    adoption = Adoption.objects.create(paper=paper, adopted_by=actor, adopted_at=now)
    dated = [{**values, **{name: values.get(name) or day for name, day in days.items()}} for values in terms]
    adoption.terms.set(_save_terms(paper, dated, actor, now))
    if prices and paper.vendor_id:
        entries = [{**values, **days, "source": paper.original.name} for values in prices]
        adoption.prices.set(save_prices(vendor_id=paper.vendor_id, prices=entries, actor=actor, now=now))
    audit.record("paper.adopted", paper, actor=actor, now=now, terms=len(terms), prices=len(prices))
    return adoption


def _lock_waiting(paper_id: int, seen: str) -> Paper:
    vendor_id = existing(Paper.objects.all(), paper_id).vendor_id
    lock_vendors([vendor_id])
    paper = existing(for_update(Paper.objects.all()), paper_id)
    if adoption := adoption_of(paper):
        when = timezone.localtime(adoption.adopted_at)
        raise Conflict(f"{adoption} on {when.day} {when:%B %Y}. Nothing was added.", code="already_adopted")
    if not contracts().filter(pk=paper_id).exists():
        raise Conflict("This paper is not filed as a contract.", code="no_contract")
    if paper.vendor_id != vendor_id or seen != state_of(paper):
        raise Conflict("The vendor, or its terms or prices, changed since this was read. Look again.", code="changed")
    return paper


def _save_terms(paper: Paper, terms: Sequence[Values], actor: User | None, now: datetime) -> list[Term]:
    saved: dict[tuple[object, ...], Term] = {}
    for values in terms:
        name = f"“{values.get('text', '')[:60]}”"
        subject = (values["effective_from"], values.get("finding", ""), key(values.get("detail", "")))
        if subject in saved:
            raise Refusal(f"{name}: another term rules on the same thing from the same day. Keep one.", code="invalid")
        try:
            saved[subject] = save_term(values={**values, "vendor": paper.vendor}, actor=actor, now=now)
        except Refusal as refusal:
            raise type(refusal)(f"{name}: {refusal.message}", code=refusal.code, details=refusal.details) from refusal
    return list(saved.values())
