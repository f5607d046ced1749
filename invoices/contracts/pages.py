"""The contracts that wait, and one contract's proposals."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone

from core.access import require
from core.console import Card, Row, page, show, signed_in
from core.errors import Refusal
from invoices.contracts.forms import ContractForms, ReadingForm
from invoices.contracts.models import Adoption
from invoices.contracts.proposals import propose
from invoices.contracts.selectors import adoption_of, contracts, waiting_contracts
from invoices.contracts.services import adopt_contract
from invoices.models import Paper
from invoices.selectors.prices import never_billed, overcharged
from invoices.selectors.terms import overpaid

ON_A_PAGE = 50
ON_THE_CARD = 5


def contracts_card() -> Card:
    """For the home page."""
    waiting = waiting_contracts()
    rows = [
        Row(_name(paper), reverse("admin:contract", args=[paper.pk]), str(paper)) for paper in waiting[:ON_THE_CARD]
    ]
    return Card("Contracts to take in", waiting.count(), reverse("admin:contracts"), "contract", "info", rows)


@page("payables/contracts/", name="contracts", needs="invoices.view_term")
def contract_list(request: HttpRequest) -> HttpResponse:
    papers = contracts().select_related("adoption__adopted_by").order_by("-adoption__adopted_at", "id")
    rows = Paginator(papers, ON_A_PAGE).get_page(request.GET.get("page"))
    return show(request, "invoices/contracts/list.html", "Contracts and price lists", rows=rows)


@page("payables/contracts/<int:paper_id>/", name="contract", needs="invoices.view_term")
def contract(request: HttpRequest, paper_id: int) -> HttpResponse:
    paper, posted = get_object_or_404(contracts(), pk=paper_id), request.method == "POST"
    if posted:
        require(signed_in(request), "invoices.add_term")
    if adoption := adoption_of(paper):
        if posted:
            messages.warning(request, f"{adoption} already. Nothing was added.")
            return redirect("admin:contract", paper.pk)
        return _adopted(request, paper, adoption)
    reading = ReadingForm(request.GET)
    reading.is_valid()
    proposals = propose(paper, **reading.cleaned_data)
    takes_nothing = "nothing" in request.POST
    forms, error = ContractForms(proposals, request.POST if posted else None), ""
    if posted:
        try:
            if takes_nothing:
                chosen: dict[str, Any] = {"seen": request.POST.get("seen", "")}
            elif not forms.is_valid():
                raise Refusal("Nothing was saved. Correct the fields that are marked.")
            elif not ((chosen := forms.chosen())["terms"] or chosen["prices"]):
                raise Refusal("Nothing is ticked. Tick what holds, or press “Take nothing”.")
            adopt_contract(paper_id=paper.pk, actor=signed_in(request), now=timezone.now(), **chosen)
        except Refusal as refusal:
            error = refusal.message
            if refusal.code == "changed":
                # The page now shows how things stand, so the next press counts.
                data = request.POST.copy()
                data["seen"] = proposals.seen
                forms = ContractForms(proposals, data)
        if not error or adoption_of(paper):
            return redirect("admin:contract", paper.pk)
    context = {"paper": paper, "proposals": proposals, "forms": forms, "reading": reading, "error": error}
    return show(request, "invoices/contracts/proposals.html", _name(paper), **context)


def _adopted(request: HttpRequest, paper: Paper, adoption: Adoption) -> HttpResponse:
    terms, prices = list(adoption.terms.order_by("id")), list(adoption.prices.order_by("id"))
    claims = [*(claim for term in terms for claim in overpaid(term)), *overcharged(prices)]
    context = {"terms": terms, "prices": prices, "claims": claims, "unbilled": never_billed(prices)}
    return show(request, "invoices/contracts/adopted.html", _name(paper), paper=paper, adoption=adoption, **context)


def _name(paper: Paper) -> str:
    return str(paper.vendor or paper.vendor_name or "Unknown vendor")
