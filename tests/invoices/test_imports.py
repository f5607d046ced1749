from decimal import Decimal

import pytest

from core.errors import Forbidden
from core.imports.services import FaultyFile
from invoices.imports import KINDS
from invoices.models import BankChange, Decision, Invoice, OrderLine, Receipt, Term, Vendor, Verdict
from invoices.services.decisions import withdraw_decision
from invoices.services.terms import withdraw_term
from invoices.services.vendors import decide_bank_change, save_vendor
from memory.models import STANDING, Memory
from tests.invoices.factories import DAY, LINEN, OTHER_IBAN, found, line, load, settle, tick

PAST = {"vendor": "MER", "invoice": "H-1", "date": "2026-03-01", "total": "900.00", "decision": "approve"}
ORDER = {"order": "PO-1", "vendor": "MER", "date": "2026-09-01"}
BILL = {"vendor": "MER", "invoice": "S-1", "date": DAY, "order": "PO-1"}
TERM = {"vendor": "MER", "effective_from": "2026-08-01", "finding": "freight", "effect": "allow", "text": "At cost."}
TOWELS = line(item="TWL", description="Towels")


def faults(kind, *rows):
    with pytest.raises(FaultyFile) as refusal:
        load(kind, *rows)
    return [(fault.row, fault.column) for fault in refusal.value.faults]


def test_the_examples_load_together_and_again_without_change(db):
    for again in (False, True):
        for kind in KINDS:
            counts = load(kind.name, {column.name: column.example for column in kind.columns})
            assert (counts.created, counts.unchanged) == (not again, again), kind.name
    assert Invoice.objects.live().get().automatic


@pytest.mark.parametrize(
    ("kind", "rows", "expected"),
    [
        ("vendors", [{"code": "--", "name": "X"}], [(2, "code")]),
        ("orders", [ORDER | LINEN, ORDER | LINEN | {"vendor": "NOPE"}], [(3, "vendor")]),
        ("orders", [ORDER | LINEN, ORDER | TOWELS | {"date": "2026-09-02"}], [(3, "date")]),
        ("orders", [ORDER | LINEN | {"line": 1}, ORDER | TOWELS | {"line": 1}], [(3, "line")]),
        ("orders", [ORDER | line(quantity="-1")], [(2, "quantity")]),
        ("receipts", [{"receipt": "G", "order": "PO-9", "line": 1, "date": DAY, "quantity": 1}], [(2, "order")]),
        ("terms", [TERM | {"effective_to": "2026-07-31"}], [(2, "effective_to")]),
        ("terms", [TERM | {"finding": ""}], [(2, "finding")]),
        ("terms", [TERM | {"vendor": "NOPE"}], [(2, "vendor")]),
        ("history", [PAST, PAST | {"finding": "tax", "total": "1.00"}], [(3, "total")]),
        ("invoices", [BILL | LINEN | {"total": "1"}, BILL | TOWELS | {"total": "2"}], [(3, "total")]),
    ],
)
def test_errors_name_row_and_column_and_nothing_loads(mer, kind, rows, expected):
    assert faults(kind, *rows) == expected
    assert not any(model.objects.exists() for model in (OrderLine, Receipt, Term, Invoice, Memory))


@pytest.mark.parametrize(("kind", "row"), [("terms", TERM), ("history", PAST)])
def test_a_clerk_cannot_import_what_grants_approval(mer, staff, kind, row):
    with pytest.raises(Forbidden):
        load(kind, row, actor=staff("ap_clerk"))


def test_a_staff_change_stands_until_the_file_changes_too(mer):
    save_vendor(vendor_id=mer.row.id, values={"name": "Renamed"}, actor=None, now=tick())
    load("vendors", {"code": "MER", "name": "MER Supplies"})
    assert (mer.row.name, mer.row.currency) == ("Renamed", "USD")
    load("vendors", {"code": "MER", "name": "Meridian"})
    assert mer.bill(vendor="meridian").vendor == Vendor.objects.get()


def test_the_same_file_does_not_ask_again_for_a_refused_account(mer, staff):
    approver, clerk, row = staff("ap_approver"), staff("ap_clerk"), {"code": "MER", "name": "M", "iban": OTHER_IBAN}
    assert "waits for a second person" in load("vendors", row, actor=clerk).notes[0]
    decide_bank_change(change_id=BankChange.objects.get().id, confirm=False, actor=approver, now=tick())
    load("vendors", row, actor=clerk)
    assert BankChange.objects.get().status == "refused"


def test_order_lines_without_numbers_are_known_by_their_item(mer):
    load("orders", ORDER | LINEN, ORDER | TOWELS)
    load("orders", ORDER | TOWELS | {"quantity": "7"}, ORDER | line(item="MAT", description="Mats"))
    rows = list(OrderLine.objects.values_list("line", "item", "quantity"))
    assert rows == [("1", "LINEN", 100), ("2", "TWL", 7), ("3", "MAT", 100)]


def test_a_billed_order_keeps_its_vendor(mer):
    mer.bill(order=mer.order(order="PO-1"))
    load("vendors", {"code": "KES", "name": "Kestrel"})
    assert faults("orders", ORDER | LINEN | {"vendor": "KES"}) == [(2, "vendor")]


def test_a_term_is_corrected_in_place_and_stays_withdrawn(mer):
    load("terms", TERM | {"effective_to": "2026-08-31"})
    load("terms", TERM | {"effective_to": "", "text": "At cost, always."})
    assert (Term.objects.get().effective_to, Memory.objects.get().text) == (None, "MER Supplies: At cost, always.")
    withdraw_term(term_id=Term.objects.get().id, actor=None, now=tick())
    load("terms", TERM | {"text": "At cost, always."})
    assert not Memory.objects.filter(STANDING).exists()
    assert not mer.bill(freight="1").automatic


class TestHistory:
    FREIGHT = PAST | {"finding": "freight", "amount": "40"}

    def test_rows_of_one_invoice_each_have_their_verdict(self, mer):
        load("history", self.FREIGHT, PAST | {"finding": "duplicate", "decision": "reject"})
        invoice = Invoice.objects.get()
        assert dict(invoice.findings.values_list("kind", "verdict")) == {"freight": "approve", "duplicate": "reject"}
        assert (invoice.status, Memory.objects.count()) == ("rejected", 2)

    def test_a_corrected_row_corrects_its_verdict_and_memory(self, mer):
        load("history", self.FREIGHT | {"reason": "Agreed."})
        counts = load("history", PAST | {"finding": "freight", "decision": "reject"})
        assert (counts.created, counts.updated, Invoice.objects.get().status) == (0, 1, "rejected")
        assert Verdict.objects.values_list("outcome", "amount").get() == ("reject", 40)
        assert Memory.objects.get().text.endswith(
            "rejected freight of 40.00 USD on MER Supplies invoice H-1. Reason: Agreed."
        )

    def test_a_withdrawn_row_stays_withdrawn(self, mer):
        load("history", self.FREIGHT)
        withdraw_decision(decision_id=Decision.objects.get().id, reason="A slip.", actor=None, now=tick())
        load("history", self.FREIGHT | {"amount": "41"})
        assert not Verdict.objects.get().standing
        assert not Memory.objects.filter(STANDING).exists()

    def test_a_negative_total_is_a_credit(self, mer):
        load("history", PAST | {"total": "-50"})
        assert Invoice.objects.values_list("type", "total").get() == ("credit_note", 50)

    def test_what_was_decided_here_is_not_counted_twice(self, mer):
        settle(mer.bill(freight="40", number="H-1", day=PAST["date"]))
        assert "Left out" in load("history", self.FREIGHT).notes[0]
        assert Verdict.objects.count() == 1


class TestInvoices:
    @pytest.fixture(autouse=True)
    def _order(self, mer):
        mer.order(LINEN, TOWELS, order="PO-1")

    def test_lines_become_one_reviewed_invoice(self):
        load("invoices", BILL | LINEN, BILL | TOWELS, BILL | LINEN | {"vendor": "Nobody"})
        known, unknown = Invoice.objects.order_by("id")
        assert (known.automatic, known.total, list(found(unknown))) == (True, Decimal("4320.00"), ["unknown_vendor"])

    def test_a_changed_row_edits_it_and_the_other_lines_stay(self):
        load("invoices", BILL | LINEN, BILL | TOWELS)
        load("invoices", BILL | TOWELS | {"unit_price": "21"})
        invoice = Invoice.objects.get()
        assert (invoice.status, found(invoice), len(invoice.stated.lines)) == ("needs_review", {"price": "100.00"}, 2)

    def test_a_stated_total_is_checked(self):
        load("invoices", BILL | LINEN | {"total": "2260.00"})
        assert found(Invoice.objects.get()) == {"arithmetic": "100.00"}
