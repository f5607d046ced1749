from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from core.errors import Conflict, Forbidden
from invoices.models import Invoice, Vendor
from invoices.papers.learning import forget
from invoices.papers.standing import layout_of
from invoices.rules.readings import is_corrected
from invoices.selectors.trust import is_offered, standing_trust
from invoices.services.trust import end_trust, give_trust
from tests.invoices.desk import now_is
from tests.invoices.factories import OTHER_IBAN, cited, found, settle, tick
from tests.invoices.intake.test_intake import email, picture
from tests.invoices.papers.post import confirm, one, pdf, send, xml
from tests.invoices.papers.test_pictures import ocr_sees  # noqa: F401

pytestmark = pytest.mark.django_db


def earn(mer, by, numbers="123"):
    return [confirm(one(pdf(f"P-{number}", mer.order())), by) for number in numbers]


@pytest.fixture
def trusted(mer, ap_clerk, ap_approver):
    earn(mer, ap_clerk)
    give_trust(vendor_id=mer.row.id, actor=ap_approver, now=tick())
    return mer


def with_job(number, **more):
    """Its true number is the one called "Job"."""
    return pdf("A-77", foot=f"Job: {number}", **more)


def test_a_correction_is_learned_and_the_untouched_bills_are_read_again(mer, ap_clerk, api_as):
    first, waiting, escalated = (one(with_job(f"J-{number}")) for number in (501, 502, 503))
    settle(escalated, "escalate")
    confirm(first, ap_clerk, number="J-501")
    assert [now_is(each).number for each in (waiting, escalated, one(with_job("J-504")))] == ["J-502", "A-77", "J-504"]
    assert "unconfirmed" in found(waiting)
    assert not waiting.is_duplicate
    client, route = api_as(ap_clerk), f"/api/v1/vendors/{mer.row.id}/layout/"
    assert client.get(route).json()["lessons"] == [
        {"key": "spots.number", "text": "The invoice number stands by “job”."}
    ]
    assert client.post(f"{route}forget/", {"lesson": "spots.number"}, format="json").json()["lessons"] == []
    assert client.post(f"{route}forget/", {"lesson": "spots.number"}, format="json").status_code == 404
    assert (now_is(waiting).number, now_is(first).number) == ("A-77", "J-501")


def test_the_vendor_that_a_person_chose_is_remembered(mer, ap_clerk):
    first, waiting = (one(pdf(number, seller="Osier Billing Ltd", iban="")) for number in ("P-1", "P-2"))
    confirm(first, ap_clerk, vendor=mer.row)
    assert now_is(waiting).vendor == one(pdf("P-3", seller="Osier Billing Ltd", iban="")).vendor == mer.row
    forget(vendor_id=mer.row.id, actor=ap_clerk, now=tick())
    assert one(pdf("P-4", seller="Osier Billing Ltd", iban="")).vendor is None


def test_three_in_a_row_earn_the_offer_and_only_an_approver_takes_it(mer, ap_clerk, ap_approver, console, api_as):
    earn(mer, ap_clerk, "12")
    confirm(one(pdf("P-3")), ap_clerk, issue_date=date(2026, 9, 1))
    earn(mer, ap_clerk, "45")
    with pytest.raises(Conflict, match="3 text PDFs"):
        give_trust(vendor_id=mer.row.id, actor=ap_approver, now=tick())
    (last,) = earn(mer, ap_clerk, "6")
    with pytest.raises(Forbidden):
        give_trust(vendor_id=mer.row.id, actor=ap_clerk, now=tick())
    client, review = console(ap_approver), f"/admin/invoices/invoice/{last.id}/change/"
    assert "Trust them" in client.get(review).text
    assert "Trust them" not in console(ap_clerk).get(review).text
    assert "needed no correction" in client.get("/admin/").text
    assert [each["code"] for each in api_as(ap_approver).get("/api/v1/trust-offers/").json()["results"]] == ["MER"]
    assert client.post(f"/admin/payables/vendors/{mer.row.id}/trust/", {"back": review}).url == review
    assert api_as(ap_approver).post(f"/api/v1/vendors/{mer.row.id}/trust/").status_code == 409
    assert api_as(ap_clerk).delete(f"/api/v1/vendors/{mer.row.id}/trust/").json()["trust"]["ended_at"]
    assert not is_offered(mer.row.id)


def test_copies_integrations_and_pictures_earn_nothing(mer, ap_clerk, staff, ocr_sees):  # noqa: F811
    earn(mer, ap_clerk, "11")
    earn(mer, staff("integrator"), "2")
    ocr_sees(pdf("P-3"))
    confirm(now_is(one(picture())), ap_clerk)
    assert layout_of(mer.row).clean_run == 1


def test_sending_the_reading_back_through_the_api_is_no_correction(mer, ap_clerk, api_as):
    client, route = api_as(ap_clerk), f"/api/v1/invoices/{one(pdf('P-1', mer.order())).id}/document/"
    client.put(route, client.get(route).json() | {"vendor": "MER"}, format="json")
    now_is(Invoice.objects.get())
    assert (layout_of(mer.row).clean_run, layout_of(mer.row).lessons) == (1, [])


def test_formatting_is_no_correction_and_any_figure_is(mer):
    read = one(pdf("P-1", "PO-1")).stated

    def lined(**changes):
        return replace(read, lines=(replace(read.lines[0], **changes),))

    same = [lined(description="LINEN  sets"), lined(unit_price=Decimal(20), amount=None), replace(read, number="p 1")]
    other = [lined(description="Towels"), lined(quantity=Decimal(20), unit_price=Decimal(10)), lined(tax_rate=0)]
    other += [replace(read, **change) for change in ({"accounts": ()}, {"order_ref": ""}, {"direct_debit": True})]
    assert [is_corrected(read, each) for each in same + other] == [False] * 3 + [True] * 6


def test_a_trusted_pdf_needs_nobody_until_its_price_rises(trusted, ap_approver, console):
    invoice = one(pdf("P-4", trusted.order()))
    assert (invoice.status, invoice.automatic, invoice.allocations.count()) == ("approved", True, 1)
    assert (
        f"under the trust that {ap_approver} gave this vendor's text PDFs on 2026-12-01" in cited(invoice, "trust")[0]
    )
    assert "taken as confirmed" in console(ap_approver).get(f"/admin/invoices/invoice/{invoice.id}/change/").text
    assert set(found(one(pdf("P-5", trusted.order(), "22.00")))) == {"price"}
    assert "duplicate" in found(one(pdf("P-4")))


def test_trust_does_not_reach_what_is_in_any_doubt(trusted, ocr_sees):  # noqa: F811
    pages = {
        "sums": {"total": "226.00"},
        "account": {"iban": OTHER_IBAN},
        "credit": {"title": "Credit note"},
        "date": {"day": "03/04/2026"},
        "guessed vendor": {"seller": "Osier Billing Ltd"},
    }
    bills = {name: one(pdf(f"Q-{at}", trusted.order(), **page)) for at, (name, page) in enumerate(pages.items(), 10)}
    ocr_sees(pdf("Q-20", trusted.order()))
    bills["picture"] = now_is(one(picture()))
    for at, account in enumerate(({"iban_confirmed": False}, {"iban_confirmed": True, "iban": ""}), 30):
        Vendor.objects.update(**account)
        bills[str(account)] = one(pdf(f"Q-{at}", trusted.order(), iban=""))
    assert {name: (bill.vendor_id, bill.stated.unconfirmed) for name, bill in bills.items()} == dict.fromkeys(
        bills, (trusted.row.id, True)
    )


def test_a_correction_to_a_trusted_bill_ends_the_trust(trusted, ap_clerk):
    approved, waiting = one(pdf("P-4", trusted.order())), one(pdf("P-5", trusted.order(), "22.00"))
    confirm(approved, ap_clerk, note="Seen.")
    assert standing_trust(trusted.row.id)
    confirm(approved, ap_clerk, issue_date=date(2026, 9, 1))
    assert (standing_trust(trusted.row.id), is_offered(trusted.row.id)) == (None, False)
    assert "unconfirmed" in found(now_is(waiting))
    assert not waiting.allocations.exists()


def test_a_new_lesson_ends_the_trust_even_if_nothing_was_corrected(trusted, ap_clerk):
    confirm(one(pdf("P-4", day="03/04/2026")), ap_clerk)
    assert [lesson.text for lesson in layout_of(trusted.row).lessons] == ["Its dates are written month first."]
    assert (standing_trust(trusted.row.id), is_offered(trusted.row.id)) == (None, False)


def test_a_doubt_that_was_read_right_does_not_break_the_run(mer, ap_clerk):
    confirm(one(pdf("P-0", day="03/04/2026")), ap_clerk)
    earn(mer, ap_clerk, "12")
    assert is_offered(mer.row.id)
    end_trust(vendor_id=mer.row.id, actor=ap_clerk, now=tick())
    assert not is_offered(mer.row.id)


@pytest.mark.parametrize(("price", "status"), [("20.00", "approved"), ("19.00", "needs_review")])
def test_the_xml_of_a_trusted_pdf_is_compared_with_it(trusted, price, status):
    order = trusted.order()
    invoice = one(pdf("P-4", order))
    assert (one(xml("P-4", order, price)), now_is(invoice).status) == (invoice, status)
    assert invoice.total == Decimal(price) * Decimal("10.8")
    together, _ = send(
        bytes(email(a=pdf("P-5", order, day="2026-09-20"), b=xml("P-5", order, price, day="2026-09-20")))
    )
    assert (together.invoice.status, together.invoice.reopened) == (status, False)
