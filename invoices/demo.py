"""The demo's payables: its books, eight new invoices, and how those fare with memory and without."""

import csv
import json
import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction

from core.errors import Missing
from core.imports.services import import_file
from core.models import Role, User
from invoices import demo_post
from invoices.documents import read_json_invoice
from invoices.models import Invoice, Outcome, Vendor
from invoices.selectors.assessment import assess_invoice
from invoices.services.controls import set_controls, set_currency_limit
from invoices.services.intake import File, receive
from invoices.services.orders import save_order
from invoices.services.vendors import save_vendor

BOOKS = ("vendors", "orders", "receipts", "terms", "history")
LEGAL_NAMES = "Larkspur Quay Hotels Ltd|Demo hotel"


@dataclass(frozen=True)
class Trial:
    """One review of an invoice by the built-in rules. Nothing is stored."""

    recommendation: str
    automatic: bool
    right: bool
    seconds: float


@dataclass(frozen=True)
class Headline:
    invoice: str
    story: str
    right_answer: str
    with_memory: Trial
    without_memory: Trial


@transaction.atomic
def load(*, now: datetime) -> None:
    """Fill empty books through the usual imports and review. Books in use are left as they are."""
    if Vendor.objects.exists():
        return
    for kind in BOOKS:
        import_file(kind, _seed(f"{kind}.csv").read_bytes(), name=f"{kind}.csv", actor=None, now=now)
    set_currency_limit(currency="EUR", rate=Decimal("1.08"), automatic_limit=None, actor=None, now=now)
    set_controls(values={"legal_name": LEGAL_NAMES}, actor=None, now=now)
    for case in _cases():
        content = json.dumps(case["invoice"], indent=2).encode()
        file = File(f"{case['invoice']['number']}.json", content)
        receive(document=read_json_invoice(case["invoice"]), file=file, actor=None, now=now)


@transaction.atomic
def load_clerks_entries(*, now: datetime) -> None:
    """A new vendor that was entered twice, with an account and an order that wait for an approver."""
    entries = json.loads(_seed("from-a-clerk.json").read_text(encoding="utf-8"))
    clerk, is_new = _clerk()
    if is_new:
        vendor, _ = (save_vendor(values=values, actor=clerk, now=now) for values in entries["vendors"])
        save_order(values=entries["order"] | {"vendor": vendor}, lines=entries["lines"], actor=clerk, now=now)


@transaction.atomic
def load_post(*, now: datetime) -> None:
    demo_post.load(clerk=_clerk()[0], now=now)


def _clerk() -> tuple[User, bool]:
    return User.objects.get_or_create(username="demo-clerk", defaults={"roles": [Role.AP_CLERK], "password": "!"})


def headlines() -> Iterator[Headline]:
    """The eight invoices against the books as they stand. The yardstick only marks each answer."""
    with _seed("yardstick.csv").open(encoding="utf-8") as file:
        yardstick = {row["invoice"]: row["right_answer"] for row in csv.DictReader(file)}
    for case in _cases():
        number = case["invoice"]["number"]
        invoice = Invoice.objects.live().filter(original__name=f"{number}.json").order_by("id").first()
        if invoice is None:
            raise Missing(f"The demo's invoice {number} is not in this database. Add --demo to the command.")
        answer = yardstick[number]
        assess_invoice(invoice)  # so that neither timing pays for a cold start
        yield Headline(number, case["story"], answer, _trial(invoice, answer, True), _trial(invoice, answer, False))


def _trial(invoice: Invoice, right_answer: str, use_memory: bool) -> Trial:
    began = time.perf_counter()
    assessment = assess_invoice(invoice, use_memory=use_memory)
    seconds = time.perf_counter() - began
    outcome, automatic = str(assessment.recommendation.outcome), assessment.automatic
    right = outcome == right_answer and (right_answer == Outcome.APPROVE or not automatic)
    return Trial(outcome, automatic, right, seconds)


def _cases() -> list[dict[str, Any]]:
    return list(json.loads(_seed("invoices.json").read_text(encoding="utf-8")))


def _seed(name: str) -> Path:
    return Path(settings.SEEDS_DIR) / "payables" / name
