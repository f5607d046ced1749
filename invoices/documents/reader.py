"""Tells the formats apart by content, never by file name, and hands the file to its reader."""

import codecs
from dataclasses import replace
from pathlib import Path

from invoices.documents import pdf
from invoices.documents.child import in_child
from invoices.documents.cii import read_cii
from invoices.documents.json_invoice import read_json_file
from invoices.documents.parsed import ParsedInvoice, PlainPdf, UnreadableDocument
from invoices.documents.printed import differing_total
from invoices.documents.ubl import read_ubl
from invoices.documents.xml import Node, parse_xml

MAX_DOCUMENT_BYTES = 20 * 1024 * 1024

_READERS = {
    "Invoice": read_ubl,
    "CreditNote": read_ubl,
    "CrossIndustryInvoice": read_cii,
    "CrossIndustryDocument": read_cii,
}
_STANDARD_ATTACHMENTS = ("factur-x.xml", "zugferd-invoice.xml", "xrechnung.xml")


class _OtherXml(UnreadableDocument):
    pass


def read_document(content: bytes, name: str) -> ParsedInvoice:
    """Read JSON, UBL, CII, ZUGFeRD 1.0 or a hybrid PDF. Raises UnreadableDocument, or PlainPdf, with the reason."""
    check_size(len(content))
    return in_child(_read_document, content, name)


def _read_document(content: bytes, name: str) -> ParsedInvoice:
    start = _first_character(content)
    if start == "<":
        return _read_xml(content)
    if start in ("{", "["):
        return read_json_file(content)
    if pdf.is_pdf(content):
        return _read_hybrid(content)
    if not start:
        raise UnreadableDocument("The file is empty.")
    if name.lower().endswith(".pdf"):
        raise UnreadableDocument("The file is named as a PDF but is not one, or its start is missing.")
    if name.lower().endswith(".csv"):
        raise UnreadableDocument("The file is a spreadsheet. Import it under Import files, or with `backdesk load`.")
    raise UnreadableDocument("The file is not a PDF, an XML e-invoice (UBL, CII, ZUGFeRD) or a JSON invoice.")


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
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return content[:4096].decode("utf-16" if wide else "utf-8-sig", errors="replace").lstrip()[:1]


def _read_xml(content: bytes) -> ParsedInvoice:
    root = _without_envelope(parse_xml(content))
    if root.name not in _READERS:
        raise _OtherXml(f"The XML is a <{root.name}>, not a UBL, CII or ZUGFeRD invoice.")
    invoice = _READERS[root.name](root)
    stated = {"number": invoice.number, "date": invoice.issue_date, "seller": invoice.seller_name}
    missing = [label for label, value in stated.items() if not value] + ["total"] * (invoice.total is None)
    if missing:
        raise UnreadableDocument(f"The invoice states no {' and no '.join(missing)}.")
    return invoice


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
            found.append(_read_xml(data))
        except UnreadableDocument as error:
            if standard or not isinstance(error, _OtherXml):
                raise UnreadableDocument(f"The PDF's attachment {name} cannot be read. {error}") from error
    if not found:
        raise PlainPdf("The PDF carries no e-invoice data.")
    if len({(invoice.number, invoice.total, invoice.accounts) for invoice in found}) > 1:
        raise UnreadableDocument("The PDF carries several different invoices. Ask the vendor for one file each.")
    return replace(found[0], printed_total=differing_total("\n".join(pages), found[0]))
