"""Several accounts for one vendor, and what a bill can put on file."""

from dataclasses import replace
from functools import partial

import pytest

from core.errors import Conflict, Forbidden, Refusal
from invoices.export.services import create_batch
from invoices.models import BankChange, Vendor
from invoices.selectors.newcomers import proposed_vendor
from invoices.selectors.vendors import accounts_on_file, lookalikes
from invoices.services import from_bills
from invoices.services.from_bills import account_from_bill, vendor_from_bill
from invoices.services.merging import merge_vendors
from invoices.services.vendors import decide_bank_change, save_vendor
from tests.invoices.desk import export, now_is
from tests.invoices.factories import IBAN, OTHER_IBAN, Supplier, found, load, settle, store, tick
from tests.invoices.test_imports import faults
from tests.races import meet_after, race

THIRD_IBAN = "NL91ABNA0417164300"


def naming(supplier, *accounts, **fields):
    return store(replace(supplier.document(**fields), accounts=accounts))


def change(supplier, by=None, **values):
    return save_vendor(vendor_id=supplier.row.id, values=values, actor=by, now=tick())


def answer(by, iban=OTHER_IBAN, confirm=True):
    waiting = BankChange.objects.get(status="pending", new_iban=iban)
    return decide_bank_change(change_id=waiting.id, confirm=confirm, actor=by, now=tick())


def stranger(mer, name="Lale Gıda A.Ş.", **fields):
    fields = {"accounts": (THIRD_IBAN, "TR00", OTHER_IBAN), "seller_tax_ids": ("1234567890",)} | fields
    return store(replace(mer.document(order="", vendor=name), **fields))


def test_a_bill_is_paid_to_an_account_on_file_that_it_names_or_else_the_default(db):
    mer = Supplier(other_ibans=OTHER_IBAN)
    spaced = "gb82 west 1234 5698 7654 32"
    assert all(naming(mer, *accounts).automatic for accounts in ((), (spaced,), (OTHER_IBAN, IBAN)))
    assert "bank_change" in found(settle(naming(mer, THIRD_IBAN, OTHER_IBAN)))
    settle(naming(mer, THIRD_IBAN))
    lines = create_batch(actor=None, now=tick()).lines.all()
    assert [line.iban for line in lines] == [IBAN, OTHER_IBAN, IBAN, OTHER_IBAN, IBAN]
    assert accounts_on_file() == {mer.row.id: [IBAN, OTHER_IBAN]}


def test_a_further_account_needs_a_second_person(mer, staff):
    first, second = staff("ap_approver"), staff("ap_approver")
    bill = naming(mer, IBAN, OTHER_IBAN)
    asked = {account_from_bill(invoice_id=bill.id, iban=OTHER_IBAN, actor=first, now=tick()) for _ in range(2)}
    assert (len(asked), mer.row.accounts) == (1, [IBAN])
    with pytest.raises(Forbidden):
        answer(first)
    answer(second)
    assert (now_is(bill).automatic, mer.row.accounts) == (True, [IBAN, OTHER_IBAN])


def test_one_that_waits_holds_back_only_the_bills_that_name_it(mer, ap_clerk, ap_approver):
    plain, other = mer.bill(), settle(naming(mer, OTHER_IBAN))
    change(mer, ap_clerk, other_ibans=[OTHER_IBAN])
    assert list(export()) == [plain.number]
    answer(ap_approver, confirm=False)
    assert [(line.invoice, line.iban) for line in create_batch(actor=None, now=tick()).lines.all()] == [(other, IBAN)]


def test_a_bill_can_put_on_file_only_a_sound_account_that_it_names(mer, ap_clerk, ap_approver):
    bill = naming(mer, IBAN, "TR00", OTHER_IBAN)
    ask = partial(account_from_bill, invoice_id=bill.id, actor=ap_clerk, now=tick())
    for iban, words in ((THIRD_IBAN, "does not name"), ("TR00", "not a valid IBAN"), (IBAN, "already on file")):
        with pytest.raises(Refusal, match=words):
            ask(iban=iban)
    ask(iban=OTHER_IBAN, replaces=True)
    answer(ap_approver)
    assert mer.row.accounts == [OTHER_IBAN]


def test_the_default_and_a_further_account_can_swap_and_one_can_be_dropped_at_once(db, ap_clerk, ap_approver):
    mer = Supplier(other_ibans=f"{OTHER_IBAN} | {THIRD_IBAN}")
    change(mer, ap_clerk, iban=OTHER_IBAN, other_ibans=[IBAN])
    assert mer.row.accounts == [IBAN]
    answer(ap_approver)
    answer(ap_approver, IBAN)
    assert mer.row.accounts == [OTHER_IBAN, IBAN]


def test_a_clerks_file_asks_once_for_each_further_account(db, ap_clerk, ap_approver):
    row = {"code": "NEW", "name": "New", "iban": IBAN, "other_ibans": OTHER_IBAN}
    assert faults("vendors", row | {"other_ibans": f"{OTHER_IBAN}|DE00"}) == [(2, "other_ibans")]
    load("vendors", row, actor=ap_clerk)
    answer(ap_approver, confirm=False)
    load("vendors", row, actor=ap_clerk)
    assert list(BankChange.objects.filter(status="pending").values_list("new_iban", "adds")) == [(IBAN, False)]
    assert Vendor.objects.values_list("iban", "iban_confirmed", "other_ibans").get() == (IBAN, False, [])


def test_a_merge_asks_for_the_twins_confirmed_accounts(mer, staff):
    first, second = staff("ap_approver"), staff("ap_approver")
    twin = Supplier("MER2", iban=OTHER_IBAN, other_ibans=IBAN)
    change(twin, first, other_ibans=[IBAN, THIRD_IBAN])
    merge_vendors(vendor_id=twin.row.id, into_id=mer.row.id, actor=first, now=tick())
    assert mer.row.accounts == [IBAN]
    answer(second)
    assert (mer.row.accounts, BankChange.objects.filter(status="pending").count()) == ([IBAN, OTHER_IBAN], 0)


def test_an_approver_makes_a_vendor_from_its_bill(mer, ap_approver):
    Supplier("La-Le")
    bill, sibling = stranger(mer), stranger(mer, seller_tax_ids=())
    vendor = vendor_from_bill(bill.id, {"name": "Tulip Foods"}, ap_approver, tick())
    assert (vendor.code, vendor.tax_id, vendor.currency) == ("LALE2", "1234567890", "USD")
    assert vendor.accounts == [THIRD_IBAN, OTHER_IBAN]
    assert now_is(bill).vendor == now_is(sibling).vendor == vendor
    assert "unknown_vendor" not in found(bill)
    with pytest.raises(Conflict, match="already belongs to Tulip Foods"):
        vendor_from_bill(bill.id, {}, ap_approver, tick())


def test_a_clerks_new_vendor_has_no_account_to_pay_to(mer, ap_clerk, ap_approver):
    bill = stranger(mer, accounts=(THIRD_IBAN, OTHER_IBAN))
    vendor = vendor_from_bill(bill.id, {}, ap_clerk, tick())
    assert (vendor.iban_confirmed, vendor.other_ibans) == (False, [])
    answer(ap_approver, THIRD_IBAN)
    assert "bank_change" in found(now_is(bill))
    answer(ap_approver)
    assert "bank_change" not in found(now_is(bill))


def test_the_proposal_leaves_out_another_payees_account_and_has_lookalikes(mer):
    assert proposed_vendor(stranger(mer, payee_name="A Factor Ltd"))["iban"] == ""
    for bill in (stranger(mer, "MER Supplies Ltd"), stranger(mer, accounts=(IBAN,))):
        assert lookalikes(Vendor(**proposed_vendor(bill))) == [mer.row]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("locked", "made"), [(True, 1), (False, 2)])
def test_two_bills_of_one_sender_make_one_vendor(monkeypatch, locked, made):
    mer = Supplier()
    bills = stranger(mer), stranger(mer)
    monkeypatch.setattr(from_bills, "find_vendor", meet_after(from_bills.find_vendor))
    monkeypatch.setattr("invoices.services.vendors.request_reviews", lambda *_, **__: None)
    if not locked:
        monkeypatch.setattr(from_bills, "lock_unlisted", lambda: None)
    race(*(partial(vendor_from_bill, bill.id, {"code": f"L{bill.id}"}, None, tick()) for bill in bills))
    assert Vendor.objects.exclude(code="MER").count() == made
