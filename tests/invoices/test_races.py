"""Each race runs with the lock, and again without it to show the fault that the lock prevents."""

from functools import partial
from threading import Event

import pytest
from django.db import IntegrityError

from core.errors import Conflict
from core.profile import profile
from invoices.export import services as export
from invoices.models import Decision, ExportBatch, ExportLine, Invoice, Vendor
from invoices.services import decisions, locking, reviews
from invoices.services.controls import set_controls
from tests.invoices.factories import line, settle, store, tick
from tests.races import meet_after, race

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(params=[True, False], ids=["locked", "control"])
def locked(request, monkeypatch):
    if not request.param:
        monkeypatch.setattr(locking, "for_update", lambda rows: rows)
    return request.param


@pytest.fixture
def arrive_together(monkeypatch, locked):
    def run(*documents):
        profile()  # or the racers would wait for each other to make its row
        patience = 0.3 if locked else 10
        monkeypatch.setattr(reviews, "assess_invoice", meet_after(reviews.assess_invoice, patience=patience))
        results = race(*(partial(store, document) for document in documents))
        assert all(isinstance(result, Invoice) for result in results), results
        return Invoice.objects.filter(automatic=True).count()

    return run


def test_two_invoices_bill_an_orders_balance_once(mer, arrive_together, locked):
    order = mer.order()
    documents = [mer.document(line(quantity=quantity), order=order) for quantity in ("60", "70")]
    assert arrive_together(*documents) == (1 if locked else 2)


def test_an_invoice_sent_twice_is_approved_once(mer, arrive_together, locked):
    document = mer.document(line(quantity="10"))
    assert arrive_together(document, document) == (1 if locked else 2)


def test_two_invoices_cannot_both_take_what_is_left_of_the_ceiling(habitual, arrive_together, locked):
    Vendor.objects.update(precedent_ceiling=500)
    assert arrive_together(*(habitual.document(freight="400.00") for _ in range(2))) == (1 if locked else 2)


def test_two_people_decide_at_once(mer, staff, monkeypatch, locked):
    invoice = mer.bill(freight="1")
    monkeypatch.setattr(decisions, "lock_invoice", meet_after(decisions.lock_invoice, patience=0.3 if locked else 10))
    results = race(*(partial(settle, invoice, outcome, staff("ap_approver")) for outcome in ("approve", "reject")))
    # Without the lock the constraint still lets only one through, but the other gets a database error.
    assert Decision.objects.count() == 1
    assert [isinstance(result, Conflict) for result in results if not isinstance(result, Invoice)] == [locked]


def test_two_clerks_at_once_make_one_batch(mer, monkeypatch, locked):
    mer.bill()
    # The race is decided between reading an invoice as ready and writing its line.
    monkeypatch.setattr(export, "for_update", locking.for_update)
    monkeypatch.setattr(export, "_line", meet_after(export._line, patience=0.3 if locked else 10))
    results = race(*[partial(export.create_batch, actor=None, now=tick())] * 2)
    # Without the lock the constraint still keeps it to one batch, but the other clerk gets a database error.
    assert (ExportBatch.objects.count(), ExportLine.objects.count()) == (1, 1)
    assert {type(result) for result in results} == {ExportBatch, Conflict if locked else IntegrityError}


def test_nothing_is_approved_after_the_stop_switch_has_answered(mer, monkeypatch, locked):
    document, assessed, stopped, assess = mer.document(), Event(), Event(), reviews.assess_invoice

    def assess_slowly(*args, **kwargs):
        assessment = assess(*args, **kwargs)
        assessed.set()
        stopped.wait(0.3 if locked else 10)
        return assessment

    def stop():
        assessed.wait(10)
        set_controls(values={"autopilot": False}, actor=None, now=tick())
        approved = Invoice.objects.approved().count()
        stopped.set()
        return approved

    monkeypatch.setattr(reviews, "assess_invoice", assess_slowly)
    _, approved_by_then = race(partial(store, document), stop)
    assert Invoice.objects.approved().count() - approved_by_then == (0 if locked else 1)
