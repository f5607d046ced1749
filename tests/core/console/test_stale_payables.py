from decimal import Decimal

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from invoices.models import BankChange, CurrencyLimit, Order
from invoices.services.orders import save_order
from invoices.services.vendors import save_vendor
from tests.invoices.factories import LINEN, OTHER_IBAN, Supplier
from tests.pages import form_in, note_in, offered_again

PASSWORD = "harbour-lamp-91"


@pytest.fixture
def user(client, staff):
    user = staff(password=PASSWORD)
    client.force_login(user)
    return user


def test_a_stale_form_does_not_bring_the_old_account_back(client, user):
    vendor = Supplier()
    form = form_in(client.get(f"/admin/invoices/vendor/{vendor.row.pk}/change/"), "iban")
    save_vendor(vendor_id=vendor.row.pk, values={"iban": OTHER_IBAN}, actor=user, now=timezone.now())
    page = form.send(category="Linen")
    assert OTHER_IBAN in note_in(page)
    form_in(page, "iban").send()
    assert (vendor.row.iban, vendor.row.category, BankChange.objects.count()) == (OTHER_IBAN, "Linen", 1)


def test_edits_to_an_orders_lines_are_merged_by_line_though_a_new_one_comes_between(client, user):
    order = Order.objects.get(number=Supplier().order(LINEN | {"line": 1}, LINEN | {"line": 5, "item": "B"}))
    form = form_in(client.get(f"/admin/invoices/order/{order.pk}/change/"), "lines-0-quantity")
    theirs = [
        {"line": 1, "quantity": Decimal(70)},
        {"line": 3, "description": "Theirs", "quantity": Decimal(3), "unit_price": Decimal(3)},
    ]
    save_order(order_id=order.pk, values={}, lines=theirs, actor=user, now=timezone.now())

    mine = {"line": 9, "description": "Mine", "quantity": 9, "unit_price": 9, "price_base": 1, "billed_quantity": 0}
    typed = {f"lines-2-{name}": value for name, value in mine.items()} | {"lines-TOTAL_FORMS": 3}
    page = form.send(**typed, **{"lines-1-quantity": "55"})
    assert "Order line 1, quantity" in note_in(page)
    assert "description Theirs" in note_in(page)
    form_in(page, "lines-0-quantity").send()
    assert dict(order.lines.values_list("line", "quantity")) == {"1": 70, "3": 3, "5": 55, "9": 9}


def test_two_corrections_of_an_invoice_both_hold(client, user):
    invoice = Supplier().bill(freight="40.00")
    first, second = (form_in(client.get(f"/admin/payables/invoices/{invoice.pk}/edit/"), "number") for _ in range(2))
    first.send(**{"lines-0-description": "Their words", "payment_terms": "Net 10"})
    page = second.send(number="MINE-1")
    assert ("Their words" in note_in(page), "Net 10" in note_in(page)) == (True, True)
    form_in(page, "number").send()
    invoice.refresh_from_db()
    stated = invoice.stated
    assert (stated.number, stated.payment_terms, stated.lines[0].description) == ("MINE-1", "Net 10", "Their words")


def test_adding_a_currency_that_a_colleague_has_just_added_asks_first(client, user):
    first, second = (form_in(client.get("/admin/payables/controls/"), "rate") for _ in range(2))
    first.send(currency="EUR", rate="1.1")
    offered_again(second.send(currency="eur", automatic_limit="500")).send()
    assert CurrencyLimit.objects.values_list("rate", "automatic_limit").get() == (Decimal("1.1"), 500)


@pytest.mark.parametrize("names_its_page", [True, False])
def test_a_decisions_reason_outlives_the_session(names_its_page, client, user):
    invoice = Supplier().bill(freight="40.00")
    review = f"/admin/invoices/invoice/{invoice.pk}/change/"
    form, typed = form_in(client.get(review), "outcome"), {"outcome": "reject", "reason": "Freight is included"}
    Session.objects.all().delete()
    login = form.send(**typed) if names_its_page else client.post(form.action, form.values | typed, follow=True)
    page = form_in(login, "password").send(username=user.username, password=PASSWORD)
    assert (page.wsgi_request.path, typed["reason"] in note_in(page)) == (review, True)
    assert not invoice.decisions.exists()
    offered_again(page).send()
    assert invoice.decisions.get().reason == typed["reason"]
