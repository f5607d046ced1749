import json

import pytest

from core.errors import Conflict, Forbidden
from core.webhooks.models import Delivery, Webhook
from invoices.models import BankChange, Sample
from invoices.services.controls import check_sample, set_controls
from invoices.services.vendors import decide_bank_change, save_vendor
from tests.invoices.factories import IBAN, NOW, OTHER_IBAN, found, load, settle, tick


def control(**values):
    set_controls(values=values, actor=None, now=tick())


def change(supplier, by=None, **values):
    return save_vendor(vendor_id=supplier.row.id, values=values, actor=by, now=tick())


def test_the_stop_switch(mer):
    control(autopilot=False)
    invoice = mer.bill()
    assert (invoice.status, invoice.review.obstacles) == ("needs_review", ["Automatic approval is switched off."])
    control(autopilot=True)
    assert mer.bill().automatic


def test_shadow_mode_records_what_it_would_have_done(mer):
    control(shadow_mode=True)
    seen = [(each.status, each.review.shadow, each.review.guard_passed) for each in (mer.bill(), mer.bill(freight="1"))]
    assert seen == [("needs_review", True, True), ("needs_review", True, False)]


def test_the_automatic_limit(mer):
    control(automatic_limit=2000)
    assert list(found(mer.bill())) == ["over_limit"]


def test_the_monthly_ceiling_counts_what_precedent_approved(habitual):
    change(habitual, precedent_ceiling=700)
    assert habitual.bill(freight="400.00").automatic
    stopped = habitual.bill(freight="301.00")
    assert "monthly ceiling" in stopped.review.obstacles[0]
    settle(stopped)
    assert habitual.bill(freight="300.00").automatic
    assert habitual.bill().automatic
    assert habitual.bill(freight="400.00", day="2026-10-01").automatic


def test_a_clerk_cannot_widen_what_is_approved(mer, staff):
    clerk = staff("ap_clerk")
    with pytest.raises(Forbidden):
        change(mer, clerk, tolerance_percent=50)
    assert change(mer, clerk, category="Linen", tolerance_percent=None).category == "Linen"


def test_samples_are_drawn_from_automatic_approvals_and_a_wrong_one_is_reopened(mer):
    mer.bill()
    control(sample_percent=100)
    settle(mer.bill(freight="1"))
    drawn = mer.bill()
    sample = Sample.objects.get(invoice=drawn)
    assert Sample.objects.count() == 1
    check_sample(sample_id=sample.id, right=False, note="Never delivered.", actor=None, now=tick())
    drawn.refresh_from_db()
    assert drawn.status == "needs_review"
    with pytest.raises(Conflict, match="found wrong"):
        check_sample(sample_id=sample.id, right=True, actor=None, now=tick())


class TestBankChanges:
    @pytest.fixture(params=["edit", "import"])
    def ask(self, request, mer):
        def ask(by, iban=OTHER_IBAN):
            if request.param == "edit":
                change(mer, by, iban=iban)
            else:
                load("vendors", {"code": mer.code, "name": "MER Supplies", "iban": iban}, actor=by)
            return BankChange.objects.order_by("id").last()

        return ask

    @pytest.mark.parametrize(("confirm", "status"), [(True, "confirmed"), (False, "refused")])
    def test_its_decision_is_published(self, mer, staff, ask, confirm, status):
        Webhook.objects.create(url="https://erp.example/hook", secret="whsec_", created_at=NOW)
        first, second = staff("ap_approver"), staff("ap_approver")
        asked = ask(first)
        assert not Delivery.objects.exists()
        decide_bank_change(change_id=asked.id, confirm=confirm, actor=second, now=tick())
        sent = Delivery.objects.get(event="bank_change.decided")
        assert json.loads(sent.body)["data"] == {"id": asked.id, "vendor": "MER", "status": status}

    def test_it_needs_a_second_person(self, mer, staff, ask, run_queue):
        first, second = staff("ap_approver"), staff("ap_approver")
        held, asked = mer.bill(iban=OTHER_IBAN), ask(first)
        with pytest.raises(Forbidden, match="someone else must confirm"):
            decide_bank_change(change_id=asked.id, confirm=True, actor=first, now=tick())
        run_queue()
        held.refresh_from_db()
        assert (mer.row.iban, held.status) == (IBAN, "needs_review")
        decide_bank_change(change_id=asked.id, confirm=True, actor=second, now=tick())
        run_queue()
        held.refresh_from_db()
        assert (mer.row.iban, held.automatic) == (OTHER_IBAN, True)

    def test_a_clerk_asks_the_only_approver(self, mer, staff, ask):
        approver, asked = staff("ap_approver"), ask(staff("ap_clerk"))
        decide_bank_change(change_id=asked.id, confirm=False, actor=approver, now=tick())
        assert mer.row.iban == IBAN

    def test_the_only_approver_changes_it_alone(self, mer, staff, ask):
        assert ask(staff("ap_approver")).self_approved
        assert mer.row.iban == OTHER_IBAN

    def test_the_command_line_is_no_way_around(self, mer, staff, ask):
        staff("ap_approver"), staff("ap_approver")
        assert (ask(None).status, mer.row.iban) == ("pending", IBAN)

    def test_a_newer_request_replaces_the_pending_one(self, staff, ask):
        approver, clerk = staff("ap_approver"), staff("ap_clerk")
        first = ask(clerk)
        ask(clerk, "NL91ABNA0417164300")
        with pytest.raises(Conflict, match="replaced"):
            decide_bank_change(change_id=first.id, confirm=True, actor=approver, now=tick())

    def test_another_spelling_is_no_change(self, staff, ask):
        assert ask(staff("ap_clerk"), "de89 3704 0044 0532 0130 00") is None
