"""Signs that a column which no name or synonym claims still means something."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from core.tables.headings import Heading
from core.tables.numbers import number_readings
from core.tables.text import FLAG_WORDS, NOTHING, Cell, as_text, fold, one_line

_NO = {"", "no", "none", *map(fold, (*FLAG_WORDS["no"], *NOTHING))}


class Sample:
    """One of a file's columns."""

    def __init__(self, header: str, heading: Heading, cells: Callable[[], set[Cell]]) -> None:
        self.header, self.heading, self._cells = header, heading, cells

    @cached_property
    def texts(self) -> list[str]:
        """Its distinct cells, but for those that say nothing: blanks, dashes, zeros and "no"."""
        texts = (one_line(as_text(cell)) for cell in self._cells())
        return sorted(text for text in texts if (fold(text) not in _NO or text in "✓✔") and text and not _is_zero(text))

    @property
    def has_figures(self) -> bool:
        """Zeros count."""
        return any(has_digit(as_text(cell)) for cell in self._cells())


def _is_zero(text: str) -> bool:
    return "0" in text and not any(digit in text for digit in "123456789") and is_number(text)


@dataclass(frozen=True)
class Clue:
    """A header with one of `words` and none of `unless`, over a cell that passes `cell`. Words are comma-separated."""

    words: str = ""  # empty: any header
    unless: str = ""
    cell: Callable[[str], object] = bool
    even_if_found: bool = False  # a second such column matters too

    def cell_in(self, sample: Sample) -> str | None:
        heading = sample.heading
        if (self.words and not heading.mentions(self.words)) or heading.mentions(self.unless):
            return None
        return next(filter(self.cell, sample.texts), None)


def is_number(text: str) -> bool:
    return text.isdigit() or bool(number_readings(text.replace("%", "")))


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def one_of(*words: str) -> Callable[[str], bool]:
    folded = set(map(fold, words))
    return lambda text: len(text) < 40 and not text[0].isdigit() and fold(text) in folded


def in_percent(sample: Sample) -> bool:
    return sample.heading.percent or any("%" in text for text in sample.texts)


def all_cells(test: Callable[[str], object]) -> Callable[[Sample], bool]:
    return lambda sample: bool(sample.texts) and all(map(test, sample.texts))


def any_cell(test: Callable[[str], object]) -> Callable[[Sample], bool]:
    return lambda sample: any(map(test, sample.texts))
