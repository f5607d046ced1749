"""What MER sends, and what the hotel's people do with it."""

from dataclasses import replace
from decimal import Decimal

from invoices.intake.files import take_files
from invoices.services.intake import revise
from tests.invoices.factories import IBAN, tick
from tests.invoices.intake.drawing import draw
from tests.worker import run_queued

STATEMENT = """
!MER Supplies
!Statement of account
Date: 2026-09-30
2026-09-01   Invoice P-1     216.00
2026-09-15   Invoice P-2     216.00
Balance due USD              432.00
"""


def sketch(number="P-1", order="", price="20.00", *, day="2026-09-15", title="Invoice", seller="MER Supplies", **more):
    """Ten linen sets with 8% tax. `total`, `iban`, `freight` and `foot` change the page."""
    goods, freight = 10 * Decimal(price), more.get("freight", "")
    net = goods + Decimal(freight or 0)
    return f"""
!{seller}
!{title}
Invoice no: {number}      Date: {day}      {f"Order: {order}" if order else ""}

Description          Qty      Unit price      Amount
Linen sets           10       {price}           {goods}
{f"Freight              1        {freight}           {freight}" if freight else ""}
                              Subtotal        {net}
                              Tax 8%          {net * Decimal("0.08"):.2f}
                              Total USD       {more.get("total") or f"{net * Decimal('1.08'):.2f}"}
IBAN {more.get("iban", IBAN)}
{more.get("foot", "")}"""


def pdf(*details, **more):
    return draw(sketch(*details, **more))


def bundle(*sketches):
    return draw("\n~\n".join(sketches))


def xml(number="P-1", order="", price="20.00", *, day="2026-09-15", code="380", seller="MER Supplies"):
    net = 10 * Decimal(price)
    tax = round(net * Decimal("0.08"), 2)
    return f"""<Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2">
<ID>{number}</ID><IssueDate>{day}</IssueDate><InvoiceTypeCode>{code}</InvoiceTypeCode>
<DocumentCurrencyCode>USD</DocumentCurrencyCode><OrderReference><ID>{order}</ID></OrderReference>
<AccountingSupplierParty><Party><PartyName><Name>{seller}</Name></PartyName></Party></AccountingSupplierParty>
<TaxTotal><TaxAmount currencyID="USD">{tax}</TaxAmount></TaxTotal>
<LegalMonetaryTotal><TaxInclusiveAmount>{net + tax}</TaxInclusiveAmount><PayableAmount>{net + tax}</PayableAmount>
</LegalMonetaryTotal>
<InvoiceLine><ID>1</ID><InvoicedQuantity>10</InvoicedQuantity><LineExtensionAmount>{net}</LineExtensionAmount>
<Item><Name>Linen sets</Name><ClassifiedTaxCategory><Percent>8</Percent></ClassifiedTaxCategory></Item>
<Price><PriceAmount>{price}</PriceAmount></Price></InvoiceLine></Invoice>""".encode()


def send(*contents, by=None):
    return list(take_files(((f"file{at}", each) for at, each in enumerate(contents)), actor=by, now=tick()))


def one(content, by=None):
    (taken,) = send(content, by=by)
    assert taken.refusal is None
    return taken.invoice or taken.paper


def confirm(invoice, by, vendor=None, **changes):
    """As a person would, and then the worker."""
    invoice.refresh_from_db()
    document = replace(invoice.stated, **changes)
    revise(invoice_id=invoice.id, document=document, vendor=vendor, actor=by, now=tick())
    run_queued()
    invoice.refresh_from_db()
    return invoice
