"""The pages and routes that go with the guard: as a clerk and an approver use them."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from invoices.export.selectors import held_back
from invoices.models import Allocation, BankChange, CurrencyLimit, Finding, Invoice, Order, Vendor, Verdict
from invoices.services.vendors import save_vendor
from tests.invoices.desk import change_order, edit, export, now_is, upload
from tests.invoices.factories import IBAN, OTHER_IBAN, Supplier, charge, line, load, settle, tick
from tests.invoices.test_api import Caller


def url(name, *args):
    return reverse(f"admin:{name}", args=args)


@pytest.fixture
def as_clerk(api_as, ap_clerk):
    return Caller(api_as(ap_clerk))


@pytest.fixture
def as_approver(api_as, ap_approver):
    return Caller(api_as(ap_approver))


def test_orders_are_confirmed_on_their_page(mer, ap_clerk, clerk, approver):
    order = change_order(mer.order(), ap_clerk, terms="Net 1")
    assert "Orders to confirm" in approver.get(url("index")).text
    page = approver.get(url("orders_to_confirm"))
    form = {"orders": [order.pk], "seen_at": tick().isoformat()}
    assert "Linen sets: 100" in page.text
    assert "may not do this" in clerk.post(url("orders_to_confirm"), form, follow=True).text
    assert "1 order confirmed" in approver.post(url("orders_to_confirm"), form, follow=True).text
    assert Order.objects.get().confirmed


def test_a_currency_is_given_a_rate_and_loses_it(db, approver, as_approver, as_clerk):
    bill = Supplier(currency="EUR").bill(currency="EUR")
    assert "1 EUR in USD" in approver.get(url("payables_controls")).text
    for values, message in (
        ({"currency": "usd", "rate": "1"}, "own currency"),
        ({"currency": "EUR", "rate": "0"}, "above zero"),
        ({"currency": "EUR", "rate": "x"}, "Enter a number"),
        ({"currency": "eur", "rate": "1,08"}, "EUR is saved"),
    ):
        assert message in approver.post(url("payables_currency"), values, follow=True).text
    assert (now_is(bill).automatic, as_clerk("currency-limits/EUR/")["rate"]) == (True, "1.08")
    as_clerk("currency-limits/EUR/", {"rate": "0.01"}, "put", expect=403)
    as_approver("currency-limits/EUR/", {}, "put", expect=400)
    assert as_approver("currency-limits/EUR/", {"automatic_limit": "500"}, "put")["rate"] is None
    assert as_approver.client.delete("/api/v1/currency-limits/EUR/").status_code == 204
    assert not CurrencyLimit.objects.exists()


def test_twins_are_shown_compared_and_merged(mer, approver, as_approver):
    twins = [as_approver("vendors/", {"code": code, "name": "MER Supplies Ltd"}) for code in ("A", "B")]
    assert twins[0]["twins"] == ["MER"]
    assert "Compare and merge" in approver.get(url("invoices_vendor_change", twins[0]["id"])).text
    merge, into = url("vendor_merge", twins[0]["id"]), {"into": mer.row.pk}
    assert f"will be paid to {IBAN}" in approver.get(merge, into).text
    assert "A is merged into MER" in approver.post(merge, into, follow=True).text
    assert approver.post(merge, into).status_code == 404
    assert as_approver(f"vendors/{twins[1]['id']}/merge/", {"into": "MER"})["former_codes"] == ["A", "B"]


def test_a_bad_account_is_refused_beside_its_field(clerk):
    page = clerk.post(url("invoices_vendor_add"), {"code": "A", "name": "A", "iban": "GB00 NOT AN IBAN"})
    assert "not a valid IBAN" in page.context["adminform"].form.errors["iban"][0]


def test_an_upload_is_discarded(mer, clerk, as_clerk):
    first, second = mer.bill(freight="1"), mer.bill()
    page = clerk.post(url("invoice_discard", first.pk), {"reason": "The wrong file."}, follow=True).text
    assert "The wrong file." in page
    assert "Discard it" not in page
    assert as_clerk(f"invoices/{second.pk}/discard/", {"reason": "Not ours."})["status"] == "discarded"


def test_a_correction_stands_beside_its_original(mer, clerk):
    first = settle(mer.bill(number="7", freight="450.00"), "reject")
    again = mer.bill(number="7", order=first.order_ref)
    beside = clerk.get(url("invoices_invoice_change", again.pk)).context["beside"]
    assert [(row.label, row.second) for row in beside.rows if row.changed] == [
        ("Freight", ""),
        ("Tax", "160.00 USD"),
        ("Total", "2,160.00 USD"),
    ]
    assert "The vendor has corrected it" in clerk.get(url("invoices_invoice_change", first.pk)).text


def test_what_is_held_back_is_marked_everywhere(habitual, clerk, as_clerk):
    settle(habitual.bill(line(quantity="1"), type="credit_note", order=""))
    export()
    bill = habitual.bill(freight="450.00")
    habitual.term("2026-08-01", "forbid")
    for page in (url("export"), url("invoices_invoice_change", bill.pk)):
        assert "term of 2026-08-01 forbids it" in clerk.get(page).text
    outlook = as_clerk("exports/outlook/")
    assert [each["id"] for each in outlook["held_back"]] == [bill.pk]
    assert outlook["carried"] == [{"vendor": "MER", "currency": "USD", "amount": "21.60"}]


def test_terms_offer_known_charges_and_warn(mer, approver, as_approver):
    mer.bill(charges=[charge("20.00", "Cold storage fee")])
    asked = {"vendor": mer.row.pk, "finding": "extra_charge"}
    assert approver.get(url("term_details"), asked).json() == {"details": ["Cold storage fee"]}
    assert as_approver(f"vendors/{mer.row.pk}/charges/")["extra_charge"] == ["Cold storage fee"]
    term = asked | {"effective_from": "2026-10-01", "effect": "forbid", "detail": "Storage", "text": "No."}
    assert "No bill so far names" in approver.post(url("invoices_term_add"), term, follow=True).text
    assert "Cold storage fee" in as_approver("terms/", term | {"vendor": "MER", "detail": "Store"})["warnings"][0]


def test_the_upgrade_works_out_who_stands_behind_old_records(mer, ap_clerk, ap_approver):
    for code in ("UNSEEN", "SEEN"):
        save_vendor(values={"code": code, "name": code, "iban": OTHER_IBAN}, actor=ap_clerk, now=tick())
    settle(mer.bill(vendor="SEEN", iban=OTHER_IBAN, order=""), by=ap_approver)
    change_order(clerks := mer.order(), ap_clerk, terms="Net 1")
    load("vendors", {"code": "FILED", "name": "Filed", "iban": IBAN}, actor=ap_approver)
    rise, excess = settle(mer.bill(line(unit_price="20.40"))), settle(mer.bill(line(quantity="110")))
    edited = edit(upload(body := mer.body(freight="1")), body | {"note": "Edited."}, ap_clerk)
    pro_forma = mer.bill()
    # As release 1.0 left them.
    BankChange.objects.all().delete()
    Vendor.objects.update(iban_confirmed=True)
    Order.objects.update(confirmed=True, widened_at=None, widened_by=None)
    Allocation.objects.update(order_price=None, excess=0)
    Finding.objects.update(percent=None)
    Verdict.objects.update(percent=None)
    Invoice.objects.update(alteration="")
    Invoice.objects.filter(id=pro_forma.id).update(document=pro_forma.document | {"type_code": "325"})
    assert excess in held_back()

    connection.check_constraints()
    with connection.schema_editor() as editor:
        import_module("invoices.migrations.0003_who_stands_behind").forwards(apps, editor)

    assert [(each.vendor.code, each.vendor.iban_confirmed) for each in BankChange.objects.all()] == [("UNSEEN", False)]
    assert [order.number for order in Order.objects.filter(confirmed=False)] == [clerks]
    assert Verdict.objects.get(decision__invoice=rise).percent == 2
    assert (list(Invoice.objects.exclude(alteration="")), list(held_back())) == ([edited], [pro_forma])
