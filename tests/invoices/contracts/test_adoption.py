from datetime import date
from decimal import Decimal

import pytest
from django.utils import timezone

from core.errors import Conflict, Forbidden
from invoices.contracts import services
from invoices.contracts.models import Adoption
from invoices.contracts.proposals import propose
from invoices.contracts.selectors import state_of, waiting_contracts
from invoices.models import Paper, Price, Term
from tests.invoices.bakery import Bakery, rolls
from tests.invoices.contracts.papers import file_contract
from tests.invoices.factories import found
from tests.races import meet_after, race

LIST = """
!Price list
Valid from 2026-09-01. {}

Description      Price {}
Bread rolls      0.48
"""


@pytest.fixture
def bakery(db):
    return Bakery()


@pytest.fixture
def paper(bakery):
    return file_contract(bakery.row)


def route(paper, action):
    return f"/api/v1/contracts/{paper.pk}/{action}/"


def ticked(api, paper):
    read = api.get(route(paper, "proposals")).json()
    chosen = {f"{name}s": [one[name] for one in read[f"{name}s"] if one["ticked"]] for name in ("term", "price")}
    return {name: read[name] for name in ("seen", "effective_from", "effective_to")} | chosen


def filled_in(page):
    forms = page.context["forms"]
    fields = [field for form in (forms.period, *(form for _, form in forms.terms + forms.prices)) for field in form]
    return {field.html_name: field.value() for field in fields if field.value() not in (None, False)}


def test_what_is_confirmed_rules_on_the_next_bill(bakery, paper, api_as, ap_approver):
    api = api_as(ap_approver)
    body = ticked(api, paper)
    assert (Term.objects.count(), waiting_contracts().count()) == (0, 1)
    answer = api.post(route(paper, "confirm"), body).json()
    assert [(term["finding"], term["effect"], term["limit"], term["effective_to"]) for term in answer["terms"]] == [
        ("freight", "forbid", None, "2027-08-31"),
        ("extra_charge", "allow", "12.00", "2027-08-31"),
    ]
    assert (answer["contract"]["adopted_by"], len(answer["prices"])) == (str(ap_approver), 2)
    assert "price" in str(found(bakery.bill(rolls(unit_price="0.40"))))
    assert api.get("/api/v1/contracts/?waiting=true").json()["results"] == []
    again = api.post(route(paper, "confirm"), body)
    assert (again.status_code, Term.objects.count(), str(ap_approver) in again.text) == (409, 2, True)


def test_each_stands_beside_what_it_changes(bakery, paper):
    bakery.approved()
    old = propose(paper).prices[0].old
    assert (old.unit_price, old.is_listed, old.percent) == (Decimal("0.34"), False, Decimal("5.9"))
    bakery.lists("0.40", "2026-01-01")
    bakery.term("2026-01-01", "allow")
    proposals = propose(paper)
    assert (proposals.prices[0].old.percent, proposals.prices[1].old) == (-10, None)
    assert (proposals.terms[0].replaces.effect, proposals.terms[0].ticked) == ("allow", True)
    bakery.term("2026-09-01", "forbid")
    assert not propose(paper).terms[0].ticked


def test_prices_with_tax_or_in_another_currency_are_not_ticked(bakery):
    taxed = file_contract(bakery.row, LIST.format("All prices include VAT.", "USD"))
    assert [(price.ticked, price.unit_price) for price in propose(taxed).prices] == [(False, Decimal("0.48"))]
    (price,) = propose(taxed, tax_rate=Decimal(20)).prices
    assert (price.ticked, price.unit_price) == (True, Decimal("0.40"))
    foreign = propose(file_contract(bakery.row, LIST.format("Freight of EUR 9.00 is charged.", "EUR")))
    assert (foreign.prices[0].ticked, foreign.terms[0].ticked, "in EUR" in foreign.doubts[0]) == (False, False, True)


@pytest.mark.parametrize(
    ("change", "status"),
    [
        (lambda body: body["prices"].append(body["prices"][0]), 400),
        (lambda body: body["terms"].append(body["terms"][0]), 400),
        (lambda body: body.update(effective_from=None), 400),
        (lambda body: body.update(effective_to="2020-01-01"), 400),
        (lambda body: body["terms"][1].update(finding=""), 400),
        (lambda body: Bakery().term("2026-02-01", "allow"), 409),
        (lambda body: Paper.objects.update(vendor=Bakery("KES").row), 409),
        (lambda body: Paper.objects.update(kind="quote"), 409),
    ],
)
def test_a_refused_confirmation_stores_nothing(paper, api_as, ap_approver, change, status):
    api = api_as(ap_approver)
    body = ticked(api, paper)
    change(body)
    terms = Term.objects.count()
    assert api.post(route(paper, "confirm"), body).status_code == status
    assert (Term.objects.count(), Price.objects.count(), Adoption.objects.count()) == (terms, 0, 0)


def test_with_no_vendor_nothing_can_be_taken(db, api_as, ap_approver):
    api, paper = api_as(ap_approver), file_contract(None)
    assert "vendor first" in api.post(route(paper, "confirm"), ticked(api, paper)).text
    assert api.get("/api/v1/contracts/").json()["results"][0]["adopted_at"] is None
    assert api.post(route(paper, "confirm"), {"seen": state_of(paper)}).status_code == 200
    assert (Term.objects.count(), waiting_contracts().count()) == (0, 0)


def test_a_clerk_may_look_and_not_confirm(paper, client, api_as, ap_clerk):
    api, url = api_as(ap_clerk), f"/admin/payables/contracts/{paper.pk}/"
    assert api.post(route(paper, "confirm"), ticked(api, paper)).status_code == 403
    client.force_login(ap_clerk)
    page = client.get(url)
    assert ("Bread rolls" in page.text, "Confirm those" in page.text, "<b>white" in page.text) == (True, False, False)
    assert client.post(url, filled_in(page)).status_code == 403
    with pytest.raises(Forbidden):
        services.adopt_contract(paper_id=paper.pk, seen=state_of(paper), actor=ap_clerk, now=timezone.now())


def test_the_page_keeps_edits_through_a_fault_and_a_change(bakery, paper, client, staff):
    first, second, url = staff("ap_approver"), staff("ap_approver"), f"/admin/payables/contracts/{paper.pk}/"
    client.force_login(first)
    assert "Contracts to take in" in client.get("/admin/").text
    fields = filled_in(client.get(url)) | {"p0-unit_price": "cheap", "p1-unit_price": "?", "t2-limit": "10"}
    del fields["p1-ticked"]
    page = client.post(url, fields)
    assert page.text.count("Enter a number") == 1
    bakery.lists("0.30", "2026-01-01")
    page = client.post(url, filled_in(page) | {"p0-unit_price": "0.35"})
    assert ("changed since" in page.text, Adoption.objects.count()) == (True, 0)
    fields = filled_in(page)
    assert f"Taken in by {first}" in client.post(url, fields, follow=True).text
    client.force_login(second)
    assert "Nothing was added" in client.post(url, fields, follow=True).text
    adoption = Adoption.objects.get()
    assert [price.unit_price for price in adoption.prices.all()] == [Decimal("0.35")]
    assert (adoption.terms.get(effect="allow").limit, adoption.adopted_by) == (10, first)
    assert f"Taken in by {first}" in client.get("/admin/payables/contracts/").text


@pytest.mark.django_db(transaction=True)
def test_of_two_at_once_one_is_told_of_the_other(staff, monkeypatch):
    paper = file_contract(Bakery().row)
    monkeypatch.setattr(services, "adoption_of", meet_after(services.adoption_of))
    chosen = {
        "paper_id": paper.pk,
        "seen": state_of(paper),
        "effective_from": date(2026, 9, 1),
        "terms": [{"text": "A"}],
    }
    people = [staff("ap_approver"), staff("ap_approver")]
    results = race(
        *(lambda one=one: services.adopt_contract(**chosen, actor=one, now=timezone.now()) for one in people)
    )
    assert ({type(result) for result in results}, Term.objects.count()) == ({Adoption, Conflict}, 1)
