from pathlib import Path

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from lxml import html

from core.errors import Conflict
from invoices.intake import forms
from invoices.models import Invoice
from tests.invoices.factories import Supplier, charge, found, line, settle
from tests.invoices.intake.drawing import bill, draw
from tests.invoices.intake.published import CORPUS
from tests.llm.server import fails, says

pytestmark = pytest.mark.django_db


@pytest.fixture
def clerk(client, staff):
    client.force_login(staff("ap_clerk"))
    return client


def upload(client, content):
    client.post(reverse("admin:invoice_upload"), {"file": SimpleUploadedFile("a.pdf", content)})
    return Invoice.objects.latest("id")


def edit_url(invoice):
    return reverse("admin:invoice_edit", args=[invoice.pk])


def filled(response):
    """What a browser would send from the form as it stands."""
    form = html.fromstring(response.text).get_element_by_id("invoice")
    return {name: value for name, value in form.form_values() if "__prefix__" not in name}


def send(client, url, **changes):
    return client.post(
        url, filled(client.get(url)) | {name.replace("__", "-"): value for name, value in changes.items()}
    )


def test_confirming_lifts_the_hold_and_runs_the_whole_review(clerk):
    invoice = upload(clerk, bill(Supplier().order()))
    assert reverse("admin:invoice_page", args=[invoice.pk, 1]) in clerk.get(edit_url(invoice)).text
    assert send(clerk, edit_url(invoice)).status_code == 302
    invoice.refresh_from_db()
    assert (invoice.status, invoice.automatic, invoice.allocations.get().quantity) == ("approved", True, 100)


def test_a_difference_that_is_left_unexplained_is_held_and_one_that_is_explained_is_judged(clerk):
    invoice = upload(clerk, bill(Supplier().order(), net="2450.00", tax="196.00", total="2646.00"))
    send(clerk, edit_url(invoice))
    assert found(invoice)["arithmetic"] == "450.00"
    freight = {"charges__0__description": "Freight", "charges__0__amount": "450,00", "charges__0__tax_rate": "8%"}
    send(clerk, edit_url(invoice), charges__TOTAL_FORMS=1, **freight)
    assert found(invoice) == {"freight": "450.00"}


def test_a_form_that_is_out_of_date_overwrites_nothing(clerk):
    invoice = upload(clerk, bill(Supplier().order()))
    late = filled(clerk.get(edit_url(invoice))) | {"number": "LATE"}
    send(clerk, edit_url(invoice), number="FIRST")
    for _ in range(2):
        page = clerk.post(edit_url(invoice), late)
        assert "has changed since you opened it" in page.text
        late = filled(page)
    invoice.refresh_from_db()
    assert (invoice.number, invoice.status) == ("FIRST", "needs_review")


def test_what_was_read_from_a_page_is_not_approved_until_it_is_confirmed(clerk):
    invoice = upload(clerk, bill(Supplier().order()))
    assert (invoice.total, bool(invoice.number)) == (2160, True)
    with pytest.raises(Conflict, match="Confirm its figures first"):
        settle(invoice)
    assert settle(invoice, "reject").status == "rejected"


def test_the_record_says_who_confirmed_it_and_what_was_edited(clerk):
    invoice = upload(clerk, bill(Supplier().order()))
    send(clerk, edit_url(invoice))
    page = clerk.get(send(clerk, edit_url(invoice), number="B-2", issue_date="2026-09-16").url)
    assert f"Confirmed by {invoice.entered_by}" in page.text
    assert f"Edited by {invoice.entered_by}: number, date" in page.text


def test_bad_fields_come_back_with_what_was_typed(clerk):
    invoice = upload(clerk, bill(Supplier().order()))
    page = send(clerk, edit_url(invoice), total="2,160", currency="dollars", number="<b>9", lines__0__quantity="")
    assert page.context["forms"].head.errors == {
        "total": ["Write 2160 or 2.160."],
        "currency": ["Enter a code such as USD."],
    }
    assert page.context["forms"].lines.errors == [{"quantity": ["Needed."]}]
    assert filled(page)["number"] == "<b>9"
    assert "<b>9" not in page.text
    assert "unconfirmed" in found(invoice)


def test_a_scan_and_a_typed_invoice_get_the_same_form_and_fill_from_the_order(clerk):
    supplier = Supplier()
    for number, url in enumerate([edit_url(upload(clerk, draw(""))), reverse("admin:invoice_type")]):
        head = {"vendor": supplier.row.pk, "number": f"T{number}", "order_ref": supplier.order(), "total": "2160"}
        page = send(clerk, url, **head, issue_date="2026-09-15", fill="order")
        assert (filled(page)["lines-0-quantity"], filled(page)["tax_total"]) == ("100", "160.00")
        clerk.post(url, filled(page))
    assert list(Invoice.objects.order_by("id").values_list("source", "status")) == [
        ("document", "approved"),
        ("typed", "approved"),
    ]


def test_an_invoice_needs_a_line(clerk):
    head = {"seller_name": "X", "number": "1", "issue_date": "2026-09-15", "total": "1", "tax_total": "0"}
    assert "Give at least one line" in send(clerk, reverse("admin:invoice_type"), **head).text


def test_an_edit_voids_the_approval_and_keeps_what_the_form_does_not_show(clerk):
    invoice = Supplier().bill(line(unit_price="2000", base_quantity="100", order_line="1"))
    assert invoice.status == "approved"
    send(clerk, edit_url(invoice), lines__0__unit_price="2100", tax_total="168", total="2268")
    invoice.refresh_from_db()
    assert (invoice.status, found(invoice), invoice.payable) == ("needs_review", {"price": "100.00"}, 2268)
    assert invoice.stated.lines[0].base_quantity == 100


def documents():
    yield from (path for path in Path(settings.SEEDS_DIR, "samples").iterdir() if path.suffix in (".xml", ".json"))
    yield from sorted(CORPUS.glob("xrechnung/**/*_ubl.xml"))[::4]  # none where the published files are absent


def test_saving_the_form_untouched_changes_nothing(clerk):
    for path in documents():
        before = upload(clerk, path.read_bytes())
        assert send(clerk, edit_url(before)).status_code == 302, path.name
        assert Invoice.objects.get(pk=before.pk).stated == before.stated, path.name


def test_an_invoice_with_too_many_lines_keeps_them(clerk, monkeypatch):
    monkeypatch.setattr(forms, "MOST_ROWS", 1)
    invoice = Supplier().bill(charges=[charge("5.00")])
    send(clerk, edit_url(invoice), number="NEW")
    edited = Invoice.objects.get()
    assert (edited.number, edited.stated.lines, edited.stated.charges) == (
        "NEW",
        invoice.stated.lines,
        invoice.stated.charges,
    )


def test_confirming_can_lead_on_to_the_next(clerk):
    supplier = Supplier()
    first, second = (upload(clerk, bill(supplier.order(), number=f"N-{index}")) for index in (1, 2))
    assert send(clerk, edit_url(first), next="").url == edit_url(second)


def test_the_upload_page_takes_a_constant_number_of_queries(clerk):
    supplier, counts = Supplier(), []
    for index in range(3):
        upload(clerk, bill(supplier.order(), number=f"N-{index}"))
        with CaptureQueriesContext(connection) as queries:
            assert f"N-{index}" in clerk.get(reverse("admin:invoice_upload")).text
        counts.append(len(queries))
    assert counts[0] == counts[2]


@pytest.mark.django_db(transaction=True)
def test_the_model_fills_in_the_lines_and_stores_nothing(clerk, groq):
    invoice = upload(clerk, bill(Supplier().order()))
    read = {
        "description": "Sheets",
        "item": None,
        "quantity": "80",
        "unit_price": "25",
        "amount": None,
        "tax_rate": "8",
    }
    groq.will(says({"lines": [read], "charges": []}), fails(400))
    assert filled(send(clerk, edit_url(invoice), fill="model"))["lines-0-unit_price"] == "25"
    failed = send(clerk, edit_url(invoice), fill="model")
    assert "could not read the lines" in failed.text
    assert filled(failed)["lines-0-unit_price"] == "20.00"
    assert Invoice.objects.get().stated.lines == ()
