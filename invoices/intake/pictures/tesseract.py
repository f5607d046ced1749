"""The OCR engine: finding it, fetching it, and running it."""

import os
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from invoices.documents import UnreadableDocument

# By the names of the page reader's languages.
LANGUAGES = {
    "en": "eng", "de": "deu", "fr": "fra", "es": "spa", "it": "ita", "pt": "por", "nl": "nld", "pl": "pol",
    "sv": "swe", "tr": "tur", "ru": "rus", "zh": "chi_sim", "ja": "jpn",
}  # fmt: skip
SECONDS = 60


class Found(NamedTuple):
    text: str
    left: int
    right: int
    middle: float  # from the top
    sure: float


@dataclass(frozen=True)
class Tesseract:
    program: str
    languages: frozenset[str]

    @classmethod
    def at(cls, program: str | Path) -> "Tesseract | None":
        """None if it does not run, or has no English, which every picture is first read in."""
        try:
            done = subprocess.run([program, "--list-langs"], capture_output=True, text=True, timeout=SECONDS)
        except (OSError, subprocess.TimeoutExpired):
            return None
        languages = frozenset(done.stdout.split()) & frozenset(LANGUAGES.values())
        return cls(str(program), languages) if "eng" in languages else None

    @property
    def lacks(self) -> list[str]:
        return sorted(set(LANGUAGES.values()) - self.languages)

    def read(self, picture: bytes, language: str) -> Iterator[Found]:
        """The words of a picture that holds plain lines of dark text."""
        options = ["--psm", "6", "--dpi", "300", "-c", "tessedit_do_invert=0", "-c", "tessedit_create_tsv=1"]
        try:
            done = subprocess.run(
                [self.program, "stdin", "stdout", "-l", language, *options],
                input=picture,
                capture_output=True,
                check=True,
                timeout=SECONDS,
                env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # more threads cost more than they save
            )
        except (OSError, subprocess.SubprocessError) as error:
            raise UnreadableDocument("OCR could not read the picture. Type the figures from the page.") from error
        for line in done.stdout.decode(errors="replace").splitlines()[1:]:
            *_, left, top, width, height, sure, text = line.split("\t")
            if text.strip():
                middle = int(top) + int(height) / 2
                yield Found(text.strip(), int(left), int(left) + int(width), middle, float(sure) / 100)
