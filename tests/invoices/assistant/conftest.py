import pytest

from invoices import demo
from tests.invoices.assistant.talk import NOW, Talk


@pytest.fixture
def books(db):
    demo.load(now=NOW)


@pytest.fixture
def talk(books, staff):
    """A clerk's conversation about the demo's books."""
    return Talk(staff("ap_clerk"))
