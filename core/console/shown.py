"""What a form shows of a record, as a browser would send it back if nobody touched it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django import forms
from django.utils.formats import localize
from django.utils.text import capfirst

Sent = dict[str, list[str]]


@dataclass(frozen=True)
class Part:
    """What is compared and merged as one: an input, or all the rows of a formset whose rows have no ids."""

    name: str
    label: str
    text: str  # its value, for people
    sent: Sent
    row: str = ""
    is_fixed: bool = False  # shown, but not editable
    is_set: bool = False  # several ticks, each of which is merged by itself
    is_block: bool = False
    is_number: bool = False

    @classmethod
    def one(cls, name: str, label: str, value: object, text: object = None, *, is_fixed: bool = False) -> "Part":
        """For an input that a template writes by hand."""
        written = "" if value is None else str(value)
        return cls(name, label, written if text is None else str(text), {name: [written]}, is_fixed=is_fixed)

    def within(self, data: Sent) -> Sent:
        """This part's share of the data, without the differences that a browser makes by itself."""
        names = [name for name in data if name.startswith(f"{self.name}-")] if self.is_block else [self.name]
        tidied = {name: [self._tidy(value) for value in data.get(name, ())] for name in names}
        return {name: sorted(filter(None, values)) for name, values in tidied.items() if any(values)}

    def _tidy(self, value: str) -> str:
        value = value.replace("\r\n", "\n").strip()
        return value.rstrip("0").rstrip(".") if self.is_number and "." in value else value


@dataclass(frozen=True)
class Shown:
    parts: list[Part]
    row_ids: dict[str, list[str]] = field(default_factory=dict)  # by the prefix of each formset of records

    @classmethod
    def by(cls, form: forms.BaseForm, formsets: Iterable[Any] = ()) -> "Shown":
        parts = list(_parts(form))
        row_ids: dict[str, list[str]] = {}
        for rows in formsets:
            if not isinstance(rows, forms.BaseModelFormSet):
                parts.append(_block(rows))
                continue
            row_ids[str(rows.prefix)] = [str(row.instance.pk) for row in rows.initial_forms]
            for place, row in enumerate(rows.initial_forms, 1):
                parts += _parts(row, f"{capfirst(row.instance._meta.verbose_name)} {place}")
        return cls(parts, row_ids)

    @property
    def sent(self) -> Sent:
        return {name: values for part in self.parts for name, values in part.sent.items()}


def _parts(form: forms.BaseForm, row: str = "") -> Iterator[Part]:
    for bound in form.visible_fields():
        if not isinstance(bound.field.widget, forms.PasswordInput):
            yield Part(
                bound.html_name,
                capfirst(str(bound.label)),
                _text(bound),
                {bound.html_name: _values(bound)},
                row,
                is_fixed=bound.field.disabled,
                is_set=isinstance(bound.field, forms.MultipleChoiceField | forms.ModelMultipleChoiceField),
                is_number=isinstance(bound.field, forms.DecimalField),
            )


def _block(rows: Any) -> Part:
    inputs = [bound for form in (rows.management_form, *rows) for bound in form]
    lines = (", ".join(part.text for part in _parts(row) if part.text) for row in rows)
    sent = {bound.html_name: _values(bound) for bound in inputs}
    return Part(rows.prefix, capfirst(rows.prefix), "\n".join(filter(None, lines)), sent, is_block=True)


def _values(bound: forms.BoundField) -> list[str]:
    widget: Any = getattr(bound.field.widget, "widget", bound.field.widget)  # the admin wraps those of foreign keys
    value = bound.field.prepare_value(bound.initial)
    if isinstance(widget, forms.CheckboxInput):
        return ["on"] if value else []
    written = widget.format_value(value)
    return written if isinstance(written, list) else [written or ""]


def _text(bound: forms.BoundField) -> str:
    values = [value for value in _values(bound) if value]
    match bound.field:
        case forms.BooleanField():
            return "yes" if values else "no"
        case forms.ModelChoiceField(queryset=rows) if rows is not None:
            return ", ".join(map(str, rows.filter(pk__in=values)))
        case forms.ChoiceField(choices=choices):
            labels = {str(value): str(label) for value, label in choices}  # type: ignore[union-attr]
            return ", ".join(labels.get(value, value) for value in values)
    return str(localize(bound.initial)) if isinstance(bound.initial, date) else ", ".join(values)
