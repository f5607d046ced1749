from datetime import date
from decimal import Decimal as D

import pytest

from invoices.documents import read_document
from tests.invoices.documents.files import cii, cii_line, json_file, pdf, ubl, ubl_adjustment, ubl_line, zugferd1


def read(content):
    return read_document(content, "invoice")


@pytest.mark.parametrize(
    ("content", "syntax"),
    [
        (json_file(), "json"),
        (json_file().decode().encode("utf-16"), "json"),
        (ubl(ubl_line()), "ubl"),
        (b"\xef\xbb\xbf" + ubl(ubl_line()), "ubl"),
        (b"\r\n " + ubl(ubl_line()), "ubl"),
        (ubl(ubl_line()).decode().replace("UTF-8", "UTF-16").encode("utf-16"), "ubl"),
        (b"<StandardBusinessDocument>%s</StandardBusinessDocument>" % ubl(ubl_line()).partition(b"?>")[2], "ubl"),
        (cii(cii_line()), "cii"),
        (zugferd1(cii(cii_line())), "zugferd1"),
        (pdf("Total 2,160.00", attached={"factur-x.xml": cii(cii_line())}), "cii"),
        (pdf("Total 2,160.00", attached={"notes.xml": b"<notes/>", "42.XML": cii(cii_line())}), "cii"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_format_gives_the_same_invoice(content, syntax):
    invoice = read(content)
    assert (invoice.syntax, invoice.number, invoice.issue_date) == (syntax, "MER-1", date(2026, 9, 15))
    assert (invoice.currency, invoice.order_refs, invoice.is_credit) == ("USD", ("PO-1",), False)
    assert (invoice.tax_total, invoice.total, invoice.payable, invoice.printed_total) == (160, 2160, 2160, None)
    assert [(line.item, line.quantity, line.unit_price, line.tax_rate) for line in invoice.lines] == [
        ("LINEN", 100, 20, 8)
    ]


@pytest.mark.parametrize(
    ("quantity", "price", "base", "amount"),
    [
        ("50", "2.00", "100", "1.00"),
        ("10368", "3.0210", "1", "31321.73"),
        ("70.31", "1.02", "1", "71.41"),
        ("1024", "0.01", "1", "12.44"),
    ],
)
def test_a_line_is_kept_digit_for_digit_even_when_it_does_not_add_up(quantity, price, base, amount):
    (line,) = read(ubl(ubl_line(quantity, price, amount, base=base))).lines
    assert tuple(map(str, (line.quantity, line.unit_price, line.base_quantity, line.amount))) == (
        quantity, price, base, amount,
    )  # fmt: skip


def test_a_base_quantity_of_zero_means_one():
    assert read(ubl(ubl_line(base="0"))).lines[0].base_quantity == 1


def test_rounding_and_prepaid_leave_the_total_alone():
    sums = "<cbc:PrepaidAmount>10</cbc:PrepaidAmount><cbc:PayableRoundingAmount>-0.01</cbc:PayableRoundingAmount>"
    for content in ubl(total="25.48", payable="15.47", sums=sums), json_file(total="25.48", prepaid=10, rounding=-0.01):
        invoice = read(content)
        assert (invoice.total, invoice.prepaid, invoice.rounding) == (D("25.48"), 10, D("-0.01"))
        assert invoice.payable == D("15.47")


def test_tax_is_chosen_by_currency_not_position():
    euros = '<cac:TaxTotal><cbc:TaxAmount currencyID="EUR">184.00</cbc:TaxAmount></cac:TaxTotal>'
    assert read(ubl(currency="GBP", extra=euros)).tax_total == 160
    first = b'<ram:TaxTotalAmount currencyID="EUR">184.00</ram:TaxTotalAmount><ram:TaxTotalAmount '
    assert read(cii().replace(b"<ram:TaxTotalAmount ", first)).tax_total == 160


def test_charges_and_allowances_stay_where_the_document_put_them():
    on_line = ubl_adjustment("50", charge=False) + ubl_adjustment("12", charge=True, code="FC")
    invoice = read(
        ubl(ubl_line("10", "100", "962", extra=on_line), extra=ubl_adjustment("30", charge=True, reason="Fracht"))
    )
    (line,) = invoice.lines
    assert [allowance.amount for allowance in line.allowances] == [50]
    assert [(charge.amount, charge.reason_code) for charge in line.charges] == [(12, "FC")]
    assert [(charge.description, charge.amount, charge.tax_rate) for charge in invoice.charges] == [("Fracht", 30, 8)]
    assert invoice.allowances == ()


def test_a_logistics_charge_is_freight_whatever_it_is_called():
    charge = """<ram:SpecifiedLogisticsServiceCharge><ram:Description>Zone 2</ram:Description>
      <ram:AppliedAmount>15.00</ram:AppliedAmount></ram:SpecifiedLogisticsServiceCharge>"""
    assert [(one.amount, one.reason_code) for one in read(cii(extra=charge)).charges] == [(15, "FC")]


def test_a_gross_price_loses_its_discount():
    price = """<ram:GrossPriceProductTradePrice><ram:ChargeAmount>25</ram:ChargeAmount>
      <ram:AppliedTradeAllowanceCharge><ram:ActualAmount>5</ram:ActualAmount></ram:AppliedTradeAllowanceCharge>
      </ram:GrossPriceProductTradePrice>"""
    (line,) = read(cii(cii_line(price=price))).lines
    assert (line.unit_price, line.allowances) == (20, ())


def test_subtotals_and_comments_are_not_billed_twice():
    invoice = read(
        cii(
            cii_line(status="GROUP"), cii_line(status="DETAIL", order="PO-2"), "<ram:IncludedSupplyChainTradeLineItem/>"
        )
    )
    assert (len(invoice.lines), invoice.unbilled_lines, invoice.order_refs) == (1, 2, ("PO-1", "PO-2"))
    sub_line = ubl_line().replace("cac:InvoiceLine", "cac:SubInvoiceLine")
    assert len(read(ubl(ubl_line(extra=sub_line))).lines) == 1


@pytest.mark.parametrize(("root", "type_code"), [("Invoice", "380"), ("Invoice", "384")])
def test_lines_of_minus_100_and_plus_20_are_a_credit_of_80(root, type_code):
    lines = ubl_line("-1", "100", "-100", root=root), ubl_line("1", "20", "20", root=root)
    stated = read(ubl(*lines, net="-80", tax="0", total="-80", root=root, type_code=type_code))
    credit = stated.with_positive_total()
    assert (stated.is_credit, stated.total) == (True, -80)
    assert (credit.is_credit, credit.total, credit.payable) == (True, 80, 80)
    assert [(line.quantity, line.unit_price, line.amount) for line in credit.lines] == [(1, 100, 100), (-1, 20, -20)]


def test_a_credit_note_with_a_negative_total_is_a_bill():
    root = "CreditNote"
    stated = read(
        ubl(ubl_line("-1", "80", "-80", root=root), net="-80", tax="0", total="-80", root=root, type_code="381")
    )
    bill = stated.with_positive_total()
    assert (stated.is_credit, bill.is_credit, bill.payable, bill.lines[0].amount) == (False, False, 80, 80)


def test_neither_self_billing_nor_an_overpaid_invoice_is_a_credit():
    assert not read(ubl(type_code="389")).is_credit
    assert not read(ubl(payable="-40.00")).is_credit


def test_every_account_is_listed_but_not_the_buyers_own():
    means = """<cac:PaymentMeans><cbc:PaymentMeansCode>{}</cbc:PaymentMeansCode>
      <cac:{role}FinancialAccount><cbc:ID>{}</cbc:ID></cac:{role}FinancialAccount></cac:PaymentMeans>"""
    transfer = read(ubl(extra=means.format(58, "DE01", role="Payee") + means.format(58, "DE02", role="Payee")))
    debit = read(ubl(extra=means.format(59, "DE03", role="Payer")))
    assert (transfer.accounts, transfer.direct_debit) == (("DE01", "DE02"), False)
    assert (debit.accounts, debit.direct_debit) == ((), True)


def test_the_legal_name_comes_before_the_trading_name():
    invoice = read(ubl())
    assert (invoice.seller_name, invoice.seller_aliases) == ("Meridian Logistics", ("Meridian",))


@pytest.mark.parametrize(
    ("written", "value"),
    [("27,80", "27.80"), ("1.027,80", "1027.80"), ("1,027.80", "1027.80"), ("0,125", "0.125"), (27.8, "27.8")],
)
def test_a_decimal_comma_is_never_dropped(written, value):
    assert read(json_file(total=written)).total == read(ubl(total=written)).total == D(value)


@pytest.mark.parametrize(
    ("page", "printed"),
    [
        (["Rechnungsbetrag 2.160,00 EUR"], None),
        (["Total TTC", "2 160,00"], None),
        (["Tax 160.00", "Please pay 2160"], None),
        (["No figures on this page"], None),
        (["Net 2,000.00", "Tax 160.00", "Total due 1,160.00"], "1160.00"),
        (["Linen 2,160.00", "Freight 450.00", "Amount due 2,610.00"], "2610.00"),
        (["Kokonaissumma 12 160,00", "15.09.2026"], "12160.00"),
    ],
)
def test_a_page_that_prints_another_total_is_reported(page, printed):
    invoice = read(pdf(*page, attached={"factur-x.xml": cii(cii_line())}))
    assert (invoice.total, invoice.printed_total) == (2160, printed and D(printed))


@pytest.mark.parametrize(("header_rates", "line_rate"), [(["19"], 19), (["19", "7"], None)])
def test_a_line_with_no_rate_takes_the_documents_only_one(header_rates, line_rate):
    tax = "<ram:ApplicableTradeTax><ram:RateApplicablePercent>{}</ram:RateApplicablePercent></ram:ApplicableTradeTax>"
    invoice = read(cii(cii_line().replace(tax.format(8), ""), extra="".join(map(tax.format, header_rates))))
    assert invoice.lines[0].tax_rate == line_rate
