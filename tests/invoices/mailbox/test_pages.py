from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from core.models import AuditEntry
from invoices.models import Invoice, Mail, Mailbox
from tests.invoices.mailbox.dovecot import message
from tests.invoices.mailbox.post import bills, numbers, receive, statuses
from tests.pages import form_in, forms_in

pytestmark = pytest.mark.django_db
LIST = "/admin/payables/mail/"


@pytest.fixture
def desk(client, ap_clerk):
    client.force_login(ap_clerk)
    return client


def form_to(response, ending):
    return next(form for form in forms_in(response) if form.action.endswith(ending))


def to_look_at(desk):
    return next((card.count for card in desk.get("/admin/").context["waiting"] if card.title == "Mail to look at"), 0)


def test_check_now_and_take_older_mail(inbox, desk, run_queue):
    week_ago = timezone.now() - timedelta(days=7)
    inbox.deliver(bills("OLD"), arrived_at=week_ago)
    inbox.deliver(bills("NEW"))
    button = form_to(desk.get(LIST), "check/")
    button.send()
    assert "Checking now" in button.send().text
    assert run_queue() == 2  # one check, and one mail
    page = desk.get(LIST)
    assert "1 older message is left alone" in page.text
    assert "up to today" in form_in(page, "start_date").send(start_date="2999-01-01").text
    assert "Choose the day" in form_in(page, "start_date").send(start_date="soon").text
    form_in(page, "start_date").send(start_date=str(week_ago.date() - timedelta(days=1)))
    run_queue()
    assert numbers() == ["NEW", "OLD"]


def test_mail_that_gave_nothing_is_counted_until_it_is_dismissed(desk, ap_clerk, run_queue):
    mail, _ = receive(message()), receive(bills("A-1"))
    assert to_look_at(desk) == 1
    page = desk.get(f"{LIST}{mail.pk}/")
    form_to(page, "retry/").send()
    assert "already taken, or being read" in form_to(page, "retry/").send().text
    run_queue()
    form_to(page, "dismiss/").send()
    assert "already been dealt with" in form_to(page, "dismiss/").send().text
    assert to_look_at(desk) == 0
    assert AuditEntry.objects.get(action="mail.dismissed").actor == ap_clerk


def test_dismissing_a_list_spares_what_came_after_it_was_shown(desk):
    receive(message()), receive(message())
    page = desk.get(f"{LIST}?show=waiting")
    later = receive(message())
    form_to(page, "dismiss/").send()
    assert list(Mail.objects.to_look_at()) == [later]


def test_a_senders_words_stay_text_and_the_download_is_the_message(desk):
    markup = "<img src=x onerror=go()>"
    mail = receive(raw := message({f"{markup}.pdf": b"?"}, subject=markup, text=markup))
    for address in ("/admin/", LIST, f"{LIST}{mail.pk}/", f"{LIST}?q=ONERROR+billing"):
        text = desk.get(address).text
        assert ("&lt;img src=x" in text, markup in text) == (True, False), address
    assert "Nothing under this filter" in desk.get(f"{LIST}?q=onerror+laundry").text
    file = desk.get(f"{LIST}{mail.pk}/file/")
    assert (file.content, file["Content-Type"]) == (raw, "application/octet-stream")


def test_other_roles_see_and_do_nothing(client, staff, api_as):
    mail, porter = receive(message()), staff("front_desk")
    client.force_login(porter)
    api, one = api_as(porter), f"/api/v1/mail/{mail.pk}/"
    answers = [client.get(LIST + end) for end in ("", f"{mail.pk}/", f"{mail.pk}/file/")]
    answers += [client.post(LIST + end) for end in ("check/", "start/", "dismiss/", f"{mail.pk}/retry/")]
    answers += [api.get(address) for address in ("/api/v1/mail/", one, f"{one}file/", "/api/v1/mailbox/")]
    answers += [api.post(address) for address in (f"{one}retry/", f"{one}dismiss/", "/api/v1/mailbox/check/")]
    assert {answer.status_code for answer in answers} == {403}
    assert to_look_at(client) == 0


def test_lists_cost_the_same_for_more_mail(desk, api_as, ap_clerk):
    def queries():
        with CaptureQueriesContext(connection) as made:
            desk.get(LIST), api.get("/api/v1/mail/")
        return len(made)

    api = api_as(ap_clerk)
    receive(bills("A-1"))
    queries()
    few = queries()
    receive(bills("A-2", "A-3")), receive(bills("A-4"))
    assert queries() == few


def test_the_api(inbox, api_as, ap_clerk, run_queue, monkeypatch):
    api = api_as(ap_clerk)
    assert api.get("/api/v1/mailbox/").json()["checked_at"] is None
    inbox.deliver(bills("A-1"), message(text="Call me."))
    assert api.post("/api/v1/mailbox/check/").status_code == 202
    run_queue()
    invoice = Invoice.objects.get()
    (taken,) = api.get(f"/api/v1/mail/?invoice={invoice.pk}").json()["results"]
    assert taken["attachments"] == [{"name": "A-1.json", "invoices": [invoice.pk], "papers": [], "refusal": ""}]
    assert b"Subject: Our invoice" in api.get(f"/api/v1/mail/{taken['id']}/file/").content
    assert api.post(f"/api/v1/mail/{taken['id']}/retry/").status_code == 409
    (bare,) = api.get("/api/v1/mail/?needs_a_look=true").json()["results"]
    assert api.get(f"/api/v1/mail/{bare['id']}/").json()["text"] == "Call me."
    assert api.post(f"/api/v1/mail/{bare['id']}/dismiss/").json()["needs_a_look"] is False
    assert api.post(f"/api/v1/mail/{bare['id']}/retry/").status_code == 202
    assert statuses() == ["taken", "reading"]
    assert api.patch("/api/v1/mailbox/", {"start_date": "2020-01-01"}).json()["start_date"] == "2020-01-01"
    assert Mailbox.objects.get().start_date.year == 2020
    monkeypatch.delenv("MAILBOX_URL")
    assert api.post("/api/v1/mailbox/check/").status_code == 409
    assert api.get("/api/v1/mailbox/").json()["is_set_up"] is False
