"""Which Tesseract reads pictures: the one that BACKDESK_OCR names, the machine's own, or one that was fetched."""

import shutil
from functools import cache

from django.conf import settings

from core import programs
from invoices.intake.pictures.tesseract import Tesseract

NO_OCR = "This is a picture, and no OCR is installed. Type the figures from it."


def engine() -> Tesseract | None:
    """The one with most languages. It is looked for anew each time, so one installed later is found."""
    if settings.OCR == "off":
        return None
    fetched = (str(folder / "tesseract") for folder in programs.fetched("tesseract"))
    paths = [settings.OCR] if settings.OCR else [shutil.which("tesseract"), *fetched]
    return min(filter(None, map(_at, filter(None, paths))), key=lambda found: len(found.lacks), default=None)


def install() -> str:
    """Fetch it, unless one with every language is here or the operator has chosen. Gives the reason if that fails."""
    if settings.OCR or ((found := engine()) and not found.lacks):
        return ""
    try:
        programs.fetch("tesseract", "5.*", "Tesseract, which reads scans and photos (250 MB)")
    except programs.NotFetched as error:
        return str(error)[:200]
    return ""


@cache
def _at(path: str) -> Tesseract | None:
    return Tesseract.at(path)
