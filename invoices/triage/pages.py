"""The page between ticking bills and approving them. It shows their total, so no script has to add it up."""

import re

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join

from core.console import page, show, signed_in
from core.errors import Refusal
from invoices.admin.cells import link, per_currency
from invoices.admin.queue import QueueForm, approval_url
from invoices.models import Invoice
from invoices.services.decisions import DECIDE, LONGEST_REASON
from invoices.triage.reasons import why
from invoices.triage.services import Seen, Skipped, Tally, approve_clean, foresee

_TICK = re.compile(r"([0-9]{1,18})-([0-9]{1,18})")


class ApprovalForm(forms.Form):
    reason = forms.CharField(max_length=LONGEST_REASON, error_messages={"required": "Give a reason."})
    once = forms.BooleanField(required=False)


@page("payables/queue/approve/", name="approve_clean", needs=DECIDE)
def approve_ticked(request: HttpRequest) -> HttpResponse:
    queue, actor = QueueForm(request.GET), signed_in(request)
    back = reverse("admin:invoice_queue") + queue.query
    form = ApprovalForm(request.POST if request.method == "POST" else None)
    try:
        seen = _ticked(request)
        if form.is_valid():
            _report(request, approve_clean(seen=seen, actor=actor, now=timezone.now(), **form.cleaned_data))
            return redirect(back)
        outlook = foresee(seen=seen, actor=actor)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(back)
    return show(
        request,
        "invoices/approve_clean.html",
        "Approve clean bills",
        form=form,
        bills=[(invoice, why(invoice)) for invoice in outlook.passed],
        left_out=[_named(skipped) for skipped in outlook.skipped],
        total=_total(outlook.passed),
        # Only what is listed and counted in the total.
        action=approval_url({invoice.pk: seen[invoice.pk] for invoice in outlook.passed}, queue),
        back=back,
    )


def _ticked(request: HttpRequest) -> Seen:
    ticks = [_TICK.fullmatch(value) for value in request.GET.getlist("bill")]
    if not ticks or not all(ticks):
        raise Refusal("Tick the bills that you want to approve.")
    return {int(tick[1]): int(tick[2]) for tick in ticks if tick}


def _report(request: HttpRequest, result: Tally) -> None:
    if count := len(result.passed):
        messages.success(request, f"{count} bill{pluralize(count)} approved, for {_total(result.passed)}.")
    if result.skipped:
        named = format_html_join("", "<br>{}", ([_named(skipped)] for skipped in result.skipped))
        messages.warning(request, format_html("{} skipped:{}", len(result.skipped), named))


def _named(skipped: Skipped) -> str:
    if (invoice := skipped.invoice) is None:
        return skipped.refusal.message
    name = link("invoices_invoice_change", invoice.pk, f"{invoice.vendor or invoice.vendor_name} · {invoice}")
    return format_html("{}: {}", name, skipped.refusal.message)


def _total(invoices: list[Invoice]) -> str:
    return " and ".join(per_currency((invoice.total, invoice.currency) for invoice in invoices)) or "0"
