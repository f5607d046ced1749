"""Past invoices become ordinary ones, and each row a decision with its verdict."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any

from django.db.models import Q

from core.imports.kinds import Counts, Kind, listed
from core.imports.merging import BATCH_SIZE, Batch
from core.imports.stretches import Groups, added, ahead_of_the_lock, new_and_rest
from core.models import User
from core.profile import hotel_zone
from core.tables.clues import Clue, one_of
from core.tables.columns import Carry, Column, Row, Type
from core.tables.headings import Tax
from invoices.imports import columns, prices, settlement
from invoices.imports.columns import carried, day, number, required, shared_cells, text, with_vendors, words
from invoices.models import Decision, Finding, FindingKind, Invoice, InvoiceType, Outcome, Source, Vendor, Verdict
from invoices.rules.dates import add_months
from invoices.rules.keys import detail_key, number_cores
from invoices.rules.money import exact
from invoices.rules.vocabulary import AMOUNTLESS, DETAILED
from invoices.selectors.vendors import currency_of
from invoices.services import memories
from invoices.services.decisions import LONGEST_REASON, STATUS_AFTER, verdict_on
from invoices.services.locking import lock_vendors
from invoices.services.reviews import request_reviews
from memory.services import retain_many

Identity = tuple[Any, ...]  # vendor, number, date
_OUTCOMES: dict[str, str] = {status: outcome for outcome, status in STATUS_AFTER.items()}
Known = dict[Identity, tuple[Invoice, list[Decision]]]


def load(rows: list[Row], actor: User | None, now: datetime) -> Counts:
    groups: defaultdict[Identity, list[Row]] = defaultdict(list)
    for row, vendor in with_vendors(rows):
        prices.settle_currency(row, currency_of(vendor))
        groups[vendor, row["invoice"], row["date"]].append(row)
    alike = Invoice.objects.filter(number__in={number for _, number, _ in groups})
    taken = set(alike.values_list("vendor", "number"))
    new, rest = new_and_rest(groups, lambda identity: (identity[0].id, identity[1]) not in taken)
    with ahead_of_the_lock():
        first, made = _merge(new, {vendor.id: vendor for vendor, _, _ in new}, actor, now)
    second, changed = _merge(rest, lock_vendors(vendor.id for vendor, _, _ in groups), actor, now)
    request_reviews(Q(vendor__in=made | changed), now=now)
    return replace(added(first, second), ids=listed([*first.ids, *second.ids]))


def _merge(
    groups: Groups[Identity], vendors: dict[int, Vendor], actor: User | None, now: datetime
) -> tuple[Counts, set[int | None]]:
    """Write these invoices, unless the file has an error. Also returns the vendors whose history has changed."""
    known, decided_here = _stored(groups, vendors)
    invoices, decisions = Batch(Invoice), Batch(Decision)
    redated = _redate(groups, known, invoices, decisions)
    touched: list[list[Decision]] = []
    for identity, group in groups.items():
        if identity in decided_here:
            continue
        invoice, standing = known.get(identity) or (None, [])
        invoice, changed = _merge_invoice(identity, group, invoice, invoices, actor, now)
        changed |= _merge_decisions(invoice, group, standing, decisions)
        if changed or identity in redated:
            touched.append(standing)
            _settle(invoice, standing, invoices)
    if not groups or any(group[0].faults for group in groups.values()):
        return Counts(), set()
    invoices.save()
    counts = decisions.save()
    _rebuild(touched, now)
    if skipped := len(decided_here & groups.keys()):
        counts.notes.append(f"Left out, because they were decided in Backdesk: {skipped} of the invoices.")
    counts.notes += list(redated.values())[:20]
    named = (known[identity][0] for identity in groups.keys() & known.keys())
    counts.ids = [invoice.pk for invoice in (*invoices.created, *named)]
    return counts, {each[0].invoice.vendor_id for each in touched}


def _stored(groups: dict[Identity, list[Row]], vendors: dict[int, Vendor]) -> tuple[Known, set[Identity]]:
    """Earlier imports with their decisions; and invoices decided here, which would count twice."""
    alike = Invoice.objects.filter(vendor__in=vendors, number__in={number for _, number, _ in groups})
    known: Known = {}
    past = Decision.objects.filter(invoice__in=alike.filter(source=Source.HISTORY))
    for decision in past.select_related("invoice").order_by("id"):
        invoice = decision.invoice
        invoice.vendor = vendors[invoice.vendor_id or 0]
        decision.invoice, standing = known.setdefault(
            (invoice.vendor, invoice.number, invoice.issue_date), (invoice, [])
        )
        standing.append(decision)
    live = defaultdict(list)
    for invoice in alike.live().filter(decided_at__isnull=False, is_duplicate=False).defer("document"):
        live[invoice.vendor_id, invoice.number].append(invoice)
    here = {
        (vendor, name, when)
        for (vendor, name, when), rows in groups.items()
        for invoice in live.get((vendor.id, name), ())
        if when == invoice.issue_date or _is_misdated(invoice, rows, {"": _OUTCOMES.get(invoice.status, "")})
    }
    return known, here - known.keys()


def _redate(
    groups: dict[Identity, list[Row]], known: Known, invoices: Batch[Invoice], decisions: Batch[Decision]
) -> dict[Identity, str]:
    """Gives known invoices the date that the file now has for them. Returns a note on each."""
    unnamed = defaultdict(list)
    for identity in sorted(known.keys() - groups.keys(), key=lambda identity: identity[2]):
        unnamed[identity[:2]].append(identity)
    notes = {}
    for identity, rows in groups.items():
        vendor, name, when = identity
        for former in [] if identity in known else unnamed.get((vendor, name), []):
            invoice, standing = known[former]
            if _is_misdated(invoice, rows, {each.imported["finding"]: each.outcome for each in standing}):
                unnamed[vendor, name].remove(former)
                known[identity] = known.pop(former)
                invoices.set(invoice, issue_date=when, governing_date=when)
                for decision in standing:
                    if "decided_at" not in decision.imported:
                        decisions.set(decision, decided_at=_start_of(when))
                notes[identity] = f"The date of {vendor}'s invoice {name} was corrected from {former[2]} to {when}."
                break
    return notes


def _is_misdated(invoice: Invoice, rows: list[Row], outcomes: dict[str, str]) -> bool:
    """Whether rows with this invoice's number and another date are about it.

    They are not if they record a copy of it, a bill that replaced it, or a number that is used again in a later year.
    """
    said = {row.get("finding", ""): row["decision"] for row in rows}
    if said.get(FindingKind.DUPLICATE) != outcomes.get(FindingKind.DUPLICATE):
        return False
    if any(outcomes.get(finding, outcome) != outcome for finding, outcome in said.items()):
        return False
    first, second = sorted((invoice.issue_date, rows[0]["date"]))
    alike = abs(rows[0]["total"]) == invoice.total or second <= add_months(first, 6)
    return alike and _is_credit(rows) == invoice.is_credit


def _is_credit(rows: list[Row]) -> bool:
    return any(row["total"] < 0 or row.get("type") == "credit_note" for row in rows)


def _start_of(day: date) -> datetime:
    return datetime.combine(day, time.min, hotel_zone())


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
    kind = InvoiceType.CREDIT_NOTE if _is_credit(rows) else InvoiceType.INVOICE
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


def _merge_decisions(invoice: Invoice, rows: list[Row], standing: list[Decision], batch: Batch[Decision]) -> bool:
    """The finding, its amount and its detail are kept with what the file last said, and rows are rebuilt from that."""
    changed, seen = False, dict[tuple[str, str], Row]()
    by_subject = {_subject(decision.imported): decision for decision in standing}
    unclaimed = [decision for subject, decision in by_subject.items() if subject not in map(_subject, rows)]
    for row in rows:
        kind, _ = subject = _subject(row)
        if (other := seen.setdefault(subject, row)) is not row:
            row.reject("finding", f"Row {other.number} has this finding for the same invoice.")
        values = row.pick("reason", "once", outcome="decision", decided_by_name="decided_by")
        if "decided_on" in row:
            values["decided_at"] = _start_of(row["decided_on"])
        about = {"finding": kind} | {name: str(cell) for name, cell in row.pick("amount", "detail").items()}
        # A charge that the file no longer names has been renamed.
        decision = by_subject.get(subject) or next(
            (each for each in unclaimed if each.imported["finding"] == kind), None
        )
        if decision:
            unclaimed = [each for each in unclaimed if each is not decision]
            changed |= bool(batch.update(decision, values))
        else:
            decision = batch.create(values, invoice=invoice, decided_at=_start_of(invoice.issue_date))
            standing.append(decision)
            changed = True
        changed |= bool(batch.set(decision, imported=decision.imported | about))
    return changed


def _subject(cells: dict[str, Any]) -> tuple[str, str]:
    """An invoice has each finding once, but for extra charges, which differ by name."""
    kind = cells.get("finding", "")
    return kind, detail_key(kind, cells.get("detail", "")) if kind == FindingKind.EXTRA_CHARGE else ""


def _settle(invoice: Invoice, decisions: list[Decision], batch: Batch[Invoice]) -> None:
    """A row for the invoice as a whole gives its status. Otherwise the harshest verdict does."""
    whole = [decision for decision in decisions if not decision.imported["finding"]]
    outcomes = {decision.outcome for decision in whole or decisions}
    repeated = any(decision.imported["finding"] == FindingKind.DUPLICATE for decision in decisions)
    outcome = next(each for each in (Outcome.REJECT, Outcome.ESCALATE, Outcome.APPROVE) if each in outcomes)
    batch.set(
        invoice,
        status=STATUS_AFTER[outcome],
        decided_at=None if outcome == Outcome.ESCALATE else max(each.decided_at for each in decisions),
        is_duplicate=repeated and outcome != Outcome.APPROVE,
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
    key=("vendor", "invoice", "date", "finding", "detail"),
    help="A row for each finding on a past invoice, or one with no finding for a clean invoice. These are precedents.",
    needs="an approver",
    load=load,
    model="invoices_invoice",
    columns=[
        carried(required(columns.VENDOR)),
        replace(columns.INVOICE, example="A-2041"),
        replace(columns.INVOICE_DATE, example="2026-06-12"),
        number(
            "total",
            columns.TOTAL_WORDS,
            required=True,
            money=Tax.WITH,
            carry=Carry.IDENTITY,
            help="With tax; negative for a credit.",
            example="1425.60",
        ),
        columns.CURRENCY,
        settlement.TYPE,
        columns.FINDING,
        number(
            "amount",
            "finding amount, difference",
            money=Tax.WITHOUT,
            help="The money at stake, before tax.",
            example="40.00",
        ),
        columns.DETAIL,
        Column(
            "decision",
            Type.CHOICE,
            required=True,
            synonyms=words("outcome, verdict, result, status, entscheidung, karar, durum, решение, статус, 决定, 状态"),
            clues=[Clue(cell=one_of(*settlement.VOID), even_if_found=True)],
            choices={
                "approve": words(
                    "approved, accepted, paid, genehmigt, approuvé, aprobado, onay, onaylandı, kabul, ödendi, "
                    "одобрено, одобрен, утверждён, принят, оплачен, 批准, 已批准, 通过, 同意, 已付款"
                ),
                "reject": words(
                    "rejected, declined, refused, abgelehnt, refusé, rechazado, ret, red, reddedildi, отклонено, "
                    "отклонён, отказ, 拒绝, 已拒绝, 驳回"
                ),
                "escalate": words(
                    "escalated, referred, eskaliert, üst onaya iletildi, iletildi, эскалация, передан, 上报, 已上报"
                ),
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
