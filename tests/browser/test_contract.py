from decimal import Decimal

from invoices.models import Price, Term
from tests.invoices.bakery import Bakery
from tests.invoices.contracts.papers import file_contract


def test_an_approver_edits_a_contracts_proposals_and_confirms_them(page, sign_in, staff):
    bakery = Bakery()
    bakery.lists("0.34", "2026-01-01")
    paper = file_contract(bakery.row)
    sign_in(page, staff("ap_approver"))
    page.goto(f"/admin/payables/contracts/{paper.pk}/")
    assert page.get_by_text("+5.9%").is_visible()
    page.fill("[name=p0-unit_price]", "0.35")
    page.keyboard.press("Enter")
    page.uncheck("[name=p1-ticked]")
    page.get_by_role("button", name="Confirm those ticked").click()
    page.get_by_text("2 terms and 1 price.").wait_for()
    assert (Term.objects.count(), Price.objects.latest("id").unit_price) == (2, Decimal("0.35"))
