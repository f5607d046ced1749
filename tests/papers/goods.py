"""A supplier's catalogue, and the rows of one bill drawn from it."""

import re
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal

ZERO = Decimal("0.00")


def cents(value):
    return value.quantize(ZERO, ROUND_HALF_UP) + 0


@dataclass
class Row:
    text: str
    unit: str
    price: Decimal
    per: int
    quantity: Decimal | None  # None for a lump sum; in a catalogue, the most that is bought
    rate: Decimal
    section: str
    always: bool
    code: int
    delivery: int = 0
    percent: Decimal = ZERO
    off: Decimal = ZERO
    amount: Decimal = ZERO
    vat: Decimal = ZERO


def catalogue(supplier, rng):
    """Read `text;unit;price[/per];most;rate`, as the README describes."""
    rows, section = [], ""
    for entry in map(str.strip, re.split(r"[|\n]", supplier.goods.strip())):
        if entry.startswith("#"):
            section = entry[1:]
            continue
        text, unit, priced, most, *rate = entry.split(";")
        listed, _, per = priced.partition("/")
        kinds = re.search(r"\[(.*)]", text)
        for kind in kinds[1].split(",") if kinds else [""]:
            price = Decimal(listed)
            if kinds:
                price = (price * rng.randint(82, 125) / 100).quantize(price)
            name = re.sub(r"\[.*]", kind, text).lstrip("!")
            quantity, tax = Decimal(most) if most else None, Decimal(rate[0] if rate else supplier.rate)
            code = rng.randint(10000, 99999)
            rows.append(Row(name, unit, price, int(per or 1), quantity, tax, section, text[0] == "!", code))
    return rows


def choose(goods, count, rng, *, deliveries, credit):
    usual = [row for row in goods if not row.always]
    if credit:
        usual = [row for row in usual if row.price > 0 and (row.quantity or 1) > 0]
    fixed = [row for row in goods if row.always and not credit]
    rows, delivery = [], 0
    while len(rows) < count and (deliveries or not rows):
        delivery += 1
        some = rng.sample(usual, min(len(usual), count - len(rows), rng.randint(3, 6) if deliveries else count))
        rows += [replace(row, delivery=delivery) for row in sorted(some, key=goods.index)]
    rows += [replace(row, delivery=delivery) for row in fixed]
    return rows if deliveries else sorted(rows, key=lambda row: [g.text for g in goods].index(row.text))


def work_out(row, supplier, rng, sign):
    if row.quantity is None:
        row.price = cents(row.price * rng.randint(80, 130) / 100)
        full = row.price * sign
    else:
        step = Decimal(1).scaleb(row.quantity.as_tuple().exponent)
        most = int(abs(row.quantity) / step)
        row.quantity = (rng.randint(max(1, most // 5), most) * step).copy_sign(row.quantity) * sign
        full = row.quantity * row.price / row.per
    if supplier.line_off and full * sign > 0:
        row.percent = Decimal(rng.choice(supplier.line_off))
    row.amount = cents(full * (100 - row.percent) / 100)
    row.off = cents(full) - row.amount
    row.vat = cents(row.amount * row.rate / (100 + row.rate * supplier.inclusive))
