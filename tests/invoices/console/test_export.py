import csv
import io
import zipfile

import pytest
from django.db import DatabaseError, connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from core.errors import Conflict
from invoices.export.services import create_batch
from invoices.models import ExportBatch, ExportLine, Invoice
from invoices.services.vendors import save_vendor
from tests.invoices.console import books

EXPORTS = "/api/v1/exports/"
NOW = books.at("2026-10-01")
OTHER_IBAN = "GB33BUKB20201555555555"


@pytest.fixture
def api(api_as, staff):
    return api_as(staff("ap_clerk"))


def rows(api, batch_id):
    return list(csv.DictReader(io.StringIO(api.get(f"{EXPORTS}{batch_id}/file/").content.decode("utf-8-sig"))))


def test_a_batch_takes_the_approved_invoices_once(api, meridian):
    automatic, decided = books.invoice(meridian), books.approved(books.invoice(meridian, freight="450.00"))
    books.invoice(meridian, price="25.00")
    made = api.post(EXPORTS, {})
    assert made.status_code == 201
    assert {row["invoice"]: row["to_pay"] for row in rows(api, made.json()["id"])} == {
        automatic.number: "2160.00",
        decided.number: "2646.00",
    }
    assert api.post(EXPORTS, {}).status_code == 409


def test_naming_an_exported_invoice_exports_nothing(api, meridian):
    first, second = books.invoice(meridian), books.invoice(meridian)
    batch = api.post(EXPORTS, {"invoices": [first.pk]}).json()
    refused = api.post(EXPORTS, {"invoices": [first.pk, second.pk]})
    assert refused.status_code == 409
    assert f"is in batch {batch['id']} already" in refused.text
    assert list(Invoice.objects.filter(batch=None)) == [second]


def test_due_by_leaves_later_invoices(api, meridian):
    soon, _ = books.invoice(meridian, due_date="2026-10-31"), books.invoice(meridian, due_date="2026-11-01")
    assert [line["invoice"] for line in api.post(EXPORTS, {"due_by": "2026-10-31"}).json()["lines"]] == [soon.pk]


def test_the_file_says_what_to_pay_and_where(api, meridian):
    books.approved(books.invoice(meridian, number="CREDIT", type="credit_note", price="1.00"))
    books.invoice(meridian, number="DEBIT", direct_debit=True)
    books.approved(books.invoice(meridian, number="ELSEWHERE", iban=OTHER_IBAN))
    if (prepaid := books.invoice(meridian, number="PREPAID", prepaid="2000.00")).status != "approved":
        books.approved(prepaid)
    found = {row["invoice"]: row for row in rows(api, api.post(EXPORTS, {}).json()["id"])}
    assert {name: (row["to_pay"], row["transfer"], row["iban"]) for name, row in found.items()} == {
        "CREDIT": ("0.00", "no", books.IBAN),
        "DEBIT": ("2160.00", "no", books.IBAN),
        "ELSEWHERE": ("2052.00", "yes", books.IBAN),
        "PREPAID": ("160.00", "yes", books.IBAN),
    }
    assert "names another account" in found["ELSEWHERE"]["note"]


def test_a_file_stays_the_same_when_the_vendor_changes(api, meridian):
    books.invoice(meridian)
    batch = create_batch(actor=None, now=NOW)
    before = rows(api, batch.pk)
    save_vendor(vendor_id=meridian.pk, values={"name": "Renamed", "iban": OTHER_IBAN}, actor=None, now=NOW)
    assert rows(api, batch.pk) == before


def test_a_pending_bank_change_holds_its_vendors_invoices_back(clerk, staff, meridian):
    books.invoice(meridian)
    staff("ap_approver")
    save_vendor(vendor_id=meridian.pk, values={"iban": OTHER_IBAN}, actor=staff("ap_clerk"), now=NOW)
    assert "1 approved invoice is held back" in clerk.get(reverse("admin:export")).text
    with pytest.raises(Conflict):
        create_batch(actor=None, now=NOW)


def test_cells_never_run_as_formulas(api):
    books.invoice(books.vendor(name="@SUM(1+1)"), number="=2+5")
    batch = create_batch(actor=None, now=NOW)
    assert [(row["vendor_name"], row["invoice"]) for row in rows(api, batch.pk)] == [("'@SUM(1+1)", "'=2+5")]
    book = zipfile.ZipFile(io.BytesIO(api.get(f"{EXPORTS}{batch.pk}/file/?format=xlsx").content))
    assert b"=2+5" in book.read("xl/sharedStrings.xml")
    assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")


def test_the_console_exports_what_was_ticked(clerk, meridian):
    ticked, left = books.invoice(meridian), books.invoice(meridian)
    assert "Tick at least one" in clerk.post(reverse("admin:export_create"), follow=True).text
    page = clerk.post(reverse("admin:export_create"), {"invoices": [ticked.pk]}, follow=True).text
    assert "2,160.00 USD to transfer" in page
    content = clerk.get(reverse("admin:export_file", args=[ExportBatch.objects.get().pk, "csv"])).text
    assert (ticked.number in content, left.number in content) == (True, False)


def test_the_database_refuses_a_second_export(meridian):
    invoice = books.invoice(meridian)
    create_batch(actor=None, now=NOW)
    other = ExportBatch.objects.create(created_at=NOW)
    with pytest.raises(DatabaseError), transaction.atomic():
        ExportLine.objects.create(batch=other, invoice=invoice, amount=1, transfer=True)
    with pytest.raises(DatabaseError), transaction.atomic():
        Invoice.objects.update(batch=other)


def test_the_api_asks_no_more_queries_for_more_rows(api, meridian):
    def queries(invoices):
        for _ in range(invoices):
            books.invoice(meridian)
        with CaptureQueriesContext(connection) as asked:
            batch = api.post(EXPORTS, {}).json()["id"]
            assert [api.get(EXPORTS + path).status_code for path in ("", f"{batch}/", f"{batch}/file/")] == [200] * 3
        return len([query for query in asked if "core_profile" not in query["sql"]])

    queries(1)  # the first call also notes the use of the token
    assert queries(1) == queries(4)
