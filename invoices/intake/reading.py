"""Any file that may hold an invoice. Needs no database."""

import io

from invoices.documents import PlainPdf, UnreadableDocument, read_document
from invoices.documents.child import in_child
from invoices.intake.pages.reader import Proposal, propose, scan

MAX_PIXELS = 60_000_000
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff")
_ADVICE = {
    (b"II*\x00", b"MM\x00*", b"GIF8", b"RIFF"): "This kind of picture cannot be shown. Save it as PDF, PNG or JPEG.",
    (b"PK\x03\x04",): "The file is an office document. Save it as a PDF. "
    "A spreadsheet of invoices is imported as the kind `invoices`.",
    (b"\xd0\xcf\x11\xe0",): "The file is an Outlook message or an old office document. Save it as .eml or as a PDF.",
}


def read_any(name: str, content: bytes | UnreadableDocument) -> Proposal:
    """An e-invoice as it is stated, or an unconfirmed reading of a plain PDF or a scan. Raises UnreadableDocument."""
    if isinstance(content, UnreadableDocument):
        raise content
    if content.startswith(_PICTURES):
        in_child(_check_picture, content)
        return scan()
    for starts, advice in _ADVICE.items():
        if content.startswith(starts):
            raise UnreadableDocument(advice)
    try:
        return Proposal(read_document(content, name))
    except PlainPdf:
        return in_child(propose, content)


def _check_picture(content: bytes) -> None:
    from PIL import Image  # slow to load, and scans are few

    too_large = UnreadableDocument(f"The picture has more than {MAX_PIXELS // 10**6} megapixels. Scan it smaller.")
    try:
        with Image.open(io.BytesIO(content), formats=["PNG", "JPEG"]) as picture:
            if picture.width * picture.height > MAX_PIXELS:
                raise too_large
            picture.verify()
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, SyntaxError, ValueError) as error:
        raise UnreadableDocument("The picture is damaged or incomplete, and cannot be opened.") from error
