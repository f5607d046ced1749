"""Opens mails and archives, and those inside them, down to single documents. Needs no database."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from invoices.documents import UnreadableDocument, check_size, read_file
from invoices.documents.child import in_child
from invoices.intake.archives import Budget, is_archive, members
from invoices.intake.archives import Unpacked as Unpacked
from invoices.intake.emails import attachments, is_email

MAX_DEPTH = 4
LONGEST_NAME = 255


def from_disk(paths: Iterable[str]) -> Iterator[Unpacked]:
    for path in paths:
        try:
            yield path, read_file(Path(path))
        except UnreadableDocument as error:
            yield path, error


def unpack(files: Iterable[Unpacked]) -> Iterator[Unpacked]:
    """Each document with its name, such as "mail.eml/may.zip/invoice.pdf"; or the reason why a file gave none.

    All the files share one budget, so that nesting cannot multiply it.
    """
    return _unpack(files, Budget(), 0)


def _unpack(files: Iterable[Unpacked], budget: Budget, depth: int) -> Iterator[Unpacked]:
    for name, content in files:
        try:
            inside = _opened(content, budget, depth) if isinstance(content, bytes) else None
        except UnreadableDocument as error:
            yield name, error
            continue
        if inside is None:
            yield name, content
        else:
            yield from _unpack(((f"{name}/{_plain(inner)}", data) for inner, data in inside), budget, depth + 1)


def _opened(content: bytes, budget: Budget, depth: int) -> Sequence[Unpacked] | None:
    """What a mail or an archive holds. None for any other file."""
    check_size(len(content))
    if not (is_archive(content) or is_email(content)):
        return None
    if depth >= MAX_DEPTH:
        raise UnreadableDocument(f"Mails and archives are opened only {MAX_DEPTH} deep. Upload this one itself.")
    if is_archive(content):
        found, left = in_child(members, content, budget)
        budget.files, budget.size = left.files, left.size
        if isinstance(found, str):
            raise UnreadableDocument(found)
        return found
    attached = in_child(attachments, content)
    # A mail gives no more than its own size, so a folder of saved mails costs nothing.
    if depth:
        budget.spend(len(attached), sum(len(data) for _, data in attached))
    return attached


def _plain(name: str) -> str:
    """A stranger's name for a file, fit to be shown and stored."""
    printable = "".join(filter(str.isprintable, name[-LONGEST_NAME:]))
    return "/".join(part for part in printable.split("/") if part.strip(".")) or "file"
