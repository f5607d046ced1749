from collections import defaultdict
from datetime import datetime

from core.imports.kinds import Counts, Kind, listed
from core.imports.merging import Batch
from core.imports.stretches import Groups, added, ahead_of_the_lock, new_and_rest
from core.models import User
from core.tables.clues import Clue, is_number, one_of
from core.tables.columns import Carry, Column, Row, Type
from invoices.imports import columns, prices
from invoices.imports.columns import carried, day, number, required, shared_cells, with_vendors, words
from invoices.models import Order, OrderLine
from invoices.models.orders import SMALLEST
from invoices.rules.keys import key
from invoices.selectors.vendors import currency_of
from invoices.services.locking import lock_vendors
from invoices.services.orders import is_billed, next_line_number, review_for_orders
from invoices.services.vouching import watching

_LINE_FIELDS = words(
    "item, description, quantity, unit, unit_price, price_base, pack_size, tax_rate, needs_receipt, billed_quantity"
)
_OPEN = words(
    "active, released, approved, confirmed, authorised, issued, sent, ordered, purchase order, partially received, "
    "offen, freigegeben, ouvert, ouverte, abierto, aperto, açık, aktif, onaylandı, onaylı, открыт, открыта, активен, "
    "в работе, утверждён, подтверждён, 未结, 未完成, 进行中, 已审核, 已批准, 已确认"
)
_CANCELLED = words(
    "cancelled, canceled, void, voided, deleted, storniert, annulé, annulée, anulado, cancelado, annullato, iptal, "
    "iptal edildi, отменён, отменена, аннулирован, 取消, 已取消, 作废, 已作废"
)
_CLOSED = _CANCELLED + words(
    "complete, completed, billed, fully billed, geschlossen, abgeschlossen, erledigt, fermé, clôturée, cerrado, "
    "chiuso, kapalı, kapandı, kapatıldı, tamamlandı, закрыт, закрыта, выполнен, завершён, 关闭, 已关闭, 已完成, 已结"
)


def load(rows: list[Row], actor: User | None, now: datetime) -> Counts:
    by_order: defaultdict[str, list[Row]] = defaultdict(list)
    vendor_ids: dict[str, int] = {}
    currencies: dict[str, str] = {}
    for row, vendor in with_vendors(rows):
        assert vendor is not None
        by_order[row["order"]].append(row)
        currencies[row["order"]] = currency_of(vendor)
        if vendor_ids.setdefault(row["order"], vendor.id) != vendor.id:
            row.reject("vendor", f"Row {by_order[row['order']][0].number} gives this order to another vendor.")
    owners = dict(Order.objects.filter(number__in=by_order).values_list("number", "vendor_id"))
    new, rest = new_and_rest(by_order, lambda name: name not in owners)
    with ahead_of_the_lock():
        first, made = _merge(new, vendor_ids, currencies, actor, now)
    lock_vendors([*vendor_ids.values(), *owners.values()])
    second, changed = _merge(rest, vendor_ids, currencies, actor, now)
    if rows[0].faults:
        return Counts()
    review_for_orders([*made, *changed], now=now)
    counts, named = added(first, second), Order.objects.filter(number__in=by_order)
    if waiting := named.filter(confirmed=False).count():
        counts.notes.append(
            f"Orders that wait for an approver before bills on them are approved automatically: {waiting}."
        )
    counts.ids = listed(named.values_list("pk", flat=True))
    counts.notes += prices.notes(rows)
    return counts


def _merge(
    by_order: Groups[str], vendor_ids: dict[str, int], currencies: dict[str, str], actor: User | None, now: datetime
) -> tuple[Counts, list[Order]]:
    """Write these orders, unless the file has an error. Also returns those that are new or changed."""
    named = Order.objects.filter(number__in=by_order)
    known = {order.number: order for order in named}
    stored = defaultdict(list)
    for line in OrderLine.objects.filter(order__in=named):
        stored[line.order_id].append(line)
    orders, lines, touched = Batch(Order), Batch(OrderLine), []
    for name, group in by_order.items():
        prices.settle_prices(group, (known[name].currency if name in known else "") or currencies[name])
        values = shared_cells(group, "date", "currency", "terms", "status") | {"vendor_id": vendor_ids[name]}
        values["order_date"] = values.pop("date")
        order = known.get(name) or orders.create(values, number=name, number_key=key(name))
        former = orders.update(order, values) if order.pk else values
        if order.pk and "vendor_id" in former and is_billed(order):
            group[0].reject("vendor", f"Order {name} has invoices, so its vendor cannot change.")
        if _merge_lines(order, group, stored[order.pk], lines) or former:
            touched.append(order)
    if any(group[0].faults for group in by_order.values()):
        return Counts(), []
    with watching(named, actor=actor, now=now):
        orders.save()
        return lines.save(), touched


def _merge_lines(order: Order, rows: list[Row], stored: list[OrderLine], batch: Batch[OrderLine]) -> bool:
    """Whether anything changed. A row with no line number updates the line that has its item or description."""
    by_number = {line.line: line for line in stored}
    seen: dict[str, Row] = {}
    numbered = {row["line"] for row in rows if "line" in row}
    unclaimed = defaultdict(list)
    for line in stored:
        if line.line not in numbered:
            unclaimed[key(line.item or line.description)].append(line.line)
    following, changed = next_line_number([*by_number, *numbered]), False
    for row in rows:
        alike = unclaimed[key(row.get("item", ""))] if "item" in row else []
        alike = alike or unclaimed[key(row["description"])]
        line_number = row.get("line") or (alike.pop(0) if alike else "")
        if not line_number:
            line_number, following = str(following), following + 1
        if (other := seen.setdefault(line_number, row)) is not row:
            if other != row:
                row.reject("line", f"Row {other.number} is also line {line_number} of this order, with other values.")
        elif line_number in by_number:
            changed |= bool(batch.update(by_number[line_number], row.pick(*_LINE_FIELDS)))
        else:
            batch.create(row.pick(*_LINE_FIELDS), order=order, line=line_number)
            changed = True
    return changed


KIND = Kind(
    name="orders",
    label="Purchase orders",
    permission="invoices.change_order",
    help="A row for each order line.",
    load=load,
    model="invoices_order",
    unread=[
        prices.CHARGES,
        Column(
            "cancelled_quantity",
            clues=[Clue("cancel, storn, annul, anulad, iptal, отмен, 取消", cell=is_number)],
            refusal="A cancelled quantity cannot be imported. Take it off the quantity.",
        ),
    ],
    columns=[
        carried(required(columns.ORDER), Carry.NUMBER),
        carried(required(columns.VENDOR)),
        day(
            "date",
            f"order date, po date, bestelldatum, sipariş tarihi, дата заказа, 订单日期, {columns.DATE_WORDS}",
            required=True,
            carry=Carry.IDENTITY,
            example="2026-09-01",
        ),
        columns.CURRENCY,
        columns.PAYMENT_TERMS,
        columns.LINE,
        columns.ITEM,
        columns.DESCRIPTION,
        number(
            "quantity",
            f"quantity ordered, qty ordered, order qty, {columns.QUANTITY_WORDS}",
            required=True,
            minimum=0,
            measured=True,
            example="200",
        ),
        columns.UNIT,
        columns.UNIT_PRICE,
        columns.PRICE_BASE,
        number("pack_size", "pieces per pack, units per pack, gebinde", minimum=SMALLEST, help="Pieces in a pack."),
        columns.TAX_RATE,
        *prices.COLUMNS,
        Column(
            "needs_receipt",
            Type.FLAG,
            synonyms=words("receipt required, requires receipt, goods receipt, three way match"),
            help="Hold invoices until the goods are received.",
            example="yes",
        ),
        number(
            "billed_quantity",
            "billed, qty billed, quantity billed, invoiced quantity, qty invoiced",
            minimum=0,
            clues=[
                Clue("billed, invoiced, berechnet, fakturiert, facturé, facturad, faturalanan, 已开票", cell=is_number)
            ],
            help="Billed before Backdesk.",
        ),
        Column(
            "status",
            Type.CHOICE,
            synonyms=words("order status, state, statut, estado, durum, durumu, статус, 状态, 订单状态"),
            choices={"open": _OPEN, "closed": _CLOSED},
            clues=[
                Clue(cell=one_of("closed", *_CANCELLED)),
                Clue("closed, cancel, storn, annul, anulad, iptal, отмен, 取消", unless="qty, quantity, menge, by"),
            ],
            carry=Carry.SHARED,
            example="open",
        ),
    ],
)
