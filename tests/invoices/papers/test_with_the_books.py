"""Papers beside vendors, their accounts and their contracts."""

import pytest

from invoices.contracts.selectors import waiting_contracts
from invoices.models import Invoice, Paper, Vendor
from invoices.papers.services import correct_paper
from tests.invoices.factories import OTHER_IBAN, Supplier, tick
from tests.invoices.intake.drawing import draw
from tests.invoices.papers.post import STATEMENT, confirm, one, pdf, xml

pytestmark = pytest.mark.django_db


def test_a_paper_joins_a_vendor_that_is_made_later_unless_a_person_has_parted_them(run_queue):
    paper = one(draw(STATEMENT))
    mer = Supplier()
    run_queue()
    assert (paper.vendor, Paper.objects.get().vendor) == (None, mer.row)
    correct_paper(paper_id=paper.pk, kind=None, vendor=None, actor=None, now=tick())
    Supplier("KES", iban="")
    run_queue()
    assert Paper.objects.get().vendor is None


def test_a_further_account_names_its_vendor(mer):
    Vendor.objects.update(other_ibans=[OTHER_IBAN])
    assert one(pdf(seller="Harbour Trading", iban=OTHER_IBAN)).vendor == mer.row


def test_xml_that_names_a_further_account_joins_its_confirmed_page(mer, ap_clerk):
    Vendor.objects.update(other_ibans=[OTHER_IBAN])
    confirm(one(pdf()), ap_clerk)
    account = f"<PaymentMeans><PayeeFinancialAccount><ID>{OTHER_IBAN}</ID></PayeeFinancialAccount></PaymentMeans>"
    assert one(xml().replace(b"<TaxTotal>", f"{account}<TaxTotal>".encode())) == Invoice.objects.get()


def test_a_contract_leads_to_its_proposals_until_it_is_taken_for_a_bill(mer, console, ap_approver):
    paper = one(draw(STATEMENT))
    correct_paper(paper_id=paper.pk, kind="contract", vendor=mer.row, actor=None, now=tick())
    assert "wait to be taken in" in console(ap_approver).get(f"/admin/payables/papers/{paper.pk}/").text
    correct_paper(paper_id=paper.pk, kind="invoice", vendor=mer.row, actor=None, now=tick())
    assert not waiting_contracts().exists()
