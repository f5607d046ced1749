"""Past invoices become ordinary ones, and each row a decision with its verdict."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, time
from decimal import Decimal
from typing import Any

from django.db.models import Q

from core.imports.kinds import Counts, Kind
from core.imports.merging import BATCH_SIZE, Batch
from core.models import User
from core.profile import hotel_zone
from core.tables.columns import Column, Row, Type
from invoices.imports import columns
from invoices.imports.columns import day, number, required, shared_cells, text, with_vendors, words
from invoices.models import Decision, Finding, FindingKind, Invoice, InvoiceType, Outcome, Source, Vendor, Verdict
from invoices.rules.keys import number_cores
from invoices.rules.money import exact
from invoices.rules.vocabulary import AMOUNTLESS, DETAILED
from invoices.selectors.vendors import currency_of
from invoices.services import memories
from invoices.services.decisions import LONGEST_REASON, STATUS_AFTER, verdict_on
from invoices.services.locking import lock_vendors
from invoices.services.reviews import request_reviews
from memory.services import retain_many

Identity = tuple[Any, ...]  # vendor, number, date


def load(rows: list[Row], actor: User | None, now: datetime) -> Counts:
    groups: defaultdict[Identity, list[Row]] = defaultdict(list)
    for row, vendor in with_vendors(rows):
        groups[vendor, row["invoice"], row["date"]].append(row)
    vendors = lock_vendors(vendor.id for vendor, _, _ in groups)
    known, decided_here = _stored(groups, vendors)
    invoices, decisions = Batch(Invoice), Batch(Decision)
    touched: list[list[Decision]] = []
    for identity, group in groups.items():
        if identity in decided_here:
            continue
        invoice, standing = known.get(identity) or (None, {})
        invoice, changed = _merge_invoice(identity, group, invoice, invoices, actor, now)
        changed |= _merge_decisions(invoice, group, standing, decisions)
        if changed:
            touched.append(list(standing.values()))
            _settle(invoice, standing, invoices)
    if rows[0].faults:
        return Counts()
    invoices.save()
    counts = decisions.save()
    _rebuild(touched, now)
    request_reviews(Q(vendor__in={each[0].invoice.vendor_id for each in touched}), now=now)
    if skipped := len(decided_here & groups.keys()):
        counts.notes.append(f"Left out, because they were decided in Backdesk: {skipped} of the invoices.")
    return counts


def _stored(
    groups: dict[Identity, list[Row]], vendors: dict[int, Vendor]
) -> tuple[dict[Identity, tuple[Invoice, dict[str, Decision]]], set[Identity]]:
    """Earlier imports with their decisions by finding; and invoices decided here, which would count twice."""
    alike = Invoice.objects.filter(vendor__in=vendors, number__in={number for _, number, _ in groups})
    known: dict[Identity, tuple[Invoice, dict[str, Decision]]] = {}
    for decision in Decision.objects.filter(invoice__in=alike.filter(source=Source.HISTORY)).select_related("invoice"):
        invoice = decision.invoice
        invoice.vendor = vendors[invoice.vendor_id or 0]
        decision.invoice, standing = known.setdefault(
            (invoice.vendor, invoice.number, invoice.issue_date), (invoice, {})
        )
        standing[decision.imported["finding"]] = decision
    live = alike.live().filter(decided_at__isnull=False, is_duplicate=False)
    here = {(vendors[vendor], name, when) for vendor, name, when in live.values_list("vendor", "number", "issue_date")}
    return known, here - known.keys()


def _merge_invoice(
    identity: Identity,
    rows: list[Row],
    invoice: Invoice | None,
    batch: Batch[Invoice],
    actor: User | None,
    now: datetime,
) -> tuple[Invoice, bool]:
    vendor, name, issue_date = identity
    cells = shared_cells(rows, "total", "currency")
    amount = exact(abs(cells["total"]), cells.get("currency") or (invoice.currency if invoice else currency_of(vendor)))
    kind = InvoiceType.CREDIT_NOTE if cells["total"] < 0 else InvoiceType.INVOICE
    values = cells | {"total": amount, "payable": amount, "type": kind.value}
    if invoice:
        return invoice, bool(batch.update(invoice, values))
    parted, joined = number_cores(name)
    return batch.create(
        values,
        vendor=vendor,
        vendor_name=vendor.name,
        number=name,
        core_parted=parted,
        core_joined=joined,
        issue_date=issue_date,
        governing_date=issue_date,
        currency=currency_of(vendor),
        source=Source.HISTORY,
        entered_by=actor,
        received_at=now,
    ), True


def _merge_decisions(invoice: Invoice, rows: list[Row], standing: dict[str, Decision], batch: Batch[Decision]) -> bool:
    """The finding, its amount and its detail are kept with what the file last said, and rows are rebuilt from that."""
    changed, seen = False, set()
    for row in rows:
        kind = row.get("finding", "")
        if kind in seen:
            row.reject("finding", "An earlier row has this finding for the same invoice, under another vendor name.")
        seen.add(kind)
        values = row.pick("reason", "once", outcome="decision", decided_by_name="decided_by")
        if "decided_on" in row:
            values["decided_at"] = datetime.combine(row["decided_on"], time.min, hotel_zone())
        about = {"finding": kind} | {name: str(cell) for name, cell in row.pick("amount", "detail").items()}
        if decision := standing.get(kind):
            changed |= bool(batch.update(decision, values))
        else:
            by_default = datetime.combine(invoice.issue_date, time.min, hotel_zone())
            decision = standing[kind] = batch.create(values, invoice=invoice, decided_at=by_default)
            changed = True
        changed |= bool(batch.set(decision, imported=decision.imported | about))
    return changed


def _settle(invoice: Invoice, decisions: dict[str, Decision], batch: Batch[Invoice]) -> None:
    """A row for the invoice as a whole gives its status. Otherwise the harshest verdict does."""
    outcomes = {decisions[""].outcome} if "" in decisions else {decision.outcome for decision in decisions.values()}
    outcome = next(each for each in (Outcome.REJECT, Outcome.ESCALATE, Outcome.APPROVE) if each in outcomes)
    batch.set(
        invoice,
        status=STATUS_AFTER[outcome],
        decided_at=None if outcome == Outcome.ESCALATE else max(each.decided_at for each in decisions.values()),
        is_duplicate=FindingKind.DUPLICATE in decisions and outcome != Outcome.APPROVE,
    )


def _rebuild(by_invoice: Sequence[Sequence[Decision]], now: datetime) -> None:
    """Write the findings, verdicts and memories of these invoices' decisions afresh."""
    invoice_ids = [decisions[0].invoice.id for decisions in by_invoice]
    old = Verdict.objects.filter(decision__invoice__in=invoice_ids)
    old_ids = dict(old.values_list("decision_id", "id"))
    old.delete()
    Finding.objects.filter(invoice__in=invoice_ids).delete()
    found = [(_finding(each), each) for decisions in by_invoice for each in decisions if each.imported["finding"]]
    Finding.objects.bulk_create([finding for finding, _ in found], BATCH_SIZE)
    verdicts = {decision.id: verdict_on(finding, decision) for finding, decision in found}
    for decision_id, verdict in verdicts.items():
        verdict.pk = old_ids.get(decision_id)  # so that its memory is corrected, not doubled
    Verdict.objects.bulk_create(verdicts.values(), BATCH_SIZE)
    notes = [
        note
        for decisions in by_invoice
        for each in decisions
        if each.withdrawn_at is None
        for note in memories.decision_notes(
            each, [verdicts[each.id]] if each.id in verdicts else [], clean=len(decisions) == 1
        )
    ]
    retain_many(notes, now=now)


def _finding(decision: Decision) -> Finding:
    cells, invoice = decision.imported, decision.invoice
    kind = cells["finding"]
    measured = "amount" in cells and kind not in AMOUNTLESS
    return Finding(
        invoice=invoice,
        kind=kind,
        detail=cells.get("detail", "") if kind in DETAILED else "",
        amount=exact(abs(Decimal(cells["amount"])), invoice.currency) if measured else None,
        verdict="" if decision.withdrawn_at else decision.outcome,
    )


KIND = Kind(
    name="history",
    label="Past invoices and decisions",
    permission="invoices.import_history",
    key=("vendor", "invoice", "date", "finding"),
    help="A row for each finding on a past invoice, or one with no finding for a clean invoice. These are precedents.",
    load=load,
    columns=[
        required(columns.VENDOR),
        replace(columns.INVOICE, example="A-2041"),
        replace(columns.INVOICE_DATE, example="2026-06-12"),
        number("total", columns.TOTAL_WORDS, required=True, help="With tax; negative for a credit.", example="1425.60"),
        columns.CURRENCY,
        columns.FINDING,
        number("amount", "finding amount, difference", help="The money at stake, before tax.", example="40.00"),
        columns.DETAIL,
        Column(
            "decision",
            Type.CHOICE,
            required=True,
            synonyms=words("outcome, verdict, result, status, entscheidung, karar, решение, 决定"),
            choices={
                "approve": words("approved, accepted, paid, genehmigt, approuvé, aprobado, onay, одобрено, 批准"),
                "reject": words("rejected, declined, refused, abgelehnt, refusé, rechazado, ret, отклонено, 拒绝"),
                "escalate": words("escalated, referred, eskaliert, эскалация, 上报"),
            },
            example="approve",
        ),
        Column(
            "reason",
            Type.PROSE,
            max_length=LONGEST_REASON,
            synonyms=words("comment, comments, note, notes, grund, motif, motivo, gerekçe, причина, 原因"),
            example="Delivery is billed apart, as agreed.",
        ),
        text("decided_by", 200, "approver, approved by, reviewer, decider, onaylayan, 审批人", example="ap1"),
        day("decided_on", "decision date, approved on, approval date, decided", help="Blank: the invoice's date."),
        Column("once", Type.FLAG, synonyms=words("one off, one time"), help="It sets no precedent.", example="no"),
    ],
)
