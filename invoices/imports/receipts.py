from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from decimal import Decimal

from core.imports.kinds import Counts, Kind, listed
from core.imports.merging import Batch
from core.models import User
from core.tables.clues import Clue, is_number, one_of
from core.tables.columns import Carry, Column, Row
from core.tables.text import FLAG_WORDS
from invoices.imports import columns, prices
from invoices.imports.columns import carried, day, number, required, text, words
from invoices.imports.settlement import VOID
from invoices.models import OrderLine, Receipt
from invoices.rules.keys import key
from invoices.rules.money import figure
from invoices.services.locking import lock_vendors
from invoices.services.orders import review_for_receipts
from invoices.services.vouching import clerk_of


def load(rows: list[Row], actor: User | None, now: datetime) -> Counts:
    named = OrderLine.objects.filter(order__number__in={row["order"] for row in rows})
    lock_vendors(named.values_list("order__vendor_id", flat=True))
    by_order: defaultdict[str, list[OrderLine]] = defaultdict(list)
    for each in named.select_related("order").defer("imported", "order__imported"):
        by_order[each.order.number].append(each)
    known = {(each.number, each.order_line_id): each for each in Receipt.objects.filter(order_line__in=named)}
    batch, touched = Batch(Receipt), set()
    seen: dict[tuple[str, int], Row] = {}
    for row in rows:
        if (line := _line(row, by_order[row["order"]])) is None or (quantity := _quantity(row, line)) is None:
            continue
        values = {"quantity": quantity, "received_date": row["date"]}
        if (other := seen.setdefault((row["receipt"], line.pk), row)) is not row:
            row.reject("line", f"Row {other.number} of this receipt is also for line {line.line}. Add them up.")
        elif (receipt := known.get((row["receipt"], line.pk))) is None:
            batch.create(values, number=row["receipt"], order_line_id=line.pk, clerk=clerk_of(actor))
            touched.add(line.pk)
        elif batch.update(receipt, values):
            batch.set(receipt, clerk=clerk_of(actor))
            touched.add(line.pk)
    if rows[0].faults:
        return Counts()
    counts = batch.save()
    review_for_receipts(touched, now=now)
    counts.ids = listed(each.pk for each in (*batch.created, *(known[name] for name in seen.keys() & known.keys())))
    return counts


def _line(row: Row, lines: list[OrderLine]) -> OrderLine | None:
    """By its number, else its item, else its description. An order of one line needs none of these."""
    item, description = key(row.get("item", "")), key(row.get("description", ""))
    by_item = [line for line in lines if item and key(line.item) == item]
    by_name = [line for line in lines if key(line.description) in {description, item} - {""}]
    if "line" in row:
        found = [line for line in lines if line.line == row["line"]]
    elif by_item:
        found = [line for line in by_item if line in by_name] or by_item
    else:
        # Under another item's code, a like description is another thing.
        found = [line for line in by_name if not (item and line.item) or key(line.description) == item]
        found = found if item or description else lines
    order, column = row["order"], next((name for name in ("line", "item", "description") if name in row), "line")
    if not lines:
        row.reject("order", f"There is no order {order}. Import orders first.")
    elif not found:
        row.reject(column, f"Order {order} has no {column} {row[column]}.")
    elif len(found) > 1:
        either = " or ".join(line.line for line in found[:10])
        row.reject("line", f"This could be line {either} of order {order}. Give the line or its item.")
    elif by_item and found[0] not in by_item:
        row.reject("item", f"{row['item']} is on line {by_item[0].line} of order {order}, not on line {row['line']}.")
    else:
        return found[0]
    return None


def _quantity(row: Row, line: OrderLine) -> Decimal | None:
    """In the order's unit."""
    prices.settle_unit(row, "quantity")
    factor = prices.units_in(row.get("unit", ""), line.unit, line.description, line.pack_size)
    if factor is None:
        row.reject(
            "unit", f"The order counts in {line.unit}, not {row['unit']}. Convert it, or give the order's pack_size."
        )
        return None
    return row["quantity"] if factor == 1 else Decimal(figure(row["quantity"] * factor))


KIND = Kind(
    name="receipts",
    label="Goods receipts",
    permission="invoices.change_receipt",
    key=("receipt", "order", "line", "item", "description"),
    help="A row for each order line received, named by its line, item or description. A return is negative.",
    load=load,
    model="invoices_receipt",
    unread=[
        Column(
            "not_received",
            clues=[
                Clue(
                    "reject, return, damaged, broken, cancel, retour, beschädigt, storn, refusé, rechazad, devuelt, "
                    "iade, hasarlı, ret, red, брак, возврат, 退货, 拒收, 不合格",
                    unless="reason, by",
                    cell=lambda cell: is_number(cell) or one_of("yes", *FLAG_WORDS["yes"])(cell),
                ),
                Clue(cell=one_of(*VOID, *words("return, returned, rejected, draft, retoure, iade, возврат, 退货"))),
            ],
            refusal="Only what was accepted counts. Leave a cancelled receipt out, and make a return negative.",
        )
    ],
    columns=[
        text(
            "receipt",
            100,
            "receipt number, receipt no, grn, goods receipt, delivery note, wareneingang, lieferschein, irsaliye, "
            "irsaliye no, накладная, 收货单号",
            required=True,
            carry=Carry.NUMBER,
            example="GR-501",
        ),
        carried(required(columns.ORDER)),
        columns.LINE,
        columns.ITEM,
        replace(columns.DESCRIPTION, required=False),
        day(
            "date",
            f"receipt date, received on, date received, delivery date, {columns.DATE_WORDS}",
            required=True,
            carry=Carry.IDENTITY,
            example="2026-09-08",
        ),
        number(
            "quantity",
            f"quantity received, qty received, received quantity, {columns.QUANTITY_WORDS}",
            required=True,
            measured=True,
            example="200",
        ),
        replace(columns.UNIT, help="Blank: the order's."),
    ],
)
