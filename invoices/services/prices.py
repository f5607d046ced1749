"""Price lists. They let bills pass with no person, so a clerk cannot write them."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q

from core import audit
from core.access import require
from core.editing import apply_changes
from core.errors import Conflict, Missing, Refusal
from core.imports.merging import BATCH_SIZE
from core.models import User
from invoices.models import Price, Vendor
from invoices.rules.keys import key
from invoices.selectors.vendors import currency_of
from invoices.services.locking import existing, lock_vendors
from invoices.services.reviews import request_reviews

FIELDS = (
    *("item", "description", "unit", "unit_price", "price_base", "currency"),
    *("effective_from", "effective_to", "source"),
)
LONGEST_LIST = 5000


@transaction.atomic
def save_prices(
    *, vendor_id: int, prices: Sequence[Mapping[str, Any]], actor: User | None, now: datetime
) -> list[Price]:
    """Store a list, whole or not at all. Each entry holds `FIELDS`; one for a known item, unit and start updates it.

    `selectors.prices.overcharged` lists what a back-dated one shows to have been overpaid.
    """
    require(actor, "invoices.add_price")
    if not 0 < len(prices) <= LONGEST_LIST:
        raise Refusal(f"A list has from 1 to {LONGEST_LIST:,} prices. Import a longer one.", code="invalid")
    entries = [_checked(place, values) for place, values in enumerate(prices, 1)]
    vendor = _locked(vendor_id)
    standing = vendor.prices.filter(withdrawn_at=None, effective_from__in={each.effective_from for each in entries})
    known = {(price.subject, price.effective_from): price.id for price in standing}
    seen: dict[tuple[str, date], int] = {}
    for place, entry in enumerate(entries, 1):
        if (other := seen.setdefault((entry.subject, entry.effective_from), place)) != place:
            raise Refusal(f"Prices {other} and {place} are for the same item, unit and day.", code="invalid")
        entry.pk = known.get((entry.subject, entry.effective_from))
        entry.vendor, entry.currency = vendor, entry.currency or currency_of(vendor)
        entry.recorded_by, entry.recorded_at = actor, now
    Price.objects.bulk_create(
        entries,
        batch_size=BATCH_SIZE,
        update_conflicts=True,
        unique_fields=["pk"],
        update_fields=[*FIELDS, "recorded_by", "recorded_at"],
    )
    saved = {entry.pk: entry.unit_price for entry in entries}
    audit.record("vendor.prices_saved", vendor, actor=actor, now=now, prices=saved)
    follow_prices([vendor_id], now=now)
    return entries


@transaction.atomic
def save_price(*, price_id: int | None = None, values: Mapping[str, Any], actor: User | None, now: datetime) -> Price:
    """Add or correct one price."""
    require(actor, "invoices.change_price" if price_id else "invoices.add_price")
    price = _lock_standing(price_id) if price_id else Price(recorded_by=actor, recorded_at=now)
    if price_id and values.get("vendor", price.vendor) != price.vendor:
        raise Refusal("A price cannot move to another vendor. Withdraw it, and add it there.", code="invalid")
    vendor = price.vendor if price_id else _locked(values["vendor"].id)
    wanted = _checked(None, {name: values.get(name, getattr(price, name)) for name in FIELDS})
    twins = vendor.prices.filter(subject=wanted.subject, effective_from=wanted.effective_from, withdrawn_at=None)
    if twin := twins.exclude(id=price_id or 0).first():
        raise Conflict(f"Price {twin.id} is already for this item from that day. Change that one.", code="exists")
    price.subject = wanted.subject
    changed = apply_changes(price, {**values, "currency": wanted.currency or currency_of(vendor)})
    facts = {name: getattr(value, "pk", value) for name, value in changed.items()}
    audit.record("price.changed" if price_id else "price.added", price, actor=actor, now=now, **facts)
    follow_prices([vendor.id], now=now)
    return price


@transaction.atomic
def withdraw_price(*, price_id: int, actor: User | None, now: datetime) -> Price:
    """For a price entered by mistake: it is as if it had never been."""
    require(actor, "invoices.change_price")
    price = _lock_standing(price_id)
    price.withdrawn_at = now
    price.save(update_fields=["withdrawn_at"])
    audit.record("price.withdrawn", price, actor=actor, now=now)
    follow_prices([price.vendor_id], now=now)
    return price


def follow_prices(vendor_ids: Iterable[int], *, now: datetime) -> None:
    request_reviews(Q(vendor__in=set(vendor_ids)), now=now)


def _checked(place: int | None, values: Mapping[str, Any]) -> Price:
    """An unsaved price, validated without a query."""
    which = f"Price {place}: " if place else ""
    if strangers := values.keys() - set(FIELDS):
        raise Refusal(f"{which}There is no field {min(strangers)}.", code="invalid")
    price = Price(**{name: value for name, value in values.items() if value is not None})
    try:
        price.clean_fields(exclude=["vendor", "subject", "recorded_at"])
        if not key(price.item + price.description):
            raise ValidationError({"description": "Give a description with a letter or a digit."})
        if price.effective_to and price.effective_to < price.effective_from:
            raise ValidationError({"effective_to": "The last day is before the first."})
    except ValidationError as error:
        causes = "; ".join(f"{field}: {' '.join(texts)}" for field, texts in error.message_dict.items())
        raise Refusal(which + causes, code="invalid", details=error.message_dict) from error
    price.subject = price.derived_subject()
    return price


def _locked(vendor_id: int) -> Vendor:
    if vendor := lock_vendors([vendor_id]).get(vendor_id):
        return vendor
    raise Missing(f"There is no vendor {vendor_id}. It may have been merged into another.")


def _lock_standing(price_id: int) -> Price:
    price = _locked(existing(Price.objects.all(), price_id).vendor_id).prices.get(id=price_id)
    if price.withdrawn_at:
        raise Conflict("This price has been withdrawn.", code="withdrawn")
    return price
