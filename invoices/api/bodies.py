"""The JSON invoice, for the schema and for giving a stored one back. `invoices.documents` does the reading."""

from typing import Any

from rest_framework import serializers

from invoices.api.fields import FigureField, example
from invoices.documents import ParsedInvoice
from invoices.rules.match import is_prepayment
from invoices.selectors.kin import corrected_number

INVOICE_EXAMPLE = example(
    "An invoice with freight",
    vendor="ACME",
    number="A-2188",
    issue_date="2026-09-10",
    currency="USD",
    order="PO-1001",
    terms="Net 30",
    lines=[{"item": "TOWEL", "description": "Bath towel", "quantity": "200", "unit_price": "6.40", "tax_rate": "8"}],
    charges=[{"description": "Delivery", "amount": "40.00", "tax_rate": "8"}],
    tax_total="105.60",
    total="1425.60",
)


def _text(**options: Any) -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True, **options)


def _figure(**options: Any) -> FigureField:
    return FigureField(required=False, allow_null=True, **options)


class ChargeSerializer(serializers.Serializer[Any]):
    description = serializers.CharField()
    amount = FigureField()
    tax_rate = _figure()
    reason_code = _text(help_text="UNTDID 7161; FC is freight.")


class DocumentLineSerializer(serializers.Serializer[Any]):
    item = _text()
    description = serializers.CharField()
    quantity = FigureField()
    unit = _text()
    unit_price = FigureField()
    base_quantity = _figure(help_text="The price is for this many units.")
    amount = _figure(help_text="As the invoice states it, with the line's charges and allowances.")
    tax_rate = _figure(help_text="Percent.")
    order = _text(source="order_ref", help_text="Where the lines belong to different orders.")
    order_line = _text()
    charges = ChargeSerializer(many=True, required=False)
    allowances = ChargeSerializer(many=True, required=False)


class DocumentSerializer(serializers.Serializer[Any]):
    vendor = serializers.CharField(source="seller_name", help_text="A code or a name.")
    number = serializers.CharField()
    type = serializers.ChoiceField(["invoice", "credit_note", "prepayment", "correction"], required=False)
    issue_date = serializers.DateField()
    due_date = serializers.DateField(required=False, allow_null=True)
    currency = serializers.CharField()
    order = _text(source="order_ref", help_text="Several are separated by commas.")
    original_invoice = _text(help_text="The number of the invoice that a credit note or a correction is for.")
    terms = _text(source="payment_terms")
    iban = _text()
    tax_id = _text()
    payee = _text(source="payee_name", help_text="Only if someone other than the seller is to be paid.")
    buyer = _text(help_text="Whom it is made out to.")
    buyer_tax_id = _text()
    direct_debit = serializers.BooleanField(required=False, help_text="Collected or settled: not to be transferred.")
    note = _text()
    lines = DocumentLineSerializer(many=True)
    charges = ChargeSerializer(many=True, required=False)
    allowances = ChargeSerializer(many=True, required=False)
    tax_total = FigureField()
    total = FigureField(help_text="With tax.")
    prepaid = _figure()
    rounding = _figure()
    withheld = _figure(help_text="Tax that the hotel pays to the state instead.")
    payable = _figure()

    def to_representation(self, instance: ParsedInvoice) -> dict[str, Any]:
        kind = "credit_note" if instance.is_credit else "prepayment" if is_prepayment(instance) else "invoice"
        kind = "correction" if corrected_number(instance) else kind
        lists = {
            "iban": instance.accounts,
            "tax_id": instance.seller_tax_ids,
            "buyer": instance.buyer_names,
            "buyer_tax_id": instance.buyer_tax_ids,
        }
        firsts = {name: next(iter(stated), "") for name, stated in lists.items()}
        return (
            super().to_representation(instance) | {"type": kind, "direct_debit": instance.is_settled_otherwise} | firsts
        )
