"""Mail and what it became lead to each other."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from invoices.models import Invoice, Mail, Paper
from tests.invoices.console.conftest import console  # noqa: F401
from tests.invoices.intake.drawing import draw
from tests.invoices.mailbox.dovecot import message
from tests.invoices.mailbox.post import bills, numbers, receive
from tests.invoices.papers.post import STATEMENT, pdf, xml

pytestmark = pytest.mark.django_db


def upload(api, *contents):
    files = [SimpleUploadedFile("saved.eml", content) for content in contents]
    return api.post("/api/v1/invoices/upload/", {"file": files}, format="multipart")


def test_each_attachment_leads_to_its_bill_or_paper_and_back(mer, ap_clerk, api_as, console):  # noqa: F811
    mail = receive(message({"a.pdf": pdf(), "a.xml": xml(), "s.pdf": draw(STATEMENT)}))
    invoice, paper, browser = Invoice.objects.get(), Paper.objects.get(), console(ap_clerk)
    (listed,) = api_as(ap_clerk).get(f"/api/v1/mail/?invoice={invoice.pk}").json()["results"]
    became = [(each["invoices"], each["papers"]) for each in listed["attachments"]]
    assert became == [([invoice.pk], []), ([invoice.pk], []), ([], [paper.pk])]
    page = f"/admin/payables/mail/{mail.pk}/"
    for other in (f"/admin/invoices/invoice/{invoice.pk}/change/", f"/admin/payables/papers/{paper.pk}/"):
        assert (other in browser.get(page).text, page in browser.get(other).text) == (True, True)


def test_an_uploaded_email_is_kept_once_and_the_mailbox_does_not_repeat_it(ap_clerk, api_as):
    first, second = bills("A-1"), bills("B-1")
    upload(api_as(ap_clerk), first, message(), second, first)
    receive(second)
    kept = Mail.objects.order_by("id").values_list("status", "added_by", "attachments__name")
    assert list(kept) == [("taken", ap_clerk.pk, "A-1.json"), ("taken", ap_clerk.pk, "B-1.json")]
    assert numbers() == ["A-1", "B-1", "A-1"]


def test_an_uploaded_email_that_was_partly_taken_is_not_tried_again(ap_clerk, api_as):
    upload(api := api_as(ap_clerk), message({"a.xml": xml(), "b.pdf": b"%PDF-1.7 torn"}))
    assert api.post(f"/api/v1/mail/{Mail.objects.to_look_at().get().pk}/retry/").status_code == 409
