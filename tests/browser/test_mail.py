import re
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from invoices.mailbox.tasks import check_mailbox
from invoices.models import Invoice, Outcome
from invoices.services.decisions import decide
from invoices.services.trust import give_trust
from invoices.services.vendors import save_vendor
from tests.invoices.demo_papers import BAKERY, bill
from tests.invoices.factories import tick
from tests.invoices.mailbox.dovecot import dovecot, inbox, message  # noqa: F401
from tests.invoices.papers.post import confirm, one
from tests.worker import run_queued


def bread(day, price="3.40"):
    issued = timezone.localdate() - timedelta(days=6 - day)
    return bill(BAKERY, f"QB-{day}", issued, [("Sourdough loaf", 20, price), ("Breakfast roll", 100 + day, "0.34")])


def trust_the_bakery(clerk, approver):
    values = {"code": "QUI", "name": BAKERY.name, "iban": BAKERY.account, "needs_order": False}
    vendor = save_vendor(values=values, actor=approver, now=tick())
    for day in (1, 2, 3):
        invoice = confirm(one(bread(day)), clerk)
        if day < 3:
            decide(invoice_id=invoice.id, outcome=Outcome.APPROVE, reason="As agreed.", actor=approver, now=tick())
    give_trust(vendor_id=vendor.id, actor=approver, now=tick())


def test_a_mailed_pdf_is_approved_with_nobody_and_the_next_is_stopped_for_its_price(page, sign_in, staff, inbox):  # noqa: F811
    trust_the_bakery(staff("ap_clerk"), approver := staff("ap_approver"))
    sign_in(page, approver)

    def arrives(subject, content):
        inbox.deliver(message({"bill.pdf": content}, subject=subject))
        check_mailbox()  # as the worker does each minute
        run_queued()
        page.goto("/admin/payables/mail/")
        page.get_by_role("link", name=subject).click()
        page.get_by_role("link", name="bill.pdf").click()
        expect(page.locator("#heading")).to_contain_text("Came by mail from billing@supplier.test")

    arrives("Thursday's bread", bread(4))
    expect(page.locator("#heading")).to_contain_text("Approved automatically")
    passed = Invoice.objects.get(number="QB-4")
    assert (passed.entered_by, passed.editors.count(), passed.decisions.count()) == (None, 0, 0)

    arrives("Friday's bread", bread(5, price="3.95"))
    expect(page.locator("#heading")).to_contain_text("11.00 USD at risk")
    expect(page.locator("#review")).to_contain_text(re.compile(r"Sourdough loaf[^\n]*3\.95[^\n]*3\.40"))
    page.goto("/admin/payables/queue/")
    expect(page.get_by_text("Price up 11.00")).to_be_visible()
    assert Invoice.objects.waiting().get().number == "QB-5"
