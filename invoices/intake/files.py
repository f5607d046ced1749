"""Taking in files, for the console, the command, the mailbox and the API alike."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from itertools import groupby

from django.core.files.uploadedfile import UploadedFile

from core.access import require
from core.errors import Refusal
from core.models import User
from core.stepwise import store_once
from invoices.documents import MAX_DOCUMENT_BYTES, UnreadableDocument
from invoices.intake.reading import read_any
from invoices.intake.recognition import Recognised, hotel_marks, recognise
from invoices.intake.unpacking import Unpacked, unpack
from invoices.models import Invoice, Original, Paper
from invoices.papers.selectors import bills_in, papers_in
from invoices.papers.storing import store_file
from invoices.rules.duplicates import same_number
from invoices.services.intake import File, unreadable


@dataclass(frozen=True)
class Taken:
    """What became of one document: it has an invoice, a paper or a refusal. One file may give several."""

    name: str
    invoice: Invoice | None = None
    refusal: Refusal | None = None
    original: Original | None = None
    paper: Paper | None = None

    @property
    def note(self) -> str:
        """A sentence, where it did not simply become an invoice."""
        if paper := self.paper:
            whose = f"with {paper.vendor}" if paper.vendor else "with no vendor"
            doubt = " Its kind is in doubt: have a person look at it." * paper.kind_in_doubt
            return f"No bill. It is filed {whose}, as a {paper.get_kind_display().lower()}.{doubt}"
        if self.invoice and self.original and self.invoice.original_id != self.original.id:
            return f"Kept with {self.invoice}, which also came as another file."
        return ""


def take_files(files: Iterable[Unpacked], *, actor: User | None, now: datetime) -> Iterator[Taken]:
    """Store and review each file in a transaction of its own, so that a bad one does not stop the rest."""
    return (taken for _, became in take_each(files, actor=actor, now=now) for taken in became)


def take_each(
    files: Iterable[Unpacked], *, actor: User | None, now: datetime
) -> Iterator[tuple[Unpacked, list[Taken]]]:
    """As `take_files`, giving each file as it was sent, with all that it held."""
    require(actor, "invoices.add_invoice")
    hotel = hotel_marks()
    for sent, together in _sent_together(files):
        read: dict[int, tuple[File, list[Recognised]]] = {}
        results: dict[int, Original | Refusal] = {}
        for place, (name, content) in together.items():
            try:
                read[place] = _read(name, content, hotel)
            except UnreadableDocument as error:
                results[place] = unreadable(error)
        proposals = [each.proposal for _, readings in read.values() for each in readings]
        stated = [proposal.document.number for proposal in proposals if not proposal.sheets]
        # Pages go first and wait for their XML, so that neither is approved before the two have been compared.
        for place in sorted(read, key=lambda place: not read[place][1][0].proposal.sheets):
            file, readings = read[place]
            store = partial(store_file, file, [_beside(stated, each) for each in readings], actor=actor, now=now)
            try:
                results[place] = store_once(Original, b"file %d %b" % (place, file.content), store)
            except Refusal as refusal:
                results[place] = refusal
        became = []
        for place, (name, _) in together.items():
            result = results[place]
            became += [Taken(name, refusal=result)] if isinstance(result, Refusal) else taken_from(name, result)
        yield sent, became


def taken_from(name: str, original: Original) -> list[Taken]:
    """What a stored file has become by now. A picture becomes more once it has been read."""
    bills = [Taken(name, invoice, original=original) for invoice in bills_in(original)]
    if bills and bills[0].invoice and bills[0].invoice.review_id is None:
        return bills
    papers = [Taken(name, original=original, paper=paper) for paper in papers_in(original)]
    # A repeated request may come after a person has discarded what the first one stored.
    return [*bills, *papers] or [Taken(name, original.invoices.order_by("id").last(), original=original)]


def uploaded(uploads: Iterable[UploadedFile]) -> Iterator[tuple[str, bytes]]:
    """One at a time, and of an oversized file only enough to refuse it."""
    return ((upload.name or "", upload.read(MAX_DOCUMENT_BYTES + 1)) for upload in uploads)


def _sent_together(files: Iterable[Unpacked]) -> Iterator[tuple[Unpacked, dict[int, Unpacked]]]:
    """Each mail, archive or single file with its documents, by their place among all the documents."""
    opened: tuple[int, Unpacked] = (-1, ("", b""))

    def noted() -> Iterator[Unpacked]:
        nonlocal opened
        for opened in enumerate(files):
            yield opened[1]

    return ((sent, dict(documents)) for (_, sent), documents in groupby(enumerate(unpack(noted())), lambda _: opened))


def _read(name: str, content: bytes | UnreadableDocument, hotel: Collection[str]) -> tuple[File, list[Recognised]]:
    proposals = read_any(name, content, hotel)
    assert isinstance(content, bytes)
    return File(name, content), [recognise(proposal, hotel, content) for proposal in proposals]


def _beside(stated: Sequence[str], reading: Recognised) -> Recognised:
    """A page whose XML is about to be stored is not taken on trust."""
    has_data = any(same_number(reading.proposal.document.number, number) for number in stated)
    return replace(reading, is_sure=False) if has_data else reading
