"""What a raw message says of itself. It is parsed in a child process, so this needs no Django."""

import hashlib
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email import message_from_bytes, policy
from email.message import EmailMessage, MIMEPart
from email.parser import BytesHeaderParser
from email.utils import parseaddr, parsedate_to_datetime

from lxml import etree

from core.confined import ReadersBusy
from invoices.documents.child import in_child

HEAD_BYTES = 65_536
LONGEST_LINE = 300
LONGEST_TEXT = 50_000
_BLOCKS = ("p", "div", "br", "tr", "li", "h1", "h2", "h3", "h4", "blockquote")


@dataclass(frozen=True)
class Letter:
    fingerprint: str  # the same for each copy, whatever headers a server has added on the way
    sender: str = ""
    sender_name: str = ""
    subject: str = ""
    sent_at: datetime | None = None
    text: str = ""


def letter_of(raw: bytes) -> Letter:
    """As much as can be read, which for a broken message may be nothing."""
    try:
        return in_child(_whole, raw)
    except ReadersBusy:
        raise
    except Exception:
        return heading_of(raw, identity=raw)


def heading_of(raw: bytes, *, identity: bytes) -> Letter:
    """From the headers alone. `identity` stands for the rest in the fingerprint."""
    head, digest = raw[:HEAD_BYTES], hashlib.sha256(identity).digest()
    try:
        return in_child(_heading, head, digest)
    except ReadersBusy:
        raise
    except Exception:
        return Letter(hashlib.sha256(head + digest).hexdigest())


def one_line(text: str) -> str:
    return _printable(" ".join(text.split()))[:LONGEST_LINE]


def _heading(head: bytes, digest: bytes) -> Letter:
    return _letter(BytesHeaderParser(policy=policy.default).parsebytes(head), "", [digest])


def _whole(raw: bytes) -> Letter:
    message = message_from_bytes(raw.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy.default)
    text = _text(message)
    # Some scanners and billing programs give every message one id, so the files count too. A server may redo the
    # text, so that counts only where there is nothing else.
    files = [
        hashlib.sha256(_payload(part).replace(b"\r\n", b"\n")).digest()
        for part in message.walk()
        if not part.is_multipart() and (part.get_filename() or part.get_content_subtype() not in ("plain", "html"))
    ]
    return _letter(message, text, sorted(files) or ["".join(text.split()).encode()])


def _letter(message: EmailMessage, text: str, contents: list[bytes]) -> Letter:
    name, sender = map(one_line, parseaddr(_header(message, "From")))
    subject, sent_at = one_line(_header(message, "Subject")), _moment(_header(message, "Date"))
    marks = (one_line(_header(message, "Message-ID")), sender.lower(), subject, str(sent_at))
    fingerprint = hashlib.sha256(b"\0".join([*map(str.encode, marks), *contents])).hexdigest()
    return Letter(fingerprint, sender, name, subject, sent_at, text)


def _header(message: EmailMessage, name: str) -> str:
    try:
        return str(message.get(name, ""))
    except Exception:  # the standard parser raises many kinds on a malformed header
        return next((value for key, value in message.raw_items() if key.lower() == name.lower()), "")


def _moment(written: str) -> datetime | None:
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(written)
        if 1970 < moment.year < 3000:
            return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    return None


def _payload(part: MIMEPart) -> bytes:
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _text(message: EmailMessage) -> str:
    for kind in ("plain", "html"):
        if (body := message.get_body((kind,))) is None:
            continue
        try:
            text = _payload(body).decode(body.get_content_charset() or "utf-8", errors="replace")
        except (LookupError, ValueError):
            text = _payload(body).decode(errors="replace")
        lines = (_without_markup(text) if kind == "html" else text)[:LONGEST_TEXT].expandtabs(4).splitlines()
        if text := re.sub(r"\n{3,}", "\n\n", "\n".join(_printable(line).rstrip() for line in lines)).strip():
            return text[:LONGEST_TEXT]
    return ""


def _without_markup(page: str) -> str:
    root = etree.fromstring(" ".join(page.split()).encode(errors="replace"), etree.HTMLParser(encoding="utf-8"))
    if root is None:
        return ""
    etree.strip_elements(root, "head", "script", "style", etree.Comment, with_tail=False)
    pieces = []
    for event, element in etree.iterwalk(root, events=("start", "end")):
        gap = "\n" if element.tag in _BLOCKS else " " * (element.tag in ("td", "th"))
        pieces.append(element.text or "" if event == "start" else gap + (element.tail or ""))
    return "\n".join(line.strip() for line in "".join(pieces).splitlines())


def _printable(text: str) -> str:
    """PostgreSQL takes no NUL and no half of a surrogate pair, and a direction mark can disguise a name."""
    return "".join(char if char.isprintable() else " " * char.isspace() for char in text)
