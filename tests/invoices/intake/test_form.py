import io
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from lxml import html
from PIL import Image

from core.errors import Conflict
from invoices.documents import Adjustment, ParsedLine
from invoices.intake import forms, reading
from invoices.intake.pages.proposal import Doubt, Proposal
from invoices.intake.reading import read_any
from invoices.models import Invoice
from invoices.services.intake import File
from tests.invoices.factories import IBAN, OTHER_IBAN, Supplier, charge, found, line, settle, store
from tests.invoices.intake.drawing import draw
from tests.invoices.intake.published import CORPUS
from tests.invoices.intake.waiting import awaiting_ocr, finish_ocr, paper, sketch, waiting
from tests.llm.server import fails, says
from tests.worker import run_queued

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


def texts(response, path):
    return [each.text_content().strip() for each in html.fromstring(response.text).xpath(path)]


def picture():
    output = io.BytesIO()
    Image.new("L", (40, 60)).save(output, "PNG")
    return output.getvalue()


def send(client, url, **changes):
    return client.post(
        url, filled(client.get(url)) | {name.replace("__", "-"): value for name, value in changes.items()}
    )


def test_confirming_lifts_the_hold_and_runs_the_whole_review(clerk):
    invoice = upload(clerk, paper(Supplier().order()))
    assert reverse("admin:invoice_page", args=[invoice.pk, 1]) in clerk.get(edit_url(invoice)).text
    assert send(clerk, edit_url(invoice)).status_code == 302
    invoice.refresh_from_db()
    assert (invoice.status, invoice.automatic, invoice.allocations.get().quantity) == ("approved", True, 100)


def test_a_difference_that_is_left_unexplained_is_held_and_one_that_is_explained_is_judged(clerk):
    invoice = upload(clerk, paper(Supplier().order(), hidden=450))
    assert "The lines come to 2000.00, but the total before tax is 2450.00" in clerk.get(edit_url(invoice)).text
    send(clerk, edit_url(invoice))
    assert found(invoice)["arithmetic"] == "450.00"
    freight = {"charges__0__description": "Freight", "charges__0__amount": "450,00", "charges__0__tax_rate": "8%"}
    send(clerk, edit_url(invoice), charges__TOTAL_FORMS=1, **freight)
    assert found(invoice) == {"freight": "450.00"}


def test_a_form_that_is_out_of_date_overwrites_nothing(clerk):
    invoice = upload(clerk, paper(Supplier().order()))
    late = filled(clerk.get(edit_url(invoice))) | {"number": "LATE"}
    send(clerk, edit_url(invoice), number="FIRST")
    for _ in range(2):
        page = clerk.post(edit_url(invoice), late)
        assert "has changed since you opened it" in page.text
        late = filled(page)
    invoice.refresh_from_db()
    assert (invoice.number, invoice.status) == ("FIRST", "needs_review")


def test_what_was_read_from_a_page_is_not_approved_until_it_is_confirmed(clerk):
    invoice = upload(clerk, paper(Supplier().order()))
    assert (invoice.total, bool(invoice.number)) == (2160, True)
    with pytest.raises(Conflict, match="Confirm its figures first"):
        settle(invoice)
    assert settle(invoice, "reject").status == "rejected"


def test_the_record_says_who_confirmed_it_and_what_was_edited(clerk):
    invoice = upload(clerk, paper(Supplier().order()))
    send(clerk, edit_url(invoice))
    page = clerk.get(send(clerk, edit_url(invoice), number="B-2", issue_date="2026-09-16").url)
    assert f"Confirmed by {invoice.entered_by}" in page.text
    assert f"Edited by {invoice.entered_by}: number, date" in page.text


def test_bad_fields_come_back_with_what_was_typed(clerk):
    invoice = upload(clerk, paper(Supplier().order()))
    no_figures = {"lines__0__quantity": "", "lines__0__amount": "", "lines__0__base_quantity": "0"}
    page = send(clerk, edit_url(invoice), total="2,160", currency="dollars", number="<b>9", **no_figures)
    assert page.context["forms"].head.errors == {
        "total": ["Write 2160 or 2.160."],
        "currency": ["Enter a code such as USD."],
    }
    assert page.context["forms"].lines.errors == [{"quantity": ["Needed."], "base_quantity": ["Enter more than 0."]}]
    assert filled(page)["number"] == "<b>9"
    assert "<b>9" not in page.text
    assert "unconfirmed" in found(invoice)


def test_a_price_rise_is_read_from_the_page_and_uses_up_only_what_is_billed(clerk):
    invoice = waiting(paper(Supplier().order(), rows=[("Linen sets", 60, 22)]))
    send(clerk, edit_url(invoice))
    assert (found(invoice), invoice.allocations.get().quantity) == ({"price": "120.00"}, 60)


def test_with_no_doubt_it_says_what_was_checked_and_an_unknown_vendor_is_no_obstacle(clerk):
    invoice = waiting(paper(seller="Wren & <b>Sons</b> Ltd"))
    page = clerk.get(edit_url(invoice))
    assert texts(page, "//*[@id='checked']//li") == [
        "The one line gives the net, 2,000.00 USD.",
        "Net and tax of 160.00 USD give the total, 2,160.00 USD.",
    ]
    assert "&lt;b&gt;Sons&lt;/b&gt; Ltd is not among your vendors" in page.text
    send(clerk, edit_url(invoice))
    assert "unknown_vendor" in found(invoice)
    assert "unconfirmed" not in found(invoice)


def test_sums_that_do_not_hold_are_never_called_checked(clerk):
    page = clerk.get(edit_url(waiting(paper(), total=Decimal("2170.00"), payable=None)))
    assert not texts(page, "//*[@id='checked']")
    assert "a gap of 10.00 USD" in texts(page, "//*[@id='doubts']//li")[0]


def test_each_doubt_leads_to_its_field_and_each_place_back_to_it(clerk):
    content = paper(rows=[("Linen sets", 100, 20), ("Bath mats", 4, 5)])
    fields = ["number", "payable", "kind", "lines.1", "lines", ""]
    read = replace(read_any("", content)[0], doubts=[Doubt(name, f"<i>{name}") for name in fields])
    page = clerk.get(edit_url(waiting(content, read)))
    assert texts(page, "//*[@id='doubts']//li") == [f"<i>{name}" for name in fields]
    leads = ["#id_number", "#id_total", "#id_type_code", "#id_lines-1-description", "#lines"]
    tree = html.fromstring(page.text)
    assert tree.xpath("//*[@id='doubts']//@href") == leads
    assert tree.xpath("//li[contains(@class, 'doubted')]//input[contains(@name, 'description')]/@value") == [
        "Bath mats"
    ]
    mark = tree.get_element_by_id(tree.xpath("//*[input[@name='number']]/@data-place")[0])
    assert (mark.get("href"), mark.get("class")) == ("#id_number", "in-mark doubted")
    assert f"top:{read.places['number'].top:.2%}" in mark.get("style")


def test_an_untouched_form_gives_back_exactly_what_was_read(clerk):
    Supplier()
    figures = {"quantity": Decimal("1.125"), "unit_price": Decimal("1234.5678"), "base_quantity": Decimal(100)}
    less = (
        Adjustment(description="Discount 3%", amount=Decimal("0.42")),
        Adjustment(description="", amount=Decimal(1)),
    )
    invoice = waiting(
        paper(),
        lines=(
            ParsedLine(description="Saffron,  loose\nA", unit="g", amount=Decimal("12.47"), allowances=less, **figures),
            ParsedLine(description="", quantity=Decimal(-2), unit_price=Decimal("3.10"), tax_rate=Decimal("8.875")),
        ),
        charges=(Adjustment(description="", amount=Decimal("4.00"), reason_code="FC"),),
        allowances=less[:1],
        accounts=(IBAN, OTHER_IBAN),
        paid_by="cash",
        prepaid=Decimal("100.00"),
        withheld=Decimal("30.00"),
        rounding=Decimal("-0.02"),
        payable=Decimal("2029.98"),
        total_without_tax=None,
    )
    assert send(clerk, edit_url(invoice)).status_code == 302
    assert Invoice.objects.get().document | {"unconfirmed": True} == invoice.document


def test_a_bill_of_two_hundred_lines_is_confirmed_and_corrected(clerk):
    invoice = waiting(paper(rows=[(f"Spice jar {chr(65 + at % 26)}", 2 + at % 7, 1 + at / 4) for at in range(200)]))
    assert len(invoice.stated.lines) == 200
    send(clerk, edit_url(invoice), lines__199__description="Mace")
    *same, last = Invoice.objects.get().stated.lines
    assert (tuple(same), last.description) == (invoice.stated.lines[:-1], "Mace")


@pytest.mark.parametrize("discount", ["5%", "100,00"])
def test_a_lines_discount_can_be_typed(clerk, discount):
    invoice = waiting(paper(Supplier().order()))
    figures = {"lines__0__amount": "1900", "tax_total": "152", "total": "2052"}
    send(clerk, edit_url(invoice), lines__0__discount=discount, **figures)
    invoice.refresh_from_db()
    assert (invoice.stated.lines[0].allowances[0].amount, invoice.payable) == (100, 2052)
    assert "arithmetic" not in found(invoice)


def test_a_blank_tax_cannot_hide_a_gap(clerk):
    invoice = waiting(paper())
    assert "Give the tax, or 0." in send(clerk, edit_url(invoice), tax_total="").text
    assert send(clerk, edit_url(invoice), tax_total="", total="2000").status_code == 302


def test_without_javascript_rows_are_added_by_the_server_and_removed_by_emptying(clerk):
    invoice = waiting(paper())
    typed = filled(send(clerk, edit_url(invoice), add="lines", number="KEPT"))
    assert (typed["lines-TOTAL_FORMS"], Invoice.objects.get().stated.unconfirmed) == ("2", True)
    emptied = {name: "" for name in typed if name.startswith("lines-0-") and "source" not in name}
    clerk.post(edit_url(invoice), typed | emptied | {"lines-1-description": "Towels", "lines-1-amount": "2000"})
    saved = Invoice.objects.get()
    assert (saved.number, [each.description for each in saved.stated.lines]) == ("KEPT", ["Towels"])


def test_a_bill_that_release_1_stored_is_read_afresh(clerk):
    order = Supplier().order()
    content = draw(f"{sketch(number='P-0', rows=[('Soap', 3, 2)])}\n~\n{sketch()}")
    head = replace(read_any("", paper())[0].document, lines=(), order_ref=order)
    invoice = store(head, file=File("a.pdf", content))
    assert "The file holds 2 papers" in clerk.get(edit_url(invoice)).text
    send(clerk, edit_url(invoice))
    invoice.refresh_from_db()
    assert (invoice.number, invoice.order_ref, invoice.allocations.get().quantity) == ("P-1", order, 100)


def test_a_scan_that_release_1_stored_is_read_by_the_worker(clerk, monkeypatch):
    monkeypatch.setattr(reading, "engine", object)
    monkeypatch.setattr(reading, "read_pictures", lambda *_: read_any("", paper()))
    invoice = store(Proposal.blank("").document, file=File("a.png", picture()))
    assert all("is being read" in clerk.get(edit_url(invoice)).text for _ in range(2))
    run_queued()
    assert filled(clerk.get(edit_url(invoice)))["lines-0-quantity"] == "100"


def test_what_is_typed_while_a_picture_is_read_is_not_lost_to_the_reading(clerk):
    Supplier()
    invoice = awaiting_ocr(draw(""))
    state = reverse("admin:invoice_reading", args=[invoice.pk])
    page = clerk.get(edit_url(invoice))
    assert "is being read" in page.text
    assert "is being read" in clerk.get(state).text
    finish_ocr(invoice, paper())
    assert "has been read" in clerk.get(state).text
    merged = filled(clerk.post(edit_url(invoice), filled(page) | {"number": "MINE"}))
    assert (merged["number"], merged["total"], merged["lines-0-quantity"]) == ("MINE", "2160.00", "100")


def test_with_no_ocr_it_says_so_and_the_form_is_typed_like_any_other(clerk, settings):
    settings.OCR, supplier = "off", Supplier()
    scan = edit_url(upload(clerk, picture()))
    assert "no OCR is installed" in texts(clerk.get(scan), "//*[@id='doubts']")[0]
    row = {f"lines__0__{name}": value for name, value in line().items()}
    for number, url in enumerate([scan, reverse("admin:invoice_type")]):
        head = {"vendor": supplier.row.pk, "number": f"T{number}", "order_ref": supplier.order(), "total": "2160"}
        send(clerk, url, **head, **row, issue_date="2026-09-15", tax_total="160")
    assert list(Invoice.objects.order_by("id").values_list("source", "status")) == [
        ("document", "approved"),
        ("typed", "approved"),
    ]


@pytest.mark.parametrize("query", ["", "?lines=order"])
def test_the_api_proposes_the_pages_lines_with_doubts_and_places(staff, api_as, query):
    content = draw(sketch(Supplier().order(), rows=[("Linen sets", 60, 22)]) + "\nTax 8%    1320.00    105.60")
    invoice = waiting(content, replace(read_any("", content)[0], doubts=[Doubt("order_ref", "Check it.")]))
    client = api_as(staff("ap_clerk"))
    proposal = client.get(f"/api/v1/invoices/{invoice.pk}/proposal/{query}").json()
    assert (proposal["doubts"], proposal["notes"]) == ([{"field": "order", "text": "Check it."}], ["Check it."])
    assert proposal["taxes"] == [{"rate": "8", "base": "1320.00", "tax": "105.60"}]
    assert proposal["places"]["order"]["bottom"] < proposal["places"]["lines.0"]["top"]
    assert (proposal["unexplained"], proposal["pages"], proposal["awaits_ocr"]) == ("0.00", [1], False)
    client.put(f"/api/v1/invoices/{invoice.pk}/document/", proposal["document"], format="json")
    assert found(invoice) == {"price": "120.00"}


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
    first, second = (upload(clerk, paper(supplier.order(), number=f"N-{index}")) for index in (1, 2))
    assert send(clerk, edit_url(first), next="").url == edit_url(second)


def test_the_upload_page_takes_a_constant_number_of_queries(clerk):
    supplier, counts = Supplier(), []
    for index in range(3):
        upload(clerk, paper(supplier.order(), number=f"N-{index}"))
        with CaptureQueriesContext(connection) as queries:
            assert f"N-{index}" in clerk.get(reverse("admin:invoice_upload")).text
        counts.append(len(queries))
    assert counts[0] == counts[2]


@pytest.mark.django_db(transaction=True)
def test_the_model_fills_in_the_lines_and_stores_nothing(clerk, groq):
    invoice = upload(clerk, paper(Supplier().order()))
    read = {
        "description": "Sheets",
        "item": None,
        "quantity": "80",
        "unit_price": "25",
        "amount": None,
        "tax_rate": "8",
    }
    groq.will(says({"lines": [read], "charges": []}), fails(400))
    page = send(clerk, edit_url(invoice), fill="model")
    assert filled(page)["lines-0-unit_price"] == "25"
    assert texts(page, "//*[@id='doubts']//li") == ["The model read these lines from the page. Check each one."]
    failed = send(clerk, edit_url(invoice), fill="model")
    assert "could not read the lines" in failed.text
    assert filled(failed)["lines-0-unit_price"] == "20.00"
    assert Invoice.objects.get().stated == invoice.stated
