"""Where Turkey's UBL-TR sums a document otherwise than EN 16931. A step is taken only if the totals bear it out."""

from dataclasses import replace
from decimal import Decimal

from invoices.documents.parsed import Adjustment, ParsedInvoice, ParsedLine
from invoices.documents.xml import Node

ZERO = Decimal(0)
VAT = "0015"


def is_turkish(root: Node) -> bool:
    return root.text("CustomizationID").upper().startswith("TR")


def vat_rate(line: Node) -> Decimal | None:
    """A line lists its taxes, of which VAT is one."""
    taxes = line.all("TaxTotal/TaxSubtotal")
    return next(
        (tax.number("Percent") for tax in taxes if tax.text("TaxCategory/TaxScheme/TaxTypeCode") in (VAT, "")), None
    )


def by_turkish_conventions(document: ParsedInvoice, root: Node) -> ParsedInvoice:
    document = replace(document, lines=tuple(map(_after_discounts, document.lines)))
    return _before_withholding(_without_summaries(document), root)


def _sum(adjustments: tuple[Adjustment, ...]) -> Decimal:
    return sum((each.amount for each in adjustments), ZERO)


def _after_discounts(line: ParsedLine) -> ParsedLine:
    """Some senders state a line's amount before its own discounts and charges."""
    added = _sum(line.charges) - _sum(line.allowances)
    if not added or line.amount is None or line.quantity is None or line.unit_price is None:
        return line
    is_gross = abs(line.quantity * line.unit_price / line.base_quantity - line.amount) < min(abs(added) / 2, Decimal(1))
    return replace(line, amount=line.amount + added) if is_gross else line


def _without_summaries(document: ParsedInvoice) -> ParsedInvoice:
    """The header's discount and charge take in those of the lines, and its sum of lines may be before them."""
    lines = sum((line.amount or ZERO for line in document.lines), ZERO)
    discounts = sum((_sum(line.allowances) for line in document.lines), ZERO)
    charges = sum((_sum(line.charges) for line in document.lines), ZERO)
    if document.line_total == lines + discounts - charges:
        document = replace(document, line_total=lines)
    own = replace(
        document, allowances=_beyond(document.allowances, discounts), charges=_beyond(document.charges, charges)
    )
    net = lines + _sum(own.charges) - _sum(own.allowances)
    if document.total_without_tax == net:
        return own
    # The total before tax may also be before every discount, which the total with tax then shows.
    is_gross = document.total_without_tax == lines + discounts - charges
    return (
        replace(own, total_without_tax=net) if is_gross and document.total == net + (own.tax_total or 0) else document
    )


def _beyond(header: tuple[Adjustment, ...], on_lines: Decimal) -> tuple[Adjustment, ...]:
    rest = _sum(header) - on_lines
    if not on_lines or rest < 0:
        return header
    return (replace(header[0], amount=rest),) if rest else ()


def _before_withholding(document: ParsedInvoice, root: Node) -> ParsedInvoice:
    """Some senders take the withheld VAT off the tax total, or off the total with tax, as well as off what is due."""
    withheld, tax, total = document.withheld, document.tax_total, document.total
    if not withheld or tax is None or total is None:
        return document
    if tax + withheld == sum(each.number("TaxAmount") or ZERO for each in root.all("TaxTotal/TaxSubtotal")):
        tax += withheld
    if total + withheld == (document.total_without_tax or ZERO) + tax:
        total += withheld
    return replace(document, tax_total=tax, total=total)
