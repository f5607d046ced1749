"""What a reader expects of a table, and the rows that it gives back."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from core.tables.clues import Clue, Sample
from core.tables.headings import Heading, Tax
from core.tables.text import fold


class Type(StrEnum):
    """What a cell holds. The comments give the Python value that a row carries."""

    TEXT = "text"  # str on one line, trimmed
    PROSE = "prose"  # str, line breaks kept
    NUMBER = "number"  # Decimal
    PERCENT = "percent"  # Decimal: 8 and 8% are both 8
    WHOLE = "whole number"  # int
    DATE = "date"  # datetime.date
    TIME = "time"  # datetime.time
    FLAG = "yes or no"  # bool
    CHOICE = "choice"  # one key of Column.choices
    CURRENCY = "currency"  # str, an ISO 4217 code
    EMAIL = "email"  # str


NUMERIC = (Type.NUMBER, Type.PERCENT, Type.WHOLE)
_UNMARKED = Heading()


class Carry(StrEnum):
    """How a cell of a document's first row holds for the rows that continue it."""

    NUMBER = "number"  # names the document
    IDENTITY = "identity"  # tells it from others too, as its vendor and date do
    SHARED = "shared"


@dataclass(frozen=True)
class Column:
    """One column. Headers and choices match whatever their case, accents, spaces and punctuation."""

    name: str
    type: Type = Type.TEXT
    _: KW_ONLY
    required: bool = False
    synonyms: Sequence[str] = ()
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)  # each value, with its other spellings
    max_length: int | None = None
    minimum: Decimal | int | None = None
    maximum: Decimal | int | None = None
    places: int | None = None  # more decimals than these are an error, never rounded away
    clearable: bool = False  # an empty cell arrives as "" (text) or None, instead of being left out
    help: str = ""
    example: str = ""
    loose: Sequence[str] = ()  # words that may name something else, best first; they count only if the column `fits`
    fits: Callable[[Sample], bool] = bool
    clues: Sequence[Clue] = ()  # a column that would be left out is asked about if it shows one
    refusal: str = ""  # it cannot be imported, for this reason, and is only watched for
    money: Tax | None = None  # it holds amounts, so its header or cells may name a currency and a tax basis
    measured: bool = False  # its header may name a unit
    strict: bool = False  # a remark in its header is asked about, as it always is for numbers and dates
    carry: Carry | None = None
    known_values: Callable[[], Iterable[str]] | None = None  # of a text column whose words can be mapped

    @property
    def is_sensitive(self) -> bool:
        return self.strict or self.type in (*NUMERIC, Type.DATE, Type.TIME)

    @property
    def takes_currency(self) -> bool:
        return self.money is not None or (self.type is Type.NUMBER and not self.measured)

    @cached_property
    def folded_synonyms(self) -> set[str]:
        return set(map(fold, self.synonyms)) - {""}

    @cached_property
    def folded_loose(self) -> list[str]:
        return list(map(fold, self.loose))


class Fault(NamedTuple):
    """Something wrong with a file. `option` names the reading option that would settle it."""

    row: int | None
    column: str | None
    message: str
    option: str | None = None

    def __str__(self) -> str:
        place = [f"row {self.row}"] * (self.row is not None) + [f"column {self.column}"] * (self.column is not None)
        where = ", ".join(place)
        return f"{where[:1].upper()}{where[1:]}: {self.message}" if where else self.message


class Row(dict[str, Any]):
    """The typed cells of one row by column name. Empty cells and absent columns are left out."""

    __slots__ = ("faults", "headings", "number")

    def __init__(self, number: int, faults: list[Fault], headings: Mapping[str, Heading] | None = None) -> None:
        self.number = number  # as the spreadsheet shows it
        self.faults = faults  # of the whole file
        self.headings = headings or {}

    def said_of(self, column: str) -> Heading:
        """What the column's header says of its cells. A currency in this row's cell takes the place of the header's."""
        return self.headings.get(column, _UNMARKED)

    def reject(self, column: str, message: str, option: str | None = None) -> None:
        """Note an error and carry on, so that one attempt reports them all. The file will not load."""
        self.faults.append(Fault(self.number, column, message, option))

    def pick(self, *names: str, **renamed: str) -> dict[str, Any]:
        """Those of the named cells that are present: `pick("name", issue_date="date")` also renames one."""
        cells = {name: self[name] for name in names if name in self}
        for name, column in renamed.items():
            if column in self:
                cells[name] = self[column]
        return cells
