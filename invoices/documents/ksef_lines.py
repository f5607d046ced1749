"""The lines and sums of a KSeF invoice, which each kind of bill states in its own way."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from invoices.documents.amounts import CENT, ZERO, added, as_price, before_tax, cents, difference, in_cents
from invoices.documents.parsed import Adjustment, ParsedInvoice, ParsedLine
from invoices.documents.values import distinct, to_rate
from invoices.documents.xml import Node

# The fields P_13_… hold the net amounts by rate, and P_14_… their tax.
_RATES: dict[str, Decimal | None] = {
    "1": Decimal(23),
    "2": Decimal(8),
    "3": Decimal(5),
    "4": Decimal(4),
    "5": None,
    **dict.fromkeys(("6_1", "6_2", "6_3", "7", "8", "9", "10", "11"), ZERO),
}
_UNTAXED = ("zw", "oo", "np")
# Their lines, if they have any, are those of the whole order.
_OF_ADVANCES = ("ZAL", "KOR_ZAL", "KOR_ROZ")


def with_lines(document: ParsedInvoice, bill: Node) -> ParsedInvoice:
    kind, rows, due = bill.text("RodzajFaktury"), bill.all("FaWiersz"), document.total or ZERO
    nets = {field: amount for field in _RATES if (amount := bill.number(f"P_13_{field}")) is not None}
    net, tax = added(nets.values()), added(bill.number(f"P_14_{field}") for field in _RATES)
    lines = in_cents(_changes(rows), net)
    on_lines = added(line.amount for line in lines)
    if kind == "ROZ" and lines:
        # The lines are the whole supply, and the sums are as a rule what the advances have left of it.
        if on_lines != net:
            net, tax = on_lines, _tax_on(lines, rows)
        if net + tax - due > CENT * len(lines):
            document = replace(document, total=net + tax, prepaid=net + tax - due)
    elif (kind != "VAT" and not lines) or (kind in _OF_ADVANCES and on_lines != net):
        lines = _by_rate(bill, nets, due)
        if not nets:
            net = added(line.amount for line in lines)
            tax = due - net
    elif not nets:  # a simplified bill may state only its total
        net, tax = on_lines, _tax_on(lines, rows)
    # The total may be that of prices with tax, which the sums by rate miss by a cent.
    if abs(slip := (document.total or ZERO) - net - tax) == CENT:
        document = replace(document, total=net + tax, rounding=slip)
    unbilled = 0 if kind.startswith("KOR") else max(len(rows) - len(lines), 0)
    return replace(document, lines=lines, unbilled_lines=unbilled, total_without_tax=net, tax_total=tax)


def _changes(rows: list[Node]) -> list[ParsedLine]:
    """A correction may list each line twice, as it was and as it is."""
    earlier: defaultdict[tuple[str, str], list[ParsedLine]] = defaultdict(list)
    for line in (_line(row) for row in reversed(rows) if row.flag("StanPrzed")):
        earlier[line.description, line.item].append(line)
    lines = []
    for line in (_line(row) for row in rows if not row.flag("StanPrzed")):
        twins = earlier[line.description, line.item]
        lines += difference(twins.pop(), line) if twins else [line]
    lines += [line.negated() for gone in earlier.values() for line in gone]
    return [line for line in lines if line.amount or line.unit_price]


def _line(row: Node) -> ParsedLine:
    ids = distinct(*row.texts("Indeks", "GTIN"))
    rate, quantity = row.read(_to_rate, "P_12_XII", "P_12"), row.number("P_8B")
    price, amount, gross = row.number("P_9A"), row.number("P_11"), row.number("P_11A")
    discount = abs(row.number("P_10") or ZERO)
    if price is None and (with_tax := row.number("P_9B")) is not None:
        price, discount = as_price(before_tax(with_tax, rate)), before_tax(discount, rate)
    if amount is None and gross is not None:
        amount = before_tax(gross, rate) if (tax := row.number("P_11Vat")) is None else gross - tax
    line = ParsedLine(
        description=row.text("P_7"),
        item=ids[0] if ids else "",
        other_items=ids[1:],
        unit=row.text("P_8A"),
        quantity=quantity,
        unit_price=price,
        amount=amount,
        tax_rate=rate,
    )
    return line if quantity is None or price is None else _discounted(line, quantity * price, discount)


def _discounted(line: ParsedLine, listed: Decimal, discount: Decimal) -> ParsedLine:
    """Sellers give the discount for the line or for each unit, or have it in the price already. The amount tells."""
    whole, by_unit = cents(discount).copy_sign(listed), discount * (line.quantity or ZERO)
    amount = listed - whole if line.amount is None else line.amount
    taken = min((whole, by_unit, ZERO), key=lambda reading: abs(listed - reading - amount))
    if taken and taken == whole:
        return replace(line, amount=amount, allowances=(Adjustment(description="Rabat", amount=whole),))
    price = as_price((line.unit_price or ZERO) - discount) if taken else line.unit_price
    return replace(line, unit_price=price, amount=amount)


def _by_rate(bill: Node, nets: dict[str, Decimal], due: Decimal) -> tuple[ParsedLine, ...]:
    """An advance, a rebate for a period and a simplified bill have sums only, so each sum becomes a line."""
    named = distinct(*bill.texts("FaWiersz/P_7", "Zamowienie/ZamowienieWiersz/P_7Z"))
    description = ", ".join(named[:3]) or bill.text("PrzyczynaKorekty", "P_2")
    sums = [(amount, _RATES[field]) for field, amount in nets.items()]
    rates = {row.read(_to_rate, "P_12") for row in bill.all("FaWiersz")}
    if not sums:
        rate = rates.pop() if len(rates) == 1 else None
        sums = [(cents(before_tax(due, rate)), rate)]
    return tuple(ParsedLine(description=description, amount=amount, tax_rate=rate) for amount, rate in sums if amount)


def _tax_on(lines: Sequence[ParsedLine], rows: list[Node]) -> Decimal:
    if all(row.text("P_11A") for row in rows):
        return added(row.number("P_11A") for row in rows) - added(line.amount for line in lines)
    by_rate: defaultdict[Decimal, Decimal] = defaultdict(Decimal)
    for line in lines:
        by_rate[line.tax_rate or ZERO] += line.amount or ZERO
    return added(cents(amount * rate / 100) for rate, amount in by_rate.items())


def _to_rate(text: str) -> Decimal:
    """23, "0 WDT", or the letters of a sale without tax."""
    return ZERO if text.lower().startswith(_UNTAXED) else to_rate(text.split()[0])
