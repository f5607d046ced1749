"""The lines that a person is offered for an invoice whose own lines have not been read."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from invoices.advice.lines import read_lines
from invoices.documents import ParsedInvoice, ParsedLine
from invoices.intake.pages.proposal import Proposal
from invoices.intake.reading import read_any
from invoices.models import Invoice, Vendor
from invoices.rules import sums
from invoices.rules.billed import billed_things
from invoices.rules.facts import OrderFacts, OrderLineFacts
from invoices.rules.money import ZERO, total
from invoices.selectors.orders import named_orders, open_orders


@dataclass(frozen=True)
class Prefill:
    document: ParsedInvoice
    origin: str = ""  # a sentence on where the lines came from


def as_read(invoice: Invoice) -> Proposal:
    """The stored document, with the page's text and doubts if it is still to be confirmed."""
    document = replace(invoice.stated, currency=invoice.currency)
    if not document.unconfirmed or invoice.original is None:
        return Proposal(document)
    return replace(read_any(invoice.original.name, bytes(invoice.original.content))[0], document=document)


def unexplained(document: ParsedInvoice) -> Decimal | None:
    """What the total holds beyond the lines, the charges and the tax."""
    if document.total is None:
        return None
    return document.total - (document.tax_total or ZERO) - _net(document)


def from_model(document: ParsedInvoice, text: str) -> Prefill | None:
    """None if the model is off, or fails."""
    if (read := read_lines(text, document) if text else None) is None:
        return None
    return Prefill(
        replace(document, lines=read[0], charges=read[1], allowances=()),
        "The model read these lines from the page. Check each one.",
    )


def from_orders(document: ParsedInvoice, vendor: Vendor | None, invoice_id: int | None) -> Prefill:
    """What is left to bill on the named orders; with none named, on the one open order that comes to the total."""
    if document.is_credit or vendor is None:
        return _one_line(document)
    orders, unknown = named_orders(vendor, document.order_refs, without_invoice=invoice_id)
    if not orders and not unknown:
        fitting = [
            order for order in open_orders(vendor, without_invoice=invoice_id) if _fits(_filled(document, [order]))
        ]
        orders = fitting if len(fitting) == 1 else []
    filled = _filled(document, orders)
    if not filled.lines:
        return _one_line(document)
    numbers = ", ".join(order.number for order in orders)
    if not document.order_ref:
        return Prefill(
            replace(filled, order_ref=numbers),
            f"The page names no order, but what is left to bill on {numbers} comes to its total. Check the lines.",
        )
    return Prefill(filled, f"These lines are what is left to bill on {numbers}, not what the page says. Check them.")


def _filled(document: ParsedInvoice, orders: Sequence[OrderFacts]) -> ParsedInvoice:
    """The whole open balance, unless what has been delivered so far explains the total."""
    lines = [line for order in orders for line in order.lines]
    alike = Counter((line.item, line.description) for line in lines)

    def billing(quantities: list[Decimal]) -> ParsedInvoice:
        billed = tuple(
            _line(line, quantity, name_order=len(orders) > 1, name_line=alike[line.item, line.description] > 1)
            for line, quantity in zip(lines, quantities, strict=True)
            if quantity > 0
        )
        return _with_tax(replace(document, lines=billed))

    whole = billing([line.left for line in lines])
    delivered = billing(
        [min(each.left, each.received - each.billed) if each.needs_receipt else each.left for each in lines]
    )
    return delivered if delivered.lines and _fits(delivered) else whole


def _line(line: OrderLineFacts, quantity: Decimal, *, name_order: bool, name_line: bool) -> ParsedLine:
    return ParsedLine(
        description=line.description,
        item=line.item,
        unit=line.unit,
        quantity=quantity,
        unit_price=line.unit_price,
        tax_rate=line.tax_rate,
        order_ref=line.order if name_order else "",
        order_line=line.line if name_line else "",
    )


def _with_tax(document: ParsedInvoice) -> ParsedInvoice:
    """Where no tax was found on the page, the lines' own is taken if it explains the total."""
    if document.tax_total is not None:
        return document
    tax = sums.tax_on([(each.amount, each.tax_rate or ZERO) for each in billed_things(document)], document.currency)
    return next(filter(_fits, (replace(document, tax_total=each) for each in (tax, ZERO))), document)


def _one_line(document: ParsedInvoice) -> Prefill:
    if not document.total:
        return Prefill(document)
    net = document.total - (document.tax_total or ZERO) - _net(replace(document, lines=()))
    rate = _rate(document.tax_total, net, document.currency)
    line = ParsedLine(description="", quantity=Decimal(1), unit_price=net, tax_rate=rate)
    origin = "No open order gives the lines. Describe what is billed, or type each line."
    return Prefill(replace(document, lines=(line,)), origin)


def _rate(tax: Decimal | None, net: Decimal, currency: str) -> Decimal | None:
    """The roundest rate that gives this tax."""
    if tax is None or net <= 0:
        return None
    rates = (round(tax * 100 / net, places) for places in range(4))
    return next((rate for rate in rates if sums.tax_on([(net, rate)], currency) == tax), None)


def _net(document: ParsedInvoice) -> Decimal:
    return total(billed.amount for billed in billed_things(document))


def _fits(document: ParsedInvoice) -> bool:
    return unexplained(document) == 0
