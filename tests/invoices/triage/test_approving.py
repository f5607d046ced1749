import html
import re
from decimal import Decimal
from functools import partial

import pytest

from core.errors import Busy, Forbidden
from invoices.models import Decision, Invoice
from invoices.services.decisions import decide
from invoices.triage import services
from invoices.triage.reasons import is_clean, why
from tests.invoices import desk
from tests.invoices.console import books
from tests.invoices.triage.bills import orderless, seen, stated
from tests.races import race
from tests.worker import run_queued

NOW = books.at("2026-10-01")
QUEUE, ROUTE = "/admin/payables/queue/", "/api/v1/invoices/approve/"


def approve(bills, by=None):
    tally = services.approve_clean(seen=bills, reason="Delivered.", actor=by, now=NOW)
    return [each.number for each in tally.passed], [each.refusal.code for each in tally.skipped]


@pytest.fixture
def three(bakery):
    return [orderless(bakery, f"B-{month}", f"1{9 - month}0.00", f"2026-0{month}-10") for month in (6, 7, 8)]


@pytest.fixture
def approver(client, staff):
    client.force_login(staff("ap_approver"), backend="django.contrib.auth.backends.ModelBackend")
    return client


def test_each_becomes_an_ordinary_decision_and_only_once(three, staff):
    person, bills = staff("ap_approver"), seen(*three)
    assert approve(bills, person) == (["B-6", "B-7", "B-8"], [])
    assert approve(bills, person) == ([], ["decided"] * 3)
    made = Decision.objects.values_list("decided_by", "reason", "verdicts__kind")
    assert list(made) == [(person.pk, "Delivered.", "no_order")] * 3


def test_what_is_not_clean_is_never_passed(bakery, meridian):
    escalated, undone = orderless(bakery, "ASKED", "1.00"), orderless(bakery, "UNDONE", "2.00")
    decide(invoice_id=escalated.pk, outcome="escalate", reason="?", actor=None, now=NOW)
    desk.withdraw(books.approved(undone))
    orderless(bakery, "TWICE", "3.00")
    bills = [
        escalated,
        undone,
        orderless(bakery, "TWICE", "3.00"),
        orderless(bakery, "BACK", "4.00", type="credit_note"),
        orderless(bakery, "AHEAD", "5.00", type="prepayment"),
        orderless(bakery, "LARGE", "20000.00"),
        books.invoice(meridian, freight="5.00"),
    ]
    assert approve(seen(*map(desk.now_is, bills))) == ([], ["not_clean"] * 7)


def test_a_bill_that_only_the_stop_switch_held_is_clean_but_not_one_past_the_ceiling(db):
    seller = books.vendor(precedent_ceiling=1)
    for day in ("2026-07-01", "2026-08-01"):
        books.approved(books.invoice(seller, day, freight="5.00"))
    desk.control(autopilot=False)
    stopped, past = books.invoice(seller), books.invoice(seller, freight="5.00")
    assert (why(stopped), is_clean(stopped)) == ("Automatic approval was off", True)
    assert (why(past), is_clean(past)) == ("Needs a closer look", False)


def test_refused_bills_are_foreseen_and_skipped_and_the_rest_go_through(bakery, staff):
    person, _ = staff("ap_approver", approval_limit=Decimal(500)), staff("ap_approver")
    edited, rejected = orderless(bakery, "EDITED", "1.00"), orderless(bakery, "NO", "2.00")
    own, large = orderless(bakery, "OWN", "3.00", by=person), orderless(bakery, "LARGE", "501.00")
    bills = seen(edited, rejected, own, large, orderless(bakery, "FINE")) | {10**9: 1}
    desk.edit(edited, stated(bakery, "EDITED", "400.00"))
    decide(invoice_id=rejected.pk, outcome="reject", reason="No.", actor=None, now=NOW)
    codes = ["changed", "decided", "own_invoice", "approval_limit", "not_found"]
    assert [each.refusal.code for each in services.foresee(seen=bills, actor=person).skipped] == codes
    assert approve(bills, person) == (["FINE"], codes)


def test_the_worker_may_approve_the_third_in_the_meantime(three, monkeypatch):
    def with_a_quick_worker(*arguments, approve_one=services._approve):
        run_queued()
        return approve_one(*arguments)

    monkeypatch.setattr(services, "_approve", with_a_quick_worker)
    tally = services.approve_clean(seen=seen(*three), reason="Delivered.", actor=None, now=NOW)
    assert [each.number for each in tally.passed] == ["B-6", "B-7"]
    assert [each.refusal.message for each in tally.skipped] == ["B-8 was already approved automatically."]


def test_a_busy_lock_is_waited_for_once(three, monkeypatch):
    waits = []

    def busy(invoice_id):
        waits.append(invoice_id)
        raise Busy("Busy.")

    monkeypatch.setattr(services, "lock_invoice", busy)
    assert (approve(seen(*three)), len(waits)) == (([], ["busy"] * 3), 1)


@pytest.mark.django_db(transaction=True)
def test_two_presses_at_once_in_opposite_orders_decide_each_bill_once(bakery, meridian):
    bills = [orderless(bakery, "A"), orderless(meridian, "B")]
    one, other = race(partial(approve, seen(*bills)), partial(approve, seen(*reversed(bills))))
    assert (sorted(one[0] + other[0]), one[1] + other[1]) == (["A", "B"], ["decided"] * 2)


def test_a_clerk_can_neither_tick_nor_approve(client, api_as, staff, three):
    clerk = staff("ap_clerk")
    client.force_login(clerk, backend="django.contrib.auth.backends.ModelBackend")
    assert 'name="bill"' not in client.get(QUEUE).text
    assert client.post(f"{QUEUE}approve/?bill={three[0].pk}-{three[0].review_id}", {"reason": "x"}).status_code == 403
    assert api_as(clerk).post(ROUTE, {}).status_code == 403
    with pytest.raises(Forbidden):
        approve(seen(*three), clerk)


def test_the_page_totals_what_it_will_approve_and_names_the_rest(approver, bakery, three):
    desk.exchange("EUR", rate="1.1")
    orderless(books.vendor("CAV", "Cave <b>", currency="EUR"), "E-1", "7.00")
    ticks = re.findall(r'name="bill" value="([\d-]+)"', approver.get(QUEUE).text)
    desk.edit(three[0], stated(bakery, "B-6", "999.00"))
    shown = approver.get(f"{QUEUE}approve/", {"bill": ticks, "sort": "due"}).text
    assert "Approve 3 bills for 7.00 EUR and 230.00 USD" in shown
    assert "B-6</a>: The invoice has been reviewed again" in shown
    action = html.unescape(re.search(r'action="([^"]*/approve/[^"]*)"', shown)[1])
    assert "Give a reason." in approver.post(action, {"reason": " "}).text
    assert not Decision.objects.exists()

    done = approver.post(action, {"reason": "Delivered.", "once": "on"}, follow=True)
    assert done.redirect_chain == [(f"{QUEUE}?sort=due", 302)]
    assert "3 bills approved, for 7.00 EUR and 230.00 USD." in done.text
    again = approver.post(action, {"reason": "Delivered."}, follow=True).text
    assert "3 skipped" in again
    assert "Cave &lt;b&gt; · E-1</a>: E-1 was already approved by" in again
    assert list(Decision.objects.values_list("once", flat=True)) == [True] * 3


@pytest.mark.parametrize(
    ("ticks", "said"), [([], "Tick the"), (["1-x"], "Tick the"), ([f"{n}-1" for n in range(51)], "between 1 and 50")]
)
def test_ticks_that_make_no_sense_lead_back_to_the_queue(approver, ticks, said):
    assert said in approver.get(f"{QUEUE}approve/", {"bill": ticks}, follow=True).text


def test_over_the_api(api_as, staff, three):
    api = api_as(staff("ap_approver"))
    bills = [{"id": each.pk, "review": each.review_id} for each in three[:2]]
    for bad in ({"invoices": []}, {"invoices": bills * 26}, {"invoices": [{"id": 1}]}, {"reason": " "}):
        assert api.post(ROUTE, {"invoices": bills, "reason": "Yes."} | bad).status_code == 400
    body = {"invoices": [*bills, bills[0], {"id": 10**9, "review": 1}], "reason": "Delivered."}
    answer = api.post(ROUTE, body, headers={"Idempotency-Key": "k"}).json()
    assert [(each["number"], each["status"]) for each in answer["approved"]] == [
        ("B-6", "approved"),
        ("B-7", "approved"),
    ]
    assert answer["skipped"] == [
        {"id": 10**9, "number": None, "code": "not_found", "message": "There is no invoice 1000000000."}
    ]
    assert api.post(ROUTE, body, headers={"Idempotency-Key": "k"}).json() == answer
    assert [each["number"] for each in api.post(ROUTE, body).json()["skipped"]] == ["B-6", "B-7", None]
    assert Invoice.objects.approved().count() == 2
