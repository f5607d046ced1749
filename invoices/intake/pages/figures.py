"""The numbers in a paper's rows, each with every value that its spelling allows."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from core.tables.currencies import is_common_currency
from core.tables.numbers import number_readings
from invoices.intake.pages.pieces import Piece, Row
from invoices.intake.pages.references import dates_in
from invoices.intake.pages.sheets import Place, Word

_PARTS = re.compile(
    r"(?P<before>\D*?)(?P<digits>\d(?:[\d.,'’ ]*\d)?|(?<![\w.])\.\d\d)(?P<dash>[.,][-–—]+)?(?P<after>\D*|m[23]\W*)"
)
_LEAD_IN = re.compile(r".*(?::|\.{2,}|[\u3000-\u9fff]\)?)|[x×@*=]")
_CENTS = re.compile(r"(?<![\d.,/-])\d+(?:[.,'’]\d{3})*([.,])\d\d(?![\d.,/])")
_UNSPACED_THOUSANDS = re.compile(r"(?<![\d.,])(?:\d{4,}|\d{1,3}[.,'’]\d{3})[.,]\d\d(?![\d.,])")
_SPACED_THOUSANDS = re.compile(r"(?<![\d.,])\d{1,3} \d{3}[.,]\d\d(?![\d.,])")
_SPANISH_CENTS = re.compile(r"(?<=\d)['’](?=\d\d(?!\d))")  # 43'70
_MINUS = frozenset("-–—")
LARGEST = 10**11


@dataclass(eq=False)
class Figure:
    values: tuple[Decimal, ...]  # the likeliest first
    piece: Piece = field(repr=False)
    words: list[Word] = field(repr=False)
    start: int  # in the piece's text
    end: int
    is_percent: bool = False
    is_money: bool = False
    unit: str = ""  # letters that are joined to it, as in "2.5kg"

    def __post_init__(self) -> None:
        self.value = self.values[0]
        self.left, self.right = self.words[0].left, self.words[-1].right
        self.sizes = tuple(abs(float(value)) for value in self.values)
        self.decimals = -int(self.value.as_tuple().exponent)

    @property
    def place(self) -> Place:
        return self.piece.sheet.place(self.words)

    @property
    def may_be_money(self) -> bool:
        """In a picture, its second reading has cents."""
        return self.piece.sheet.is_picture and not self.in_prose and self.values[-1].as_tuple().exponent == -2

    @cached_property
    def as_money(self) -> Decimal:
        return self.values[-1] if self.may_be_money and not self.is_money else self.value

    @property
    def money_values(self) -> list[Decimal]:
        """The likeliest first."""
        return list(dict.fromkeys([self.as_money, *(one for one in self.values if one.as_tuple().exponent == -2)]))

    @cached_property
    def in_prose(self) -> bool:
        """It is part of a sentence or a description, as against a cell of its own."""
        return sum(map(str.isalpha, self.piece.text[: self.start])) > 4


@dataclass(frozen=True)
class Notation:
    """How one paper writes its numbers."""

    mark: str  # "point" or "comma"
    spaced_thousands: bool
    decimals: int  # of its amounts
    is_pictured: bool = False  # so a currency's sign may be misread

    @classmethod
    def of(cls, text: str, currency_decimals: int, is_pictured: bool) -> "Notation":
        marks = Counter(_CENTS.findall(_SPANISH_CENTS.sub(",", text)))
        decimals = currency_decimals if marks or currency_decimals == 3 else 0
        mark = "comma" if marks[","] > marks["."] or (not decimals and re.search(r"\d\.\d{3}\b", text)) else "point"
        # OCR loses some spaces.
        spaced = not _UNSPACED_THOUSANDS.search(text) or (is_pictured and len(_SPACED_THOUSANDS.findall(text)) > 1)
        return cls(
            mark,
            spaced,
            decimals,
            is_pictured,
        )


def figures_in(row: Row, notation: Notation) -> list[Figure]:
    return [figure for piece in row for figure in _figures(piece, notation)]


def _figures(piece: Piece, notation: Notation) -> Iterator[Figure]:
    if not any(map(str.isdigit, piece.text)):
        return
    spans, dates, at = list(piece.spans()), [day.span() for day in dates_in(piece.text)], 0
    texts = ["", "", *(word.text for word in piece.words), "", ""]
    while at < len(spans):
        first, last = at, _last_group(piece.words, at) if notation.spaced_thousands else at
        at = last + 1
        start, end, words = spans[first][1], spans[last][2], piece.words[first:at]
        if any(start < day_end and day_start < end for day_start, day_end in dates):
            continue
        around = texts[first : first + 2], texts[at + 2 : at + 4]
        spellings = [" ".join(word.text for word in words), *(words[0].also if first == last else ())]
        read = [one for text in dict.fromkeys(spellings) if (one := _read(text, *around, notation))]
        if read:
            _, is_percent, is_money, unit, lead = read[0]
            values = tuple(dict.fromkeys(value for one in read for value in one[0]))
            if piece.sheet.is_picture and notation.decimals and not is_percent and abs(values[0]) > 99:
                values += (values[0].scaleb(-2),) * spellings[0].strip("-€$£").isdigit()  # OCR may drop a point
            yield Figure(values, piece, words, start + lead, end, is_percent, is_money, unit)


def _last_group(words: Sequence[Word], at: int) -> int:
    """In "2 139,45", the index of the word that ends the number."""
    last = at
    if re.fullmatch(r"\D{0,3}[1-9]\d{0,2}", words[at].text):
        while last + 1 < len(words) and words[last + 1].left - words[last].right < 0.65 * words[last].height:
            if not re.fullmatch(r"\d{3}(?:[.,]\d+\D{0,4})?", words[last + 1].text):
                break
            last += 1
            if not words[last].text.isdigit():
                break
    return last


def _read(
    text: str, earlier: list[str], later: list[str], notation: Notation
) -> tuple[list[Decimal], bool, bool, str, int] | None:
    """The values; whether it is a percentage, and money; its unit; and how much of the text is a label."""
    if re.fullmatch(r"(?:\d\d?%?\+)+\d\d?%?", text):  # one discount after another, as in "10+5"
        left = math.prod(1 - Decimal(each) / 100 for each in re.findall(r"\d+", text))
        return [(100 * (1 - Decimal(left))).normalize()], True, False, "", 0
    parts = _PARTS.fullmatch(_SPANISH_CENTS.sub(",", text))
    if not parts or re.match(r"0\d", parts["digits"]) or not (readings := number_readings(parts["digits"])):
        return None
    lead = found.end() if (found := _LEAD_IN.match(parts["before"])) else 0
    before, after = parts["before"][lead:], parts["after"]
    sign, unit = before.strip("-–—+(<%#"), after.strip("-–—+()>%*.,;:")
    if (
        sign
        and not _is_currency(sign)
        and not (notation.is_pictured and len(sign) <= 2 and sign.isupper() and parts["digits"][-3:-2] in (".", ","))
    ):
        return None
    values = sorted(readings.items(), key=lambda reading: reading[0] != notation.mark)
    if values[0][1] >= LARGEST:
        return None
    # A dash after other words is punctuation.
    led = earlier[1] in _MINUS and (not earlier[0] or _is_currency(earlier[0]))
    led = led or (_is_currency(earlier[1].lstrip("-–—")) and (earlier[1][0] in _MINUS or earlier[0] in _MINUS))
    trailed = after[-1:] in _MINUS or "CR" in (unit, later[0]) or (later[0] in _MINUS and not later[1])
    bracketed = ("(" in before or earlier[1][:1] == "(") and (")" in after or later[0][-1:] == ")")
    is_percent = "%" in before + after or later[0][:1] == "%" or (earlier[1] == "%" and not earlier[0][-1:].isdigit())
    marked = any(map(_is_currency, (sign, unit, earlier[1], later[0]))) or bool(parts["dash"])
    decimals = -int(values[0][1].as_tuple().exponent)
    is_money = not is_percent and (decimals == notation.decimals or (marked and decimals <= max(notation.decimals, 2)))
    is_money = is_money and not (notation.is_pictured and notation.decimals > decimals == 0 and not parts["dash"])
    bare = len(earlier[1]) < 5 and len(later[0]) < 5
    negative = (
        bool(_MINUS & set(before))
        or led
        or trailed
        or (before[:1], after[-1:]) == ("<", ">")
        or (bracketed and is_money and bare)
    )
    signed = [-value if negative and value else value for _, value in values]
    if _is_currency(unit) or unit == "CR":
        unit = ""
    return signed, is_percent, is_money and len(unit) <= 2 and unit.lower() not in ("kg", "g", "l", "cl"), unit, lead


def _is_currency(text: str) -> bool:
    return is_common_currency(text.strip("().")) or text in ("RM", "Fr.", "S$", "AU$", "NZ$", "HK$", "р.")
