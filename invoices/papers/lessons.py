"""A vendor's lessons in plain words."""

from dataclasses import dataclass, replace

from invoices.intake.pages.lessons import Lessons, Spot
from invoices.models import Layout
from invoices.rules.stored import from_json

_FIELDS = {"issue_date": "date", "order_ref": "order number", "number": "invoice number"}
_AMOUNTS = {"total": "the total with tax", "tax": "the tax", "paid": "what has been paid"}
_COLUMNS = {"price": "holds the unit price", "item": "holds the item number", "pack": "holds no figure that is billed"}
_DATE_ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}


@dataclass(frozen=True)
class Lesson:
    key: str
    text: str


def listed_lessons(layout: Layout | None) -> list[Lesson]:
    if layout is None:
        return []
    lessons = from_json(Lessons, layout.lessons)
    order = _DATE_ORDERS.get(lessons.date_order, lessons.date_order)
    single = {
        "seller_name": f"The seller is “{lessons.seller_name}”.",
        "currency": f"Its amounts are in {lessons.currency}.",
        "date_order": f"Its dates are written {order}.",
    }
    texts = {name: text for name, text in single.items() if getattr(lessons, name)}
    texts |= {f"read_as.{name}": f"A page that seems to be from “{name}” is this vendor's." for name in layout.read_as}
    texts |= {f"spots.{name}": _where(name, spot) for name, spot in lessons.spots.items()}
    for heading, role in lessons.columns.items():
        texts[f"columns.{heading}"] = f"The column “{heading}” {_COLUMNS.get(role, f'holds the {role}')}."
    for label, role in lessons.amounts.items():
        texts[f"amounts.{label}"] = f"The amount beside “{label}” is {_AMOUNTS.get(role, role)}."
    for title, kind in lessons.kinds.items():
        named = "an invoice" if kind == "invoice" else f"a {kind.replace('_', ' ')}"
        texts[f"kinds.{title}"] = f"A paper headed “{title}” is {named}."
    return [Lesson(key, text) for key, text in texts.items()]


def without(lessons: Lessons, read_as: list[str], key: str) -> tuple[Lessons, list[str]]:
    """`key` must be that of a listed lesson."""
    part, _, name = key.partition(".")
    if part == "read_as":
        return lessons, [each for each in read_as if each != name]
    held = getattr(lessons, part)
    left: object = {each: held[each] for each in held if each != name} if isinstance(held, dict) else ""
    return replace(lessons, **{part: left}), read_as  # type: ignore[arg-type]


def _where(field: str, spot: Spot | None) -> str:
    name = _FIELDS.get(field, field.replace("_", " "))
    if spot is None:
        return f"Its pages show no {name}."
    if spot.label:
        return f"The {name} stands by “{spot.label}”."
    return f"The {name} stands {spot.down:.0%} down the first page and {spot.across:.0%} across."
