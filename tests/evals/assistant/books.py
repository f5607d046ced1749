"""Invented books for the assistant's evals, and their figures worked out apart from the product."""

import csv
import io
import random
from dataclasses import dataclass
from datetime import UTC, date, datetime
from decimal import Decimal

from core.imports.services import import_file

NOW = datetime(2026, 10, 20, 9, tzinfo=UTC)
VENDORS = [
    ("ORR", "Orrindale Haulage", "freight", "Net 31", "Orrindale"),
    ("PEL", "Pellucid Services", "laundry", "Net 16", ""),
    ("HAV", "Havelock & Stroud", "catering", "Net 17", "Havelock"),
    ("ZEN", "Zentrix Labs", "IT services", "Net 44", "Zentrix"),
    ("MAP", "Marlow Print", "office supplies", "Net 22", ""),
    ("MAG", "Marlow Greens", "landscaping", "Net 33", ""),
    ("KIT", "Kittredge Partners", "security", "Net 61", "Kittredge"),
    ("DUN", "Dunmore Cellars", "wine", "Net 52", "Dunmore"),
    ("STK", "松涛科技", "新能源", "Net 91", "松涛"),
    ("BLS", "白鹭商行", "茶叶", "Net 37", "白鹭"),
    ("JCS", "锦川实业", "家具", "Net 41", ""),
    ("HNS", "海纳商贸", "食品", "Net 38", ""),
    ("HNF", "海纳服务", "保洁", "Net 39", ""),
]


@dataclass(frozen=True)
class Past:
    vendor: str
    invoice: str
    date: date
    total: Decimal
    decision: str
    amount: Decimal | None  # of freight


def _history():
    chance = random.Random(6)

    def amount(low, high):
        return Decimal(chance.randrange(low * 100, high * 100)).scaleb(-2)

    for code, *_ in VENDORS:
        days = [date(2026, month, chance.randint(2, 27)) for month in (3, 4, 5, 5, 6, 7, 8, 9)]
        for place, day in enumerate(days):
            freight = amount(30, 300) if place in (1, 3, 5) else None
            decision = "reject" if place == 3 else "approve"
            total = amount(1500, 2500) if place == 3 else amount(500, 9000)
            yield Past(code, f"{code}-{4100 + place * 7}", day, total, decision, freight)


HISTORY = list(_history())


def load_books():
    _load("vendors", ["code", "name", "category", "terms", "aliases"], VENDORS)
    rows = [(*vars(past).values(), "freight" if past.amount else "", "As agreed by phone.") for past in HISTORY]
    _load("history", ["vendor", "invoice", "date", "total", "decision", "amount", "finding", "reason"], rows)


def _load(kind, heading, rows):
    text = io.StringIO()
    csv.writer(text).writerows([heading, *rows])
    import_file(kind, text.getvalue().encode(), name=f"{kind}.csv", actor=None, now=NOW)


def expected(code, measure, months):
    """The text that a right answer must hold."""
    own = [past for past in HISTORY if past.vendor == code and (not months or past.date.month in months)]
    approved = [past for past in own if past.decision == "approve"]
    if measure == "terms":
        return next(terms for vendor, _, _, terms, _ in VENDORS if vendor == code)
    figure = {
        "spend": lambda: sum(past.total for past in approved),
        "average": lambda: sum(past.total for past in approved) / len(approved),
        "largest": lambda: max(past.total for past in own),
        "smallest": lambda: min(past.total for past in own),
        "latest": lambda: max(own, key=lambda past: past.date).total,
        "freight": lambda: sum(past.amount or 0 for past in approved),
        "rejected": lambda: sum(past.total for past in own if past.decision == "reject"),
    }[measure]()
    return f"{figure:,.2f}"
