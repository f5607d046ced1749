from playwright.sync_api import expect

from invoices.models import Invoice
from tests.invoices.console import books
from tests.invoices.triage.bills import orderless


def test_clean_bills_are_approved_on_a_phone_with_no_script(open_page, sign_in, staff):
    bakery = books.vendor("BAK", "Larkspur Bakery")
    for number, amount in [("B-1", "120.00"), ("B-2", "80.50"), ("B-3", "300.00")]:
        orderless(bakery, number, amount)
    page = open_page(viewport={"width": 390, "height": 844}, has_touch=True, java_script_enabled=False)
    sign_in(page, staff("ap_approver"))
    page.goto("/admin/payables/queue/")
    page.get_by_label("Tick B-1").check()
    page.get_by_label("Tick B-2").check()
    page.get_by_role("button", name="Approve those ticked").click()
    page.get_by_label("Reason").fill("Checked against the deliveries.")
    page.get_by_role("button", name="Approve 2 bills for 200.50 USD").click()
    expect(page.get_by_text("2 bills approved, for 200.50 USD.")).to_be_visible()
    assert Invoice.objects.waiting().get().number == "B-3"
