import io
import json
from dataclasses import replace

import pytest
from django.core.management import call_command
from django.db import connection

from core import given_up
from core.models import GivenUpWork
from invoices.documents import UnreadableDocument
from invoices.intake import reading
from invoices.intake.pictures.opening import open_page
from invoices.models import Invoice, Paper
from invoices.papers import tasks
from invoices.papers.standing import reading_of
from invoices.services.decisions import discard
from tests.invoices.desk import edit, now_is
from tests.invoices.factories import Supplier, found, tick
from tests.invoices.intake.drawing import draw
from tests.invoices.intake.test_intake import picture
from tests.invoices.papers.post import STATEMENT, bundle, one, pdf, sketch, xml
from tests.worker import run_queued, run_to_the_end

pytestmark = pytest.mark.django_db


@pytest.fixture
def ocr_sees(monkeypatch):
    """ocr_sees(pdf) has OCR find that PDF's words in any picture. `meanwhile` happens while it reads."""

    def arrange(content, meanwhile=lambda: None):
        def read_pictures(*_):
            meanwhile()
            proposals = reading.read_any("seen.pdf", content)
            return [replace(each, sheets=[replace(one, is_picture=True) for one in each.sheets]) for each in proposals]

        monkeypatch.setattr(reading, "read_pictures", read_pictures)

    return arrange


def test_the_command_waits_for_real_ocr(mer, tmp_path):
    open_page(pdf(), 1, 2600).save(path := tmp_path / "scan.webp", lossless=True)
    call_command("review", "--json", str(path), stdout=(output := io.StringIO()))
    review = json.loads(output.getvalue())
    assert (review["vendor"], review["total"], review["status"]) == ("MER", "216.00", "needs_review")
    assert Invoice.objects.get().original.media_type == "image/webp"


@pytest.mark.django_db(transaction=True)
def test_a_picture_is_reviewing_until_the_worker_has_read_it_once(mer, ocr_sees):
    locked = []
    ocr_sees(pdf(), lambda: locked.append(connection.in_atomic_block))
    invoice = one(picture("TIFF"))
    Supplier("KES", iban="")  # has the bills of unknown vendors reviewed again
    assert (invoice.status, invoice.original.media_type) == ("reviewing", "image/tiff")
    assert Invoice.objects.get().review_due_at is None
    assert (now_is(invoice).status, invoice.number, invoice.vendor) == ("needs_review", "P-1", mer.row)
    tasks.read_pictures(invoice.id)
    assert (locked, invoice.reviews.count()) == ([False], 1)


def test_a_scanned_pile_is_split_and_filed(mer, ocr_sees, ap_clerk):
    ocr_sees(bundle(STATEMENT, sketch("P-1"), sketch("P-2")))
    first = now_is(one(picture(), by=ap_clerk))
    bills = Invoice.objects.order_by("id").values_list("number", "is_duplicate", "entered_by")
    assert list(bills) == [("P-1", False, ap_clerk.id), ("P-2", False, ap_clerk.id)]
    assert (first.number, Paper.objects.get().kind) == ("P-1", "statement")


def test_a_scan_that_is_no_bill_leaves_the_queue_and_points_to_its_paper(mer, ocr_sees, console, ap_clerk):
    ocr_sees(draw(STATEMENT))
    invoice, paper = now_is(one(picture())), Paper.objects.get()
    assert (invoice.status, one(picture())) == ("discarded", paper)
    assert f"/papers/{paper.id}/" in console(ap_clerk).get(f"/admin/invoices/invoice/{invoice.id}/change/").text


def test_a_scan_of_an_e_invoice_becomes_its_page(mer, ocr_sees):
    ocr_sees(pdf())
    invoice, blank = one(xml()), now_is(one(picture()))
    assert (blank.status, reading_of(blank).invoices) == ("discarded", [invoice])


def test_figures_typed_meanwhile_stand_and_the_rest_of_the_pile_is_kept(mer, ocr_sees, ap_clerk):
    invoice = one(picture())
    ocr_sees(bundle(sketch("P-1"), sketch("P-2")), lambda: edit(invoice, mer.body(number="P-2"), by=ap_clerk))
    run_queued()
    bills = Invoice.objects.order_by("id").values_list("number", "total", "is_duplicate")
    assert list(bills) == [("P-2", 2160, False), ("P-1", 216, False)]


def test_a_scan_discarded_meanwhile_stays_so(mer, ocr_sees):
    invoice = one(picture())
    ocr_sees(bundle(sketch(), STATEMENT), lambda: discard(invoice_id=invoice.id, reason="Oops", actor=None, now=tick()))
    assert (now_is(invoice).status, invoice.number, Paper.objects.count()) == ("discarded", "", 0)


def test_with_no_ocr_it_waits_for_a_person_at_once(settings):
    settings.OCR = "off"
    invoice = one(picture())
    assert (invoice.status, "no OCR is installed" in reading_of(invoice).doubts[0]) == ("needs_review", True)


@pytest.mark.parametrize(("error", "reason"), [(UnreadableDocument("Too heavy."), "Too heavy"), (OSError(), "gave up")])
def test_a_failed_reading_leaves_the_reason_and_the_form(mer, ocr_sees, time_machine, console, ap_clerk, error, reason):
    def fail():
        raise error

    ocr_sees(b"", fail)
    invoice = one(picture())
    run_to_the_end(time_machine)
    assert (now_is(invoice).status, "unconfirmed" in found(invoice)) == ("needs_review", True)
    assert reason in console(ap_clerk).get(f"/admin/invoices/invoice/{invoice.id}/change/").text
    if isinstance(error, OSError):
        ocr_sees(pdf())
        given_up.send_again(work_id=GivenUpWork.objects.get().id, actor=None, now=tick())
        assert now_is(invoice).number == "P-1"
