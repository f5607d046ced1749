"""One form to confirm a page's reading, type an invoice, or correct one. What is not touched stays as it was stated."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from core.tables.currencies import currency_code
from invoices.documents import ParsedInvoice
from invoices.documents.codes import CORRECTION, CREDIT_NOTE, INVOICE, PREPAYMENT
from invoices.intake.form_fields import DayField, FigureField
from invoices.intake.form_rows import ChargeForm, LineForm, RowForm, one_line, signed_charges
from invoices.models import Vendor
from invoices.rules import sums
from invoices.rules.billed import billed_things
from invoices.rules.match import is_prepayment
from invoices.rules.money import ZERO

# A longer form is too slow to draw, and to check by eye.
MOST_ROWS = 500
FURTHER = ("prepaid", "rounding", "withheld", "original_invoice", "note")
FIGURES = ("total", "tax_total", "prepaid", "rounding", "withheld")
TYPES = {INVOICE: "Invoice", CREDIT_NOTE: "Credit note", PREPAYMENT: "Request for prepayment", CORRECTION: "Correction"}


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
    tax_total = FigureField(label="Tax")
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


class InvoiceForms:
    """The head, lines and charges. `stated` is what was read or stored; `shown`, if given, is offered in its place."""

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
        self.rows_fit = len(stated.lines) + len(signed_charges(stated)) <= MOST_ROWS
        self.lines = self._rows(LineForm, "lines", posted, shown.lines, stated.lines)
        self.charges = self._rows(ChargeForm, "charges", posted, signed_charges(shown), signed_charges(stated))

    def _rows(self, form: type[RowForm], prefix: str, posted: QueryDict | None, shown: Any, stated: Any) -> Any:
        is_stated = shown == stated
        initial = [
            form.values_of(row) | {"source": index if is_stated else None}
            for index, row in enumerate(shown if self.rows_fit and not posted else ())
        ]
        rows = forms.formset_factory(form, extra=int(form is LineForm and not shown), max_num=MOST_ROWS)
        options = {"stated": stated, "label_suffix": "", "empty_permitted": True}
        return rows(posted, initial=initial, prefix=prefix, form_kwargs=options)

    def is_valid(self) -> bool:
        if not all([self.head.is_valid(), self.lines.is_valid(), self.charges.is_valid()]):
            if self.lines.non_form_errors() or self.charges.non_form_errors():
                self.head.add_error(None, "The rows did not arrive whole. Open the form again.")
            return False
        document = self.document()
        if not document.lines:
            self.head.add_error(None, "Give at least one line.")
        elif document.tax_total is None and sums.tax_total(document, billed_things(document)):
            # Left blank, whatever the lines do not explain would pass for tax.
            self.head.add_error("tax_total", "Give the tax, or 0.")
        return not self.head.errors

    def main_fields(self) -> list[forms.BoundField]:
        return [field for field in self.head if field.name not in (*FURTHER, "direct_debit")]

    def further_fields(self) -> list[forms.BoundField]:
        return [self.head[name] for name in FURTHER]

    def has_field_errors(self) -> bool:
        return any(field.errors for field in self.head) or any(row.errors for row in (*self.lines, *self.charges))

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
        if self.vendor and not document.seller_name and (changes or self.vendor != self.head.initial["vendor"]):
            return replace(document, seller_name=self.vendor.name)
        return document

    def document(self) -> ParsedInvoice:
        stated, document = self.stated, self.head_only()
        if self.rows_fit:
            lines = tuple(row.edited(document.currency) for row in self.lines if row.has_changed())
            charges = tuple(row.edited(document.currency) for row in self.charges if row.has_changed())
            document = replace(document, lines=lines, line_total=stated.line_total if lines == stated.lines else None)
            if charges != signed_charges(stated):
                allowances = tuple(each.negated() for each in charges if each.amount < 0)
                document = replace(
                    document, charges=tuple(each for each in charges if each.amount >= 0), allowances=allowances
                )
        net = (document.total or ZERO) - (document.tax_total or ZERO)
        # These two have no input, so a reading in which they are wrong could not be mended.
        agree = document.total_without_tax in (None, net) and document.payable in (None, sums.payable(document))
        is_edited = any(getattr(document, name) != getattr(stated, name) for name in FIGURES)
        if is_edited or (stated.unconfirmed and not agree):
            document = replace(document, total_without_tax=net, payable=sums.payable(document))
        # A hybrid PDF's two totals are settled by taking the printed one.
        return replace(document, printed_total=None) if document.printed_total == document.total else document


def _head_values(document: ParsedInvoice) -> dict[str, Any]:
    values = {name: one_line(getattr(document, name)) for name in HeadForm.base_fields if name != "vendor"}
    type_code = CREDIT_NOTE if document.is_credit else PREPAYMENT if is_prepayment(document) else INVOICE
    type_code = CORRECTION if document.type_code == CORRECTION else type_code
    values["direct_debit"] = document.is_settled_otherwise
    return values | {"type_code": type_code, "accounts": ", ".join(document.accounts)}
