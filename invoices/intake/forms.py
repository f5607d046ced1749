"""One form to confirm a plain PDF, type an invoice, or correct one. What it does not show stays as it was stated."""

from dataclasses import replace
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict

from core.tables.currencies import currency_code
from core.tables.dates import YEARS
from core.tables.numbers import number_readings
from invoices.documents import Adjustment, ParsedInvoice, ParsedLine
from invoices.documents.codes import CORRECTION, CREDIT_NOTE, INVOICE, PREPAYMENT
from invoices.models import Vendor
from invoices.rules import sums
from invoices.rules.billed import adjustments
from invoices.rules.match import is_prepayment
from invoices.rules.money import ZERO

# A longer form is too slow to draw, and to check by eye.
MOST_ROWS = 80
FURTHER = ("prepaid", "rounding", "withheld", "original_invoice", "note")
TYPES = {INVOICE: "Invoice", CREDIT_NOTE: "Credit note", PREPAYMENT: "Request for prepayment", CORRECTION: "Correction"}


class FigureField(forms.Field):
    """Takes a decimal point or a decimal comma, as the page beside it may."""

    def __init__(self, *, required: bool = False, decimals: int = 2, **options: Any) -> None:
        self.decimals = decimals
        widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off", "class": "figure"})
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


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and value.year not in YEARS:
            raise forms.ValidationError("Check the year.")


class HeadForm(forms.Form):
    vendor = forms.ModelChoiceField(Vendor.objects.only("name"), required=False, empty_label="Not among our vendors")
    seller_name = forms.CharField(label="Name on the invoice", required=False)
    number = forms.CharField(max_length=200)
    issue_date = DayField(label="Date")
    due_date = DayField(label="Due", required=False)
    type_code = forms.ChoiceField(label="Type", choices=list(TYPES.items()))
    order_ref = forms.CharField(label="Order", required=False)
    payment_terms = forms.CharField(label="Payment terms", required=False)
    accounts = forms.CharField(label="IBAN on the invoice", required=False)
    original_invoice = forms.CharField(label="Credits or corrects invoice", required=False)
    direct_debit = forms.BooleanField(
        label="Collected by direct debit, or already settled: do not transfer", required=False
    )
    note = forms.CharField(required=False)
    currency = forms.CharField()
    tax_total = FigureField(label="Tax", required=True)
    total = FigureField(label="Total with tax", required=True)
    prepaid = FigureField(label="Already paid")
    rounding = FigureField()
    withheld = FigureField(label="Tax withheld")

    def clean_currency(self) -> str:
        if code := currency_code(self.cleaned_data["currency"]):
            return code
        raise forms.ValidationError("Enter a code such as USD.")

    def clean(self) -> None:
        if not (self.cleaned_data.get("vendor") or self.cleaned_data.get("seller_name")):
            self.add_error("vendor", "Choose the vendor, or give the name on the invoice.")


class RowForm(forms.Form):
    source = forms.IntegerField(required=False, min_value=0, widget=forms.HiddenInput)  # its place in the document
    description = forms.CharField()
    tax_rate = RateField(label="Tax %", decimals=0)

    def has_changed(self) -> bool:
        """A row that is left empty is no row."""
        return any(field.value() for field in self.visible_fields())


class LineForm(RowForm):
    item = forms.CharField(required=False)
    quantity = FigureField(decimals=0)
    unit = forms.CharField(required=False)
    unit_price = FigureField(label="Price")
    amount = FigureField()
    order_ref = forms.CharField(required=False, widget=forms.HiddenInput)
    order_line = forms.CharField(required=False, widget=forms.HiddenInput)
    field_order = ["description", "item", "quantity", "unit", "unit_price", "tax_rate", "amount"]

    def clean(self) -> None:
        if self.cleaned_data.get("amount") is None:
            for name in ("quantity", "unit_price"):
                if name not in self.errors and self.cleaned_data[name] is None:
                    self.add_error(name, "Needed.")


class ChargeForm(RowForm):
    amount = FigureField(required=True)


class InvoiceForms:
    """The head, lines and charges. `stated` is what is stored; `shown`, if given, is offered in its place."""

    def __init__(
        self,
        stated: ParsedInvoice,
        *,
        posted: QueryDict | None = None,
        shown: ParsedInvoice | None = None,
        vendor: Vendor | None = None,
    ) -> None:
        self.stated, shown = stated, shown or stated
        self.head = HeadForm(posted, initial=_head_values(shown) | {"vendor": vendor}, label_suffix="")
        self.rows_fit = len(stated.lines) + len(_charges(stated)) <= MOST_ROWS
        self.lines_left_out = max(len(shown.lines) - MOST_ROWS, 0)
        self.lines = self._rows(LineForm, "lines", posted, shown.lines, stated.lines)
        self.charges = self._rows(ChargeForm, "charges", posted, _charges(shown), _charges(stated))
        by_place = {str(place): line for place, line in enumerate(stated.lines)}
        for form in self.lines:
            if line := by_place.get(str(form["source"].value())):
                form.fields["amount"].widget.attrs |= {"data-per": line.base_quantity, "data-plus": adjustments(line)}

    def _rows(self, form: type[RowForm], prefix: str, posted: QueryDict | None, shown: Any, stated: Any) -> Any:
        initial = [
            {name: _one_line(getattr(row, name, None)) for name in form.base_fields}
            | {"source": index if shown == stated else None}
            for index, row in enumerate(shown[:MOST_ROWS] if self.rows_fit else ())
        ]
        rows = forms.formset_factory(form, extra=int(form is LineForm and not shown), max_num=MOST_ROWS)
        return rows(posted, initial=None if posted else initial, prefix=prefix, form_kwargs={"label_suffix": ""})

    def is_valid(self) -> bool:
        valid = all([self.head.is_valid(), self.lines.is_valid(), self.charges.is_valid()])
        if valid and self.rows_fit and not any(form.has_changed() for form in self.lines):
            self.head.add_error(None, "Give at least one line.")
            return False
        return valid

    def main_fields(self) -> list[forms.BoundField]:
        return [field for field in self.head if field.name not in (*FURTHER, "direct_debit")]

    def further_fields(self) -> list[forms.BoundField]:
        return [self.head[name] for name in FURTHER]

    def has_field_errors(self) -> bool:
        return any(field.errors for form in (self.head, *self.lines, *self.charges) for field in form)

    @property
    def vendor(self) -> Vendor | None:
        return self.head.cleaned_data.get("vendor")

    def head_only(self) -> ParsedInvoice:
        """The stated document under those of the head's fields that are valid so far."""
        self.head.is_valid()
        given, before = self.head.cleaned_data, _head_values(self.stated)
        changes = {name: value for name, value in given.items() if name != "vendor" and value != before[name]}
        if "accounts" in changes:
            changes["accounts"] = tuple(filter(None, map(str.strip, changes["accounts"].split(","))))
        if "direct_debit" in changes:
            changes["paid_by"] = ""
        document = replace(self.stated, **changes)
        return replace(document, seller_name=document.seller_name or (self.vendor.name if self.vendor else ""))

    def document(self) -> ParsedInvoice:
        stated, document = self.stated, self.head_only()
        if self.rows_fit:
            lines = _edited(self.lines, stated.lines, ParsedLine(description=""))
            charges = _edited(self.charges, _charges(stated), Adjustment(description="", amount=ZERO))
            document = replace(document, lines=lines, line_total=stated.line_total if lines == stated.lines else None)
            if charges != _charges(stated):
                allowances = tuple(each.negated() for each in charges if each.amount < 0)
                document = replace(
                    document, charges=tuple(each for each in charges if each.amount >= 0), allowances=allowances
                )
        figures = ("total", "tax_total", "prepaid", "rounding", "withheld")
        if stated.unconfirmed or any(getattr(document, name) != getattr(stated, name) for name in figures):
            net = (document.total or ZERO) - (document.tax_total or ZERO)
            document = replace(document, total_without_tax=net, payable=sums.payable(document))
        # A hybrid PDF's two totals are settled by taking the printed one.
        return replace(document, printed_total=None) if document.printed_total == document.total else document


def _one_line(value: Any) -> Any:
    return " ".join(value.split()) if isinstance(value, str) else value


def _head_values(document: ParsedInvoice) -> dict[str, Any]:
    values = {name: _one_line(getattr(document, name)) for name in HeadForm.base_fields if name != "vendor"}
    type_code = CREDIT_NOTE if document.is_credit else PREPAYMENT if is_prepayment(document) else INVOICE
    type_code = CORRECTION if document.type_code == CORRECTION else type_code
    values["direct_debit"] = document.is_settled_otherwise
    return values | {"type_code": type_code, "accounts": ", ".join(document.accounts)}


def _charges(document: ParsedInvoice) -> tuple[Adjustment, ...]:
    """Allowances are shown as negative charges."""
    return (*document.charges, *(allowance.negated() for allowance in document.allowances))


def _edited(rows: Any, stated: tuple[Any, ...], blank: Any) -> tuple[Any, ...]:
    edited = []
    for form in rows:
        if form.has_changed():
            given = dict(form.cleaned_data)
            source = given.pop("source")
            row = blank if source is None or source >= len(stated) else stated[source]
            edited.append(
                replace(row, **{name: value for name, value in given.items() if value != _one_line(getattr(row, name))})
            )
    return tuple(edited)
