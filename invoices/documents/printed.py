"""Compares a hybrid PDF's page with its XML: people read the one, and the books take the other."""

import re
from decimal import Decimal

from invoices.documents.parsed import ParsedInvoice

# Not part of a date, a longer number or a percentage.
_MONEY = re.compile(r"(?<![\d.,])(\d{1,3}(?:[.,'’ ]\d{3}){1,3}|\d{1,12})[.,](\d{2})(?![.,]?\d| ?%)")
_GRAND_TOTAL = re.compile(
    r"grand total|invoice total|total due|amount due|balance due|total amount|payable|total incl"
    r"|^total\W*(?:[a-z]{3}\W*)?\d"
    r"|rechnungs(?:end)?betrag|rechnungssumme|gesamtbetrag|bruttosumme|bruttobetrag|zahlbetrag|endbetrag|zu zahlen"
    r"|total ttc|montant ttc|[àa] payer|totale documento|totale fattura|da pagare|total factura|a pagar|te betalen"
    r"|genel toplam|ödenecek|итого к оплате|всего к оплате|价税合计|应付",
    re.IGNORECASE,
)


def differing_total(text: str, invoice: ParsedInvoice) -> Decimal | None:
    """The total that the page shows, if it is not the XML's. None if they agree, or the page shows no amounts."""
    carried = {abs(amount) for amount in (invoice.total, invoice.payable) if amount}
    lines = [" ".join(line.split()) for line in text.splitlines()]
    amounts = [amount for line in lines for amount in _amounts(line)]
    labelled = [found[-1] for line in lines if _GRAND_TOTAL.search(line) and (found := _amounts(line))]
    if not carried or not amounts or carried.intersection(labelled):
        return None
    if any(_is_shown(amount, lines) for amount in carried):
        # The XML's figure may stand on the page as something else, such as one line of a larger bill.
        printed = max((amount for amount in labelled if amount > max(carried)), default=None)
        if printed is not None and printed in (invoice.line_total, *(line.amount for line in invoice.lines)):
            return None
    else:
        printed = labelled[-1] if labelled else max(amounts)
    return printed if printed is None or (invoice.total or 0) >= 0 else -printed


def _amounts(line: str) -> list[Decimal]:
    return [Decimal(re.sub(r"\D", "", whole) + "." + cents) for whole, cents in _MONEY.findall(line)]


def _is_shown(amount: Decimal, lines: list[str]) -> bool:
    """Whether the amount stands anywhere, however it is grouped, and with or without its zero cents."""
    whole, _, cents = f"{amount:.2f}".partition(".")
    grouped = r"[.,'’ ]?".join(f"{int(whole):,}".split(","))
    fraction = r"(?:[.,]0+)?" if cents == "00" else rf" ?[.,] ?{cents.rstrip('0')}0*"
    pattern = re.compile(rf"(?<!\d)(?<!\d[.,]){grouped}{fraction}(?![.,]?\d)")
    return any(pattern.search(line) for line in lines)
