"""Tells the formats apart by content, never by file name, and hands the file to its reader."""

from dataclasses import replace
from pathlib import Path

from invoices.documents import pdf
from invoices.documents.child import in_child
from invoices.documents.cii import read_cii
from invoices.documents.fapiao import read_fapiao
from invoices.documents.fatturapa import read_fatturapa
from invoices.documents.json_invoice import read_json_file
from invoices.documents.ksef import read_ksef
from invoices.documents.parsed import ParsedInvoice, PlainPdf, UnreadableDocument
from invoices.documents.printed import differing_total
from invoices.documents.signed import is_signed, signed_content
from invoices.documents.ubl import read_ubl
from invoices.documents.upd import read_upd
from invoices.documents.values import LARGEST
from invoices.documents.xml import Node, as_text, parse_xml

MAX_DOCUMENT_BYTES = 20 * 1024 * 1024

_READERS = {
    "Invoice": read_ubl,
    "CreditNote": read_ubl,
    "CrossIndustryInvoice": read_cii,
    "CrossIndustryDocument": read_cii,
    "EInvoice": read_fapiao,
    "eInvoice": read_fapiao,
    "Файл": read_upd,
    "Faktura": read_ksef,
}
_LOTS = ("FatturaElettronica", "FatturaElettronicaSemplificata")
_SYNTAXES = "UBL, CII, ZUGFeRD, fapiao, UPD, FatturaPA or KSeF"
_TOO_LARGE = "The invoice's figures come to an amount that is too large."
_STANDARD_ATTACHMENTS = ("factur-x.xml", "zugferd-invoice.xml", "xrechnung.xml")


class _OtherXml(UnreadableDocument):
    pass


def read_document(content: bytes, name: str) -> ParsedInvoice:
    """Read an e-invoice, a JSON invoice or a hybrid PDF. Raises UnreadableDocument, or PlainPdf, with the reason."""
    first, *others = read_documents(content, name)
    if others:
        raise UnreadableDocument(f"The file holds {len(others) + 1} invoices, and only one can be taken here.")
    return first


def read_documents(content: bytes, name: str) -> list[ParsedInvoice]:
    """Every bill in the file: one, or those of an Italian lot. Raises as `read_document` does."""
    check_size(len(content))
    return in_child(_read_documents, content, name)


def _read_documents(content: bytes, name: str) -> list[ParsedInvoice]:
    if is_signed(content):
        if _first_character(inner := signed_content(content)) == "<":
            return _read_xml(inner)
        if not pdf.is_pdf(content):
            raise UnreadableDocument("The file is a signature with no XML invoice in it. Upload the invoice itself.")
    start = _first_character(content)
    if start == "<":
        return _read_xml(content)
    if start in ("{", "["):
        return [read_json_file(content)]
    if pdf.is_pdf(content):
        return [_read_hybrid(content)]
    if not start:
        raise UnreadableDocument("The file is empty.")
    if name.lower().endswith(".pdf"):
        raise UnreadableDocument("The file is named as a PDF but is not one, or its start is missing.")
    if name.lower().endswith(".csv"):
        raise UnreadableDocument("The file is a spreadsheet. Import it under Import files, or with `backdesk load`.")
    raise UnreadableDocument("The file is not a PDF, an XML e-invoice or a JSON invoice.")


def read_file(path: Path) -> bytes:
    """A file's content, without loading one that is over the limit."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_DOCUMENT_BYTES + 1)
    except OSError as error:
        raise UnreadableDocument(f"The file cannot be opened: {error.strerror}.") from error
    check_size(len(content))
    return content


def check_size(size: int) -> None:
    if size > MAX_DOCUMENT_BYTES:
        raise UnreadableDocument(f"The file is larger than the limit of {MAX_DOCUMENT_BYTES // 2**20} MB.")


def _first_character(content: bytes) -> str:
    return as_text(content[:4096]).lstrip()[:1]


def _read_xml(content: bytes) -> list[ParsedInvoice]:
    root = _without_envelope(parse_xml(content))
    if root.name not in _READERS and root.name not in _LOTS:
        raise _OtherXml(f"The XML is a <{root.name}>, not a {_SYNTAXES} invoice.")
    try:
        invoices = read_fatturapa(root) if root.name in _LOTS else [_READERS[root.name](root)]
    except ArithmeticError as error:
        raise UnreadableDocument(_TOO_LARGE) from error
    for place, invoice in enumerate(invoices, 1):
        _check(invoice, f"Invoice {place} of the file" if invoices[1:] else "The invoice")
    return invoices


def _check(invoice: ParsedInvoice, called: str) -> None:
    stated = {"number": invoice.number, "date": invoice.issue_date, "seller": invoice.seller_name}
    missing = [label for label, value in stated.items() if not value] + ["total"] * (invoice.total is None)
    if missing:
        raise UnreadableDocument(f"{called} states no {' and no '.join(missing)}.")
    # Each stated figure is below the limit, but those worked out from them need not be.
    sums = (invoice.total, invoice.tax_total, invoice.prepaid, invoice.withheld, invoice.payable)
    if any(abs(amount) >= LARGEST for amount in (*sums, *(line.amount for line in invoice.lines)) if amount):
        raise UnreadableDocument(_TOO_LARGE)


def _without_envelope(root: Node) -> Node:
    """Peppol access points deliver the invoice inside a business document envelope."""
    if root.name == "StandardBusinessDocument":
        return next((inner for name in _READERS for inner in root.all(name)), root)
    return root


def _read_hybrid(content: bytes) -> ParsedInvoice:
    with pdf.open_pdf(content) as document:
        attached = pdf.xml_attachments(document, limit=MAX_DOCUMENT_BYTES)
        pages = pdf.page_texts(document) if attached else []
    standard = [(name, data) for name, data in attached if name.lower() in _STANDARD_ATTACHMENTS]
    found = []
    for name, data in standard or attached:
        try:
            found += _read_xml(data)
        except UnreadableDocument as error:
            if standard or not isinstance(error, _OtherXml):
                raise UnreadableDocument(f"The PDF's attachment {name} cannot be read. {error}") from error
    if not found:
        raise PlainPdf("The PDF carries no e-invoice data.")
    if len({(invoice.number, invoice.total, invoice.accounts) for invoice in found}) > 1:
        raise UnreadableDocument("The PDF carries several different invoices. Ask the vendor for one file each.")
    return replace(found[0], printed_total=differing_total("\n".join(pages), found[0]))
