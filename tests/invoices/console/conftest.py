import pytest
from django.test import Client

from tests.invoices.console import books


@pytest.fixture
def console(db):
    """console(user) is a client signed in as that user."""

    def make(user):
        client = Client()
        client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
        return client

    return make


@pytest.fixture
def approver(console, staff):
    return console(staff("ap_approver"))


@pytest.fixture
def clerk(console, staff):
    return console(staff("ap_clerk"))


@pytest.fixture
def meridian(db):
    return books.vendor()
