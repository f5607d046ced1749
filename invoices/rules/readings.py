"""Compares two accounts of one bill: a reading and what a person confirmed, or a page and its XML."""

from collections import Counter
from datetime import date
from decimal import Decimal

from invoices.documents.parsed import ParsedInvoice
from invoices.rules import sums
from invoices.rules.billed import Billed, billed_things
from invoices.rules.duplicates import same_number
from invoices.rules.keys import key
from invoices.rules.standing import names_another_payee, type_doubts

PRO_FORMA = "325"


def is_corrected(read: ParsedInvoice, right: ParsedInvoice) -> bool:
    """Whether who is paid, how much or for what has changed. Spelling, order and blanks that follow do not count."""
    accounts = [key(account) for account in read.accounts]
    # The API's invoice has room for one account.
    same_accounts = [key(account) for account in right.accounts] in (accounts, accounts[:1])
    rates = [(before.tax_rate, after.tax_rate) for before, after in zip(_things(read), _things(right), strict=False)]
    return (
        not same_accounts
        or _particulars(read) != _particulars(right)
        or any(before not in (None, after or 0) for before, after in rates)
    )


def _particulars(document: ParsedInvoice) -> tuple[object, ...]:
    things = _things(document)
    texts = (document.number, document.payee_name, document.original_invoice, "".join(document.order_refs))
    return (
        *map(key, texts),
        *(document.issue_date, document.type_code, document.currency, document.is_settled_otherwise),
        *(document.total, sums.tax_total(document, things), _payable(document)),
        Counter(map(_billing, things)),
    )


def _things(document: ParsedInvoice) -> list[Billed]:
    return sorted(billed_things(document), key=lambda billed: (billed.description_key, billed.amount))


def _billing(billed: Billed) -> tuple[object, ...]:
    line = billed.line
    quantity = line.quantity if line and line.quantity else Decimal(1)
    price = line.unit_price / line.base_quantity if line and line.unit_price is not None else billed.amount / quantity
    return billed.description_key, key(line.item) if line else "", quantity, price, billed.amount


def are_one_invoice(page: ParsedInvoice, data: ParsedInvoice, *, same_seller: bool) -> bool:
    """Numbers come round again, so the date must agree too. The total stands in for a date or seller that is unread."""
    if not same_number(page.number, data.number) or page.is_credit != data.is_credit or data.type_code == PRO_FORMA:
        return False
    same_total = page.total is not None and printed_total(page, data) is None
    if page.issue_date is None:
        return same_seller and same_total
    return _same_day(page.issue_date, data.issue_date) and (same_seller or same_total)


def _same_day(read: date, stated: date | None) -> bool:
    """A page's day and month may have been read the other way round."""
    return stated is not None and read.year == stated.year and {read.month, read.day} == {stated.month, stated.day}


def printed_total(page: ParsedInvoice, data: ParsedInvoice) -> Decimal | None:
    """The page's total, if it is not the XML's."""
    agree = page.total in (data.total, _payable(data)) or (_payable(page) == _payable(data) != 0)
    return None if agree else page.total


def asks_the_same(stored: ParsedInvoice, data: ParsedInvoice, *, on_file: tuple[str, ...]) -> bool:
    """Whether an e-invoice would change nothing about the payment. `on_file` has the vendor's accounts."""
    return (
        (stored.total, _payable(stored), stored.currency) == (data.total, _payable(data), data.currency)
        and stored.is_settled_otherwise == data.is_settled_otherwise
        and {*map(key, data.accounts)} <= {*map(key, (*stored.accounts, *on_file))}
        and (key(stored.payee_name) == key(data.payee_name) or not names_another_payee(data, ()))
        and (stored.type_code == data.type_code or not any(type_doubts(data)))
    )


def _payable(document: ParsedInvoice) -> Decimal:
    return sums.payable(document) if document.payable is None else document.payable
