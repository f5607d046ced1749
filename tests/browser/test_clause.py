from invoices.models import Term
from tests.invoices.factories import Supplier


def test_a_pasted_clause_becomes_a_term_once_it_is_confirmed(page, sign_in, staff):
    Supplier(name="Meridian Linen")
    sign_in(page, staff("admin"))
    page.goto("/admin/payables/clause/")
    page.fill("[name=text]", "From 1 August 2026, Meridian's prices include freight.")
    page.get_by_role("button", name="Propose a term").click()
    assert (page.input_value("[name=effective_from]"), Term.objects.count()) == ("2026-08-01", 0)
    page.get_by_role("button", name="Confirm the term").click()
    page.get_by_text("The term is saved.").wait_for()
    assert Term.objects.values_list("vendor__code", "finding", "effect").get() == ("MER", "freight", "forbid")
