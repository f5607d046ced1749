"""Backdesk's own JSON invoice, from a file or from the API. Every fault is reported at once, by its field."""

import json
import re
from collections.abc import Callable
from decimal import Decimal
from difflib import get_close_matches
from typing import Any, TypeVar

from invoices.documents.codes import CORRECTION, CREDIT_NOTE, INVOICE, PREPAYMENT
from invoices.documents.parsed import Adjustment, ParsedInvoice, ParsedLine, UnreadableDocument
from invoices.documents.values import distinct, shown, to_date, to_decimal

MAX_LINES = 5000
_TYPES = {"invoice": INVOICE, "credit_note": CREDIT_NOTE, "prepayment": PREPAYMENT, "correction": CORRECTION}

T = TypeVar("T")


def read_json_file(content: bytes) -> ParsedInvoice:
    try:
        data = json.loads(content, parse_float=Decimal, object_pairs_hook=_once_each)
    except RecursionError as error:
        raise UnreadableDocument("The JSON is nested too deeply.") from error
    except (ValueError, ArithmeticError) as error:
        raise UnreadableDocument(f"The JSON is broken: {error}.") from error
    return read_json_invoice(data)


def read_json_invoice(data: object) -> ParsedInvoice:
    """Read decoded JSON. The error's `fields` maps each bad field, such as "lines[0].quantity", to its fault."""
    if not isinstance(data, dict):
        raise UnreadableDocument("The JSON must be one invoice: an object with vendor, number, lines and total.")
    faults: dict[str, str] = {}
    invoice = _Fields(data, "", faults).read(_invoice)
    if faults:
        listed = [f"{field} {fault}" for field, fault in faults.items()]
        more = f"; and {len(listed) - 10} more" if len(listed) > 10 else ""
        raise UnreadableDocument(f"In the invoice, {'; '.join(listed[:10])}{more}.", fields=faults)
    return invoice


def _invoice(fields: "_Fields") -> ParsedInvoice:
    lines = fields.each("lines", _line, required=True)
    charges, allowances = fields.each("charges", _adjustment), fields.each("allowances", _adjustment)
    total, tax_total = fields.get("total", _number, required=True), fields.get("tax_total", _number, required=True)
    prepaid, rounding = fields.get("prepaid", _number), fields.get("rounding", _number)
    withheld, payable = fields.get("withheld", _number), fields.get("payable", _number)
    if payable is None and total is not None:
        payable = total - (prepaid or 0) + (rounding or 0) - (withheld or 0)
    return ParsedInvoice(
        syntax="json",
        type_code=fields.get("type", _type_code) or INVOICE,
        number=fields.text("number", required=True),
        issue_date=fields.get("issue_date", lambda value: to_date(_text(value)), required=True),
        currency=fields.get("currency", _currency, required=True) or "",
        seller_name=fields.text("vendor", required=True),
        seller_tax_ids=distinct(fields.text("tax_id")),
        payee_name=fields.text("payee"),
        buyer_names=distinct(fields.text("buyer")),
        buyer_tax_ids=distinct(fields.text("buyer_tax_id")),
        accounts=distinct(fields.text("iban")),
        order_ref=fields.text("order"),
        original_invoice=fields.text("original_invoice"),
        payment_terms=fields.text("terms"),
        due_date=fields.get("due_date", lambda value: to_date(_text(value))),
        direct_debit=fields.get("direct_debit", _flag) or False,
        note=fields.text("note"),
        lines=lines,
        charges=charges,
        allowances=allowances,
        total_without_tax=None if total is None or tax_total is None else total - tax_total,
        tax_total=tax_total,
        total=total,
        prepaid=prepaid,
        rounding=rounding,
        withheld=withheld,
        payable=payable,
    )


def _line(fields: "_Fields") -> ParsedLine:
    return ParsedLine(
        description=fields.text("description", required=True),
        item=fields.text("item"),
        unit=fields.text("unit"),
        quantity=fields.get("quantity", _number, required=True),
        unit_price=fields.get("unit_price", _number, required=True),
        base_quantity=fields.get("base_quantity", _positive) or Decimal(1),
        amount=fields.get("amount", _number),
        tax_rate=fields.get("tax_rate", _percent),
        order_ref=fields.text("order"),
        order_line=fields.text("order_line"),
        charges=fields.each("charges", _adjustment),
        allowances=fields.each("allowances", _adjustment),
    )


def _adjustment(fields: "_Fields") -> Adjustment:
    return Adjustment(
        description=fields.text("description", required=True),
        amount=fields.get("amount", _number, required=True) or Decimal(0),
        reason_code=fields.text("reason_code"),
        tax_rate=fields.get("tax_rate", _percent),
    )


class _Fields:
    """One JSON object. A field that nobody asks for is a fault: a misspelt "iban" must not pass unchecked."""

    def __init__(self, data: dict[str, Any], path: str, faults: dict[str, str]) -> None:
        self.data, self.path, self.faults = data, path, faults
        self.known: list[str] = []

    def read(self, build: Callable[["_Fields"], T]) -> T:
        built = build(self)
        for name in [name for name in self.data if name not in self.known][:20]:
            near = get_close_matches(name[:40], self.known, n=1)
            printable = ascii(name[:40])[1:-1]
            self.faults[self.path + printable] = "is not a known field" + (
                f" (did you mean {near[0]}?)" if near else ""
            )
        return built

    def get(self, name: str, convert: Callable[[Any], T], *, required: bool = False) -> T | None:
        self.known.append(name)
        value = self.data.get(name)
        if value is None or (isinstance(value, str) and not value.strip()):
            if required:
                self.faults[self.path + name] = "is required"
            return None
        try:
            return convert(value)
        except ValueError as error:
            self.faults[self.path + name] = str(error)
            return None

    def text(self, name: str, *, required: bool = False) -> str:
        return self.get(name, _text, required=required) or ""

    def each(self, name: str, build: Callable[["_Fields"], T], *, required: bool = False) -> tuple[T, ...]:
        entries = self.get(name, _objects, required=required) or []
        return tuple(
            _Fields(entry, f"{self.path}{name}[{index}].", self.faults).read(build)
            for index, entry in enumerate(entries)
        )


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for name, value in pairs:
        if name in data:
            raise ValueError(f"the field {shown(name)} is given twice")
        data[name] = value
    return data


def _objects(value: object) -> list[dict[str, Any]]:
    if not isinstance(value, list) or not all(isinstance(entry, dict) for entry in value):
        raise ValueError("must be a list of objects")
    if len(value) > MAX_LINES:
        raise ValueError(f"has more than {MAX_LINES:,} entries")
    return value


def _text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError("must be text")
    if re.search(r"[\x00\ud800-\udfff]", str(value)):
        raise ValueError("holds a character that is not text")
    return str(value).strip()


def _number(value: object) -> Decimal:
    if isinstance(value, bool) or not isinstance(value, str | int | float | Decimal):
        raise ValueError('must be a number, such as "20.00"')
    return to_decimal(str(value))


def _positive(value: object) -> Decimal:
    if (number := _number(value)) <= 0:
        raise ValueError("must be more than zero")
    return number


def _percent(value: object) -> Decimal:
    if not 0 <= (number := _number(value.removesuffix("%") if isinstance(value, str) else value)) <= 100:
        raise ValueError("must be a percentage from 0 to 100")
    return number


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("must be true or false")
    return value


def _currency(value: object) -> str:
    if not re.fullmatch("[A-Za-z]{3}", code := _text(value)):
        raise ValueError(f"must be a three-letter code such as USD, not {shown(code)}")
    return code.upper()


def _type_code(value: object) -> str:
    if (name := _text(value)) not in _TYPES:
        raise ValueError(f"must be invoice, credit_note, prepayment or correction, not {shown(name)}")
    return _TYPES[name]
