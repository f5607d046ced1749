"""What stands on real pages besides the figures: stamps, notes, the hotel's tax ID, and tax with no rate."""

from dataclasses import replace
from decimal import Decimal
from unittest import mock

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from invoices.documents import Adjustment
from invoices.intake.prefill import as_read
from invoices.models import Invoice, Vendor
from invoices.selectors.newcomers import proposed_vendor
from invoices.services.controls import set_controls
from tests.invoices.desk import now_is
from tests.invoices.factories import OTHER_IBAN, found, tick
from tests.invoices.papers.post import confirm, one, pdf
from tests.invoices.papers.test_trust import trusted  # noqa: F401

pytestmark = pytest.mark.django_db


def painted(paint, *details, **more):
    show = Canvas.showPage

    def finish(canvas):
        paint(canvas)
        show(canvas)

    with mock.patch.object(Canvas, "showPage", finish):
        return pdf(*details, **more)


def stamp(words, angle):
    def paint(canvas):
        canvas.translate(700, 200)
        canvas.rotate(angle)
        canvas.drawString(0, 0, words)

    return paint


def white_box(canvas):
    canvas.setFillGray(1)
    canvas.rect(0, 640, 800, 40, fill=1, stroke=0)


def pasted(canvas):
    canvas.drawImage(ImageReader(Image.effect_noise((500, 40), 90).convert("RGB")), 10, 640, 500, 40)


@pytest.mark.parametrize(
    ("paint", "foot", "doubt"),
    [
        (stamp("CANCELLED", 30), "", "slanted writing"),
        (lambda canvas: canvas.textAnnotation("Pay only 100.00", Rect=(300, 500, 500, 540)), "", "a comment"),
        (lambda canvas: canvas.acroForm.textfield(value="Pay only 100.00", x=300, y=500), "", "form field"),
        (white_box, "", "hidden or covered"),
        (pasted, "", "hidden or covered"),
        (id, "Paid in full by card, thank you.", "still to be paid"),
        (id, "Betrag dankend erhalten.", "still to be paid"),
        (id, f"New account {OTHER_IBAN.lower()}", OTHER_IBAN),
        (id, f"New account {OTHER_IBAN[:4]}-{OTHER_IBAN[4:8]}-{OTHER_IBAN[8:]} from May", OTHER_IBAN),
    ],
)
def test_trust_does_not_reach_a_page_that_says_more_than_was_read(trusted, paint, foot, doubt):  # noqa: F811
    invoice = one(painted(paint, "P-4", trusted.order(), foot=foot))
    assert "unconfirmed" in found(invoice)
    assert doubt in " ".join(each.text for each in as_read(invoice).doubts)


def test_a_link_a_margin_note_and_a_courtesy_leave_trust_alone(trusted):  # noqa: F811
    def paint(canvas):
        canvas.linkURL("https://mer.example", (20, 20, 90, 40))
        stamp("Form 12 of 2024", 90)(canvas)

    assert one(painted(paint, "P-4", trusted.order(), foot="If already paid, please ignore this.")).automatic


def test_trust_needs_the_hotel_on_the_page_once_its_name_is_set(trusted, ap_approver):  # noqa: F811
    set_controls(values={"legal_name": "Larkspur Quay Hotels Ltd"}, actor=ap_approver, now=tick())
    assert "unconfirmed" in found(one(pdf("P-4", trusted.order(), foot="Brenner Motors")))
    assert one(pdf("P-5", trusted.order(), foot="Bill to: Larkspur Quay Hotels Ltd")).automatic


def test_a_new_vendor_does_not_get_what_may_be_the_hotels_tax_id(ap_approver):
    stated = one(pdf(seller="Osier Dairy GmbH")).stated

    def proposed(*ids, account="AT611904300234573201"):
        document = replace(stated, seller_tax_ids=ids, accounts=(account,) if account else ())
        return proposed_vendor(mock.Mock(stated=document))["tax_id"]

    assert proposed("DE811111111", "ATU12345678") == "ATU12345678"
    assert proposed("DE811111111") == proposed("DE811111111", account="") == ""
    assert proposed("DE811111111", "DE822222222", account="DE89370400440532013000") == ""
    one(pdf("P-2", seller="Teasel Fish GmbH", foot="USt-IdNr. DE811111111"))
    assert proposed("DE811111111", account="DE89370400440532013000") == ""
    set_controls(values={"tax_id": "DE811111111"}, actor=ap_approver, now=tick())
    assert proposed("DE811111111", "DE822222222") == "DE822222222"


def with_tax(invoice, by, tax, **changes):
    document = replace(invoice.stated, **changes)
    net = (
        Decimal(200) + sum(each.amount for each in document.charges) - sum(each.amount for each in document.allowances)
    )
    total = net + Decimal(tax)
    return confirm(invoice, by, tax_total=Decimal(tax), total_without_tax=net, total=total, payable=total, **changes)


@pytest.mark.parametrize(
    ("rows", "right", "wrong"), [("allowances", "12.00", ("17.00", "11.00")), ("charges", "20.00", ("21.00", "15.00"))]
)
def test_a_row_with_no_rate_may_bear_that_of_the_lines(mer, ap_clerk, rows, right, wrong):
    invoice, beside = one(pdf()), {rows: (Adjustment(description="Season", amount=Decimal(50)),)}
    flagged = ["tax" in found(with_tax(invoice, ap_clerk, tax, **beside)) for tax in (right, *wrong)]
    assert flagged == [False, True, True]


@pytest.mark.parametrize("needs_order", [True, False])
def test_a_first_bill_with_tax_and_no_rate_has_no_tax_finding(mer, ap_clerk, needs_order):
    Vendor.objects.update(needs_order=needs_order)
    invoice = one(pdf())
    lines = tuple(replace(line, tax_rate=None) for line in invoice.stated.lines)
    assert "tax" not in found(with_tax(invoice, ap_clerk, "17.75", lines=lines))
    assert "tax" in found(with_tax(invoice, ap_clerk, "60.00", lines=lines))


def test_confirming_through_the_api_keeps_a_second_account_and_a_copys_mark(mer, ap_clerk, api_as):
    invoice = one(pdf(foot=f"IBAN {OTHER_IBAN}", title="Invoice\n!COPY"))
    client, route = api_as(ap_clerk), f"/api/v1/invoices/{invoice.id}/document/"
    assert client.put(route, client.get(route).json(), format="json").status_code == 200
    assert {"bank_change", "document_type"} <= set(found(now_is(Invoice.objects.get())))


def test_a_trusted_bill_that_the_seller_collects_is_not_transferred(trusted):  # noqa: F811
    invoice = one(pdf("P-4", trusted.order(), foot="Der Betrag wird von Ihrem Konto abgebucht."))
    assert invoice.direct_debit
