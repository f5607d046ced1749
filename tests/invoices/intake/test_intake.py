import io
import json
from decimal import Decimal
from email.message import EmailMessage

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from PIL import Image

from invoices.documents import MAX_DOCUMENT_BYTES
from invoices.intake.files import take_files
from invoices.models import Invoice
from tests.invoices.desk import now_is
from tests.invoices.factories import IBAN, NOW, OTHER_IBAN, Supplier, found, line
from tests.invoices.intake.drawing import bill, draw
from tests.invoices.papers.post import pdf

pytestmark = pytest.mark.django_db


def take(*contents):
    return list(take_files(((f"file{index}", each) for index, each in enumerate(contents)), actor=None, now=NOW))


def stored(content):
    (taken,) = take(content)
    assert taken.refusal is None
    return taken.invoice


def picture(kind="PNG", size=(40, 60)):
    output = io.BytesIO()
    Image.new("1" if kind == "PNG" else "L", size).save(output, kind)
    return output.getvalue()


def email(**attached):
    message = EmailMessage()
    message["From"], message["Subject"] = "billing@example.com", "Invoices"
    message.set_content("Please find them attached.")
    for name, content in attached.items():
        if isinstance(content, EmailMessage):
            message.add_attachment(content)
        else:
            message.add_attachment(content, "application", "octet-stream", filename=name)
    return message


def test_a_plain_pdf_is_kept_and_held_and_uses_up_no_balance():
    order = Supplier().order()
    invoice = stored(content := bill(order))
    assert (invoice.vendor.code, invoice.number, invoice.total, invoice.order_ref) == ("MER", "P-1", 2160, order)
    assert (invoice.status, set(found(invoice))) == ("needs_review", {"unconfirmed"})
    assert bytes(invoice.original.content) == content
    assert not invoice.allocations.exists()
    assert "duplicate" in found(stored(content))


def test_a_plain_pdf_that_names_another_account_is_held_for_that_too():
    assert "bank_change" in found(stored(bill(Supplier().order(), more=f"IBAN {OTHER_IBAN}")))


@pytest.mark.parametrize("sign", ["Tax ID 84-1234567", f"IBAN {IBAN}", "Thank you, from all at mer supplies", "See {}"])
def test_the_vendor_is_known_by_any_sign_on_the_page(sign):
    order = Supplier(tax_id="841234567", currency="CAD").order()
    Supplier("KES", iban="")
    invoice = stored(draw(f"Invoice no: 7\nTotal  $20.00\n{sign.format(order)}"))
    assert (invoice.vendor.code, invoice.currency) == ("MER", "CAD")
    assert invoice.order_ref == (order if "{}" in sign else "")


def test_a_shared_account_names_no_vendor():
    Supplier(), Supplier("KES")
    assert stored(draw(f"Invoice no: 7\nTotal  $20.00\nIBAN {IBAN}")).vendor is None


@pytest.mark.parametrize("content", [picture(), picture("JPEG"), draw("")], ids=["png", "jpeg", "pdf"])
def test_a_scan_that_shows_nothing_waits_for_its_figures(content):
    assert "unconfirmed" in found(now_is(stored(content)))


def test_an_email_gives_up_its_attachments_and_those_of_a_forwarded_one():
    supplier = Supplier()
    message = email(
        **{"März.pdf": bill(""), "terms.docx": b"PK\x03\x04", "_": email(a=json.dumps(supplier.body()).encode())}
    )
    message.add_attachment(picture(), "image", "png", cid="<logo>", disposition="inline", filename="logo.png")
    assert [(each.name, each.invoice and each.invoice.status) for each in take(bytes(message))] == [
        ("file0/März.pdf", "needs_review"),
        ("file0/terms.docx", None),
        ("file0/a", "approved"),
    ]
    assert Invoice.objects.earliest("id").original.name == "März.pdf"


def test_each_bad_file_gets_its_reason_and_the_rest_of_the_batch_goes_on():
    bad = {
        "larger than the limit": b"%PDF-" + bytes(MAX_DOCUMENT_BYTES),
        "encrypted": draw("Total  1.00", encrypt="secret"),
        "PDF is damaged": bill("")[:300],
        "entities": b'<!DOCTYPE a [<!ENTITY b "c">]><Invoice>&b;</Invoice>',
        "nested": b"<a>" * 5000 + b"</a>" * 5000,
        "picture is damaged": picture()[:40],
        "megapixels": picture(size=(9000, 9000)),
        "PDF, PNG or JPEG": picture("GIF"),
        "no attachment": bytes(email()),
        "more than 200 parts": bytes(email(**{str(name): b"x" for name in range(201)})),
        "empty": b"",
    }
    *refused, good = take(*bad.values(), json.dumps(Supplier().body()).encode())
    for cause, each in zip(bad, refused, strict=True):
        assert cause in each.refusal.message
    assert Invoice.objects.get() == good.invoice


def test_the_api_takes_a_batch_proposes_lines_and_confirms(staff, api_as):
    client, order = api_as(staff("ap_clerk")), Supplier().order(line(quantity="10"))
    files = [SimpleUploadedFile("bad.pdf", b"x"), SimpleUploadedFile("mail.eml", bytes(email(a=pdf("P-1", order))))]
    response = client.post("/api/v1/invoices/upload/", {"file": files}, format="multipart")
    review = response.json()
    assert (response.status_code, [finding["kind"] for finding in review["findings"]]) == (201, ["unconfirmed"])
    assert [(each["name"], each["id"], bool(each["error"])) for each in review["files"]] == [
        ("bad.pdf", None, True),
        ("mail.eml/a", review["id"], False),
    ]
    proposal = client.get(f"/api/v1/invoices/{review['id']}/proposal/").json()
    assert Decimal(proposal["unexplained"]) == 0
    confirmed = client.put(f"/api/v1/invoices/{review['id']}/document/", proposal["document"], format="json").json()
    assert (confirmed["status"], confirmed["automatic"]) == ("approved", True)


def test_the_api_refuses_a_batch_of_which_nothing_can_be_read(staff, api_as):
    files = [SimpleUploadedFile(name, b"") for name in "ab"]
    response = api_as(staff()).post("/api/v1/invoices/upload/", {"file": files}, format="multipart")
    assert (response.status_code, len(response.json()["error"]["details"]["files"])) == (400, 2)


def test_the_api_refuses_more_than_a_hundred_files(staff, api_as):
    files = [SimpleUploadedFile("a", b"x") for _ in range(101)]
    response = api_as(staff()).post("/api/v1/invoices/upload/", {"file": files}, format="multipart")
    assert response.status_code == 400
    assert "at most 100 files" in response.json()["error"]["message"]


@pytest.mark.parametrize("command", [["read_invoice"], ["review", "--json"]])
def test_the_commands_read_plain_pdfs_in_emails(tmp_path, command):
    (path := tmp_path / "mail.eml").write_bytes(bytes(email(a=bill("PO-1"))))
    output = io.StringIO()
    with pytest.raises(CommandError, match="1 of 2"):
        call_command(*command, str(tmp_path / "none"), str(path), stdout=output)
    missing, read = map(json.loads, output.getvalue().splitlines())
    assert "cannot be opened" in missing["error"]
    assert (read["path"], read["number"], read["total"]) == (f"{path}/a", "P-1", "2160.00")
