from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db.models import F, Q

from core.imports.kinds import Counts, Kind, listed
from core.imports.merging import Batch
from core.models import User
from core.tables.clues import Clue, is_number
from core.tables.columns import Column, Row, Type
from core.tables.currencies import currencies_meant
from core.tables.headings import Tax
from invoices.imports import columns
from invoices.imports.columns import number, with_vendors, words
from invoices.models import Term
from invoices.rules.keys import key
from invoices.selectors.terms import overpaid, term_warnings
from invoices.selectors.vendors import currency_of
from invoices.services.terms import follow_terms, lock_scopes

MOST_NOTES = 20


def load(rows: list[Row], actor: User | None, now: datetime) -> Counts:
    placed = list(with_vendors(rows))
    scopes = {vendor.id if vendor else None for _, vendor in placed}
    lock_scopes(scopes)
    stored = Term.objects.filter(Q(vendor__in=scopes - {None}) | Q(vendor=None)).select_related("vendor")
    known = {
        (term.vendor_id, term.effective_from, term.finding, term.detail_key): term
        for term in stored.order_by(F("withdrawn_at").asc(nulls_last=True))
    }
    batch, touched = Batch(Term), []
    seen: dict[tuple[Any, ...], Row] = {}
    for row, vendor in placed:
        own = {"effective_from": row["effective_from"], "finding": row.get("finding", "")}
        identity = (vendor.id if vendor else None, own["effective_from"], own["finding"], key(row.get("detail", "")))
        if (other := seen.setdefault(identity, row)) is not row:
            row.reject("effective_from", f"Row {other.number} has the same vendor, date, finding and detail.")
            continue
        if (
            (sign := row.said_of("limit").currency)
            and row.get("limit")
            and currency_of(vendor) not in currencies_meant(sign)
        ):
            row.reject("limit", f"This is in {sign}, but this term's limit counts in {currency_of(vendor)}.")
        values = row.pick("effective_to", "detail", "effect", "limit", "text")
        term = known.get(identity)
        if term is None:
            term = batch.create(
                values, **own, vendor=vendor, detail_key=identity[-1], recorded_by=actor, recorded_at=now
            )
            touched.append(term)
        elif batch.update(term, values):
            batch.set(term, withdrawn_at=None)
            touched.append(term)
        if term.effective_to and term.effective_to < term.effective_from:
            row.reject("effective_to", "The last day is before the first.")
        if term.effect and not term.finding:
            row.reject("finding", "Say which finding the term allows or forbids.")
    if rows[0].faults:
        return Counts()
    counts = batch.save()
    follow_terms(touched, {term.vendor_id for term in touched}, now=now)
    counts.notes += _notes(touched[:MOST_NOTES])
    counts.ids = listed(term.pk for term in (*batch.created, *(known[each] for each in seen.keys() & known.keys())))
    return counts


def _notes(terms: Sequence[Term]) -> list[str]:
    notes = []
    for term in terms:
        name = f"{term} ({term.vendor or 'all vendors'})"
        if claims := overpaid(term):
            notes.append(f"{name}: {len(claims)} approved already against it. The term's page lists what to claim.")
        notes += [f"{name}: {warning}" for warning in term_warnings(term)]
    return notes


KIND = Kind(
    name="terms",
    label="Contract terms",
    permission="invoices.change_term",
    key=("vendor", "effective_from", "finding", "detail"),
    help="A row for each dated clause. With no vendor it is company policy.",
    needs="an approver",
    load=load,
    model="invoices_term",
    columns=[
        columns.VENDOR,
        columns.EFFECTIVE_FROM,
        columns.EFFECTIVE_TO,
        columns.FINDING,
        columns.DETAIL,
        Column(
            "effect",
            Type.CHOICE,
            synonyms=words("rule, ruling"),
            choices={
                "allow": words(
                    "allowed, permit, permitted, erlaubt, autorisé, permitido, izin, izinli, serbest, разрешено, "
                    "разрешён, 允许"
                ),
                "forbid": words(
                    "forbidden, not allowed, prohibited, deny, ban, verboten, interdit, prohibido, yasak, запрещено, "
                    "запрещён, 不允许, 禁止"
                ),
            },
            example="allow",
        ),
        number(
            "limit",
            "max, maximum, cap, up to, üst sınır, лимит, 上限",
            money=Tax.WITHOUT,
            clues=[
                Clue(
                    "limit, max, maximum, cap, ceiling, amount, höchst, grenze, plafond, límite, sınır, лимит, 限额",
                    cell=is_number,
                )
            ],
            minimum=0,
            clearable=True,
            help="On one invoice.",
            example="50.00",
        ),
        Column(
            "text",
            Type.PROSE,
            required=True,
            max_length=5000,
            synonyms=words("clause, wording, description, note, klausel, madde, текст, 条款"),
            example="Clause 3: delivery is billed at cost, up to 50.00 an invoice.",
        ),
    ],
)
