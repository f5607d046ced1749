"""Prices, accounts and new vendors, through the console and the API."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from invoices.admin.review import review_url
from invoices.models import Price, Vendor
from tests.invoices.bakery import Bakery, other, rolls
from tests.invoices.desk import now_is
from tests.invoices.factories import IBAN, OTHER_IBAN, settle
from tests.invoices.test_accounts import THIRD_IBAN, stranger
from tests.invoices.test_api import Caller

ENTRY = {"item": "ROLL", "description": "Bread rolls", "unit_price": "0.30", "effective_from": "2026-09-02"}


@pytest.fixture
def bak(db):
    return Bakery()


@pytest.fixture
def api(api_as, staff):
    return lambda role: Caller(api_as(staff(role)))


def test_each_line_stands_beside_its_agreed_price_and_its_source(bak, clerk, api):
    first, second = bak.known_for(rolls(), other("Rye loaf", "3.80"))
    bak.lists("0.30", "2026-09-03")
    bill = bak.bill(rolls(), other("Rye loaf", "3.80"), other("<b>Ice</b>", "2.00"))
    page = clerk.get(review_url(bill.pk)).text
    for words in ("beside agreed prices", "List of 3 Sep 2026", f">{first}</a> and", "No agreed price", "&lt;b&gt;Ice"):
        assert words in page
    [review] = api("ap_clerk")(f"invoices/{bill.pk}/reviews/")["results"]
    listed, learned, none = (line["agreed"] for line in review["lines"])
    assert (float(listed["unit_price"]), listed["price"], none) == (0.3, Price.objects.get().pk, None)
    assert [each["id"] for each in learned["bills"]] == [first.pk, second.pk]


def test_an_approver_takes_the_suggestion_with_one_button(clerk, approver, api):
    bak = Bakery(needs_order="yes")
    bak.known_for()
    bill, vendor = bak.bill(), bak.row
    for url in (review_url(bill.pk), reverse("admin:invoices_vendor_change", args=[vendor.pk])):
        assert "Stop asking for orders" in approver.get(url).text
        assert "An approver can decide that" in clerk.get(url).text
    assert [each["code"] for each in api("ap_clerk")("vendors/?never_names_an_order=true")["results"]] == ["BAK"]
    button = reverse("admin:vendor_no_orders", args=[vendor.pk])
    assert clerk.post(button).status_code == 403
    api("ap_clerk")(f"vendors/{vendor.pk}/", {"needs_order": False}, "patch", expect=403)
    assert approver.post(button, {"invoice": bill.pk}).url == review_url(bill.pk)
    assert now_is(bill).automatic
    clerk.post(reverse("admin:invoices_vendor_change", args=[vendor.pk]), {"name": "Renamed", "needs_order": "on"})
    assert (bak.row.name, bak.row.needs_order) == ("Renamed", False)


def test_a_back_dated_price_is_added_corrected_and_withdrawn_in_the_console(bak, approver):
    bak.known_for()
    form = ENTRY | {"vendor": bak.row.pk, "price_base": "1"}
    assert "approved above this price" in approver.post(reverse("admin:invoices_price_add"), form, follow=True).text
    assert "Change that one" in approver.post(reverse("admin:invoices_price_add"), form | {"unit_price": "1"}).text
    url = reverse("admin:invoices_price_change", args=[Price.objects.get().pk])
    approver.post(url, form | {"unit_price": "0.32"})
    assert "4.00 USD to claim back" in approver.get(url).text
    approver.post(reverse("admin:price_withdraw", args=[Price.objects.get().pk]))
    assert "No bill is checked against it" in approver.get(url).text


def test_prices_over_the_api(bak, api):
    _, second = bak.known_for()
    call, body = api("integrator"), {"vendor": "BAK", "prices": [ENTRY, ENTRY | {"effective_from": "2026-10-01"}]}
    api("ap_clerk")("prices/batch/", body, expect=403)
    saved = call("prices/batch/", body)
    assert [(each["invoice"]["id"], each["amount"]) for each in saved["overpaid"]] == [(second.pk, "8.00")]
    early, late = (each["id"] for each in saved["prices"])
    assert [each["id"] for each in call("prices/?in_force_on=2026-10-01")["results"]] == [late]
    call("prices/", ENTRY | {"vendor": "BAK"}, expect=409)
    call(f"prices/{early}/", {"effective_to": "2026-01-01"}, "patch", expect=400)
    assert call(f"prices/{early}/", {"unit_price": "0.34"}, "patch")["overpaid"] == []
    call(f"prices/{late}/withdraw/", {})
    call(f"prices/{late}/withdraw/", {}, expect=409)


def test_rises_for_one_vendor_and_for_all(bak, clerk, api):
    for back, price in ((2, "0.34"), (1, "0.40")):
        day = str(timezone.localdate() - timedelta(days=back))
        settle(bak.bill(rolls(unit_price=price), other("Rye loaf", "3.80"), day=day))
    everyone = clerk.get(reverse("admin:price_rises")).text
    assert ("+24.00 USD" in everyone, "Rye loaf" in everyone) == (True, False)
    assert "Rye loaf" in clerk.get(reverse("admin:vendor_prices", args=[bak.row.pk])).text
    found = api("ap_clerk")("price-rises/?vendor=BAK")
    assert (found["yearly_cost"], found["count"], found["items"][0]["percent"]) == ({"USD": "24.00"}, 2, "17.6")
    api("ap_clerk")("price-rises/?vendor=NOPE", expect=400)


def test_a_held_bill_offers_to_add_its_account(mer, clerk, approver, api):
    bill = mer.bill(iban=OTHER_IBAN)
    assert "Add this account" in clerk.get(review_url(bill.pk)).text
    page = clerk.post(reverse("admin:invoice_account", args=[bill.pk]), {"iban": OTHER_IBAN}, follow=True).text
    assert ("Add this account" in page, "waits for a second person" in page) == (False, True)
    change = api("ap_clerk")(f"invoices/{bill.pk}/account/", {"iban": OTHER_IBAN}, expect=201)
    vendor = api("ap_clerk")(f"vendors/{mer.row.pk}/")
    assert (change["adds"], vendor["pending_iban"], vendor["pending_other_ibans"]) == (True, None, [OTHER_IBAN])
    approver.post(reverse("admin:bank_change_decide", args=[change["id"]]), {"decision": "confirm"})
    assert now_is(bill).automatic


def test_a_vendor_is_made_from_its_bill_once(mer, clerk):
    bill = stranger(mer, "MER Supplies Ltd")
    url = reverse("admin:invoice_vendor", args=[bill.pk])
    assert url in clerk.get(review_url(bill.pk)).text
    page = clerk.get(url).text
    assert ("This may be" in page, f"{THIRD_IBAN}\n{OTHER_IBAN}" in page) == (True, True)
    form = {"name": "MER Supplies Ltd", "code": "MERS", "currency": "usd", "accounts": f"{THIRD_IBAN}\r\n{IBAN}\r\n"}
    assert "not a valid IBAN" in clerk.post(url, form | {"accounts": "DE00"}).text
    assert "already exists" in clerk.post(url, form | {"code": "MER"}).text
    assert "looks like MER" in clerk.post(url, form, follow=True).text
    assert "already belongs to" in clerk.post(url, form, follow=True).text
    assert Vendor.objects.get(code="MERS").bank_changes.count() == 2


def test_a_vendor_is_made_from_its_bill_over_the_api(mer, api):
    route, call = f"invoices/{stranger(mer).pk}/vendor/", api("ap_approver")
    assert (call(route)["code"], call(route)["twins"]) == ("LALE", [])
    made = call(route, {"needs_order": False}, expect=201)
    assert (made["iban"], made["other_ibans"], made["needs_order"]) == (THIRD_IBAN, [OTHER_IBAN], False)
    call(route, {}, expect=409)
