"""Builds small invoice files, so that each test shows only what is special about its document."""

import io
import json

import pypdfium2
from reportlab.pdfgen.canvas import Canvas

UBL = "urn:oasis:names:specification:ubl:schema:xsd"
UNECE = "urn:un:unece:uncefact:data:standard"


def ubl_adjustment(amount, *, charge, reason="", code="", rate="8"):
    return f"""<cac:AllowanceCharge><cbc:ChargeIndicator>{str(charge).lower()}</cbc:ChargeIndicator>
      <cbc:AllowanceChargeReasonCode>{code}</cbc:AllowanceChargeReasonCode>
      <cbc:AllowanceChargeReason>{reason}</cbc:AllowanceChargeReason><cbc:Amount>{amount}</cbc:Amount>
      <cac:TaxCategory><cbc:Percent>{rate}</cbc:Percent></cac:TaxCategory></cac:AllowanceCharge>"""


def ubl_line(quantity="100", price="20.00", amount="2000.00", *, base="1", rate="8", extra="", root="Invoice"):
    billed = "InvoicedQuantity" if root == "Invoice" else "CreditedQuantity"
    return f"""<cac:{root}Line><cbc:ID>1</cbc:ID><cbc:{billed} unitCode="C62">{quantity}</cbc:{billed}>
      <cbc:LineExtensionAmount>{amount}</cbc:LineExtensionAmount>{extra}
      <cac:Item><cbc:Name>Linen sets</cbc:Name>
        <cac:SellersItemIdentification><cbc:ID>LINEN</cbc:ID></cac:SellersItemIdentification>
        <cac:ClassifiedTaxCategory><cbc:Percent>{rate}</cbc:Percent></cac:ClassifiedTaxCategory></cac:Item>
      <cac:Price><cbc:PriceAmount>{price}</cbc:PriceAmount><cbc:BaseQuantity>{base}</cbc:BaseQuantity></cac:Price>
      </cac:{root}Line>"""


def ubl(*lines, net="2000.00", tax="160.00", total="2160.00", payable=None, extra="", sums="", **header):
    root, currency = header.get("root", "Invoice"), header.get("currency", "USD")
    return f"""<?xml version="1.0" encoding="UTF-8"?>
    <{root} xmlns="{UBL}:{root}-2" xmlns:cac="{UBL}:CommonAggregateComponents-2"
        xmlns:cbc="{UBL}:CommonBasicComponents-2">
      <cbc:ID>{header.get("number", "MER-1")}</cbc:ID><cbc:IssueDate>2026-09-15</cbc:IssueDate>
      <cbc:{root}TypeCode>{header.get("type_code", "380")}</cbc:{root}TypeCode>
      <cbc:DocumentCurrencyCode>{currency}</cbc:DocumentCurrencyCode>
      <cac:OrderReference><cbc:ID>PO-1</cbc:ID></cac:OrderReference>
      <cac:AccountingSupplierParty><cac:Party><cac:PartyName><cbc:Name>Meridian</cbc:Name></cac:PartyName>
        <cac:PartyLegalEntity><cbc:RegistrationName>Meridian Logistics</cbc:RegistrationName></cac:PartyLegalEntity>
      </cac:Party></cac:AccountingSupplierParty>{extra}
      <cac:TaxTotal><cbc:TaxAmount currencyID="{currency}">{tax}</cbc:TaxAmount></cac:TaxTotal>
      <cac:LegalMonetaryTotal><cbc:TaxExclusiveAmount>{net}</cbc:TaxExclusiveAmount>
        <cbc:TaxInclusiveAmount>{total}</cbc:TaxInclusiveAmount>{sums}
        <cbc:PayableAmount>{payable or total}</cbc:PayableAmount></cac:LegalMonetaryTotal>
      {"".join(lines)}</{root}>""".encode()


def cii_line(*, price="<ram:NetPriceProductTradePrice><ram:ChargeAmount>20.00</ram:ChargeAmount>"
             "</ram:NetPriceProductTradePrice>", status="", order=""):  # fmt: skip
    return f"""<ram:IncludedSupplyChainTradeLineItem>
      <ram:AssociatedDocumentLineDocument><ram:LineStatusReasonCode>{status}</ram:LineStatusReasonCode>
      </ram:AssociatedDocumentLineDocument>
      <ram:SpecifiedTradeProduct><ram:SellerAssignedID>S-9</ram:SellerAssignedID>
        <ram:BuyerAssignedID>LINEN</ram:BuyerAssignedID><ram:Name>Linen sets</ram:Name></ram:SpecifiedTradeProduct>
      <ram:SpecifiedLineTradeAgreement><ram:BuyerOrderReferencedDocument>
        <ram:IssuerAssignedID>{order}</ram:IssuerAssignedID></ram:BuyerOrderReferencedDocument>{price}
      </ram:SpecifiedLineTradeAgreement>
      <ram:SpecifiedLineTradeDelivery><ram:BilledQuantity unitCode="C62">100</ram:BilledQuantity>
      </ram:SpecifiedLineTradeDelivery>
      <ram:SpecifiedLineTradeSettlement>
        <ram:ApplicableTradeTax><ram:RateApplicablePercent>8</ram:RateApplicablePercent></ram:ApplicableTradeTax>
        <ram:SpecifiedTradeSettlementLineMonetarySummation><ram:LineTotalAmount>2000.00</ram:LineTotalAmount>
        </ram:SpecifiedTradeSettlementLineMonetarySummation></ram:SpecifiedLineTradeSettlement>
      </ram:IncludedSupplyChainTradeLineItem>"""


def cii(*lines, number="MER-1", tax="160.00", total="2160.00", extra=""):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
    <rsm:CrossIndustryInvoice xmlns:rsm="{UNECE}:CrossIndustryInvoice:100" xmlns:udt="{UNECE}:UnqualifiedDataType:100"
        xmlns:ram="{UNECE}:ReusableAggregateBusinessInformationEntity:100">
      <rsm:ExchangedDocument><ram:ID>{number}</ram:ID><ram:TypeCode>380</ram:TypeCode>
        <ram:IssueDateTime><udt:DateTimeString format="102">20260915</udt:DateTimeString></ram:IssueDateTime>
      </rsm:ExchangedDocument>
      <rsm:SupplyChainTradeTransaction>{"".join(lines)}
        <ram:ApplicableHeaderTradeAgreement><ram:SellerTradeParty><ram:Name>Meridian Logistics</ram:Name>
          </ram:SellerTradeParty><ram:BuyerOrderReferencedDocument><ram:IssuerAssignedID>PO-1</ram:IssuerAssignedID>
          </ram:BuyerOrderReferencedDocument></ram:ApplicableHeaderTradeAgreement>
        <ram:ApplicableHeaderTradeSettlement><ram:InvoiceCurrencyCode>USD</ram:InvoiceCurrencyCode>{extra}
          <ram:SpecifiedTradeSettlementHeaderMonetarySummation>
            <ram:TaxTotalAmount currencyID="USD">{tax}</ram:TaxTotalAmount>
            <ram:GrandTotalAmount>{total}</ram:GrandTotalAmount><ram:DuePayableAmount>{total}</ram:DuePayableAmount>
          </ram:SpecifiedTradeSettlementHeaderMonetarySummation></ram:ApplicableHeaderTradeSettlement>
      </rsm:SupplyChainTradeTransaction></rsm:CrossIndustryInvoice>""".encode()


def zugferd1(content):
    """The same document in the element names of ZUGFeRD 1.0."""
    for new, old in {
        "CrossIndustryInvoice": "CrossIndustryDocument",
        ":ExchangedDocument": ":HeaderExchangedDocument",
        ":SupplyChainTradeTransaction": ":SpecifiedSupplyChainTradeTransaction",
        "HeaderTrade": "SupplyChainTrade",
        "SpecifiedLineTrade": "SpecifiedSupplyChainTrade",
        "HeaderMonetary": "Monetary",
        "LineMonetary": "Monetary",
        "IssuerAssignedID": "ID",
        "RateApplicablePercent": "ApplicablePercent",
    }.items():
        content = content.replace(new.encode(), old.encode())
    return content


def pdf(*page_lines, attached=None, password=None):
    plain = io.BytesIO()
    canvas = Canvas(plain, encrypt=password)
    for row, text in enumerate(page_lines or ["Invoice"]):
        canvas.drawString(60, 780 - 20 * row, text)
    canvas.save()
    if not attached:
        return plain.getvalue()
    document, hybrid = pypdfium2.PdfDocument(plain.getvalue()), io.BytesIO()
    for name, content in attached.items():
        document.new_attachment(name).set_data(content)
    document.save(hybrid)
    document.close()
    return hybrid.getvalue()


def json_body(**changes):
    line = {"item": "LINEN", "description": "Linen sets", "quantity": "100", "unit_price": "20.00", "tax_rate": "8"}
    head = {"vendor": "MER", "number": "MER-1", "issue_date": "2026-09-15", "currency": "USD", "order": "PO-1"}
    return head | {"lines": [line], "tax_total": "160.00", "total": "2160.00"} | changes


def json_file(**changes):
    return json.dumps(json_body(**changes)).encode()
