"""Saved emails give up their attachments."""

import re
from email import message_from_bytes, policy
from email.errors import MessageError
from email.message import Message

from invoices.documents import UnreadableDocument

MAX_PARTS = 200
_HEADER = re.compile(rb"^(?:from|to|subject|date|received|message-id|mime-version|content-type): ", re.I | re.M)
_PART = re.compile(rb"^content-type:", re.I | re.M)
_DOCUMENT_TYPES = ("pdf", "xml", "json")
_TRIMMINGS = ("pkcs7-signature", "pgp-signature", "vcard", "calendar")


def is_email(content: bytes) -> bool:
    starts_with_header = re.match(rb"(?:\xef\xbb\xbf)?\s*(?:From |[A-Za-z][\w-]*:)", content[:200])
    return bool(starts_with_header) and len(_HEADER.findall(content[:65_536])) >= 2


def attachments(content: bytes) -> list[tuple[str, bytes]]:
    """Each attachment's name and bytes, those of forwarded messages too. Logos and signatures are left out."""
    if len(_PART.findall(content)) > MAX_PARTS:
        raise UnreadableDocument(f"The email has more than {MAX_PARTS} parts. Upload its attachments themselves.")
    try:
        message = message_from_bytes(content.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy.default)
        found = [
            (part.get_filename() or f"attachment.{part.get_content_subtype()}", part.get_payload(decode=True))
            for part in message.walk()
            if _is_attachment(part)
        ]
    except (MessageError, ValueError, LookupError, AttributeError, RecursionError) as error:
        # The standard parser raises all of these on malformed headers.
        raise UnreadableDocument("The email is damaged, and cannot be opened.") from error
    if not found:
        raise UnreadableDocument("The email has no attachment. If the invoice is in its text, print that to a PDF.")
    return [(name, data if isinstance(data, bytes) else b"") for name, data in found]


def _is_attachment(part: Message) -> bool:
    subtype = part.get_content_subtype()
    if part.is_multipart() or subtype.endswith(_TRIMMINGS):
        return False
    if part.get_content_maintype() == "image" and part["Content-ID"]:
        return part.get_content_disposition() == "attachment"
    return bool(part.get_filename()) or subtype.endswith(_DOCUMENT_TYPES)
