"""Checks a document against its own figures."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from invoices.documents.parsed import ParsedInvoice, ParsedLine
from invoices.rules.billed import Billed, extension, line_amount
from invoices.rules.money import ZERO, figure, minor_unit, rounded, total, written

Gap = tuple[Decimal, str]  # the money, and a sentence
# A printed price may be a rounded one, but that explains no more than this share of a line.
MOST_PRICE_ROUNDING = Decimal("0.01")
# Cash rounding goes to a small coin at most.
MOST_ROUNDING_UNITS = 100


def tax_total(document: ParsedInvoice, things: Sequence[Billed]) -> Decimal:
    """The stated tax; failing that, what the total leaves for it."""
    if document.tax_total is not None:
        return document.tax_total
    return ZERO if document.total is None else document.total - net_total(document, things)


def net_total(document: ParsedInvoice, things: Sequence[Billed]) -> Decimal:
    if things:
        return total(billed.amount for billed in things)
    if document.total_without_tax is not None:
        return document.total_without_tax
    return (document.total or ZERO) - (document.tax_total or ZERO)


def payable(document: ParsedInvoice) -> Decimal:
    """What the total leaves to pay."""
    added = (document.rounding or ZERO) + (document.paid_for_others or ZERO)
    return (document.total or ZERO) - (document.prepaid or ZERO) - (document.withheld or ZERO) + added


def tax_on(amounts: Sequence[tuple[Decimal, Decimal]], currency: str) -> Decimal:
    """The tax on (amount, rate) pairs, rounded once for each rate."""
    by_rate: defaultdict[Decimal, Decimal] = defaultdict(Decimal)
    for amount, rate in amounts:
        by_rate[rate] += amount
    return total(rounded(amount * rate / 100, currency) for rate, amount in by_rate.items())


def gaps(document: ParsedInvoice, things: Sequence[Billed]) -> Iterator[Gap]:
    """Each place where the document disagrees with itself."""
    currency, stated_total = document.currency, document.total or ZERO
    if document.printed_total is not None:
        yield (
            abs(document.printed_total - stated_total),
            f"The page shows a total of {written(document.printed_total, currency)}, "
            f"but the data in the file says {written(stated_total, currency)}.",
        )
    if not document.lines:
        if not document.unconfirmed:
            yield abs(net_total(document, things)), "The document has no lines to check."
        return
    for position, line in enumerate(document.lines, 1):
        yield from _line_gap(position, line, currency)
    yield from _total_gaps(document, things)
    if document.rounding and abs(document.rounding) > MOST_ROUNDING_UNITS * minor_unit(currency):
        yield abs(document.rounding), f"{written(document.rounding, currency)} is too much to be rounding."
    if others := document.paid_for_others:
        yield abs(others), f"It also collects {written(others, currency)} for others, which no line accounts for."
    if document.prepaid and document.prepaid < 0:
        yield -document.prepaid, f"A prepaid amount of {written(document.prepaid, currency)} adds to the bill."
    if document.withheld and document.withheld < 0:
        yield -document.withheld, f"A withheld amount of {written(document.withheld, currency)} adds to the bill."
    yield from _differs("The amount payable", document.payable, payable(document), "the total leaves", currency)


def _line_gap(position: int, line: ParsedLine, currency: str) -> Iterator[Gap]:
    worked_out = extension(line)
    if worked_out is None and line.amount is None:
        yield ZERO, f"Line {position} has no price."
    if worked_out is None or line.amount is None or line.quantity is None or line.unit_price is None:
        return
    last_digit = min(Decimal(1).scaleb(int(line.unit_price.as_tuple().exponent)), minor_unit(currency))
    play = min(abs(line.quantity / line.base_quantity) * last_digit / 2, abs(worked_out) * MOST_PRICE_ROUNDING)
    if abs(line.amount - worked_out) > play + minor_unit(currency):
        source = f"{figure(line.quantity)} at {line.unit_price:f} comes to"
        yield from _differs(f"Line {position}", line.amount, rounded(worked_out, currency), source, currency)


def _total_gaps(document: ParsedInvoice, things: Sequence[Billed]) -> Iterator[Gap]:
    currency, net, tax = document.currency, net_total(document, things), tax_total(document, things)
    lines = total(line_amount(line, currency) for line in document.lines)
    # Where lines state no amounts, the vendor may have rounded their sum instead of each one.
    unrounded = total(extension(line) or ZERO if line.amount is None else line.amount for line in document.lines)
    drift = rounded(unrounded, currency) - lines
    for name, stated, expected, source in (
        ("The sum of the lines", document.line_total, lines, "the lines come to"),
        ("The total before tax", document.total_without_tax, net, "the lines and charges come to"),
        ("The total", document.total or ZERO, net + tax, "the lines, charges and tax come to"),
    ):
        if stated not in (None, expected, expected + drift):
            yield from _differs(name, stated, expected, source, currency)
            return  # the later totals would repeat the same gap


def _differs(name: str, stated: Decimal | None, expected: Decimal, source: str, currency: str) -> Iterator[Gap]:
    if stated is not None and stated != expected:
        gap = abs(stated - expected)
        yield (
            gap,
            f"{name} is stated as {written(stated, currency)}, but {source} {written(expected, currency)}: "
            f"a gap of {written(gap, currency)}.",
        )
