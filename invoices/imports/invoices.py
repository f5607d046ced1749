"""New invoices from a spreadsheet. Each is reviewed like any other."""

from collections import defaultdict
from dataclasses import replace
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from core.imports.kinds import Counts, Kind, listed
from core.models import User
from core.tables.columns import Carry, Row
from core.tables.headings import Tax
from invoices.documents import ParsedInvoice, ParsedLine
from invoices.documents.parsed import CREDIT_NOTE, INVOICE
from invoices.imports import columns, prices, settlement
from invoices.imports.columns import carried, number, required, shared_cells
from invoices.imports.storing import Change, await_reviews, store
from invoices.models import Invoice, Source, Vendor
from invoices.models.invoices import VOID
from invoices.rules import sums
from invoices.rules.billed import line_amount
from invoices.rules.keys import key
from invoices.rules.money import ZERO, rounded, total
from invoices.selectors.vendors import currency_of, vendor_finder

Cells = dict[str, str]
_LINE_CELLS = ("order", "item", "description", "quantity", "unit", "unit_price", "tax_rate", "with_tax")
_SETTLEMENT = ("status", "amount_paid", "amount_due")
_HEAD_CELLS = ("currency", "terms", "iban", "tax_total", "total", "type", "due_date", *_SETTLEMENT)


def load(rows: list[Row], actor: User | None, now: datetime) -> Counts:
    find = vendor_finder(row["vendor"] for row in rows)
    groups: defaultdict[tuple[Any, str, date], list[Row]] = defaultdict(list)
    for row in rows:
        groups[find(row["vendor"]) or row["vendor"], row["invoice"], row["date"]].append(row)
    heads = {identity: _head(group, find(group[0]["vendor"])) for identity, group in groups.items()}
    if rows[0].faults:
        return Counts()
    stored = Invoice.objects.filter(source=Source.SPREADSHEET, imported__number__in=[name for _, name, _ in groups])
    known = {
        (vendor, each.imported["number"], date.fromisoformat(each.imported["date"])): each
        for each in stored.select_related("vendor")
        for vendor in (each.vendor, each.vendor_name)
    }
    counts, changes = Counts(), []
    ids, voided, to_claim = [], [], []
    for identity, group in groups.items():
        invoice = known.get(identity) or known.get((group[0]["vendor"], *identity[1:]))
        head = heads[identity]
        if head.get("status") == "void":
            voided.append(identity[1])
            if invoice and not _is_closed(invoice):
                group[0].reject("status", f"{invoice} is void, but can still be paid from Backdesk. Reject it first.")
            elif invoice and invoice.batch_id:
                to_claim.append(f"{invoice} is void, but was exported for payment. Stop that, or claim it back.")
            continue
        if invoice and _is_closed(invoice):
            # It can no longer change, and the other ledger has only caught up with what was done here.
            idle = (*_SETTLEMENT, "due_date", *["type"] * (head.get("type") == invoice.type))
            head = {name: cell for name, cell in head.items() if name not in idle}
        said = _merged(invoice.imported if invoice else {}, head, group)
        ids.append(invoice.pk if invoice else None)
        counts.updated += invoice is not None
        if invoice and said == invoice.imported:
            counts.unchanged += 1
            continue
        counts.created += invoice is None
        vendor = find(group[0]["vendor"])
        changes.append(Change(group[0], invoice, vendor, _document(said, group[0]["vendor"], vendor), said))
    stored_ids, counts.notes = store(changes, actor, now)
    if paid := sum(head.get("status") == "paid" for head in heads.values()):
        counts.notes.append(f"Paid already, so that nothing will be transferred for them: {paid:,}.")
    if voided:
        counts.notes.append(
            f"Left out, because they are void: {', '.join(voided[:10])}{' and more' * (len(voided) > 10)}."
        )
    counts.notes += to_claim + prices.notes(rows)
    counts.ids = listed([*ids, *stored_ids])
    return counts


def _head(rows: list[Row], vendor: Vendor | None) -> dict[str, Any]:
    """What the rows of one invoice say of it as a whole, once their prices are settled."""
    prices.settle_prices(rows, currency_of(vendor))
    head = shared_cells(rows, *_HEAD_CELLS)
    if head.get("status") == "part_paid" and not (head.get("amount_paid") or "amount_due" in head):
        rows[0].reject("status", "It is partly paid. Give amount_paid or amount_due.")
    return head


def _is_closed(invoice: Invoice) -> bool:
    return invoice.batch_id is not None or invoice.status in VOID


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
            alike[0].pop("with_tax", None)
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
    if "total" not in said and all("with_tax" in cells for cells in said["lines"]):
        # Tax taken out and put back could differ by a cent from what was billed.
        said = said | {"total": total(rounded(Decimal(cells["with_tax"]), currency) for cells in said["lines"])}
        said.setdefault("tax_total", said["total"] - net)
    if "tax_total" in said:
        tax = Decimal(said["tax_total"])
    elif "total" in said and any(line.tax_rate is None for line in lines):
        tax = Decimal(said["total"]) - net
    else:
        tax = sums.tax_on([(line_amount(line, currency), line.tax_rate or ZERO) for line in lines], currency)
    gross = Decimal(said.get("total", net + tax))
    paid, due = _settled(said, gross)
    return ParsedInvoice(
        type_code=CREDIT_NOTE if said.get("type") == "credit_note" and gross > 0 else INVOICE,
        syntax="spreadsheet",
        number=said["number"],
        issue_date=date.fromisoformat(said["date"]),
        currency=currency,
        seller_name=seller,
        accounts=(said["iban"],) if "iban" in said else (),
        payment_terms=said.get("terms", ""),
        lines=lines,
        tax_total=tax,
        total=gross,
        due_date=date.fromisoformat(said["due_date"]) if "due_date" in said else None,
        prepaid=paid,
        payable=due,
    )


def _settled(said: dict[str, Any], gross: Decimal) -> tuple[Decimal | None, Decimal | None]:
    """What is paid, and what is left if that is stated too. Ledgers write both with either sign."""
    if said.get("status") == "paid":
        return gross, None
    paid, due = (Decimal(said[name]).copy_sign(gross) if name in said else None for name in _SETTLEMENT[1:])
    return (gross - due, None) if paid is None and due is not None else (paid, due)


KIND = Kind(
    name="invoices",
    label="New invoices",
    permission="invoices.add_invoice",
    help="A row for each invoice line. Every invoice is reviewed like any other.",
    load=load,
    follow_up=await_reviews,
    model="invoices_invoice",
    unread=[prices.CHARGES, settlement.WITHHOLDING, settlement.PAYMENT_METHOD],
    columns=[
        carried(required(columns.VENDOR)),
        replace(columns.INVOICE, example="A-2188"),
        replace(columns.INVOICE_DATE, example="2026-09-10"),
        columns.CURRENCY,
        carried(columns.ORDER, Carry.SHARED),
        columns.PAYMENT_TERMS,
        replace(columns.IBAN, help="The account that the invoice names."),
        columns.ITEM,
        columns.DESCRIPTION,
        number("quantity", columns.QUANTITY_WORDS, required=True, measured=True, example="200"),
        columns.UNIT,
        columns.UNIT_PRICE,
        columns.TAX_RATE,
        *prices.COLUMNS,
        number(
            "tax_total",
            "total tax, tax amount, vat amount, vat total, steuerbetrag, mwst betrag, montant tva, kdv tutarı, "
            "сумма ндс, 税额",
            money=Tax.EITHER,
            help="Of the invoice.",
            example="102.40",
        ),
        number("total", columns.TOTAL_WORDS, money=Tax.WITH, help="Of the invoice, with tax.", example="1382.40"),
        settlement.TYPE,
        settlement.STATUS,
        settlement.AMOUNT_PAID,
        settlement.AMOUNT_DUE,
        settlement.DUE_DATE,
    ],
)
