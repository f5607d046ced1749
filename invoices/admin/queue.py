"""The invoices that wait for a person. The review page keeps the queue's filters, so that "next" follows them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Sum
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode

from core.console import page, show, signed_in
from invoices.admin.cells import per_currency
from invoices.models import Finding, FindingKind, Invoice, Outcome, Status, Vendor
from invoices.selectors.controls import controls
from invoices.services.decisions import DECIDE
from invoices.triage.reasons import is_clean, reasons
from invoices.triage.stakes import by_stake, without_rate

PAGE_SIZE = 50
_SOONEST = F("due_date").asc(nulls_last=True)
ORDERINGS: dict[str, list[Any]] = {"due": [_SOONEST, "-at_risk", "id"], "risk": ["-at_risk", _SOONEST, "id"]}


@dataclass(frozen=True)
class Place:
    number: int
    count: int
    previous_id: int | None
    next_id: int | None  # after the last comes the first, which may have been skipped


class QueueForm(forms.Form):
    """A filter that makes no sense is left out, as in a stale bookmark."""

    q = forms.CharField(required=False, max_length=200)
    vendor = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)
    finding = forms.ChoiceField(required=False, choices=[("", "Any finding"), *FindingKind.choices])
    advice = forms.ChoiceField(required=False, choices=[("", "Any advice"), *Outcome.choices])
    only = forms.ChoiceField(
        required=False,
        choices=[("", "All waiting"), ("new", "Not escalated"), ("escalated", "Escalated"), ("overdue", "Overdue")],
    )
    sort = forms.ChoiceField(
        required=False, choices=[("stake", "Most at stake"), ("due", "Due first"), ("risk", "Most at risk first")]
    )

    @property
    def chosen(self) -> dict[str, Any]:
        self.is_valid()
        return {name: value for name, value in self.cleaned_data.items() if value}

    @property
    def query(self) -> str:
        return f"?{urlencode(self.chosen)}" if self.chosen else ""

    def invoices(self) -> QuerySet[Invoice]:
        chosen, waiting = self.chosen, Invoice.objects.waiting()
        if text := chosen.get("q"):
            fields = ("number", "vendor__name", "vendor_name", "order_ref")
            waiting = waiting.filter(Q(*((f"{field}__mentions", text) for field in fields), _connector=Q.OR))
        if "vendor" in chosen:
            waiting = waiting.filter(vendor=chosen["vendor"])
        if "finding" in chosen:
            waiting = waiting.filter(Exists(Finding.objects.filter(invoice=OuterRef("pk"), kind=chosen["finding"])))
        if "advice" in chosen:
            waiting = waiting.filter(review__recommendation=chosen["advice"])
        only = {
            "new": Q(status=Status.NEEDS_REVIEW),
            "escalated": Q(status=Status.ESCALATED),
            "overdue": Q(due_date__lt=timezone.localdate()),
        }
        waiting = waiting.filter(only.get(chosen.get("only", ""), Q()))
        if ordering := ORDERINGS.get(chosen.get("sort", "")):
            return waiting.order_by(*ordering)
        return by_stake(waiting, today=timezone.localdate())

    def place_of(self, invoice: Invoice) -> Place | None:
        ids = list(self.invoices().values_list("id", flat=True))
        if invoice.pk not in ids:
            return None
        index = ids.index(invoice.pk)
        following = ids[(index + 1) % len(ids)] if len(ids) > 1 else None
        return Place(index + 1, len(ids), ids[index - 1] if index else None, following)


def with_details(invoices: QuerySet[Invoice]) -> QuerySet[Invoice]:
    heavy = ("document", "review__rulings_json", "review__comparisons_json")
    return invoices.select_related("vendor", "review").prefetch_related("findings").defer(*heavy)


def approval_url(seen: Mapping[int, int | None], form: QueueForm) -> str:
    """`seen` gives each invoice's id with that of the review that is shown."""
    bills = [f"{invoice_id}-{review_id}" for invoice_id, review_id in seen.items()]
    return f"{reverse('admin:approve_clean')}?{urlencode(form.chosen | {'bill': bills}, doseq=True)}"


@page("payables/queue/", name="invoice_queue", needs="invoices.view_invoice")
def queue(request: HttpRequest) -> HttpResponse:
    form, today = QueueForm(request.GET), timezone.localdate()
    invoices = form.invoices()
    sums = list(
        invoices.order_by()
        .values("currency")
        .annotate(risk=Sum("at_risk"), overdue=Count("id", filter=Q(due_date__lt=today)))
    )
    rows = Paginator(with_details(invoices), PAGE_SIZE).get_page(request.GET.get("page"))
    may_approve = signed_in(request).has_perm(DECIDE)
    clean = {invoice.pk: invoice.review_id for invoice in rows if may_approve and is_clean(invoice)}
    is_ranked = form.chosen.get("sort") not in ORDERINGS
    return show(
        request,
        "invoices/queue.html",
        "Review queue",
        form=form,
        rows=rows,
        explained=[(invoice, reasons(invoice)) for invoice in rows],
        clean=clean,
        all_clean_url=approval_url(clean, form),
        without_rate=without_rate({row["currency"] for row in sums}) if is_ranked else [],
        # Always with a sort, by which the review page knows that the reviewer came from the queue.
        query="?" + urlencode({"sort": "stake"} | form.chosen),
        is_filtered=bool(form.chosen.keys() - {"sort"}),
        vendors=Vendor.objects.filter(id__in=Invoice.objects.waiting().values("vendor")).only("name"),
        at_risk=per_currency((row["risk"], row["currency"]) for row in sums),
        overdue=sum(row["overdue"] for row in sums),
        controls=controls(),
        today=today,
    )
