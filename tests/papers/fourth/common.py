"""What this set's layouts share."""

from decimal import Decimal
from random import Random

from tests.papers.goods import cents
from tests.papers.places import tax_number


def add_columns(bill, more):
    """Give each row the fields that `more(row, position)` returns, unless it has them already."""
    usual = bill.row_fields
    bill.row_fields = lambda row, position: more(row, position) | usual(row, position)


def by_day(bill, days):
    """Spread each row's quantity over the fields `d0`, `d1` and so on."""

    def spread(row, position):
        picks = Random(row.code + bill.serial).choices(range(days), k=abs(int(row.quantity)))
        return {f"d{day}": str(picks.count(day) or "-") for day in range(days)}

    add_columns(bill, spread)


def converted(bill, rate):
    return bill.figure(cents(bill.payable * Decimal(rate)))


def german_vat_number(bill):
    return tax_number("de_DE", Random(bill.supplier.name))
