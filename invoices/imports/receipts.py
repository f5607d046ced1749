from datetime import datetime

from core.imports.kinds import Counts, Kind
from core.imports.merging import Batch
from core.models import User
from core.tables.columns import Row
from invoices.imports import columns
from invoices.imports.columns import day, number, required, text
from invoices.models import OrderLine, Receipt
from invoices.services.locking import lock_vendors
from invoices.services.orders import review_for_receipts


def load(rows: list[Row], actor: User | None, now: datetime) -> Counts:
    named = OrderLine.objects.filter(order__number__in={row["order"] for row in rows})
    lock_vendors(named.values_list("order__vendor_id", flat=True))
    line_ids = {(order, line): pk for order, line, pk in named.values_list("order__number", "line", "id")}
    orders = {order for order, _ in line_ids}
    known = {(each.number, each.order_line_id): each for each in Receipt.objects.filter(order_line__in=named)}
    batch, touched = Batch(Receipt), set()
    for row in rows:
        line_id, values = line_ids.get((row["order"], row["line"])), row.pick("quantity", received_date="date")
        if row["order"] not in orders:
            row.reject("order", f"There is no order {row['order']}. Import orders first.")
        elif line_id is None:
            row.reject("line", f"Order {row['order']} has no line {row['line']}.")
        elif (receipt := known.get((row["receipt"], line_id))) is None:
            batch.create(values, number=row["receipt"], order_line_id=line_id)
            touched.add(line_id)
        elif batch.update(receipt, values):
            touched.add(line_id)
    if rows[0].faults:
        return Counts()
    counts = batch.save()
    review_for_receipts(touched, now=now)
    return counts


KIND = Kind(
    name="receipts",
    label="Goods receipts",
    permission="invoices.change_receipt",
    key=("receipt", "order", "line"),
    help="A row for each order line received, in the order's unit. A return is negative.",
    load=load,
    columns=[
        text(
            "receipt",
            100,
            "receipt number, receipt no, grn, goods receipt, delivery note, wareneingang, lieferschein, irsaliye, "
            "накладная, 收货单号",
            required=True,
            example="GR-501",
        ),
        required(columns.ORDER),
        required(columns.LINE),
        day(
            "date",
            f"receipt date, received on, date received, delivery date, {columns.DATE_WORDS}",
            required=True,
            example="2026-09-08",
        ),
        number(
            "quantity",
            f"quantity received, qty received, received quantity, {columns.QUANTITY_WORDS}",
            required=True,
            example="200",
        ),
    ],
)
