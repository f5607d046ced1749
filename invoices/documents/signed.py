"""Takes a file out of its CAdES signature (.p7m). The signature is not checked."""

import base64
import re

from invoices.documents.parsed import UnreadableDocument

MOST_SIGNATURES = 3
_SIGNED_DATA = bytes.fromhex("06092a864886f70d010702")
_ARMOUR = re.compile(rb"-----[A-Z0-9 ]+-----")


def is_signed(content: bytes) -> bool:
    if content.startswith(b"0"):
        return _SIGNED_DATA in content[:20]
    start = re.match(rb"M[A-Za-z0-9+/]{27}", _ARMOUR.sub(b"", content[:100]).lstrip())
    return start is not None and _SIGNED_DATA in base64.b64decode(start[0])


def signed_content(content: bytes) -> bytes:
    """What was signed, from DER or base64. Empty if the signature is detached."""
    from asn1crypto import cms  # slow to load, and few files are signed

    for _ in range(MOST_SIGNATURES):
        if not is_signed(content):
            break
        try:
            der = content if content.startswith(b"0") else base64.b64decode(_ARMOUR.sub(b"", content))
            content = bytes(cms.ContentInfo.load(der)["content"]["encap_content_info"]["content"].native or b"")
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
            raise UnreadableDocument("The signed file is damaged or incomplete, and cannot be opened.") from error
    return content
