import pytest

from tests.invoices.factories import Supplier


@pytest.fixture
def mer(db):
    return Supplier()


@pytest.fixture
def habitual(mer):
    """People approved this vendor's freight twice, at up to 450.00."""
    mer.past("2026-03-12", amount="410.00")
    mer.past("2026-04-14")
    return mer


@pytest.fixture
def ap_clerk(staff):
    return staff("ap_clerk")


@pytest.fixture
def ap_approver(staff):
    return staff("ap_approver")
