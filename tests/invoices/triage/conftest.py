import pytest

from tests.invoices.console import books


@pytest.fixture
def bakery(db):
    return books.vendor("BAK", "Larkspur Bakery")


@pytest.fixture
def meridian(db):
    return books.vendor()
