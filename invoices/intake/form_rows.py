"""The form's lines and charges. Each remembers the row that it came from, and keeps what it does not show of that."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any, ClassVar

from django import forms

from invoices.documents import Adjustment, ParsedInvoice, ParsedLine
from invoices.intake.form_fields import DiscountField, FigureField, Percent, QuickHidden, QuickInput, RateField
from invoices.rules.money import ZERO, figure, rounded, total


def one_line(value: Any) -> Any:
    return " ".join(value.split()) if isinstance(value, str) else value


def signed_charges(document: ParsedInvoice) -> tuple[Adjustment, ...]:
    """Allowances are shown as negative charges."""
    return (*document.charges, *(allowance.negated() for allowance in document.allowances))


class RowForm(forms.Form):
    blank: ClassVar[Any]
    source = forms.IntegerField(required=False, min_value=0, widget=QuickHidden)  # its index in the document
    description = forms.CharField(widget=QuickInput)
    tax_rate = RateField(label="Tax %", decimals=0)

    def __init__(self, *, stated: Sequence[Any], **options: Any) -> None:
        super().__init__(**options)
        source = str(self["source"].value())[:6]
        self.index = int(source) if source.isdecimal() and int(source) < len(stated) else None
        self.stated = self.blank if self.index is None else stated[self.index]
        self.fields["description"].required = self.index is None or bool(one_line(self.stated.description))

    @classmethod
    def values_of(cls, row: Any) -> dict[str, Any]:
        return {name: one_line(getattr(row, name)) for name in cls.base_fields if hasattr(row, name)}

    def has_changed(self) -> bool:
        """A row that is left empty is no row."""
        return any(field.value() for field in self.visible_fields())

    def edited(self, currency: str) -> Any:
        return replace(self.stated, **self._changes())

    def _changes(self) -> dict[str, Any]:
        before = self.values_of(self.stated)
        return {name: self.cleaned_data[name] for name in before if self.cleaned_data[name] != before[name]}


class LineForm(RowForm):
    blank = ParsedLine(description="")
    item = forms.CharField(required=False, widget=QuickInput)
    unit = forms.CharField(required=False, widget=QuickInput)
    quantity = FigureField(decimals=0)
    unit_price = FigureField(label="Price")
    base_quantity = FigureField(label="Per", decimals=0)
    discount = DiscountField(required=False)
    amount = FigureField()
    field_order = [
        *("description", "item", "unit"),
        *("quantity", "unit_price", "base_quantity", "discount", "tax_rate", "amount"),
    ]

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.fields["amount"].widget.attrs["data-plus"] = f"{total(each.amount for each in self.stated.charges):f}"

    @classmethod
    def values_of(cls, row: ParsedLine) -> dict[str, Any]:
        per = None if row.base_quantity == 1 else row.base_quantity
        discount = total(each.amount for each in row.allowances) or None
        return super().values_of(row) | {"base_quantity": per, "discount": discount}

    def clean_base_quantity(self) -> Decimal | None:
        if (per := self.cleaned_data["base_quantity"]) is not None and per <= 0:
            raise forms.ValidationError("Enter more than 0.")
        return per

    def clean(self) -> None:
        if self.cleaned_data.get("amount") is None or isinstance(self.cleaned_data.get("discount"), Percent):
            for name in ("quantity", "unit_price"):
                if name not in self.errors and self.cleaned_data[name] is None:
                    self.add_error(name, "Needed.")

    def edited(self, currency: str) -> ParsedLine:
        changes = self._changes()
        if "base_quantity" in changes:
            changes["base_quantity"] = changes["base_quantity"] or Decimal(1)
        if "discount" not in changes:
            return replace(self.stated, **changes)
        discount, name = changes.pop("discount"), "Discount"
        line = replace(self.stated, **changes)
        if isinstance(discount, Percent):
            name = f"Discount {figure(discount.value)}%"
            discount = rounded(line.quantity * line.unit_price / line.base_quantity * discount.value / 100, currency)
        return replace(line, allowances=(Adjustment(description=name, amount=discount),) if discount else ())


class ChargeForm(RowForm):
    blank = Adjustment(description="", amount=ZERO)
    amount = FigureField(required=True)
