"""The OCR engine: finding it, fetching it, and running it."""

import io
import os
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from invoices.documents import UnreadableDocument

# By the names of the page reader's languages.
LANGUAGES = {
    "en": "eng", "de": "deu", "fr": "fra", "es": "spa", "it": "ita", "pt": "por", "nl": "nld", "pl": "pol",
    "sv": "swe", "tr": "tur", "ru": "rus", "zh": "chi_sim",
}  # fmt: skip
SECONDS = 60


class Found(NamedTuple):
    text: str
    line: int
    left: int
    right: int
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

    def read(self, lines: Sequence[Any], language: str) -> Iterator[Found]:
        """The words of grey pictures, as arrays, that each hold one line of dark text."""
        from PIL import Image  # slow to load, and most commands never need it

        first, *others = map(Image.fromarray, lines)
        first.save(pages := io.BytesIO(), "TIFF", save_all=True, append_images=others)
        options = ["--psm", "7", "--dpi", "300", "-c", "tessedit_do_invert=0", "-c", "tessedit_create_tsv=1"]
        try:
            done = subprocess.run(
                [self.program, "stdin", "stdout", "-l", language, *options],
                input=pages.getvalue(),
                capture_output=True,
                check=True,
                timeout=SECONDS,
                env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # more threads cost more than they save
            )
        except (OSError, subprocess.SubprocessError) as error:
            raise UnreadableDocument("OCR could not read the picture. Type the figures from the page.") from error
        for line in done.stdout.decode(errors="replace").splitlines()[1:]:
            _, page, *_, left, _, width, _, sure, text = line.split("\t")
            if text.strip():
                yield Found(text.strip(), int(page) - 1, int(left), int(left) + int(width), float(sure) / 100)
