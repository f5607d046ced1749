from playwright.sync_api import expect

from invoices.models import Invoice
from tests.invoices.factories import Supplier
from tests.invoices.intake.drawing import draw
from tests.invoices.papers.post import STATEMENT, one, pdf


def upload(page, name, content):
    page.goto("/admin/payables/upload/")
    page.set_input_files("[name=file]", {"name": name, "mimeType": "application/pdf", "buffer": content})


def test_three_confirmations_and_an_approvers_word_let_the_next_pdf_pass(page, sign_in, staff, worker):
    mer = Supplier()
    sign_in(page, staff("ap_approver"))
    for number in "123":
        invoice = one(pdf(f"P-{number}", mer.order()))
        page.goto(f"/admin/payables/invoices/{invoice.id}/edit/")
        page.get_by_role("button", name="Confirm and review").click()
        page.wait_for_url("**/change/")
    page.get_by_role("button", name="Trust them").click()
    expect(page.get_by_text("are trusted from now on")).to_be_visible()
    upload(page, "fourth.pdf", pdf("P-4", mer.order()))
    page.locator("#taken a").click()
    expect(page.get_by_text("Its figures were read from its page")).to_be_visible()
    assert Invoice.objects.get(number="P-4").is_automatic


def test_a_statement_is_filed_and_its_kind_corrected(phone, sign_in, staff):
    Supplier()
    sign_in(phone, staff("ap_clerk"))
    upload(phone, "statement.pdf", draw(STATEMENT))
    phone.get_by_text("No bill. It is filed with MER Supplies").click()
    phone.select_option("[name=kind]", "reminder")
    phone.get_by_role("button", name="Save").click()
    expect(phone.get_by_text("It is filed as a reminder.")).to_be_visible()
