"""Clerks and approvers add, edit, import, credit, correct, reject, withdraw, merge and export, in any order.

The machine keeps its own note of what approvers stood behind. After every step it makes the batch that a clerk could
make, checks it against that note, and rolls it back. The second test takes each mend out, and must see it fail.
"""

import json
import os
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from itertools import count

import pytest
from django.db import transaction
from hypothesis import Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.internal.conjecture import providers
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from stdnum import iban

from core.errors import Refusal
from core.models import AuditEntry, User
from invoices.export.services import create_batch
from invoices.models import Allocation, BankChange, Decision, ExportLine, Invoice, Order, OrderLine, Vendor
from invoices.selectors import books, holdbacks
from invoices.services import decisions, intake, vendors, vouching
from invoices.services.merging import merge_vendors
from invoices.services.orders import confirm_orders
from tests.invoices import desk
from tests.invoices.factories import DAY, IBAN, Supplier, days, line, load, settle, tick
from tests.worker import run_queued

pytestmark = pytest.mark.django_db
EXAMPLES = int(os.environ.get("PAYABLES_EXAMPLES", 12))
SEED = int(os.environ.get("PAYABLES_SEED", 1))
MOST_EXAMPLES = 80  # a search for a fault ends when it is found
DAYS = days(DAY, 60)
anyone = st.sampled_from(["clerk", "clerk", "approver"])
sets = st.sampled_from([10, 5])
mostly = st.sampled_from([True, True, False])
latest = st.integers(0, 2)  # counted back from the newest
STEPS, seen = [], Counter()


@pytest.fixture(autouse=True)
def opening_books(db):
    """Two orders, each billed in full: one bill waits, and one is approved."""
    for name, role in {"clerk": "ap_clerk", "approver": "ap_approver", "other": "ap_approver"}.items():
        User.objects.create(username=name, roles=[role])
    supplier, ten = Supplier("V"), line(quantity="10")
    for order, freight in (("PO-1", "9"), ("PO-2", None)):
        desk.upload(supplier.body(ten, order=supplier.order(ten, order=order), day="2026-09-10", freight=freight))


@pytest.fixture(autouse=True)
def same_steps_after_any_test(monkeypatch):
    """Hypothesis mixes in numbers from whichever modules happen to be loaded, which would undo the seed."""
    monkeypatch.setattr(providers, "_get_local_constants", providers.Constants)
    providers.CONSTANTS_CACHE.cache.clear()


def pick(rows, back):
    rows = list(rows.order_by("-id")[: back + 1])
    return rows[-1] if rows else None


def sets_on(invoice):
    return invoice.stated.lines[0].quantity


def step(weight=1, **arguments):
    """Hypothesis turns most of a machine's rules off in each run, which suits thousands of runs but not a dozen."""

    def add(method):
        STEPS.extend([(method.__name__, arguments)] * weight)
        return method

    return add


class Payables(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.atomic = transaction.atomic()
        self.atomic.__enter__()
        self.serial, self.checked = count(), None
        self.staff = {user.username: user for user in User.objects.all()}
        self.trusted_accounts, self.trusted_sets = {IBAN}, Counter({"PO-1": 10, "PO-2": 10})

    def teardown(self):
        transaction.set_rollback(True)
        self.atomic.__exit__(None, None, None)

    def body(self, order, quantity, **fields):
        supplier, serial = Supplier.__new__(Supplier), next(self.serial)
        supplier.code = order.vendor.code
        fields = {"order": order.number, "number": f"N-{serial}", "day": DAYS[serial]} | fields
        return supplier.body(line(quantity=str(quantity)), **fields)

    def account(self, who):
        number = f"DE00{10**17 + next(self.serial)}"
        account = f"DE{iban.calc_check_digits(number)}{number[4:]}"
        if who != "clerk":
            self.trusted_accounts.add(account)
        return account

    def import_order(self, who, number, vendor, quantity):
        row = {"order": number, "vendor": vendor, "date": "2026-09-01", "line": 1} | line(quantity=quantity)
        load("orders", row, actor=self.staff[who])
        self.note_order(who, number, quantity)

    def note_order(self, who, number, quantity):
        if who != "clerk":
            self.trusted_sets[number] = max(self.trusted_sets[number], quantity)

    @step(2)
    def let_the_worker_run(self):
        run_queued()

    @step(2, who=anyone, orderer=st.sampled_from(["approver", "clerk"]), is_twin=st.booleans())
    def add_a_vendor(self, who, orderer, is_twin):
        code = f"V{next(self.serial)}"
        row = {"code": code, "name": "V Supplies" if is_twin else f"{code} Linen", "iban": self.account(who)}
        load("vendors", row, actor=self.staff[who])
        self.import_order(orderer, f"PO-{code}", code, 10)
        self.bill("clerk", 0, 5, "file", None)

    @step(who=anyone, back=latest)
    def change_an_account(self, who, back):
        vendor_id, values = pick(Vendor.objects, back).id, {"iban": self.account(who)}
        vendors.save_vendor(vendor_id=vendor_id, values=values, actor=self.staff[who], now=tick())

    @step(2, who=anyone, back=latest, quantity=st.sampled_from([20, 5, 10]), imported=st.booleans(), then_bill=mostly)
    def change_an_order(self, who, back, quantity, imported, then_bill):
        order = pick(Order.objects, back)
        if imported:
            self.import_order(who, order.number, order.vendor.code, quantity)
        else:
            desk.change_order(order.number, self.staff[who], [{"line": "1", "quantity": Decimal(quantity)}])
            self.note_order(who, order.number, quantity)
        if then_bill:
            self.bill("clerk", back, 10, "file", None)

    @step(who=anyone, yes=st.booleans())
    def confirm_what_waits(self, who, yes):
        actor = self.staff[who]
        with suppress(Refusal):
            if change := BankChange.objects.filter(status="pending").last():
                vendors.decide_bank_change(change_id=change.id, confirm=yes, actor=actor, now=tick())
                self.trusted_accounts |= {change.new_iban} if yes and who != "clerk" else set()
        with suppress(Refusal):
            for order in confirm_orders(order_ids=Order.objects.values_list("id", flat=True), actor=actor, now=tick()):
                self.note_order(who, order.number, order.lines.get().quantity)

    @step(
        who=anyone,
        back=latest,
        quantity=sets,
        how=st.sampled_from(["file", "sheet"]),
        freight=st.sampled_from([None, "9"]),
    )
    def bill(self, who, back, quantity, how, freight):
        body = self.body(pick(Order.objects, back), quantity, freight=freight)
        if how == "file":
            desk.upload(body, self.staff[who])
        else:
            head = {
                "vendor": body["vendor"],
                "invoice": body["number"],
                "date": body["issue_date"],
                "order": body["order"],
            }
            load("invoices", head | body["lines"][0], actor=self.staff[who])

    @step(back=latest)
    def send_again(self, back):
        if invoice := pick(Invoice.objects.exclude(original=None), back):
            desk.upload(bytes(invoice.original.content), self.staff["clerk"])

    @step(2, back=latest, quantity=sets, kind=st.sampled_from(["credit_note", "correction"]), then_bill=mostly)
    def credit_or_correct(self, back, quantity, kind, then_bill):
        if invoice := pick(Invoice.objects.filter(type="invoice").exclude(order=None), back):
            desk.upload(
                self.body(invoice.order, quantity, type=kind, original_invoice=invoice.number), self.staff["clerk"]
            )
            if then_bill:
                desk.upload(self.body(invoice.order, quantity), self.staff["clerk"])

    @step(who=anyone, back=latest, quantity=sets)
    def edit(self, who, back, quantity):
        if invoice := pick(Invoice.objects.exclude(order=None), back):
            same = {"number": invoice.number, "day": str(invoice.issue_date), "type": invoice.type}
            with suppress(Refusal):
                desk.edit(invoice, self.body(invoice.order, quantity, **same), self.staff[who])

    @step(
        4,
        who=st.sampled_from(["other", "other", "clerk"]),
        back=latest,
        outcome=st.sampled_from(["approve", "approve", "reject", "escalate"]),
    )
    def decide(self, who, back, outcome):
        if invoice := pick(Invoice.objects.undecided(), back):
            with suppress(Refusal):
                settle(invoice, outcome, self.staff[who], once=True)
                assert who != "clerk" or outcome == "escalate", "a clerk alone decided"

    @step(2, who=st.sampled_from(["approver", "approver", "clerk"]), back=latest)
    def withdraw(self, who, back):
        if decision := pick(Decision.objects.filter(withdrawn_at=None), back):
            with suppress(Refusal):
                decisions.withdraw_decision(
                    decision_id=decision.id, reason="A slip.", actor=self.staff[who], now=tick()
                )
                seen["withdrawn"] += 1

    @step(who=anyone, back=latest, action=st.sampled_from([decisions.discard, decisions.reopen]))
    def discard_or_reopen(self, who, back, action):
        if invoice := pick(Invoice.objects, back):
            with suppress(Refusal):
                action(invoice_id=invoice.id, reason="A slip.", actor=self.staff[who], now=tick())

    @step(who=anyone)
    def merge(self, who):
        first, last = Vendor.objects.order_by("id").first(), Vendor.objects.order_by("id").last()
        with suppress(Refusal):
            merge_vendors(vendor_id=last.id, into_id=first.id, actor=self.staff[who], now=tick())

    @step(2, only_the_newest=st.booleans())
    def export(self, only_the_newest):
        newest = pick(Invoice.objects.approved().filter(batch=None), 0)
        seen["exported"] += self.check_a_batch([newest.id] if newest and only_the_newest else None)

    @rule(taken=st.sampled_from(STEPS).flatmap(lambda one: st.tuples(st.just(one[0]), st.fixed_dictionaries(one[1]))))
    def take_a_step(self, taken):
        name, arguments = taken
        getattr(self, name)(**arguments)

    @invariant()
    def the_next_batch_is_sound(self):
        if self.checked == (last_write := pick(AuditEntry.objects, 0)):
            return
        self.checked = last_write
        with transaction.atomic():
            self.check_a_batch(None)
            transaction.set_rollback(True)

    def check_a_batch(self, invoice_ids):
        if not Invoice.objects.approved().filter(batch=None).exists():
            return 0
        try:
            batch = create_batch(invoice_ids=invoice_ids, actor=self.staff["clerk"], now=tick())
        except Refusal:
            seen["held back"] += 1
            return 0
        paid = list(
            Invoice.objects.approved().exclude(batch=None).select_related("original").prefetch_related("findings")
        )
        shown = {
            invoice: set() if invoice.automatic else {each.kind for each in invoice.findings.all()} for invoice in paid
        }

        exports = Counter(ExportLine.objects.values_list("invoice", flat=True))
        files = Counter(each.original.sha256 for each in paid if each.original and "duplicate" not in shown[each])
        assert max([*exports.values(), *files.values()]) == 1, "a document was exported twice"

        for row in batch.lines.filter(transfer=True):
            assert row.amount > 0, "a transfer of nothing, or of less"
            assert row.iban in self.trusted_accounts, "a clerk alone chose the account"

        new = [each for each in paid if each.batch_id == batch.id and not each.is_credit and each.order_id]
        for invoice in new:
            seen["automatic" if invoice.automatic else "by a person"] += 1
            if invoice.automatic and invoice.original:
                filed = json.loads(bytes(invoice.original.content))
                assert invoice.total == Decimal(filed["total"]), "a clerk alone changed the amount"
            if "quantity" in shown[invoice]:
                continue
            theirs = [each for each in paid if each.order_id == invoice.order_id and not each.is_credit]
            credited = sum(map(sets_on, Invoice.objects.approved().filter(order=invoice.order_id, type="credit_note")))
            unseen = sum(sets_on(each) for each in theirs if "quantity" not in shown[each]) - credited
            assert unseen <= OrderLine.objects.get(order=invoice.order_id).quantity, (
                "an order was paid beyond its worth"
            )
            untouched = sum(sets_on(each) for each in theirs if each.automatic) - credited
            assert untouched <= self.trusted_sets[invoice.order.number] or not invoice.automatic, (
                "a clerk alone ordered it"
            )
        return 1


def explore(examples):
    options = settings(max_examples=examples, stateful_step_count=15, phases=[Phase.generate], derandomize=False)
    run_state_machine_as_test(seed(SEED)(lambda: Payables()), settings=options)


def test_no_order_is_overpaid_nothing_is_exported_twice_and_no_clerk_alone_moves_money():
    seen.clear()
    explore(EXAMPLES)
    assert all(seen[event] for event in ("automatic", "by a person", "exported", "withdrawn", "held back")), seen


def let_a_waiting_credit_free_its_order(patch):
    named_orders = books.named_orders

    def freed(one):
        waiting = Allocation.objects.filter(order_line=one.id, quantity__lt=0, invoice__in=Invoice.objects.undecided())
        return replace(one, billed=one.billed + sum(share.quantity for share in waiting))

    def as_before(*given, **more):
        orders, unknown = named_orders(*given, **more)
        return [replace(order, lines=tuple(map(freed, order.lines))) for order in orders], unknown

    patch.setattr(books, "named_orders", as_before)
    patch.setattr(
        holdbacks,
        "overdrawn",
        lambda invoices, real=holdbacks.overdrawn: real(invoices.exclude(order__invoices__type="credit_note")),
    )


def trust_a_clerks_account(patch):
    patch.setattr(vendors, "clerk_of", lambda actor: None)


def trust_a_clerks_order(patch):
    patch.setattr(vouching, "clerk_of", lambda actor: None)


def forget_edits(patch):
    patch.setattr(intake, "_note_alteration", lambda *_: None)


@pytest.mark.parametrize(
    ("take_out", "fault"),
    [
        (let_a_waiting_credit_free_its_order, "an order was paid beyond its worth"),
        (trust_a_clerks_account, "a clerk alone chose the account"),
        (trust_a_clerks_order, "a clerk alone ordered it"),
        (forget_edits, "a clerk alone changed the amount"),
    ],
)
def test_it_finds_the_fault_when_a_mend_is_taken_out(monkeypatch, take_out, fault):
    take_out(monkeypatch)
    with pytest.raises(AssertionError, match=fault):
        explore(MOST_EXAMPLES)
