"""The only door to pdfium, which is not thread-safe: a document is used, and closed, under one process-wide lock."""

import re
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import TYPE_CHECKING

from invoices.documents.parsed import UnreadableDocument

if TYPE_CHECKING:
    from pypdfium2 import PdfDocument

MAX_PAGES_READ = 40
MAX_ATTACHMENTS = 50
MAX_UNPACKED_BYTES = 100 * 1024 * 1024

_STREAM_START = re.compile(rb"(?<!end)stream\r?\n")
_pdfium_lock = threading.RLock()


def is_pdf(content: bytes) -> bool:
    return b"%PDF-" in content[:1024]


@contextmanager
def open_pdf(content: bytes) -> Iterator["PdfDocument"]:
    """Open a PDF. Keep no pdfium object beyond the block, and close pages inside it."""
    import pypdfium2  # slow to load, and most commands never need it

    with _pdfium_lock:
        try:
            with closing(pypdfium2.PdfDocument(content)) as document:
                yield document
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
                raise UnreadableDocument("The PDF is encrypted. Ask the vendor for a copy with no password.") from error
            raise UnreadableDocument("The PDF is damaged or incomplete, and cannot be opened.") from error


def page_texts(document: "PdfDocument") -> list[str]:
    """The text of each page; of a long document, only the first and last pages, where the figures stand."""
    numbers = list(range(len(document)))
    if len(numbers) > MAX_PAGES_READ:
        del numbers[MAX_PAGES_READ // 2 : -MAX_PAGES_READ // 2]
    texts = []
    for number in numbers:
        with closing(document[number]) as page, closing(page.get_textpage()) as text:
            texts.append(text.get_text_range())
    return texts


def check_unpacked_size(content: bytes) -> None:
    """pdfium inflates a stream whole before it tells its size, so the streams are measured here first."""
    room = MAX_UNPACKED_BYTES
    for stream in _STREAM_START.split(content)[1:]:
        with suppress(zlib.error):
            # Again, for as long as the result is itself compressed.
            while stream := zlib.decompressobj().decompress(stream, room + 1):
                if (room := room - len(stream)) < 0:
                    raise UnreadableDocument(f"The PDF unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB.")


def xml_attachments(document: "PdfDocument", *, limit: int) -> list[tuple[str, bytes]]:
    """The attached XML files, which together may hold `limit` bytes."""
    found = []
    for index in range(min(document.count_attachments(), MAX_ATTACHMENTS)):
        attachment = document.get_attachment(index)
        name = attachment.get_name()
        if name.lower().endswith(".xml"):
            data = attachment.get_data()
            limit -= len(data)
            if limit < 0:
                raise UnreadableDocument(f"The PDF's attachment {name} unpacks to more than the size limit.")
            found.append((name, bytes(data)))
    return found
