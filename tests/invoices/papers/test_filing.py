import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from core.errors import Conflict, Forbidden
from core.models import AuditEntry, StoredAnswer
from invoices.intake.reading import read_any
from invoices.models import Invoice, Original, Paper
from invoices.papers import storing
from invoices.papers.services import correct_paper, file_bill
from invoices.selectors.holdbacks import holdbacks
from invoices.services.merging import merge_vendors
from tests.invoices.desk import control, now_is, said
from tests.invoices.factories import Supplier, found, settle, tick
from tests.invoices.intake.drawing import draw
from tests.invoices.papers.post import STATEMENT, bundle, confirm, one, pdf, send, sketch, xml
from tests.races import meet_after, race
from tests.worker import run_queued

pytestmark = pytest.mark.django_db


def upload(client, *contents, **headers):
    files = [SimpleUploadedFile(f"file{at}", each) for at, each in enumerate(contents)]
    return client.post("/api/v1/invoices/upload/", {"file": files}, format="multipart", headers=headers)


def correct(paper, kind, by=None, **more):
    return correct_paper(paper_id=paper.id, kind=kind, actor=by, now=tick(), **{"vendor": paper.vendor} | more)


def test_the_bills_of_one_pdf_are_no_duplicates_until_it_comes_again(mer, ap_clerk):
    content = bundle(sketch("P-1", mer.order()), sketch("P-2", mer.order()), STATEMENT)
    first, second, statement = send(content)
    assert first.original == second.original == statement.paper.original == Original.objects.get()
    assert [each.invoice.pages.proposal["sheets"][0]["number"] for each in (first, second)] == [1, 2]
    assert [confirm(each.invoice, ap_clerk).status for each in (first, second)] == ["approved"] * 2
    assert holdbacks(Invoice.objects.all()) == {}
    *again, filed = send(content)
    assert [said(each.invoice, "duplicate") for each in again] == [
        f"It repeats {number} of 2026-09-15: the same file." for number in ("P-1", "P-2")
    ]
    assert filed.paper == Paper.objects.get()


def test_the_invoices_of_one_xml_file_are_told_apart_too(mer, monkeypatch):
    lot = [*read_any("a", xml("P-1")), *read_any("b", xml("P-2"))]
    for module in ("invoices.intake.files", "invoices.papers.services"):
        monkeypatch.setattr(f"{module}.read_any", lambda *_: lot)
    bills = [each.invoice for each in send(b"<lot/>")]
    papers = [file_bill(invoice_id=each.id, kind="quote", actor=None, now=tick()) for each in bills]
    bills += [correct(paper, "invoice") for paper in papers]
    assert [(each.number, each.is_duplicate) for each in bills] == [("P-1", False), ("P-2", False)] * 2


def test_an_unconfirmed_bill_shows_what_its_lines_give_and_uses_up_no_order(mer, ap_clerk):
    mer.term("2026-01-01", "forbid")
    invoice = one(pdf("P-1", mer.order(), "22.00", freight="15.00"))
    assert found(invoice).items() >= {"price": "20.00", "freight": "15.00", "unconfirmed": "235.00"}.items()
    assert (invoice.review.recommendation, invoice.allocations.count()) == ("reject", 0)
    assert confirm(invoice, ap_clerk).allocations.count() == 1


def test_the_hotel_is_never_the_seller_even_if_it_is_on_the_vendor_list(mer):
    Supplier("OWN", name="Larkspur House Ltd", tax_id="GB123456789", iban="")
    control(legal_name="Larkspur House Ltd", tax_id="GB123456789")
    assert one(pdf(seller="Larkspur House Ltd", iban="", foot="VAT GB123456789")).vendor is None
    assert one(pdf("P-2", foot="Larkspur House Ltd\nVAT GB123456789")).vendor.code == "MER"


def test_a_statement_is_filed_once_and_the_route_says_so(mer, api_as, ap_clerk):
    first, again = (upload(api_as(ap_clerk), draw(STATEMENT)) for _ in range(2))
    assert (first.status_code, first.json()) == (200, again.json())
    assert first.json()["note"] == "No bill. It is filed with MER Supplies, as a statement."
    assert first.json()["paper"].items() >= {"kind": "statement", "vendor": "MER", "date": "2026-09-30"}.items()
    assert (Invoice.objects.count(), Paper.objects.count(), Original.objects.count()) == (0, 1, 1)
    mixed = upload(api_as(ap_clerk), draw(STATEMENT), pdf())
    assert (mixed.status_code, [bool(each["paper"]) for each in mixed.json()["files"]]) == (201, [True, False])


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("locked", "count"), [(True, 1), (False, 2)])
def test_two_who_send_a_statement_at_once_file_one(mer, monkeypatch, locked, count):
    monkeypatch.setattr(storing, "file_paper", meet_after(storing.file_paper, patience=1 if locked else 30))
    if not locked:
        monkeypatch.setattr(storing, "lock_for", lambda _, readings: readings)
    content = draw(STATEMENT)
    assert {type(each) for each in race(lambda: send(content), lambda: send(content))} == {list}
    assert Paper.objects.count() == count


def test_an_interrupted_upload_stores_nothing_twice(mer, api_as, ap_clerk):
    files = bundle(sketch("P-1"), sketch("P-2"), STATEMENT), xml("P-2")
    first = upload(api_as(ap_clerk), *files, **{"Idempotency-Key": "k"}).json()
    StoredAnswer.objects.filter(key="k").get().delete()
    again = upload(api_as(ap_clerk), *files, **{"Idempotency-Key": "k"}).json()
    assert [each["id"] for each in again["files"]] == [each["id"] for each in first["files"]]
    assert (Invoice.objects.count(), Paper.objects.count(), Original.objects.count()) == (2, 1, 2)


def test_the_command_says_what_became_of_a_paper(mer, tmp_path):
    (path := tmp_path / "s.pdf").write_bytes(draw(STATEMENT))
    call_command("review", str(path), stdout=(words := io.StringIO()))
    call_command("review", "--json", str(path), stdout=(data := io.StringIO()))
    assert "No bill. It is filed with MER Supplies, as a statement." in words.getvalue()
    assert json.loads(data.getvalue())["paper"]["id"] == Paper.objects.get().id


def test_a_pro_forma_is_filed_from_its_page_but_held_as_an_e_invoice(mer):
    assert one(pdf(title="Pro forma invoice")).kind == "quote"
    assert "document_type" in found(one(xml(code="325")))


def test_a_paper_becomes_a_bill_and_the_next_like_it_is_one(mer, ap_clerk):
    paper = one(content := pdf("P-1", mer.order(), title="Delivery note"))
    invoice = correct(paper, "invoice", ap_clerk)
    assert (invoice.total, set(found(invoice)), Paper.objects.filed().count()) == (216, {"unconfirmed"}, 0)
    with pytest.raises(Conflict, match="already been taken for a bill"):
        correct(paper, "invoice", ap_clerk)
    assert "duplicate" in found(one(content))
    run_queued()
    assert isinstance(one(pdf("P-2", title="Delivery note")), Invoice)
    assert AuditEntry.objects.get(action="paper.corrected").actor == ap_clerk


@pytest.mark.parametrize("content", [pdf(), xml(code="325")], ids=["page", "data"])
def test_a_waiting_bill_is_filed_and_can_come_back(mer, ap_clerk, content):
    invoice = one(content)
    paper = file_bill(invoice_id=invoice.id, kind="quote", actor=ap_clerk, now=tick())
    assert (now_is(invoice).status, paper.kind, paper.vendor) == ("discarded", "quote", mer.row)
    with pytest.raises(Conflict):
        file_bill(invoice_id=invoice.id, kind="quote", actor=ap_clerk, now=tick())
    back = correct(paper, "invoice", ap_clerk)
    assert (back.total, found(back)) == (216, found(invoice))
    assert file_bill(invoice_id=back.id, kind="reminder", actor=ap_clerk, now=tick()) == Paper.objects.filed().get()


def test_filing_one_invoice_keeps_its_copy_but_not_the_next_bill_from_the_queue(mer, ap_clerk):
    paper = file_bill(invoice_id=one(pdf()).id, kind="reminder", actor=ap_clerk, now=tick())
    run_queued()
    assert (one(pdf()), type(one(pdf("P-2")))) == (paper, Invoice)


def test_a_clerk_cannot_file_away_an_escalated_bill(mer, ap_clerk):
    invoice = settle(one(pdf()), "escalate")
    with pytest.raises(Forbidden):
        file_bill(invoice_id=invoice.id, kind="quote", actor=ap_clerk, now=tick())
    assert not Paper.objects.exists()


def test_the_console_counts_shows_and_corrects_a_paper(mer, console, ap_clerk):
    paper, client = one(draw(STATEMENT.replace("MER Supplies", "<b>Osier Ltd"))), console(ap_clerk)
    url, stale = f"/admin/payables/papers/{paper.id}/", paper.version
    assert url in client.get("/admin/").text
    assert "<b>Osier" not in client.get(url).text
    assert (client.get(f"{url}pages/1/")["Content-Type"], client.get(f"{url}pages/2/").status_code) == (
        "image/jpeg",
        404,
    )
    client.post(url, {"kind": "reminder", "vendor": mer.row.id, "version": stale})
    assert "changed since you opened it" in client.post(url, {"kind": "quote", "version": stale}, follow=True).text
    assert list(Paper.objects.values_list("kind", "vendor__code")) == [("reminder", "MER")]
    assert url not in client.get("/admin/").text
    for page in (f"payables/papers/?vendor={mer.row.id}", f"invoices/vendor/{mer.row.id}/change/"):
        assert url in client.get(f"/admin/{page}").text
    run_queued()
    assert one(draw(STATEMENT)).kind == "reminder"


def test_the_api_lists_and_corrects_papers(mer, api_as, ap_clerk):
    client, paper, kestrel = api_as(ap_clerk), one(content := draw(STATEMENT)), Supplier("KES", iban="")
    route = f"/api/v1/papers/{paper.id}/"
    assert client.get(f"{route}original/").content == content
    assert client.patch(route, {"kind": "poem"}, format="json").status_code == 400
    assert client.patch(route, {"vendor": "KES"}, format="json").json()["kind"] == "statement"
    merge_vendors(vendor_id=kestrel.row.id, into_id=mer.row.id, actor=None, now=tick())
    assert [each["id"] for each in client.get("/api/v1/papers/?vendor=MER").json()["results"]] == [paper.id]
    bill = client.patch(route, {"kind": "invoice"}, format="json").json()["invoice"]
    assert client.get("/api/v1/papers/").json()["results"] == []
    assert client.post(f"/api/v1/invoices/{bill}/file/", {"kind": "contract"}, format="json").json()["id"] == paper.id
    assert client.get(f"/api/v1/invoices/{bill}/reading/").json()["papers"][0]["kind"] == "contract"
