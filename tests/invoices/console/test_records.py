import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from core.models import AuditEntry
from core.profile import forget_profile
from invoices.console import NAVIGATION
from invoices.models import Order, Term, Vendor
from invoices.services.orders import save_receipt
from tests.invoices.console import books


def save(client, model, values, row=None):
    url = reverse(f"admin:invoices_{model}_{'change' if row else 'add'}", args=[row.pk] if row else [])
    return client.post(url, values, follow=True).text


def order_lines(*lines, existing=0):
    form = {"lines-TOTAL_FORMS": len(lines), "lines-INITIAL_FORMS": existing}
    for index, line in enumerate(lines):
        line = {"description": "Soap", "unit_price": "1.50", "price_base": "1", "billed_quantity": "0"} | line
        form |= {f"lines-{index}-{name}": value for name, value in line.items()}
    return form | {"order_date": "2026-09-01", "status": "open"}


def test_a_new_vendor_is_found_by_its_alias(clerk):
    save(clerk, "vendor", {"code": "ALD", "name": "Alder", "aliases": "Alder, Finch & Co\r\n\r\nFinch"})
    alder = Vendor.objects.get()
    assert alder.aliases == ["Alder, Finch & Co", "Finch"]
    assert books.invoice(alder, vendor="alder finch & co").vendor == alder


def test_a_new_account_waits_for_a_second_person(clerk, approver, meridian):
    page = save(clerk, "vendor", {"name": meridian.name, "iban": "GB33BUKB20201555555555"}, meridian)
    assert "until a second person confirms" in page
    assert Vendor.objects.get().iban == books.IBAN


def test_an_order_of_90_lines_is_saved(clerk, meridian):
    blanks = dict.fromkeys(("id", "order", "item", "unit", "tax_rate", "pack_size"), "")  # as a browser sends them
    lines = order_lines(*(blanks | {"line": str(number), "quantity": "1"} for number in range(1, 91)))
    save(clerk, "order", {"number": "PO-1", "vendor": meridian.pk} | lines)
    assert Order.objects.get().lines.count() == 90


def test_an_order_is_saved_with_its_lines_through_the_service(clerk, meridian):
    save(clerk, "order", {"number": "PO-1", "vendor": meridian.pk} | order_lines({"line": "1", "quantity": "10"}))
    order = Order.objects.get()
    lines = order_lines({"id": order.lines.get().pk, "quantity": "12"}, {"line": "2", "quantity": "3"}, existing=1)
    save(clerk, "order", lines, order)
    assert list(order.lines.values_list("line", "quantity")) == [("1", 12), ("2", 3)]
    assert AuditEntry.objects.filter(action__startswith="order.").count() == 2


def test_an_order_with_no_lines_is_refused(clerk, meridian):
    assert "at least" in save(clerk, "order", {"number": "PO-1", "vendor": meridian.pk} | order_lines())
    assert not Order.objects.exists()


def test_a_receipt_releases_the_invoice_that_waited_for_it(clerk, meridian, run_queue):
    order = books.order(meridian, needs_receipt=True)
    invoice = books.invoice(meridian, order=order.number)
    receipt = {"number": "GR-1", "order_line": order.lines.get().pk, "received_date": "2026-09-16", "quantity": "100"}
    save(clerk, "receipt", receipt)
    run_queue()
    balance = clerk.get(reverse("admin:invoices_order_change", args=[order.pk])).text
    assert invoice.number in balance
    assert "Approved automatically" in balance


def test_a_term_is_added_once_and_can_be_withdrawn(approver, meridian):
    values = {"vendor": meridian.pk, "effective_from": "2026-08-01", "finding": "freight", "effect": "forbid"}
    save(approver, "term", values | {"text": books.CLAUSE})
    again = save(approver, "term", values | {"text": "Typed twice."})
    assert "already covers this" in again
    assert "Typed twice." in again
    approver.post(reverse("admin:term_withdraw", args=[Term.objects.get().pk]))
    assert Term.objects.get().withdrawn_at


def test_the_home_page_lists_waiting_invoices_to_payables_staff_only(approver, console, staff, meridian):
    waiting, done = books.invoice(meridian, freight="450.00"), books.invoice(meridian)
    home = approver.get("/admin/").text
    assert waiting.number in home
    assert done.number not in home
    assert waiting.number not in console(staff("housekeeping")).get("/admin/").text


def add_rows(code):
    seller = books.vendor(code, f"Vendor {code}")
    books.approved(books.invoice(seller, freight="10.00"))
    books.invoice(seller)
    waiting = books.invoice(seller, freight="450.00")
    books.freight_ban(seller)
    receipt = {"number": code, "order_line": waiting.order.lines.get(), "received_date": "2026-09-16", "quantity": 1}
    save_receipt(values=receipt, actor=None, now=waiting.received_at)


def test_no_list_asks_more_queries_for_more_rows(approver):
    def queries():
        counts = {}
        for route in ["admin:index", *(link.route for link in NAVIGATION)]:
            forget_profile()
            with CaptureQueriesContext(connection) as asked:
                assert approver.get(reverse(route), follow=True).status_code == 200
            counts[route] = len(asked)
        return counts

    add_rows("A")
    queries()
    few = queries()
    for code in "BCD":
        add_rows(code)
    assert queries() == few


@pytest.mark.parametrize("query", ["finding=freight", "status__in=needs_review,escalated", "q=FR-1"])
def test_the_invoice_list_filters(clerk, meridian, query):
    books.invoice(meridian, freight="450.00", number="FR-1")
    books.invoice(meridian, number="OK-2")
    page = clerk.get(f"{reverse('admin:invoices_invoice_changelist')}?{query}").text
    assert "FR-1" in page
    assert "OK-2" not in page
