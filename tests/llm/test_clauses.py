import pytest

from invoices.models import Term
from tests.invoices.factories import Supplier
from tests.llm.server import MODELS, fails, says

ROUTE, PAGE = "/api/v1/terms/propose/", "/admin/payables/clause/"
CLAUSE = "From 1 August 2026, Meridian may bill freight of up to USD 1,250.00 on each invoice."
READ = {
    "vendor": "Meridian",
    "effective_from": "2026-08-01",
    "effective_to": None,
    "finding": "freight",
    "detail": None,
    "effect": "allow",
    "limit": "1250.00",
}


@pytest.fixture
def api(staff, api_as):
    Supplier(name="Meridian Linen"), Supplier("KES", name="Kestrel Foods")
    return api_as(staff("admin"))


def stated(proposal):
    return {name: value for name, value in proposal["term"].items() if value and name != "text"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (CLAUSE, "MER 2026-08-01 freight allow 1250.00"),
        (
            "Kestrel Foods: delivery is included in the price from 2026-03-01 until May 31, 2027.",
            "KES 2026-03-01 2027-05-31 freight forbid",
        ),
        ("Shipping is not included, as of 03/04/2026.", "freight allow"),
        ("No fuel surcharge shall be billed.", "extra_charge Fuel surcharge forbid"),
        ("Prices may rise by up to 2.5% a year.", "price allow"),
        ("Meridian and Kestrel will meet quarterly.", ""),
    ],
)
def test_without_a_key_rules_make_a_best_effort(api, text, expected):
    proposal = api.post(ROUTE, {"text": text}).json()
    assert (" ".join(stated(proposal).values()), proposal["read_by"]) == (expected, "built-in")


def test_the_models_proposal_is_stored_only_once_a_person_posts_it(api, groq):
    groq.will(says(READ))
    proposal = api.post(ROUTE, {"text": CLAUSE}, headers={"Idempotency-Key": "1"}).json()
    assert (proposal["read_by"], proposal["warnings"], Term.objects.count()) == (MODELS[0], [], 0)
    assert api.post("/api/v1/terms/", proposal["term"]).status_code == 201
    assert Term.objects.values_list("vendor__code", "effect", "limit", "text").get() == ("MER", "allow", 1250, CLAUSE)


def test_what_the_clause_does_not_hold_is_left_out_with_a_warning(api, groq):
    groq.will(says(READ | {"vendor": "Kestrel Foods", "limit": "5"}))
    proposal = api.post(ROUTE, {"text": "Freight may be billed at 5% of the order."}).json()
    assert (stated(proposal), len(proposal["warnings"])) == ({"finding": "freight", "effect": "allow"}, 3)


def test_rules_stand_in_for_a_model_that_fails(api, groq):
    groq.will(fails(498))
    proposal = api.post(ROUTE, {"text": CLAUSE, "vendor": "KES"}).json()
    assert (proposal["read_by"], proposal["term"]["vendor"]) == ("built-in", "KES")
    assert "no capacity" in proposal["warnings"][0]


def test_only_those_who_may_add_terms_may_ask(api, client, staff, api_as):
    assert api.post(ROUTE, {"text": " "}).status_code == 400
    assert api_as(staff("front_desk")).post(ROUTE, {"text": CLAUSE}).status_code == 403
    client.force_login(staff("housekeeping", username="sam"))
    assert client.get(PAGE).status_code == 403


def test_the_page_proposes_then_saves_what_the_person_confirms(api, client, staff):
    client.force_login(staff("admin"))
    page = client.post(PAGE, {"text": f"<b>{CLAUSE}"})
    assert ("built-in rules" in page.text, "<b>From" in page.text, Term.objects.count()) == (True, False, 0)
    fields = {field.name: field.value() or "" for field in page.context["form"]} | {"confirm": "", "limit": "900"}
    assert client.post(PAGE, fields).status_code == 302
    assert Term.objects.values_list("vendor__code", "limit").get() == ("MER", 900)
    assert "already covers this" in client.post(PAGE, fields).text
