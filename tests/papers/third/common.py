"""What this set's layouts share."""

from decimal import Decimal
from functools import partial

from tests.papers.bills import Supplier
from tests.papers.goods import ZERO, cents

supplier = partial(Supplier, buyer_locale="de_DE")


def lines(bill, more=lambda row: {}, section=None):
    """The fields of the bill's rows, or of one section's, with a layout's own fields added."""
    rows = enumerate(bill.rows, 1)
    return [bill.row_fields(row, i) | more(row) for i, row in rows if section in (None, row.section)]


def section_sum(bill, section):
    return bill.figure(sum((row.amount for row in bill.rows if row.section == section), ZERO))


def set_quantity(row, quantity):
    row.quantity = Decimal(quantity)
    row.amount = cents(row.quantity * row.price / row.per)
    row.vat = cents(row.amount * row.rate / 100)
