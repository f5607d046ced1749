"""The buttons that change a vendor's record from one of its bills."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from core.console import page, refusals_as_messages, show, signed_in
from core.errors import Refusal
from invoices.admin.review import review_url
from invoices.admin.vendors import AccountsField
from invoices.models import BankChange, Invoice, Vendor
from invoices.selectors.newcomers import proposed_vendor
from invoices.selectors.vendors import lookalikes, twin_warning
from invoices.services.from_bills import account_from_bill, require_unknown_vendor, vendor_from_bill
from invoices.services.vendors import save_vendor


class NewVendorForm(forms.Form):
    name = forms.CharField(max_length=200)
    code = forms.CharField(max_length=40, help_text="It cannot change later.")
    tax_id = forms.CharField(label="Tax ID", max_length=64, required=False)
    currency = forms.CharField(max_length=3, required=False, help_text="Blank: the hotel's.")
    accounts = AccountsField(
        help_text="One a line. The first is paid by default.", widget=forms.Textarea(attrs={"rows": 2})
    )

    @property
    def values(self) -> dict[str, Any]:
        values = dict(self.cleaned_data)
        iban, *others = values.pop("accounts") or [""]
        return values | {"currency": values["currency"].upper(), "iban": iban, "other_ibans": others}


@page("payables/invoices/<int:invoice_id>/vendor/", name="invoice_vendor", needs="invoices.add_vendor")
def add_vendor(request: HttpRequest, invoice_id: int) -> HttpResponse:
    invoice = get_object_or_404(Invoice, pk=invoice_id)
    with refusals_as_messages(request):
        require_unknown_vendor(invoice)
        proposed = proposed_vendor(invoice)
        accounts = [*filter(None, [proposed["iban"]]), *proposed["other_ibans"]]
        form = NewVendorForm(request.POST or None, initial=proposed | {"accounts": accounts})
        if form.is_valid():
            try:
                return _added(
                    request, invoice, vendor_from_bill(invoice_id, form.values, signed_in(request), timezone.now())
                )
            except Refusal as refusal:
                form.add_error(None, refusal.message)
        twins = lookalikes(Vendor(**proposed))
        return show(
            request, "invoices/vendor_from_bill.html", "Add this vendor", invoice=invoice, form=form, twins=twins
        )
    return redirect(review_url(invoice_id))


def _added(request: HttpRequest, invoice: Invoice, vendor: Vendor) -> HttpResponse:
    messages.success(request, f"{vendor} is added as {vendor.code}, and {invoice} is reviewed again.")
    if vendor.bank_changes.filter(status=BankChange.Status.PENDING).exists():
        messages.warning(request, "Nothing is paid to this vendor until an approver confirms its account.")
    if twins := lookalikes(vendor):
        messages.warning(request, twin_warning(vendor, twins))
    return redirect(review_url(invoice.pk))


@page("payables/invoices/<int:invoice_id>/account/", name="invoice_account", needs="invoices.change_vendor")
@require_POST
def add_account(request: HttpRequest, invoice_id: int) -> HttpResponse:
    with refusals_as_messages(request):
        change = account_from_bill(
            invoice_id=invoice_id,
            iban=request.POST.get("iban", ""),
            replaces="replaces" in request.POST,
            actor=signed_in(request),
            now=timezone.now(),
        )
        if change.status == BankChange.Status.PENDING:
            messages.warning(request, f"{change.new_iban} goes on file once a second person confirms it.")
        else:
            messages.success(request, f"{change.new_iban} is on file, and is audited as self-approved.")
    return redirect(review_url(invoice_id))


@page("payables/vendors/<int:vendor_id>/no-orders/", name="vendor_no_orders", needs="invoices.vouch_for_records")
@require_POST
def bill_without_orders(request: HttpRequest, vendor_id: int) -> HttpResponse:
    with refusals_as_messages(request):
        values = {"needs_order": False}
        vendor = save_vendor(vendor_id=vendor_id, values=values, actor=signed_in(request), now=timezone.now())
        messages.success(request, f"{vendor} needs no orders now. Its waiting bills are being reviewed again.")
    bill = request.POST.get("invoice", "")
    if bill.isdecimal() and len(bill) < 19:
        return redirect(review_url(int(bill)))
    return redirect("admin:invoices_vendor_change", vendor_id)
