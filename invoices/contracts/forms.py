"""The fields in which an approver edits the proposals."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import QueryDict

from invoices.contracts.proposals import Proposals
from invoices.models import HOLDS, Effect, FindingKind, Price, Term

_DAY = forms.DateInput({"type": "date"}, "%Y-%m-%d")
_FIGURE = forms.TextInput({"inputmode": "decimal"})


class ReadingForm(forms.Form):
    column = forms.CharField(required=False, max_length=400)
    tax_rate = forms.DecimalField(required=False, min_value=0, max_value=100, decimal_places=3, widget=_FIGURE)


class PeriodForm(forms.Form):
    seen = forms.CharField(widget=forms.HiddenInput)
    effective_from = forms.DateField(label="First day", required=False, widget=_DAY)
    effective_to = forms.DateField(label="Last day", required=False, widget=_DAY)


class RowForm(forms.Form):
    use_required_attribute = False
    ticked = forms.BooleanField(required=False)

    def full_clean(self) -> None:
        super().full_clean()
        # What is not taken need not be right.
        if self.is_bound and not self.cleaned_data.get("ticked"):
            self.errors.clear()


class TermForm(RowForm):
    finding = forms.ChoiceField(
        choices=[("", "Only a note"), *((kind.value, kind.label) for kind in FindingKind if kind not in HOLDS)],
        required=False,
    )
    effect = forms.ChoiceField(choices=[("", "None"), *Effect.choices], required=False)
    detail = Term._meta.get_field("detail").formfield()
    limit = Term._meta.get_field("limit").formfield(label="Limit a bill", widget=_FIGURE)
    effective_from = forms.DateField(label="Own first day", required=False, widget=_DAY)
    effective_to = forms.DateField(label="Own last day", required=False, widget=_DAY)
    text = Term._meta.get_field("text").formfield(widget=forms.HiddenInput, disabled=True)


class PriceForm(RowForm):
    item = Price._meta.get_field("item").formfield()
    description = Price._meta.get_field("description").formfield()
    unit = Price._meta.get_field("unit").formfield()
    unit_price = Price._meta.get_field("unit_price").formfield()
    price_base = Price._meta.get_field("price_base").formfield()
    currency = Price._meta.get_field("currency").formfield(widget=forms.HiddenInput, disabled=True)


class ContractForms:
    """One form for each proposal, so that a refused press keeps every edit."""

    def __init__(self, proposals: Proposals, data: QueryDict | None) -> None:
        self.period = PeriodForm(data, initial=vars(proposals))
        self.terms = [
            (one, TermForm(data, prefix=f"t{at}", initial=vars(one))) for at, one in enumerate(proposals.terms)
        ]
        self.prices = [
            (one, PriceForm(data, prefix=f"p{at}", initial=vars(one))) for at, one in enumerate(proposals.prices)
        ]

    def is_valid(self) -> bool:
        return all([self.period.is_valid(), *(form.is_valid() for _, form in (*self.terms, *self.prices))])

    def chosen(self) -> dict[str, Any]:
        """As `adopt_contract` takes it."""
        return self.period.cleaned_data | {"terms": list(_ticked(self.terms)), "prices": list(_ticked(self.prices))}


def _ticked(rows: list[Any]) -> Iterator[dict[str, Any]]:
    for _, form in rows:
        if form.cleaned_data["ticked"]:
            yield {name: value for name, value in form.cleaned_data.items() if name != "ticked"}
