"""Faults that other invoice systems are known to have had."""

from dataclasses import replace
from decimal import Decimal

from invoices.documents import Adjustment
from invoices.models import Decision, Term
from invoices.selectors.decisions import relied_on
from invoices.selectors.terms import overpaid
from invoices.services.decisions import withdraw_decision
from invoices.services.intake import revise
from memory.models import STANDING, Memory
from tests.invoices.factories import IBAN, LINEN, OTHER_IBAN, charge, cited, found, line, settle, store, tick


def test_a_price_per_hundred(mer):
    order = mer.order(line(quantity="500", unit_price="2.00", price_base="100"))
    invoice = mer.bill(line(quantity="50", unit_price="2.00", base_quantity="100"), order=order)
    assert (invoice.automatic, invoice.review.comparisons[0].amount) == (True, Decimal("1.00"))
    assert found(mer.bill(line(quantity="50", unit_price="2.00"), order=order)) == {"price": "99.00"}


def test_prices_keep_their_precision(mer):
    gas = line(quantity="10368", unit_price="3.0210", tax_rate="5.5")
    invoice = mer.bill(gas, order=mer.order(gas), tax_total="1722.70", total="33044.43")
    assert found(invoice) == {"over_limit": "31321.73"}
    assert str(invoice.stated.lines[0].unit_price) == "3.0210"


def test_a_stated_amount_is_not_rebuilt_from_a_rounded_price(mer):
    fuel = line(quantity="70.31", unit_price="1.02")
    invoice = mer.bill(fuel | {"amount": "71.41"}, order=mer.order(fuel | {"unit_price": "1.0157"}))
    assert (invoice.automatic, invoice.review.comparisons[0].amount) == (True, Decimal("71.41"))


def test_but_a_rounded_price_hides_no_overcharge(mer):
    screws = line(quantity="10000", unit_price="0.20")
    assert found(mer.bill(screws | {"amount": "2019.00"}, order=mer.order(screws))) == {"price": "19.00"}


def test_tax_may_be_rounded_by_line_or_in_total(mer):
    lines = [line(item=price, quantity="1", unit_price=price, tax_rate="19") for price in ("707.02", "66.39")]
    for tax in ("146.94", "146.95"):
        total = str(Decimal("773.41") + Decimal(tax))
        invoice = mer.bill(*lines, order=mer.order(*lines), tax_total=tax, total=total)
        assert (invoice.automatic, str(invoice.tax_total)) == (True, tax)


def test_rounding_changes_what_is_paid(mer):
    row = line(quantity="1", unit_price="25.48", tax_rate="0")
    invoice = mer.bill(row, order=mer.order(row), rounding="-0.01")
    assert (invoice.automatic, str(invoice.total), str(invoice.payable)) == (True, "25.48", "25.47")


def test_a_line_that_does_not_multiply_out_is_stored_and_held(mer):
    row = line(quantity="1024", unit_price="0.01")
    invoice = mer.bill(row | {"amount": "12.44"}, order=mer.order(row | {"unit_price": "0.02"}))
    assert (found(invoice), invoice.stated.lines[0].amount) == ({"arithmetic": "2.20"}, Decimal("12.44"))
    assert "12.44 USD, but 1024 at 0.01 comes to 10.24 USD: a gap of 2.20 USD" in invoice.review.explanation


def test_a_line_allowance(mer):
    row = line(quantity="10", unit_price="100")
    allowed = row | {"allowances": [{"description": "Discount", "amount": "50"}]}
    invoice = mer.bill(allowed, order=mer.order(row), tax_total="76.00", total="1026.00")
    assert (invoice.automatic, invoice.review.comparisons[0].amount) == (True, 950)


def test_a_credit_note_with_lines_of_both_signs(mer):
    lines = [line(quantity="1", unit_price=price, tax_rate="0") for price in ("-100", "20")]
    credit = mer.bill(*lines, type="credit_note")
    assert (credit.is_credit, str(credit.total), found(credit)) == (True, "80.00", {})


def test_numbers_that_restart_each_year(mer):
    mer.bill(number="1", day="2025-01-05")
    assert mer.bill(line(quantity="90"), number="1", day="2026-01-05").automatic
    mer.bill(number="77", day="2025-12-31")
    assert list(found(mer.bill(number="77", day="2025-12-31"))) == ["duplicate"]


def test_one_delivered_and_two_lines_of_one(mer):
    mer.receipt(order := mer.order(line(quantity="2", needs_receipt="yes")), 1)
    assert found(mer.bill(line(quantity="1"), line(quantity="1"), order=order)) == {"not_received": "20.00"}


def test_only_what_was_credited_can_be_billed_again(mer):
    order = mer.order(line(quantity="1000", unit_price="2.00"))
    mer.bill(line(quantity="1000", unit_price="1.90"), order=order)
    settle(mer.bill(line(quantity="20", unit_price="1.90"), order=order, type="credit_note"))
    assert mer.bill(line(quantity="20", unit_price="2.00"), order=order).automatic
    assert found(mer.bill(line(quantity="1", unit_price="2.00"), order=order)) == {"quantity": "2.00"}


def test_packs_against_pieces(mer):
    order = mer.order(line(quantity="24", unit="piece", unit_price="1.50"))
    assert mer.bill(line(quantity="2", unit="pack of 12", unit_price="18.00"), order=order).automatic
    assert list(found(mer.bill(line(quantity="1", unit="piece", unit_price="1.50"), order=order))) == ["quantity"]


def test_an_unknown_factor_goes_to_a_person_and_sets_no_precedent(mer):
    mer.term("2026-01-01", "allow", "quantity", effective_to="2026-01-31")
    for day in ("2026-01-15", "2026-03-01", "2026-04-01"):
        invoice = mer.bill(line(unit="crate"), order=mer.order(line(unit="piece")), day=day)
        assert (invoice.status, list(found(invoice))) == ("needs_review", ["quantity"])
        settle(invoice)
    assert not mer.bill(line(quantity="101")).automatic


def test_a_decimal_comma(mer):
    row = line(quantity="1", unit_price="27.80")
    body = {"lines": [row | {"unit_price": "27,80"}], "tax_total": "2,22", "total": "30,02"}
    assert str(mer.bill(row, order=mer.order(row), **body).total) == "30.02"


def test_a_new_iban_is_held_and_changes_no_record(mer):
    invoice = mer.bill(iban=OTHER_IBAN)
    assert list(found(invoice)) == ["bank_change"]
    settle(invoice)
    assert mer.row.iban == IBAN


def test_freight_adds_up_wherever_it_stands(mer):
    lines = [
        LINEN | {"charges": [{"description": "Fracht", "amount": "10.00"}], "amount": "2010.00"},
        line(item="", description="Delivery", quantity="1", unit_price="20.00"),
    ]
    charges = [charge("30.00", "Shipping"), charge("40.00", "Zone 2", reason_code="FC")]
    assert found(mer.bill(*lines, charges=charges)) == {"freight": "100.00"}


def test_a_document_with_no_lines_never_matches(mer):
    assert found(store(replace(mer.document(), lines=()))) == {"arithmetic": "2000.00"}
    charges = (Adjustment(description="Linen sets", amount=Decimal(2000), tax_rate=Decimal(8)),)
    assert "arithmetic" in found(store(replace(mer.document(), lines=(), charges=charges)))


def test_a_page_that_shows_another_total(mer):
    invoice = store(replace(mer.document(), printed_total=Decimal("1160.00")))
    assert found(invoice) == {"arithmetic": "1000.00"}
    assert "1,160.00 USD, but the data in the file says 2,160.00 USD" in invoice.review.explanation


def test_self_billing_is_no_credit_and_a_negative_invoice_is_one(mer):
    assert store(replace(mer.document(), type_code="389")).automatic
    negative = mer.bill(line(quantity="-10"))
    assert (negative.type, str(negative.total), negative.automatic) == ("credit_note", "216.00", False)


def test_only_the_rest_is_payable_and_a_direct_debit_is_marked(mer):
    invoice = mer.bill(prepaid="2000.00", direct_debit=True)
    assert (str(invoice.payable), invoice.direct_debit) == ("160.00", True)


def test_a_back_dated_term_lists_what_to_claim_back(habitual):
    habitual.bill(day="2026-07-31", freight="440.00")
    august, september = habitual.bill(day="2026-08-01", freight="430.00"), habitual.bill(freight="90.00")
    habitual.bill(freight="900.00")
    habitual.term("2026-08-01", "forbid")
    ban = Term.objects.get()
    assert [(each.invoice, each.amount) for each in overpaid(ban)] == [(august, 430), (september, 90)]
    habitual.term("2026-09-01", "allow", limit="50")
    assert [(each.invoice, each.amount) for each in overpaid(ban)] == [(august, 430)]
    assert [(each.invoice, each.amount) for each in overpaid(Term.objects.latest("id"))] == [(september, 40)]
    assert len(cited(august, "precedent")) == 2


def test_a_withdrawn_decision_is_no_precedent_and_lists_what_relied_on_it(habitual):
    relied = habitual.bill(freight="400.00")
    decision = withdraw_decision(decision_id=Decision.objects.first().id, reason="A slip.", actor=None, now=tick())
    assert list(relied_on(decision)) == [relied]
    assert not habitual.bill(freight="400.00").automatic
    assert not Memory.objects.filter(STANDING, text__contains="410.00").exists()
    assert len(cited(relied, "precedent")) == 2


def test_an_edit_voids_an_approval(mer):
    for approved in (mer.bill(), settle(mer.bill(freight="10.00"))):
        cheaper = mer.document(line(quantity="90"), order=approved.order.number, number=approved.number)
        edited = revise(invoice_id=approved.id, document=cheaper, actor=None, now=tick())
        assert (edited.status, edited.automatic, found(edited)) == ("needs_review", False, {})
    assert Decision.objects.get().withdrawn_at
    assert not Memory.objects.filter(STANDING).exists()
