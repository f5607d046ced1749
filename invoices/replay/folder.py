"""A folder of files as a history: the usual import files, the invoices, and what people decided."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date, datetime
from functools import partial
from pathlib import Path

from django.utils import timezone

from core.errors import Refusal
from core.imports.kinds import Counts, Kind, find_kind
from core.imports.reading import read_file as read_rows
from core.tables.columns import Column, Fault, Row, Type
from core.tables.options import ReadOptions
from invoices.documents import ParsedInvoice, UnreadableDocument, read_document, read_file
from invoices.models import Invoice, Outcome, Source, Vendor
from invoices.replay.books import BEGINNING
from invoices.replay.history import Case, History, PastDecision, Record, change_account
from invoices.replay.scratch import scratch_books
from invoices.rules.keys import key
from invoices.selectors.vendors import find_vendor, vendor_finder

_PAST = {column.name: column for column in find_kind("history").columns}
_DECISIONS = [
    *(_PAST[name] for name in ("vendor", "invoice", "decision", "reason", "decided_on", "once")),
    Column("received_on", Type.DATE),
    replace(_PAST["decision"], name="correct", required=False, synonyms=()),
    Column("asked", Type.FLAG),
    Column("label"),
]
_REMEDIES: dict[str | None, str] = {
    option: f" Settle it with --{option.replace('_', '-')}." for option in ("date_order", "decimal", "rates")
}
_BANK_CHANGES = [_PAST["vendor"], Column("date", Type.DATE, required=True), Column("iban", required=True)]


def read_folder(folder: Path, options: ReadOptions) -> History:
    if not folder.is_dir():
        raise Refusal(f"{folder} is not a folder.")
    tables = _Tables(folder, options)
    vendors = tables.records("vendors", lambda _: BEGINNING)
    if not vendors:
        raise Refusal(f"{folder} has no vendors.csv or vendors.xlsx with rows in it.")
    order_dates: dict[str, date] = {}
    records = [
        *vendors,
        *tables.records("orders", lambda row: order_dates.setdefault(row["order"], row["date"])),
        *tables.records("receipts", lambda row: max(row["date"], order_dates.get(row["order"], BEGINNING))),
        *tables.records("terms", lambda row: row["effective_from"], is_memory=True),
        *tables.records("prices", lambda row: row["effective_from"], is_memory=True),
        *tables.records("history", lambda row: row.get("decided_on", row["date"]), is_memory=True),
    ]
    notes: list[str] = []
    documents = list(_documents(folder, notes))
    decisions, changes = tables.rows("decisions", _DECISIONS), tables.rows("bank_changes", _BANK_CHANGES)
    with scratch_books():
        now = timezone.now()
        for record in [*vendors, *tables.records("invoices", lambda _: BEGINNING)]:
            record.enter(now)
        documents += [invoice.stated for invoice in Invoice.objects.filter(source=Source.SPREADSHEET).order_by("id")]
        cases = _cases(documents, decisions, notes)
        find = vendor_finder(row["vendor"] for row in changes)
        for row in changes:
            if (vendor := find(row["vendor"])) is None:
                raise Refusal(f"bank_changes, row {row.number}: there is no vendor {row['vendor']}.")
            records.append(Record(row["date"], partial(_change_account, vendor.code, row["iban"])))
    return History(records, cases, notes)


def _change_account(code: str, iban: str, now: datetime) -> None:
    change_account(Vendor.objects.get(code=code).pk, iban, now)


class _Tables:
    def __init__(self, folder: Path, options: ReadOptions) -> None:
        self.folder, self.options = folder, options

    def rows(self, name: str, own_columns: list[Column] | None = None) -> list[Row]:
        paths = [path for ending in ("csv", "xlsx") if (path := self.folder / f"{name}.{ending}").is_file()]
        if len(paths) > 1:
            raise Refusal(f"There is both a {name}.csv and a {name}.xlsx. Keep one.")
        if not paths:
            return []
        if own_columns:
            kind = Kind(name=name, label=name, permission="", columns=own_columns, load=lambda *_: Counts())
        else:
            kind = find_kind(name)
        table = read_rows(kind, paths[0].read_bytes(), self.options).table
        _refuse(name, table.faults)
        return table.rows

    def records(self, name: str, day_of: Callable[[Row], date], *, is_memory: bool = False) -> list[Record]:
        def enter(rows: list[Row], now: datetime) -> None:
            find_kind(name).load(rows, None, now)
            _refuse(name, rows[0].faults)

        by_day = defaultdict(list)
        for row in self.rows(name):
            row.pop("status", None)  # an order that is closed today was open then
            by_day[day_of(row)].append(row)
        return [Record(day, partial(enter, rows), is_memory) for day, rows in by_day.items()]


def _refuse(name: str, faults: list[Fault]) -> None:
    if faults:
        told = [f"In {name}: {fault}{_REMEDIES.get(fault.option, '')}" for fault in faults[:20]]
        raise Refusal("\n".join(told))


def _documents(folder: Path, notes: list[str]) -> Iterator[ParsedInvoice]:
    listed = folder / "invoices.jsonl"
    for number, line in enumerate(listed.read_bytes().splitlines() if listed.is_file() else [], 1):
        try:
            if line.strip():
                yield read_document(line, listed.name)
        except UnreadableDocument as error:
            notes.append(f"Left out line {number} of {listed.name}: {error}")
    for path in sorted((folder / "invoices").rglob("[!.]*")):
        try:
            if path.is_file():
                yield read_document(read_file(path), path.name)
        except UnreadableDocument as error:
            notes.append(f"Left out {path.name}: {error}")


def _cases(documents: list[ParsedInvoice], rows: list[Row], notes: list[str]) -> list[Case]:
    """Where a vendor sent one number twice, the decisions go to the copies in their order."""
    cases = [Case(document=document, received_date=document.issue_date or BEGINNING) for document in documents]
    undecided = defaultdict(list)
    for case in cases:
        vendor = find_vendor(case.document)
        undecided[vendor or key(case.document.seller_name), case.document.number.casefold()].append(case)
    find, strays = vendor_finder(row["vendor"] for row in rows), []
    for row in rows:
        copies = undecided[find(row["vendor"]) or key(row["vendor"]), row["invoice"].casefold()]
        if not copies:
            strays.append(str(row.number))
            continue
        case = copies[0] if row["decision"] == Outcome.ESCALATE else copies.pop(0)
        case.received_date = row.get("received_on", case.received_date)
        day = row.get("decided_on", case.received_date)
        case.decisions.append(PastDecision(day, row["decision"], row.get("reason", ""), row.get("once", False)))
        case.correction, case.label = row.get("correct", case.correction), row.get("label", case.label)
        case.asked |= row.get("asked", False)
    if strays:
        notes.append(f"Decisions that fit no invoice: {len(strays)}, in rows {', '.join(strays[:10])}.")
    return cases
