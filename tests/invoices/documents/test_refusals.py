import contextlib
import json
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from invoices.documents import MAX_DOCUMENT_BYTES, PlainPdf, UnreadableDocument, read_document, read_json_invoice
from invoices.intake.reading import read_any
from tests.invoices.documents.files import cii, cii_line, json_body, json_file, pdf, ubl, ubl_line

ENTITIES = '<!DOCTYPE Invoice [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><Invoice><ID>&b;</ID></Invoice>'
HYBRID = pdf("Total 2,160.00", attached={"factur-x.xml": cii(cii_line())})

REFUSED = {
    "is empty": lambda: b" \n",
    "larger than the limit of 20 MB": lambda: b"<" * (MAX_DOCUMENT_BYTES + 1),
    "named as a PDF but is not one": lambda: b"Dear customer",
    "declares a DOCTYPE or entities": ENTITIES.encode,
    "DOCTYPE or entities, which": lambda: ENTITIES.encode("utf-16"),
    "XML is nested too deeply": lambda: b"<a>" * 100_000,
    "The XML is broken": lambda: ubl()[:-30],
    "is a <Order>, not a UBL": lambda: b"<Order/>",
    "states no number and no date and no seller and no total": lambda: b"<Invoice/>",
    "<TaxAmount> on line 11 is not a number: 'NaN'": lambda: ubl(tax="NaN"),
    "is too large": lambda: ubl(total="1e30"),
    "is not a date": lambda: ubl().replace(b"2026-09-15", b"2026-02-30"),
    "is encrypted": lambda: pdf(password="secret"),
    "damaged or incomplete": lambda: HYBRID[:300],
    "attachment factur-x.xml cannot be read. The XML declares": lambda: pdf(
        attached={"factur-x.xml": ENTITIES.encode()}
    ),
    "unpacks to more than": lambda: pdf(attached={"factur-x.xml": b" " * (MAX_DOCUMENT_BYTES + 1)}),
    "several different invoices": lambda: pdf(attached={"a.xml": cii(), "b.xml": cii(number="MER-2")}),
    "The JSON is broken": lambda: json_file()[:-5],
    "nested too deeply": lambda: b"[" * 200_000,
    "'total' is given twice": lambda: b'{"total": 1, "total": 2}',
    "must be one invoice": lambda: b"[]",
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_refusal_gives_its_reason(reason):
    with pytest.raises(UnreadableDocument) as refusal:
        read_document(REFUSED[reason](), "invoice.pdf")
    assert reason in refusal.value.message
    assert not isinstance(refusal.value, PlainPdf)


@pytest.mark.parametrize("attached", [None, {"hours.xml": b"<hours/>", "logo.png": b"\x89PNG"}])
def test_a_pdf_with_no_invoice_data_is_told_apart(attached):
    with pytest.raises(PlainPdf):
        read_document(pdf("Total 5.00", attached=attached), "scan.pdf")


def test_json_faults_are_all_named_by_field():
    lines = [{"description": "Linen\x00", "quantity": "1,024", "unit_price": True, "tax_rate": "800"}]
    with pytest.raises(UnreadableDocument) as refusal:
        read_json_invoice(json_body(number=" ", issue_date="09/10/2026", ibam="DE01", type="bill", lines=lines))
    assert refusal.value.fields == {
        "lines[0].description": "holds a character that is not text",
        "lines[0].quantity": "is ambiguous: write '1,024' as 1024 or 1.024",
        "lines[0].unit_price": 'must be a number, such as "20.00"',
        "lines[0].tax_rate": "must be a percentage from 0 to 100",
        "type": "must be invoice, credit_note, prepayment or correction, not 'bill'",
        "number": "is required",
        "issue_date": "is not a date such as 2026-09-15: '09/10/2026'",
        "ibam": "is not a known field (did you mean iban?)",
    }


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["quantity", "x"]), inner),
    max_leaves=4,
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.sampled_from([*json_body(), "charges", "due_date", "prepaid"]), ANY_JSON)
def test_any_json_value_is_read_or_refused(field, value):
    with contextlib.suppress(UnreadableDocument):
        assert read_document(json.dumps(json_body() | {field: value}).encode(), "a.json").total.is_finite()


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.sampled_from([ubl(ubl_line()), cii(cii_line()), HYBRID]), st.integers(0, 2500), st.binary(max_size=6))
def test_a_damaged_file_is_read_or_refused(content, position, damage):
    with contextlib.suppress(UnreadableDocument):
        assert read_document(content[:position] + damage + content[position + 3 :], "a").total.is_finite()


def test_many_threads_can_read_pdfs():
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda _: read_document(HYBRID, "a.pdf").total, range(200))) == {2160}


def strokes(count):
    """A small PDF whose page takes pdfium a gigabyte to hold."""
    page = zlib.compress(b"BT /F1 12 Tf 50 800 Td (Invoice 7) Tj ET\n" + b"1 1 m 2 2 l S\n" * count, 1)
    return (
        b"%%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R>>endobj\n"
        b"4 0 obj<</Length %d/Filter/FlateDecode>>stream\n%s\nendstream endobj\ntrailer<</Root 1 0 R>>"
    ) % (len(page), page)


@pytest.mark.parametrize(
    "heavy",
    [lambda: strokes(2_000_000), lambda: b"<Invoice>" + b"<b/>" * 2_000_000 + b"</Invoice>"],
    ids=["page", "xml"],
)
def test_a_document_that_needs_too_much_memory_is_refused_and_the_next_is_read(monkeypatch, heavy):
    monkeypatch.setattr("core.confined.MEGABYTES", 200)
    monkeypatch.setattr("core.confined.MEGABYTES_PER_MEGABYTE", 0)
    with pytest.raises(UnreadableDocument, match="needs more than 200 MB of memory"):
        read_any("plan", heavy())
    assert read_any("a.pdf", HYBRID)[0].document.total == 2160
