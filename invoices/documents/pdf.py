"""The only door to pdfium, which is not thread-safe and has no limits of its own. Call it through `in_child`."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from invoices.documents.parsed import UnreadableDocument

if TYPE_CHECKING:
    from pypdfium2 import PdfDocument

MAX_PAGES_READ = 40
MAX_ATTACHMENTS = 50


def is_pdf(content: bytes) -> bool:
    return b"%PDF-" in content[:1024]


@contextmanager
def open_pdf(content: bytes) -> Iterator["PdfDocument"]:
    """Open a PDF. Keep no pdfium object beyond the block, and close pages inside it."""
    import pypdfium2  # slow to load, and most commands never need it

    try:
        with closing(pypdfium2.PdfDocument(content)) as document:
            yield document
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise UnreadableDocument("The PDF is encrypted. Ask the vendor for a copy with no password.") from error
        raise UnreadableDocument("The PDF is damaged or incomplete, and cannot be opened.") from error


def page_count(content: bytes) -> int:
    with open_pdf(content) as document:
        return len(document)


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
