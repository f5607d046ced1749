from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from typing import Any

from django.db.models import F

from core.imports.kinds import Counts, Kind, listed
from core.imports.merging import Batch
from core.models import User
from core.tables.columns import Row
from invoices.imports import columns, prices
from invoices.imports.columns import required, text, with_vendors
from invoices.models import Price, Vendor
from invoices.rules.keys import key
from invoices.selectors.prices import never_billed, overcharged
from invoices.selectors.vendors import currency_of
from invoices.services.locking import lock_vendors
from invoices.services.prices import FIELDS, follow_prices

MOST_NAMED = 5


def load(rows: list[Row], actor: User | None, now: datetime) -> Counts:
    placed = [(row, vendor) for row, vendor in with_vendors(rows) if vendor]
    vendors = lock_vendors(vendor.id for _, vendor in placed)
    stored = Price.objects.filter(vendor__in=vendors, effective_from__in={row["effective_from"] for row in rows})
    known: defaultdict[tuple[Any, ...], dict[str, Price]] = defaultdict(dict)
    for price in stored.order_by(F("withdrawn_at").asc(nulls_last=True)):
        known[price.vendor_id, price.item_key, price.effective_from][key(price.unit)] = price
    batch, touched, named = Batch(Price), [], []
    seen: dict[tuple[Any, ...], Row] = {}
    for row, vendor in placed:
        row.setdefault("quantity", Decimal(1))
        prices.settle_prices([row], currency_of(vendor))
        values = row.pick(*FIELDS)
        said = Price(**values)
        identity = (vendor.id, said.item_key, said.effective_from)
        by_unit = known.get(identity, {})
        # A later file may leave the unit out.
        unit = next(iter(by_unit)) if len(by_unit) == 1 and "unit" not in row else key(said.unit)
        if (other := seen.setdefault((*identity, unit), row)) is not row:
            row.reject("description", f"Row {other.number} has the same vendor, item, unit and date.")
            continue
        if (found := by_unit.get(unit)) is None:
            found = batch.create(
                values, vendor=vendor, currency=currency_of(vendor), recorded_by=actor, recorded_at=now
            )
            touched.append(found)
        elif batch.update(found, values):
            batch.set(found, withdrawn_at=None, recorded_by_id=actor.id if actor else None, recorded_at=now)
            touched.append(found)
        batch.set(found, subject=found.derived_subject())
        named.append(found)
        if not key(found.item + found.description):
            row.reject("description", "A description needs a letter or a digit.")
        if found.effective_to and found.effective_to < found.effective_from:
            row.reject("effective_to", "The last day is before the first.")
    if rows[0].faults:
        return Counts()
    counts = batch.save()
    follow_prices((price.vendor_id for price in touched), now=now)
    counts.notes += [*prices.notes(rows), *_notes(touched, vendors)]
    counts.ids = listed(price.pk for price in named)
    return counts


def _notes(touched: Sequence[Price], vendors: dict[int, Vendor]) -> list[str]:
    ordering = sorted({vendors[price.vendor_id].code for price in touched if vendors[price.vendor_id].needs_order})
    lists = {
        "Vendors who need orders, so that their prices are not used yet": ordering,
        "Bills approved above these prices, which each price's page lists": [
            str(claim.invoice) for claim in overcharged(touched)
        ],
        "Items that no approved bill names, by code or wording": [each.description for each in never_billed(touched)],
    }
    return [
        f"{title}: {len(names):,} ({', '.join(names[:MOST_NAMED])}{', …' * (len(names) > MOST_NAMED)})."
        for title, names in lists.items()
        if names
    ]


KIND = Kind(
    name="prices",
    label="Price lists",
    permission="invoices.change_price",
    help="A row for each item and date, for vendors who bill without orders.",
    needs="an approver",
    load=load,
    model="invoices_price",
    unread=[prices.CHARGES],
    columns=[
        required(columns.VENDOR),
        columns.ITEM,
        columns.DESCRIPTION,
        columns.UNIT,
        replace(columns.UNIT_PRICE, minimum=0),
        columns.PRICE_BASE,
        replace(columns.CURRENCY, carry=None),
        columns.EFFECTIVE_FROM,
        columns.EFFECTIVE_TO,
        text("source", 255, "contract, price list, list name", help="The contract or list, as reviews should name it."),
        replace(columns.TAX_RATE, help="Percent. Needed only where the price includes tax.", example=""),
        prices.DISCOUNT,
        prices.TAX_INCLUDED,
    ],
)
