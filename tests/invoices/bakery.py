"""A vendor that bills without orders."""

from datetime import date, timedelta

from tests.invoices.factories import Supplier, load, settle

ROLLS = {"item": "ROLL", "description": "Bread rolls", "quantity": "200", "unit_price": "0.34", "tax_rate": "8"}


def rolls(**cells):
    return {name: value for name, value in (ROLLS | cells).items() if value is not None}


def other(description, unit_price, quantity="1", **cells):
    return rolls(item=None, description=description, unit_price=unit_price, quantity=quantity) | cells


class Bakery(Supplier):
    """Each bill is dated a day after the last, from 1 September 2026."""

    def __init__(self, code="BAK", **cells):
        super().__init__(code, **{"needs_order": "no"} | cells)
        self.day = date(2026, 8, 31)

    def body(self, *lines, **fields):
        self.day += timedelta(days=1)
        return super().body(*(lines or [ROLLS]), **{"order": "", "day": str(self.day)} | fields)

    def approved(self, *lines, once=False, **fields):
        return settle(self.bill(*lines, **fields), once=once)

    def known_for(self, *lines, **fields):
        return [self.approved(*lines, **fields) for _ in range(2)]

    def lists(self, unit_price, start="2026-09-01", actor=None, **cells):
        row = {"vendor": self.code, "item": "ROLL", "description": "Bread rolls", "effective_from": start}
        return load("prices", row | {"unit_price": unit_price} | cells, actor=actor)
