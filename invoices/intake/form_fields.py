"""Figures and dates, typed as the page beside the form may print them."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString

from core.tables.dates import YEARS
from core.tables.numbers import number_readings


class QuickInput(forms.TextInput):
    """Drawn without a template, since a long bill has thousands."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        own = {"type": self.input_type, "name": name, "value": self.format_value(value)}
        return format_html("<input{}>", flatatt(own | self.build_attrs(self.attrs, attrs)))


class QuickHidden(QuickInput):
    input_type = "hidden"


class FigureField(forms.Field):
    """Takes a decimal point or a decimal comma, as the page beside it may."""

    def __init__(self, *, required: bool = False, decimals: int = 2, **options: Any) -> None:
        self.decimals = decimals
        widget = QuickInput({"inputmode": "decimal", "autocomplete": "off", "class": "figure"})
        super().__init__(required=required, widget=widget, **options)

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, Decimal):
            return value
        # The database pads its numbers with zeros.
        whole, _, decimals = f"{value:f}".partition(".")
        return f"{whole}.{decimals.rstrip('0').ljust(self.decimals if decimals else 0, '0')}".rstrip(".")

    def to_python(self, value: Any) -> Decimal | None:
        if not (text := str(value or "").strip()):
            return None
        readings = number_readings(text.removesuffix("%"))
        if not readings:
            raise forms.ValidationError("Enter a number.")
        if "," in text and len(set(readings.values())) > 1:
            raise forms.ValidationError(f"Write {readings['point']} or {readings['comma']}.")
        number = next(iter(readings.values()))
        if abs(number) >= 10**12:
            raise forms.ValidationError("This number is too large.")
        return number


class RateField(FigureField):
    def validate(self, value: Decimal | None) -> None:
        if value is not None and not 0 <= value <= 100:
            raise forms.ValidationError("Enter 0 to 100.")


@dataclass(frozen=True)
class Percent:
    value: Decimal


class DiscountField(forms.Field):
    """An amount, or a share such as "5%"."""

    widget = QuickInput({"autocomplete": "off", "class": "figure"})
    _figure = FigureField()

    def prepare_value(self, value: Any) -> Any:
        return self._figure.prepare_value(value)

    def to_python(self, value: Any) -> Decimal | Percent | None:
        number = self._figure.to_python(value)
        return Percent(number) if number is not None and str(value).strip().endswith("%") else number


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and value.year not in YEARS:
            raise forms.ValidationError("Check the year.")
