import pytest

from invoices.rules.accounts import account_fault
from invoices.rules.names import may_mean, same_charge, same_tax_id
from invoices.selectors.vendors import twins_of
from tests.invoices.factories import IBAN, Supplier


@pytest.mark.parametrize(
    "text", ["", IBAN, "de89 3704 0044 0532 0130 00", f"IBAN: {IBAN}", "40702810900000000001", "20-20-15 55555555"]
)
def test_a_sound_account(text):
    assert account_fault(text) == ""


@pytest.mark.parametrize(
    "text", ["GB00 NOT AN IBAN", IBAN[:-2], IBAN[:-1] + "1", f"IBAN {IBAN[:-1]}", "n/a", "4.07028E+19", "****55555"]
)
def test_an_account_that_cannot_be_paid_to(text):
    assert text in account_fault(text)


@pytest.mark.parametrize(
    ("one", "other", "same", "akin"),
    [
        ("Cold storage fees", "cold-storage fee", True, True),
        ("Late deliveries", "Late delivery", True, True),
        ("Lagergebühren", "Lagergebuhr", True, True),
        ("Depolama ücretleri", "Depolama ücreti", True, True),
        ("Storage fee", "Cold storage fee", False, True),
        ("Storage charge", "Fee for storage", False, True),
        ("Stroage fee", "Storage fee", False, True),
        ("Lagergebühr", "Kühllagergebühr", False, True),
        ("仓储费", "冷藏仓储服务费", False, True),
        ("Surcharges", "Fuel surcharge", False, True),
        ("Storage fee", "Admin fee", False, False),
        ("Fuel surcharge", "Weekend surcharge", False, False),
    ],
)
def test_names_of_charges(one, other, same, akin):
    assert (same_charge(one, other), may_mean(one, other)) == (same, akin)
    assert (same_charge(other, one), may_mean(other, one)) == (same, akin)


def test_tax_ids_agree_with_or_without_their_country():
    pairs = [("DE 123 456", "123456"), ("DE123456", "FR123456"), ("99123456", "123456"), ("", "")]
    assert [same_tax_id(*pair) for pair in pairs] == [True, False, False, False]


@pytest.mark.parametrize(
    ("code", "cells", "is_twin"),
    [
        ("s004", {}, True),
        ("X", {"name": "MULLER Ltd."}, True),
        ("X", {"aliases": "Müller"}, True),
        ("X", {"tax_id": "123456789"}, True),
        ("X", {"name": "Müller Wein GmbH"}, False),
    ],
)
def test_twins(db, code, cells, is_twin):
    first, second = Supplier("S004", name="Müller GmbH", tax_id="DE123456789").row, Supplier(code, **cells).row
    assert twins_of([second]) == ({second: [first]} if is_twin else {})
