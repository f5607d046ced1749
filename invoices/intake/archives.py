"""ZIP archives give up their files. Nothing is written to disk. Call `members` through `in_child`."""

import io
import re
import zlib
from contextlib import suppress
from dataclasses import dataclass
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from invoices.documents import MAX_DOCUMENT_BYTES, UnreadableDocument, check_size
from invoices.documents.xml import peek
from invoices.intake.trimmings import is_clutter, is_trimming

MAX_FILES = 1000
MAX_UNPACKED_BYTES = 100 * 2**20
_OFFICE_PARTS = frozenset({"[Content_Types].xml", "content.xml", "Index/Document.iwa"})
_OFD_ATTACHMENT = re.compile(r"/attach\w*/.*\.xml$", re.IGNORECASE)
_NO_DATA = "The OFD file carries no invoice data. Ask the vendor for the fapiao's XML or PDF."
_ENCRYPTED, _UTF8 = 0x1, 0x800
# The standard library raises all of these on a damaged archive.
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, OverflowError, OSError, NotImplementedError)
# Windows writes names in its own code page, and does not say which. Each is taken if the name then reads as words.
_CODE_PAGES = {"utf-8": r".*", "cp866": r"(?=.*[А-яЁё]{3})[ -~А-яЁё№]*", "gb2312": r".*"}

Unpacked = tuple[str, bytes | UnreadableDocument]


@dataclass
class Budget:
    """What may still be unpacked from one upload."""

    files: int = MAX_FILES
    size: int = MAX_UNPACKED_BYTES

    def spend(self, files: int, size: int) -> None:
        if files > self.files or size > self.size:
            limit = f"{MAX_FILES:,} files" if files > self.files else f"{MAX_UNPACKED_BYTES // 2**20} MB"
            raise UnreadableDocument(f"With this file the upload unpacks to more than {limit}. Send it in parts.")
        self.files -= files
        self.size -= size


def is_archive(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def members(content: bytes, budget: Budget) -> tuple[list[Unpacked] | str | None, Budget]:
    """Each file's name with its bytes or its fault, and the budget that is left.

    In place of the list come the reason why it is empty, or None for an office document, which is no archive of bills.
    """
    try:
        archive = ZipFile(io.BytesIO(content))
    except _DAMAGE as error:
        raise UnreadableDocument("The archive is damaged or incomplete, and cannot be opened.") from error
    with archive:
        names = set(archive.namelist())
        if names & _OFFICE_PARTS:
            return None, budget
        listed = [(name, info) for info in archive.infolist() if (name := _name(info)) and not name.endswith("/")]
        listed = [(name, info) for name, info in listed if not is_clutter(name)]
        if is_ofd := "OFD.xml" in names:
            listed = [(name, info) for name, info in listed if _OFD_ATTACHMENT.search(name)]
        # No more of a file is read than it declares.
        budget.spend(len(listed), sum(info.file_size for _, info in listed if info.file_size <= MAX_DOCUMENT_BYTES))
        found = [(name, _read(archive, info)) for name, info in listed]
    if is_ofd:
        return [(name.rpartition("/")[2], data) for name, data in found if not _is_other_xml(data)] or _NO_DATA, budget
    kept = [(name, data) for name, data in found if not (isinstance(data, bytes) and is_trimming(name, data))]
    return kept or "The archive holds no document.", budget


def _is_other_xml(data: bytes | UnreadableDocument) -> bool:
    return isinstance(data, bytes) and peek(data).name not in ("EInvoice", "eInvoice")


def _name(info: ZipInfo) -> str:
    name = info.filename
    if not info.flag_bits & _UTF8:
        for encoding, words in _CODE_PAGES.items():
            with suppress(UnicodeError):
                if re.fullmatch(words, decoded := name.encode("cp437").decode(encoding)):
                    name = decoded
                    break
    return name.replace("\\", "/")


def _read(archive: ZipFile, info: ZipInfo) -> bytes | UnreadableDocument:
    if info.flag_bits & _ENCRYPTED:
        return UnreadableDocument("The file needs a password. Unpack the archive, and upload its files.")
    # The other methods cannot be stopped at the declared size.
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        return UnreadableDocument("The file is packed in an unusual way. Unpack the archive, and upload its files.")
    try:
        check_size(info.file_size)
        with archive.open(info) as file:
            return file.read(info.file_size + 1)
    except UnreadableDocument as error:
        return error
    except _DAMAGE:
        return UnreadableDocument("The file is damaged in its archive, and cannot be unpacked.")
