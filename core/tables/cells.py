"""From one cell to its value, under the conventions of the whole file."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, tzinfo
from decimal import Decimal
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from core.tables.columns import NUMERIC, Column, Type
from core.tables.currencies import currencies_meant, currency_code
from core.tables.dates import YEARS, date_readings, possible_orders, read_time, serial_date, zoned_time
from core.tables.headings import Heading
from core.tables.numbers import currency_in, number_readings
from core.tables.options import DATE_ORDERS, BadCell, ReadOptions
from core.tables.text import FLAG_WORDS, NOTHING, Cell, as_text, fold, one_line, prose, quoted

_DASHES = {"-", "--", "–", "—"}
_SHEET_ERROR = re.compile(r"#(?:N/A|NV|[A-ZА-Я/0]{3,12}[!?]|#{2,})")
_SCIENTIFIC = re.compile(r"(\d(?:[.,]\d+)?)[eE]\+(\d\d)")
_FRACTION = re.compile(r"\d+\.\d*[1-9]")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF10, 0xFF5B) if chr(code).isalnum()}
_LARGEST = {Type.NUMBER: 10**12 - 1, Type.PERCENT: 1000, Type.WHOLE: 2**31 - 1}


@dataclass
class Conventions:
    """How one file writes its dates and numbers."""

    date_orders: list[str]  # those still possible
    decimal: str  # empty if the file does not show it
    zone: tzinfo  # the reader's own, in which its days begin
    notes: set[str] = field(default_factory=set)

    @classmethod
    def of(
        cls, cells: Iterable[tuple[Column, Heading, set[Cell]]], options: ReadOptions, separator: str, zone: tzinfo
    ) -> "Conventions":
        declared: set[str] = set()
        dates: set[str] = set()
        marks: set[str] = set()
        for column, heading, distinct in cells:
            texts = (cell for cell in distinct if isinstance(cell, str))
            if column.type is Type.DATE:
                dates.update(map(one_line, texts))
                declared.update(filter(None, [heading.date_order]))
            elif column.type in NUMERIC:
                readings = (number_readings(text.replace("%", "")) for text in texts if not text.isdigit())
                marks.update(*(reading for reading in readings if len(reading) == 1))
        decimal = options.decimal or (next(iter(marks)) if len(marks) == 1 else "")
        if not decimal and not marks and separator == "," and not any("." in text[:3] for text in dates):
            # Programs that write a decimal comma do not separate cells with one. "1,234" is still asked about.
            decimal = "bare point"
        orders = [options.date_order] if options.date_order else possible_orders(dates, declared)
        return cls(orders, decimal, zone)


def cell_reader(
    column: Column, heading: Heading, cells: set[Cell], conventions: Conventions, options: ReadOptions
) -> Callable[[Cell], Any]:
    """A function from a cell of this column to its value, or to None if it is empty. It raises BadCell."""
    words = _words(column, options.values.get(column.name, {}))
    rates = _rate_scale(cells, options.rates) if column.type is Type.PERCENT else ""
    whole_days = column.type is Type.DATE and _marks_whole_days(cells, heading)
    has_fractions = column.type is Type.TEXT and any(_FRACTION.fullmatch(as_text(cell)) for cell in cells)
    clean = prose if column.type is Type.PROSE else one_line

    def read(cell: Cell) -> Any:
        text = clean(as_text(cell))
        if text.startswith('="') and text.endswith('"'):  # how exports protect leading zeros
            text = text[2:-1]
        if not text or text in NOTHING or (text in _DASHES and not column.required):
            return None
        if text == "NaN" or (text[0] == "#" and _SHEET_ERROR.fullmatch(text)):
            raise BadCell(f"The cell holds the spreadsheet error {text}. Mend its formula, and save the file again.")
        match column.type:
            case Type.TEXT | Type.EMAIL:
                text = _identifier(text, has_fractions)
                return _text(words.get(_word(text), text) if words else text, column)
            case Type.PROSE:
                return _text(text, column)
            case Type.DATE:
                return _local_date(text, heading, conventions, whole_days=whole_days)
            case Type.TIME:
                return _local_time(cell, text, heading, conventions)
            case Type.CHOICE:
                return _choice(text, words)
            case Type.FLAG:
                return _choice(text, words) == "yes"
            case Type.CURRENCY:
                return _currency(words.get(_word(text), text))
        number = cell if isinstance(cell, Decimal) else _number(text, column, conventions.decimal)
        if sign := currency_in(text):
            _check_currency(text, sign, column, heading)
        if column.type is Type.PERCENT and number and "%" not in text:
            number = _rate(number, rates)
        return _within_limits(number, column)

    return read


def choices_of(column: Column) -> Mapping[str, Iterable[str]]:
    return FLAG_WORDS if column.type is Type.FLAG else column.choices


def _word(text: str) -> str:
    return text.removesuffix(".0") if text[:1].isdigit() else fold(text) or text


def _words(column: Column, mapped: Mapping[str, str]) -> dict[str, str]:
    choices = choices_of(column)
    words = {_word(word): value for value, synonyms in choices.items() for word in synonyms}
    return words | {_word(value): value for value in choices} | {_word(word): value for word, value in mapped.items()}


def _choice(text: str, words: dict[str, str]) -> str:
    value = words.get(_word(text))
    if value is None:
        raise BadCell(f"{quoted(text)} is not one of: {', '.join(dict.fromkeys(words.values()))}.", "values")
    return value


def _currency(text: str) -> str:
    code = currency_code(text.translate(_FULL_WIDTH))
    if code is None:
        raise BadCell(f"{quoted(text)} is not a currency code such as USD or EUR.", "values")
    return code


def _identifier(text: str, has_fractions: bool) -> str:
    """Undo what programs do to a code that looks like a number: room 901 comes as 901.0, or as 9.01E+02."""
    if not text.isascii():
        text = text.translate(_FULL_WIDTH)
    if "+" in text and (found := _SCIENTIFIC.fullmatch(text)):
        number = Decimal(text.replace(",", "."))
        if sum(map(str.isdigit, found[1])) <= int(found[2]):
            raise BadCell(f"{quoted(text)} is a number that a spreadsheet has cut short. Format the column as text.")
        return f"{number.normalize():f}"
    return text[:-2] if text.endswith(".0") and text[:-2].isdigit() and not has_fractions else text


def _text(text: str, column: Column) -> str:
    if column.max_length and len(text) > column.max_length:
        raise BadCell(f"{quoted(text)} has {len(text):,} characters; at most {column.max_length:,} fit.")
    if column.type is Type.EMAIL:
        try:
            validate_email(text)
        except ValidationError:
            raise BadCell(f"{quoted(text)} is not an email address.") from None
    return text


def _check_currency(text: str, sign: str, column: Column, heading: Heading) -> None:
    if not column.takes_currency:
        raise BadCell(f"{quoted(text)} is an amount of money, which this column does not hold.")
    if heading.currency and not currencies_meant(sign) & currencies_meant(heading.currency):
        raise BadCell(f"{quoted(text)} is not in {heading.currency}, as the header says.")


def _zoned(text: str, heading: Heading) -> time | None:
    return zoned_time(text, UTC if heading.utc else None)


def _marks_whole_days(cells: set[Cell], heading: Heading) -> bool:
    """Programs that have no type for a day write its first or last moment, in any zone."""
    clocks = (_zoned(one_line(as_text(cell)), heading) for cell in cells)
    return all((clock.hour, clock.minute) in ((0, 0), (23, 59)) for clock in clocks if clock)


def _local_date(text: str, heading: Heading, conventions: Conventions, *, whole_days: bool) -> date:
    day, zone = _date(text, conventions), conventions.zone
    if (clock := _zoned(text, heading)) is None:
        if heading.utc and not whole_days:
            clock = time(tzinfo=UTC)  # a workbook's midnight shows no time
        else:
            return day
    local = datetime.combine(day, clock).astimezone(zone).date()
    if local != day and whole_days:
        conventions.notes.add("Times at the very start or end of a day were read as that day, whatever their zone.")
        return day
    if local != day:
        conventions.notes.add(f"Times in UTC or another zone were read as the day on which they fall in {zone}.")
    return local


def _local_time(cell: Cell, text: str, heading: Heading, conventions: Conventions) -> time:
    if clock := _zoned(text, heading):
        moment = datetime.combine(_date(text, conventions), clock)
        return moment.astimezone(conventions.zone).time()
    if heading.utc:
        raise BadCell(f"{quoted(text)} is in UTC and has no date. Give it in the hotel's own time.")
    return _time(cell, text)


def _date(text: str, conventions: Conventions) -> date:
    readings, orders = date_readings(text), conventions.date_orders
    if not readings and (day := serial_date(text)):
        conventions.notes.add(
            "Some dates are plain numbers. They were read as a spreadsheet's count of days since 1900."
        )
        return day
    if not readings:
        raise BadCell(f"{quoted(text)} is not a date between {YEARS[0]} and {YEARS[-1]}. Write it like 2026-09-15.")
    if not orders:
        if len(readings) == len(DATE_ORDERS) and len(set(readings.values())) == 1:
            return readings["dmy"]
        raise BadCell(f"The file mixes day-first and month-first dates, so {quoted(text)} is in doubt.", "date_order")
    if orders[0] not in readings:
        raise BadCell(f"{quoted(text)} is not a date when read {DATE_ORDERS[orders[0]]}.")
    days = {readings[order]: order for order in orders}
    if len(days) > 1:
        either = " or ".join(f"{day.day} {day:%B %Y} ({order})" for day, order in days.items())
        raise BadCell(f"{quoted(text)} could be {either}.", "date_order")
    return readings[orders[0]]


def _time(cell: Cell, text: str) -> time:
    if isinstance(cell, datetime):
        return cell.time().replace(second=0, microsecond=0)
    if re.fullmatch(r"0[.,]\d+", text) and (isinstance(cell, Decimal) or len(text) != 4):  # a fraction of the day
        return time(*divmod(round(float(text.replace(",", ".")) * 1440) % 1440, 60))
    clock = read_time(f"{cell:.2f}" if isinstance(cell, Decimal) and cell < 24 else text)
    if clock is None:
        raise BadCell(f"{quoted(text)} is not a time of day. Write it like 15:00.")
    return clock


def _number(text: str, column: Column, decimal: str) -> Decimal:
    readings = number_readings(text.replace("%", "", 1) if column.type is Type.PERCENT else text)
    if not readings:
        raise BadCell(f"{quoted(text)} is not a number.")
    if decimal == "bare point":
        decimal = "" if "," in text else "point"
    if decimal and decimal not in readings:
        raise BadCell(f"{quoted(text)} is not a number with a decimal {decimal}.")
    if not decimal and len(set(readings.values())) > 1:
        either = " or ".join(f"{number.normalize():f} (decimal {mark})" for mark, number in readings.items())
        raise BadCell(f"{quoted(text)} could be {either}.", "decimal")
    return readings[decimal] if decimal else next(iter(readings.values()))


def _rate_scale(cells: set[Cell], chosen: str) -> str:
    """A column of rates is in percent if any of them is 1 or more. One file may have a column of each sort."""
    largest = max((number for cell in cells for number in number_readings(as_text(cell)).values()), default=0)
    return "percent" if largest > 1 or (largest == 1 and not chosen) else chosen


def _rate(number: Decimal, scale: str) -> Decimal:
    if not scale and number > 0:
        raise BadCell(f"{number} could be {number}% (percent) or {(number * 100).normalize():f}% (fraction).", "rates")
    return number * 100 if scale == "fraction" else number


def _within_limits(number: Decimal, column: Column) -> Decimal | int:
    largest = _LARGEST[column.type] if column.maximum is None else column.maximum
    smallest = -_LARGEST[column.type] if column.minimum is None else column.minimum
    if number > largest:
        raise BadCell(f"{number:f} is too large; the most is {largest:,}.")
    if number < smallest:
        raise BadCell(f"{number:f} is too small; the least is {smallest:,}.")
    if column.type is Type.WHOLE:
        if number != int(number):
            raise BadCell(f"{number:f} is not a whole number.")
        return int(number)
    if column.places is not None and number != round(number, column.places):
        raise BadCell(f"{number:f} has more than {column.places} decimals.")
    return Decimal(f"{number:f}")
