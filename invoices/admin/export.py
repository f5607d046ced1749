from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from core.console import page, refusals_as_messages, show, signed_in
from core.errors import Refusal
from core.tables.writer import CONTENT_TYPES
from invoices.admin.cells import per_currency
from invoices.export.selectors import batch_file, credit_balances, unexported, with_reasons
from invoices.export.services import create_batch, payment_note
from invoices.models import ExportBatch, ExportLine

MOST_LISTED = 500


@page("payables/export/", name="export", needs="invoices.view_exportbatch")
def choose_invoices(request: HttpRequest) -> HttpResponse:
    batches = ExportBatch.objects.select_related("created_by").annotate(count=Count("lines")).order_by("-id")
    held_back = with_reasons()
    ready = unexported().exclude(id__in=[invoice.pk for invoice in held_back])
    return show(
        request,
        "invoices/export.html",
        "Export for payment",
        rows=[(invoice, payment_note(invoice)) for invoice in ready.select_related("vendor", "credits")[:MOST_LISTED]],
        count=ready.count(),
        held_back=held_back,
        carried=credit_balances(),
        batches=Paginator(batches, 15).get_page(request.GET.get("page")),
    )


@page("payables/export/new/", name="export_create", needs="invoices.add_exportbatch")
@require_POST
def export(request: HttpRequest) -> HttpResponse:
    with refusals_as_messages(request):
        ids = [int(text) for text in request.POST.getlist("invoices") if text.isdecimal() and len(text) < 19]
        if not ids:
            raise Refusal("Tick at least one invoice.")
        batch = create_batch(invoice_ids=ids, actor=signed_in(request), now=timezone.now())
        messages.success(request, f"{batch} is made. Download it for your payment system.")
        return redirect("admin:export_batch", batch.pk)
    return redirect("admin:export")


@page("payables/export/<int:batch_id>/", name="export_batch", needs="invoices.view_exportbatch")
def show_batch(request: HttpRequest, batch_id: int) -> HttpResponse:
    batch = get_object_or_404(ExportBatch, pk=batch_id)
    lines = list(ExportLine.objects.filter(batch=batch).select_related("invoice").defer("invoice__document"))
    to_transfer = per_currency((line.amount, line.invoice.currency) for line in lines if line.transfer)
    return show(request, "invoices/export_batch.html", str(batch), batch=batch, lines=lines, to_transfer=to_transfer)


@page("payables/export/<int:batch_id>.<slug:ending>", name="export_file", needs="invoices.view_exportbatch")
def download(request: HttpRequest, batch_id: int, ending: str) -> HttpResponse:
    if ending not in CONTENT_TYPES:
        raise Http404
    return batch_file(get_object_or_404(ExportBatch, pk=batch_id), ending)
