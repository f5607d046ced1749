"""Backdesk's own books as a history. Everything is read now, and copied into the scratch books on its day."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from functools import partial

from django.db.models import Model
from django.utils import timezone

from core.profile import hotel_zone
from invoices.models import (
    BankChange,
    Controls,
    CurrencyLimit,
    Invoice,
    Order,
    Outcome,
    Price,
    Receipt,
    Sample,
    Source,
    Term,
    Vendor,
)
from invoices.replay.history import Case, History, PastDecision, Record, change_account
from invoices.selectors.controls import controls
from invoices.services.orders import review_for_orders, review_for_receipts
from invoices.services.terms import follow_terms

BEGINNING = date(1900, 1, 1)


def read_books() -> History:
    live = Invoice.objects.live().select_related("sample").prefetch_related("decisions").order_by("issue_date", "id")
    cases = [_case(invoice) for invoice in live]
    confirmed = [case for case in cases if not case.document.unconfirmed]
    left_out = len(cases) - len(confirmed)
    notes = [f"Left out, since nobody has confirmed their figures: {left_out}."] if left_out else []
    return History([own_limit(), *_vendors(), *_orders(), *_memory()], confirmed, notes)


def own_limit() -> Record:
    """The hotel's limits and names, with autopilot on: a replay shows what Backdesk would do if it were let."""
    own = controls()
    copy = Controls(automatic_limit=own.automatic_limit, legal_name=own.legal_name, tax_id=own.tax_id)
    return Record(BEGINNING, partial(_copy, [copy, *CurrencyLimit.objects.all()]))


def _copy(rows: Sequence[Model], _now: datetime) -> None:
    by_model = defaultdict(list)
    for row in rows:
        by_model[type(row)].append(row)
    for model, alike in by_model.items():
        model._default_manager.bulk_create(alike, 1000)


def _local(moment: datetime) -> date:
    return timezone.localdate(moment, hotel_zone())


def _vendors() -> list[Record]:
    vendors = Vendor.objects.in_bulk()
    changes = []
    confirmed = BankChange.objects.filter(status=BankChange.Status.CONFIRMED, adds=False)
    for change in confirmed.order_by("-decided_at", "-id"):
        vendors[change.vendor_id].iban = change.old_iban  # newest first, so the oldest account is left
        day = _local(change.decided_at or change.requested_at)
        changes.append(Record(day, partial(change_account, change.vendor_id, change.new_iban)))
    return [Record(BEGINNING, partial(_copy, list(vendors.values()))), *reversed(changes)]


def _orders() -> list[Record]:
    def enter_order(order: Order, now: datetime) -> None:
        order.status = Order.Status.OPEN  # it was closed later
        order.widened_at = None if order.confirmed else order.widened_at
        _copy([order, *order.lines.all()], now)
        review_for_orders([order], now=now)

    def enter_receipt(receipt: Receipt, now: datetime) -> None:
        _copy([receipt], now)
        review_for_receipts([receipt.order_line_id], now=now)

    return [
        *(Record(one.order_date, partial(enter_order, one)) for one in Order.objects.prefetch_related("lines")),
        *(Record(one.received_date, partial(enter_receipt, one)) for one in Receipt.objects.all()),
    ]


def _memory() -> list[Record]:
    def enter_term(term: Term, now: datetime) -> None:
        _copy([term], now)
        follow_terms([term], {term.vendor_id}, now=now)

    terms = Term.objects.filter(withdrawn_at=None).select_related("vendor")
    records = [Record(term.effective_from, partial(enter_term, term), is_memory=True) for term in terms]
    records.append(Record(BEGINNING, partial(_copy, list(Price.objects.filter(withdrawn_at=None))), is_memory=True))
    for invoice in Invoice.objects.filter(source=Source.HISTORY).prefetch_related("findings", "decisions__verdicts"):
        decisions = list(invoice.decisions.all())
        verdicts = [verdict for decision in decisions for verdict in decision.verdicts.all()]
        # The invoice is there in both runs, since a later one may repeat it; only its verdicts are memory.
        day = max([invoice.issue_date, *(_local(decision.decided_at) for decision in decisions)])
        records.append(Record(invoice.issue_date, partial(_copy, [invoice])))
        records.append(Record(day, partial(_copy, [*invoice.findings.all(), *decisions, *verdicts]), is_memory=True))
    return records


def _case(invoice: Invoice) -> Case:
    """Its wait is kept but moved to its own date, since a year of invoices may have been loaded in one day."""
    entered = _local(invoice.received_at)
    decisions = [
        PastDecision(invoice.issue_date + (_local(one.decided_at) - entered), one.outcome, one.reason, one.once)
        for one in invoice.decisions.all()
        if not one.withdrawn_at
    ]
    audited_right = hasattr(invoice, "sample") and invoice.sample.result == Sample.Result.RIGHT
    return Case(
        document=invoice.stated,
        received_date=invoice.issue_date,
        vendor_id=invoice.vendor_id,
        decisions=decisions,
        correction=Outcome.APPROVE if audited_right and invoice.automatic else "",
    )
