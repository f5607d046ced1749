"""Ties the form to the page: each doubt to its input, and each input to its place."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.forms import BoundField

from invoices.intake.forms import InvoiceForms
from invoices.intake.pages.proposal import Proposal
from invoices.intake.pages.sheets import Place

# What the reader names, but the form has no input for.
_INPUT_OF = {"kind": "type_code", "payable": "total", "total_without_tax": "total"}


@dataclass(frozen=True)
class Mark:
    input_id: str
    label: str
    place: Place
    is_doubted: bool

    @property
    def id(self) -> str:
        return f"place-{self.input_id}"

    @property
    def style(self) -> str:
        at = self.place
        sides = {"left": at.left, "top": at.top, "width": at.right - at.left, "height": at.bottom - at.top}
        return ";".join(f"{side}:{share:.2%}" for side, share in sides.items())


@dataclass
class Pointers:
    doubts: list[tuple[str, str]] = field(default_factory=list)  # each with the id that it leads to, if any
    marks: list[Mark] = field(default_factory=list)


def point(forms: InvoiceForms, read: Proposal) -> Pointers:
    """Also gives each of the head's fields, and each row, its `mark` and its `doubts` for the template."""
    pointers, leads = Pointers(), {"lines": "lines"}
    about = [_INPUT_OF.get(doubt.field, doubt.field) for doubt in read.doubts]
    for name, label, holder, bound in _inputs(forms):
        own = [at for at, each in enumerate(about) if each == name]
        if own:
            bound.field.widget.attrs["aria-describedby"] = " ".join(f"doubt-{at}" for at in own)
        place = read.places.get(name)
        mark = Mark(bound.auto_id, label, place, bool(own)) if place else None
        vars(holder).update(mark=mark, doubts=[read.doubts[at].text for at in own])
        leads[name] = bound.auto_id
        pointers.marks += [mark] if mark else []
    for name, doubt in zip(about, read.doubts, strict=True):
        pointers.doubts.append((doubt.text, leads.get(name) or leads.get(name.partition(".")[0], "")))
    return pointers


def _inputs(forms: InvoiceForms) -> Iterator[tuple[str, str, object, BoundField]]:
    """The reader's name for each, its label, what the template draws, and the input to go to."""
    for bound in forms.head:
        yield bound.name, str(bound.label), bound, bound
    for row in forms.lines:
        if row.index is not None:
            yield f"lines.{row.index}", f"Line {row.index + 1}", row, row["description"]
    charges = len(forms.stated.charges)
    for row in forms.charges:
        if row.index is not None:
            name = f"charges.{row.index}" if row.index < charges else f"allowances.{row.index - charges}"
            yield name, row.stated.description, row, row["amount"]
