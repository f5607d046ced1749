"""Reads invoice documents into plain values. Needs neither Django nor a database."""

from invoices.documents.json_invoice import read_json_invoice
from invoices.documents.parsed import Adjustment, ParsedInvoice, ParsedLine, PlainPdf, UnreadableDocument
from invoices.documents.reader import MAX_DOCUMENT_BYTES, check_size, read_document, read_documents, read_file

__all__ = [
    "MAX_DOCUMENT_BYTES",
    "Adjustment",
    "ParsedInvoice",
    "ParsedLine",
    "PlainPdf",
    "UnreadableDocument",
    "check_size",
    "read_document",
    "read_documents",
    "read_file",
    "read_json_invoice",
]
