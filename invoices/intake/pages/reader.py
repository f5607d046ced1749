"""Puts together what the pages of a plain PDF say."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from babel.numbers import get_currency_precision

from invoices.documents.parsed import CREDIT_NOTE, INVOICE, ParsedInvoice
from invoices.intake.pages import parties, references, totals
from invoices.intake.pages.pieces import Piece, read_rows
from invoices.intake.pages.words import find

_RATE = re.compile(r"(\d\d?(?:[.,]\d+)?) ?%|% ?(\d\d?)\b")
_NET_DAYS = re.compile(r"\bnet ?\d{1,3}\b(?![.,]\d| ?%)", re.IGNORECASE)
NO_TEXT = "This is a scan, with no text to read. Type the figures from the picture."


@dataclass(frozen=True)
class Proposal:
    """A document; if it was read from its pages, with what a person should know before confirming it."""

    document: ParsedInvoice
    text: str = ""
    doubts: Sequence[str] = ()
    amounts: Sequence[tuple[str, Decimal]] = ()  # each row's last amount, with the words before it
    bare_dollars: bool = False  # the currency is USD only for want of anything better


def scan() -> Proposal:
    blank = ParsedInvoice(
        syntax="pdf", number="", issue_date=None, currency="", seller_name="", total=None, unconfirmed=True
    )
    return Proposal(blank, doubts=[NO_TEXT])


def propose(content: bytes) -> Proposal:
    rows = read_rows(content)
    pieces = [piece for row in rows for piece in row]
    if not pieces:
        return scan()
    text = "\n".join("  ".join(piece.text for piece in row) for row in rows)
    shown_currency = parties.find_currency(pieces)
    currency = "USD" if shown_currency == "$" else shown_currency
    amounts = totals.find_amounts(rows, decimals=get_currency_precision(currency))
    rates = {Decimal((found[1] or found[2]).replace(",", ".")) for found in _RATE.finditer(text)}
    sums = totals.choose_totals(amounts, set(sorted(rates)[:20]))
    is_credit = _is_titled_credit(pieces)
    number = references.find_number(pieces, is_credit=is_credit)
    issued, due = references.find_dates(pieces, number)
    usual_order = "mdy" if currency == "USD" else "dmy"
    issue_date, other_date = references.read_date(issued, pieces, usual_order)
    order = references.find_order(pieces)
    seller, tax_ids = parties.find_seller(pieces)
    direct_debit = any(find(piece.text, "debit") for piece in pieces)
    terms = _NET_DAYS.search(text)
    document = ParsedInvoice(
        syntax="pdf",
        type_code=CREDIT_NOTE if is_credit else INVOICE,
        number=number.text if number else "",
        issue_date=issue_date,
        due_date=references.read_date(due, pieces, usual_order)[0],
        currency=currency,
        seller_name=seller,
        seller_tax_ids=tuple(tax_ids),
        accounts=tuple(parties.find_accounts(pieces)),
        order_ref=order.text if order else "",
        payment_terms=terms[0] if terms else "",
        direct_debit=direct_debit,
        total_without_tax=None if sums.total is None or sums.tax is None else sums.total - sums.tax,
        tax_total=sums.tax,
        total=sums.total,
        prepaid=sums.prepaid,
        rounding=sums.rounding,
        payable=sums.payable,
        unconfirmed=True,
    )
    doubts = []
    if issued and other_date:
        doubts.append(f"The date {issued.text} could also be {other_date.day} {other_date:%B %Y}.")
    if sums.total is not None and not sums.add_up:
        doubts.append("The page shows no net amount and tax that come to this total. Check the total and the tax.")
    labelled = [(" ".join(each.label.split()).strip(" :"), abs(each.value)) for each in amounts if each.ends_row]
    return Proposal(document, text, doubts, labelled, shown_currency == "$")


def _is_titled_credit(pieces: Sequence[Piece]) -> bool:
    """Judged by headings alone: the small print of an invoice may speak of credit notes."""
    for piece in pieces[:60]:
        for label in find(piece.text, "credit", compounds=True):
            if len(piece.text[: label.start].split()) <= 1 and not piece.text[0].islower():
                return True
    return False
