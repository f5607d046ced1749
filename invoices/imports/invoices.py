"""New invoices from a spreadsheet. Each is reviewed like any other."""

from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from core.errors import Refusal
from core.imports.kinds import Counts, Kind
from core.models import User
from core.tables.columns import Row
from invoices.documents import ParsedInvoice, ParsedLine
from invoices.imports import columns
from invoices.imports.columns import number, required, shared_cells, text
from invoices.models import Invoice, Source, Status, Vendor
from invoices.rules import sums
from invoices.rules.billed import line_amount
from invoices.rules.keys import key
from invoices.rules.money import ZERO, total
from invoices.selectors.vendors import currency_of, vendor_finder
from invoices.services.intake import receive, revise
from invoices.services.locking import lock_vendors

Cells = dict[str, str]
_LINE_CELLS = ("order", "item", "description", "quantity", "unit", "unit_price", "tax_rate")


def load(rows: list[Row], actor: User | None, now: datetime) -> Counts:
    find = vendor_finder(row["vendor"] for row in rows)
    groups: defaultdict[tuple[Any, str, date], list[Row]] = defaultdict(list)
    for row in rows:
        groups[find(row["vendor"]) or row["vendor"], row["invoice"], row["date"]].append(row)
    heads = {name: shared_cells(g, "currency", "terms", "iban", "tax_total", "total") for name, g in groups.items()}
    if rows[0].faults:
        return Counts()
    lock_vendors(vendor.id for vendor, _, _ in groups if isinstance(vendor, Vendor))
    stored = Invoice.objects.filter(source=Source.SPREADSHEET, imported__number__in=[name for _, name, _ in groups])
    known = {
        (vendor, each.imported["number"], date.fromisoformat(each.imported["date"])): each
        for each in stored.select_related("vendor")
        for vendor in (each.vendor, each.vendor_name)
    }
    counts, statuses = Counts(), Counter[str]()
    for identity, group in groups.items():
        invoice = known.get(identity) or known.get((group[0]["vendor"], *identity[1:]))
        said = _merged(invoice.imported if invoice else {}, heads[identity], group)
        counts.updated += invoice is not None
        if invoice and said == invoice.imported:
            counts.unchanged += 1
            continue
        document = _document(said, group[0]["vendor"], find(group[0]["vendor"]))
        try:
            if invoice:
                invoice = revise(invoice_id=invoice.id, document=document, actor=actor, now=now)
            else:
                invoice = receive(document=document, source=Source.SPREADSHEET, actor=actor, now=now)
                counts.created += 1
        except Refusal as refusal:
            group[0].reject("invoice", refusal.message)
            continue
        Invoice.objects.filter(id=invoice.id).update(imported=said)
        statuses[invoice.status] += 1
    if statuses:
        approved = statuses[Status.APPROVED]
        counts.notes.append(f"Approved automatically: {approved}. Waiting: {statuses.total() - approved}.")
    return counts


def _merged(before: dict[str, Any], head: dict[str, Any], rows: list[Row]) -> dict[str, Any]:
    """All that files have said of the invoice. A line or a cell that this file leaves out stays."""
    lines: list[Cells] = [dict(line) for line in before.get("lines", ())]
    unclaimed = defaultdict(list)
    for line in lines:
        unclaimed[key(line["description"])].append(line)
    for row in rows:
        cells = _as_text(row.pick(*_LINE_CELLS))
        same_item = [line for line in lines if "item" in cells and line.get("item") == cells["item"]] if before else []
        alike = unclaimed[key(row["description"])] or (unclaimed[key(same_item[0]["description"])] if same_item else [])
        if alike:
            alike.pop(0).update(cells)
        else:
            lines.append(cells)
    return before | _as_text(head | {"number": rows[0]["invoice"], "date": rows[0]["date"]}) | {"lines": lines}


def _as_text(cells: dict[str, Any]) -> Cells:
    return {name: f"{cell.normalize():f}" if isinstance(cell, Decimal) else str(cell) for name, cell in cells.items()}


def _document(said: dict[str, Any], seller: str, vendor: Vendor | None) -> ParsedInvoice:
    """Totals that the file leaves out are worked out from its lines."""
    currency = said.get("currency") or currency_of(vendor)
    lines = tuple(
        ParsedLine(
            description=cells["description"],
            item=cells.get("item", ""),
            unit=cells.get("unit", ""),
            quantity=Decimal(cells["quantity"]),
            unit_price=Decimal(cells["unit_price"]),
            tax_rate=Decimal(cells["tax_rate"]) if "tax_rate" in cells else None,
            order_ref=cells.get("order", ""),
        )
        for cells in said["lines"]
    )
    net = total(line_amount(line, currency) for line in lines)
    if "tax_total" in said:
        tax = Decimal(said["tax_total"])
    elif "total" in said and any(line.tax_rate is None for line in lines):
        tax = Decimal(said["total"]) - net
    else:
        tax = sums.tax_on([(line_amount(line, currency), line.tax_rate or ZERO) for line in lines], currency)
    return ParsedInvoice(
        syntax="spreadsheet",
        number=said["number"],
        issue_date=date.fromisoformat(said["date"]),
        currency=currency,
        seller_name=seller,
        accounts=(said["iban"],) if "iban" in said else (),
        payment_terms=said.get("terms", ""),
        lines=lines,
        tax_total=tax,
        total=Decimal(said.get("total", net + tax)),
    )


KIND = Kind(
    name="invoices",
    label="New invoices",
    permission="invoices.add_invoice",
    help="A row for each invoice line. Every invoice is reviewed as it is loaded.",
    load=load,
    columns=[
        required(columns.VENDOR),
        replace(columns.INVOICE, example="A-2188"),
        replace(columns.INVOICE_DATE, example="2026-09-10"),
        columns.CURRENCY,
        columns.ORDER,
        columns.PAYMENT_TERMS,
        text("iban", 64, "bank account", help="The account that the invoice names."),
        columns.ITEM,
        columns.DESCRIPTION,
        number("quantity", columns.QUANTITY_WORDS, required=True, example="200"),
        columns.UNIT,
        columns.UNIT_PRICE,
        columns.TAX_RATE,
        number("tax_total", "total tax, tax amount, vat amount, vat total", help="Of the invoice.", example="102.40"),
        number("total", columns.TOTAL_WORDS, help="Of the invoice, with tax.", example="1382.40"),
    ],
)
