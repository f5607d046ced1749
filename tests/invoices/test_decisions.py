from dataclasses import replace
from decimal import Decimal

import pytest
from django.db import DatabaseError, transaction

from core.errors import Conflict, Forbidden, Refusal
from core.models import AuditEntry
from core.webhooks.models import Delivery, Webhook
from invoices.models import Decision, Evidence, ExportBatch, Invoice, Term
from invoices.services.decisions import decide, reopen, withdraw_decision
from invoices.services.intake import File, revise
from invoices.services.reviews import review_again
from invoices.services.terms import save_term
from memory.models import STANDING, Memory
from tests.invoices.factories import NOW, cited, found, line, settle, store, tick


def verdicts(invoice):
    return dict(invoice.findings.values_list("kind", "verdict"))


def withdraw(invoice):
    withdraw_decision(decision_id=invoice.decisions.last().id, reason="A slip.", actor=None, now=tick())
    invoice.refresh_from_db()
    return invoice


def export(invoice):
    Invoice.objects.filter(id=invoice.id).update(batch=ExportBatch.objects.create(created_at=NOW))


def test_a_decision_becomes_a_memory_with_its_reason(mer, staff):
    invoice = mer.bill(freight="450.00", number="M-1")
    decide(invoice_id=invoice.id, outcome="approve", reason=" Agreed. ", actor=staff(name="Approver"), now=NOW)
    memory = Memory.objects.get()
    assert memory.text == "Approver approved freight of 450.00 USD on MER Supplies invoice M-1. Reason: Agreed."
    assert (memory.tags, memory.true_date) == (
        ["decision:approve", "exception:freight", "vendor:MER"],
        invoice.issue_date,
    )


def test_a_reason_is_needed(mer):
    with pytest.raises(Refusal, match="Give a reason"):
        decide(invoice_id=mer.bill(freight="1").id, outcome="approve", reason=" ", actor=None, now=NOW)


def test_a_second_decision_is_told_who_made_the_first(mer, staff):
    invoice = settle(mer.bill(freight="1"), "reject", staff(name="First"))
    with pytest.raises(Conflict, match="already rejected by First"):
        settle(invoice)


def test_a_decision_on_an_outdated_review_is_refused(mer, run_queue):
    invoice = mer.bill(freight="1")
    mer.term("2026-01-01", "forbid")
    run_queue()
    with pytest.raises(Conflict, match="reviewed again"):
        settle(invoice, review_id=invoice.review_id)


def test_nobody_approves_past_a_new_term_while_the_worker_is_down(mer):
    invoice = mer.bill(freight="1")
    mer.term("2026-01-01", "forbid")
    with pytest.raises(Conflict, match="Review it again first"):
        settle(invoice)
    assert settle(review_again(invoice_id=invoice.id, actor=None, now=tick())).status == "approved"


def test_decisions_are_published(mer):
    Webhook.objects.create(url="https://erp.example/hook", secret="whsec_", created_at=NOW)
    mer.bill()
    withdraw(settle(mer.bill(freight="1"), "reject"))
    events = list(Delivery.objects.order_by("id").values_list("event", flat=True))
    assert events == ["invoice.decided", "invoice.decided", "invoice.reopened"]


class TestVerdicts:
    def test_rejecting_a_duplicate_leaves_freight_precedents_alone(self, habitual):
        first = habitual.bill(freight="400.00")
        twin = settle(habitual.bill(freight="900.00", number=first.number), "reject")
        assert verdicts(twin) == {"duplicate": "reject", "freight": ""}
        assert habitual.bill(freight="400.00").automatic

    def test_a_rejection_is_about_what_was_not_covered(self, habitual):
        invoice = settle(habitual.bill(line(unit_price="21"), freight="400.00"), "reject")
        assert verdicts(invoice) == {"price": "reject", "freight": ""}

    def test_or_about_what_the_person_names(self, habitual):
        invoice = habitual.bill(line(unit_price="21"), freight="400.00")
        settle(invoice, "reject", finding_ids=[invoice.findings.get(kind="freight").id])
        assert verdicts(invoice) == {"price": "", "freight": "reject"}
        assert not habitual.bill(freight="400.00").automatic

    def test_or_about_everything_if_all_was_covered(self, habitual):
        invoice = reopen(invoice_id=habitual.bill(freight="400.00").id, reason="Doubt.", actor=None, now=tick())
        assert verdicts(settle(invoice, "reject")) == {"freight": "reject"}

    def test_once_sets_no_precedent(self, mer):
        for _ in range(2):
            settle(mer.bill(freight="450.00"), once=True)
        assert not mer.bill(freight="400.00").automatic


class TestWhoMayApprove:
    def test_a_clerk_may_only_escalate(self, mer, staff):
        invoice, clerk = mer.bill(freight="1"), staff("ap_clerk")
        for outcome in ("approve", "reject"):
            with pytest.raises(Forbidden):
                settle(invoice, outcome, clerk)
        assert settle(invoice, "escalate", clerk).status == "escalated"

    def test_up_to_their_limit(self, mer, staff):
        invoice = mer.bill(freight="100.00")
        with pytest.raises(Forbidden, match=r"2,268\.00 USD is above your approval limit of 2,267\.99"):
            settle(invoice, by=staff("ap_approver", approval_limit=Decimal("2267.99")))
        assert settle(invoice, by=staff("ap_approver", approval_limit=2268)).status == "approved"

    def test_not_whoever_entered_or_edited_it(self, mer, staff):
        enterer, editor, third = (staff("ap_approver") for _ in range(3))
        invoice = mer.bill(freight="1", by=enterer)
        revise(invoice_id=invoice.id, document=replace(invoice.stated, note="x"), actor=editor, now=tick())
        for person in (enterer, editor):
            with pytest.raises(Forbidden, match="someone else must approve"):
                settle(invoice, by=person)
        assert not settle(invoice, by=third).decisions.get().self_approved

    def test_the_only_approver_may_and_it_is_audited(self, mer, staff):
        only = staff("ap_approver")
        staff("ap_approver", is_active=False), staff("ap_clerk")
        assert settle(mer.bill(freight="1", by=only), by=only).decisions.get().self_approved
        assert AuditEntry.objects.get(action="invoice.decided").facts["self_approved"] is True


class TestTakingBack:
    def test_the_invoice_waits_for_a_person_even_if_it_is_now_covered(self, mer):
        invoice = settle(mer.bill(freight="400.00"))
        mer.term("2026-01-01", "allow")
        assert (withdraw(invoice).status, verdicts(invoice)) == ("needs_review", {"freight": ""})
        assert settle(invoice, "reject").status == "rejected"

    def test_a_withdrawn_rejection_gives_precedents_back(self, habitual):
        withdraw(settle(habitual.bill(freight="900.00"), "reject"))
        assert habitual.bill(freight="400.00").automatic

    def test_what_was_exported_stays_approved_but_is_no_precedent(self, mer):
        export(invoice := settle(mer.bill(freight="400.00")))
        assert withdraw(invoice).status == "approved"
        assert not Memory.objects.filter(STANDING).exists()
        with pytest.raises(Conflict, match="already been withdrawn"):
            withdraw(invoice)

    def test_what_was_exported_or_rejected_cannot_be_edited(self, mer):
        export(paid := mer.bill())
        for invoice, why in ((paid, "exported"), (settle(mer.bill(freight="1"), "reject"), "rejected")):
            with pytest.raises(Conflict, match=why):
                revise(invoice_id=invoice.id, document=mer.document(), actor=None, now=tick())

    def test_saving_it_unchanged_voids_nothing(self, mer):
        invoice = settle(mer.bill(freight="1"))
        assert revise(invoice_id=invoice.id, document=invoice.stated, actor=None, now=tick()).status == "approved"
        assert Decision.objects.get().withdrawn_at is None

    def test_an_edit_into_a_later_invoice_is_a_duplicate(self, mer):
        first, later = mer.bill(freight="1"), mer.bill()
        edited = revise(invoice_id=first.id, document=mer.document(number=later.number), actor=None, now=tick())
        assert list(found(edited)) == ["duplicate"]


class TestConfirming:
    @pytest.fixture
    def scanned(self, mer):
        read = replace(mer.document(), lines=(), number="", issue_date=None, total=None, unconfirmed=True)
        return store(replace(read, syntax="pdf"), file=File("in/scan.pdf", b"%PDF-1.7"))

    def test_it_lifts_the_hold_and_runs_the_whole_review(self, mer, scanned):
        assert (list(found(scanned)), scanned.issue_date) == (["unconfirmed"], NOW.date())
        confirmed = revise(invoice_id=scanned.id, document=mer.document(), actor=None, now=tick())
        assert (confirmed.automatic, confirmed.reviews.count()) == (True, 2)
        assert (confirmed.original.name, bytes(confirmed.original.content)) == ("scan.pdf", b"%PDF-1.7")

    def test_it_needs_the_figures(self, scanned):
        with pytest.raises(Conflict, match="Confirm its figures first"):
            settle(scanned)
        with pytest.raises(Refusal, match="needs its number and date and total"):
            revise(invoice_id=scanned.id, document=scanned.stated, actor=None, now=tick())


def test_a_review_keeps_its_evidence_as_it_stood(mer, run_queue):
    mer.term("2026-01-01", "forbid", text="First wording")
    invoice = mer.bill(freight="1")
    save_term(term_id=Term.objects.get().id, values={"text": "Second wording"}, actor=None, now=tick())
    run_queue()
    assert (cited(invoice, "term"), cited(Invoice.objects.get(), "term")) == (["First wording"], ["Second wording"])
    with pytest.raises(DatabaseError), transaction.atomic():
        Evidence.objects.update(text="Rewritten")
