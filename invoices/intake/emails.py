"""Saved emails give up their attachments, and the photos in their text."""

import io
import math
import re
import struct
from email import message_from_bytes, policy
from email.errors import MessageError
from email.message import Message
from typing import NamedTuple

from invoices.documents import UnreadableDocument
from invoices.documents.pdf import is_pdf
from invoices.intake.trimmings import is_trimming

MAX_PARTS = 200
# Mail programs shrink a photo to 480 × 640, and a till's roll is 384 dots wide. Less than that cannot be read.
FEWEST_PIXELS, NARROWEST_PIXELS = 300_000, 380
SURE_PIXELS = 2_000_000  # a camera's or a scanner's, whatever the shape
WIDEST_PAGE, SQUARE = 1.8, 1.05  # ratios of the sides: a photo is at most 16:9, and a banner is wider
LARGEST_ICON_BYTES = 20_000
_PICTURE_FORMATS = ["PNG", "JPEG", "GIF", "WEBP", "TIFF", "BMP", "ICO"]
_HEIC_SIZE = re.compile(rb"ispe\0{4}(.{8})", re.DOTALL)
_HEADER = re.compile(rb"^(?:from|to|subject|date|received|message-id|mime-version|content-type): ", re.I | re.M)
_PART = re.compile(rb"^content-type:", re.I | re.M)
_DOCUMENT_TYPES = ("pdf", "xml", "json", "zip", "zip-compressed", "ofd")
_TRIMMINGS = ("pkcs7-signature", "pgp-signature", "vcard", "calendar", "svg+xml")


class _File(NamedTuple):
    name: str
    content: bytes
    is_inline_picture: bool


def is_email(content: bytes) -> bool:
    starts_with_header = re.match(rb"(?:\xef\xbb\xbf)?\s*(?:From |[A-Za-z][\w-]*:)", content[:200])
    return bool(starts_with_header) and len(_HEADER.findall(content[:65_536])) >= 2


def attachments(content: bytes) -> list[tuple[str, bytes]]:
    """Each attachment's name and bytes, those of forwarded messages too. Logos and signatures are left out."""
    if len(_PART.findall(content)) > MAX_PARTS:
        raise UnreadableDocument(f"The email has more than {MAX_PARTS} parts. Upload its attachments themselves.")
    try:
        message = message_from_bytes(content.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy.default)
        files = [_file(part) for part in message.walk() if _is_file(part)]
    except (MessageError, ValueError, LookupError, AttributeError, RecursionError) as error:
        # The standard parser raises all of these on malformed headers.
        raise UnreadableDocument("The email is damaged, and cannot be opened.") from error
    documents = [file for file in files if not is_trimming(file.name, file.content)]
    found = [(file.name, file.content) for file in documents if not _is_decoration(file)]
    if not found:
        but = " but pictures that look like logos" if documents else ""
        advice = "If the invoice is in its text, print that to a PDF."
        raise UnreadableDocument(f"The email has no attachment{but}. {advice}")
    return found


def _is_file(part: Message) -> bool:
    subtype = part.get_content_subtype()
    if part.is_multipart() or subtype.endswith(_TRIMMINGS):
        return False
    return bool(part.get_filename()) or part.get_content_maintype() == "image" or subtype.endswith(_DOCUMENT_TYPES)


def _file(part: Message) -> _File:
    content = part.get_payload(decode=True)
    return _File(
        name=part.get_filename() or f"attachment.{part.get_content_subtype()}",
        content=content if isinstance(content, bytes) else b"",
        is_inline_picture=part.get_content_maintype() == "image" and part.get_content_disposition() != "attachment",
    )


def _is_decoration(file: _File) -> bool:
    """A logo, a banner or an icon. A picture that is damaged or in doubt is kept, so that a person hears of it."""
    size = _picture_size(file.content)
    if size is None:
        return file.is_inline_picture and len(file.content) < LARGEST_ICON_BYTES and not is_pdf(file.content)
    width, height = size
    if width * height >= SURE_PIXELS:
        return False
    is_small = width * height < FEWEST_PIXELS or min(size) < NARROWEST_PIXELS
    return is_small or width > height * WIDEST_PAGE or max(size) < min(size) * SQUARE


def _picture_size(content: bytes) -> tuple[int, int] | None:
    if content[4:8] == b"ftyp":  # HEIC lists the sizes of its tiles, its thumbnail and the whole
        sizes = [struct.unpack(">II", found) for found in _HEIC_SIZE.findall(content[:65_536])]
        return max(sizes, key=math.prod, default=None)
    from PIL import Image  # slow to load, and most commands never need it

    try:
        with Image.open(io.BytesIO(content), formats=_PICTURE_FORMATS) as picture:
            return picture.size
    except Image.DecompressionBombError:
        return SURE_PIXELS, SURE_PIXELS
    except (OSError, SyntaxError, ValueError):
        return None
