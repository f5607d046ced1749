"""Taking in files, for the console, the command and the API alike."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from django.core.files.uploadedfile import UploadedFile

from core.access import require
from core.errors import Refusal
from core.models import User
from core.stepwise import store_once
from invoices.documents import MAX_DOCUMENT_BYTES, UnreadableDocument
from invoices.intake.reading import read_any
from invoices.intake.recognition import recognise
from invoices.intake.unpacking import Unpacked, unpack
from invoices.models import Invoice
from invoices.services.intake import File, receive, unreadable


@dataclass(frozen=True)
class Taken:
    """What became of one document: it has either an invoice or a refusal."""

    name: str
    invoice: Invoice | None = None
    refusal: Refusal | None = None


def take_files(files: Iterable[Unpacked], *, actor: User | None, now: datetime) -> Iterator[Taken]:
    """Store and review each document in a transaction of its own, so that a bad one does not stop the rest."""
    require(actor, "invoices.add_invoice")
    for place, (name, content) in enumerate(unpack(files)):
        try:
            proposal = read_any(name, content)[0]
            assert isinstance(content, bytes)
            document, vendor = recognise(proposal) if proposal.document.unconfirmed else (proposal.document, None)
            store = partial(receive, document=document, file=File(name, content), vendor=vendor, actor=actor, now=now)
            invoice = store_once(Invoice, b"%d %b" % (place, content), store)
        except UnreadableDocument as error:
            yield Taken(name, refusal=unreadable(error))
        except Refusal as refusal:
            yield Taken(name, refusal=refusal)
        else:
            yield Taken(name, invoice)


def uploaded(uploads: Iterable[UploadedFile]) -> Iterator[tuple[str, bytes]]:
    """One at a time, and of an oversized file only enough to refuse it."""
    return ((upload.name or "", upload.read(MAX_DOCUMENT_BYTES + 1)) for upload in uploads)
