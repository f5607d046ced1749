"""A file's pages as pictures."""

import io
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from invoices.documents import UnreadableDocument
from invoices.documents.pdf import is_pdf, open_pdf

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 60_000_000
_MARKS = {
    "image/png": (0, b"\x89PNG"),
    "image/jpeg": (0, b"\xff\xd8\xff"),
    "image/tiff": (0, b"II*\x00", b"MM\x00*"),
    "image/webp": (8, b"WEBP"),
    "image/heic": (4, b"ftyphei", b"ftypmif1", b"ftyphev"),
}


def picture_type(content: bytes) -> str:
    """The media type, or "" if it is no picture that can be read."""
    return next((name for name, (at, *marks) in _MARKS.items() if content.startswith(tuple(marks), at)), "")  # type: ignore[arg-type]


def count_pictures(content: bytes) -> int:
    """A scanner's TIFF may hold several pages. Raises UnreadableDocument."""
    with _opened(content) as picture:
        picture.draft("L", (64, 64))
        picture.load()
        return getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1


def open_page(content: bytes, number: int, longest_side: int, mode: str = "L") -> "Image":
    """One page, counted from 1, no larger than `longest_side`."""
    from PIL import Image, ImageOps  # slow to load, and most commands never need it

    if not picture_type(content) and is_pdf(content):
        with open_pdf(content) as document:
            if not 1 <= number <= len(document):
                raise UnreadableDocument(f"The PDF has no page {number}.")
            with (
                closing(document[number - 1]) as page,
                closing(page.render(scale=longest_side / max(*page.get_size(), 1))) as bitmap,
            ):
                return bitmap.to_pil().convert(mode)
    with _opened(content) as picture:
        picture.seek(number - 1)
        share = min(longest_side / max(picture.size), 1)
        picture.draft(mode, (round(picture.width * share), round(picture.height * share)))
        shown = picture.convert("L") if picture.mode == "1" else picture
        shown.thumbnail((longest_side, longest_side))
        shown = ImageOps.exif_transpose(shown)
        if shown.has_transparency_data:
            shown = Image.alpha_composite(Image.new("RGBA", shown.size, "white"), shown.convert("RGBA"))
        return shown.convert(mode)


@contextmanager
def _opened(content: bytes) -> Iterator["Image"]:
    from PIL import Image

    if picture_type(content) == "image/heic":
        from pi_heif import register_heif_opener

        register_heif_opener(decode_threads=1)
    too_large = UnreadableDocument(f"The picture has more than {MAX_PIXELS // 10**6} megapixels. Scan it smaller.")
    try:
        with Image.open(io.BytesIO(content)) as picture:
            if picture.width * picture.height > MAX_PIXELS:
                raise too_large
            yield picture
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise UnreadableDocument("The picture is damaged or incomplete, and cannot be opened.") from error
