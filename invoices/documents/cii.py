"""UN/CEFACT Cross Industry Invoice (Factur-X, ZUGFeRD 2, XRechnung), and ZUGFeRD 1.0, its older spelling."""

from decimal import Decimal

from invoices.documents.codes import INVOICE, is_collected, other_means
from invoices.documents.parsed import Adjustment, ParsedInvoice, ParsedLine
from invoices.documents.values import distinct
from invoices.documents.xml import Node, split_adjustments

_ORDER = ("BuyerOrderReferencedDocument/IssuerAssignedID", "BuyerOrderReferencedDocument/ID")
_FREIGHT = "FC"


def read_cii(root: Node) -> ParsedInvoice:
    header = root.one("ExchangedDocument", "HeaderExchangedDocument")
    trade = root.one("SupplyChainTradeTransaction", "SpecifiedSupplyChainTradeTransaction")
    agreement = trade.one("ApplicableHeaderTradeAgreement", "ApplicableSupplyChainTradeAgreement")
    settlement = trade.one("ApplicableHeaderTradeSettlement", "ApplicableSupplyChainTradeSettlement")
    totals = settlement.one(
        "SpecifiedTradeSettlementHeaderMonetarySummation", "SpecifiedTradeSettlementMonetarySummation"
    )
    seller, buyer = agreement.one("SellerTradeParty"), agreement.one("BuyerTradeParty")
    names = _names(seller)
    currency = settlement.text("InvoiceCurrencyCode") or totals.one("GrandTotalAmount").element.get("currencyID", "")
    currency = currency.upper()
    means = settlement.all("SpecifiedTradeSettlementPaymentMeans")
    charges, allowances = split_adjustments(settlement.all("SpecifiedTradeAllowanceCharge"), _adjustment)
    items = trade.all("IncludedSupplyChainTradeLineItem")
    # The smallest profiles give the rate only in the header. If there is one rate, it is every line's.
    rates = {_rate(tax) for tax in settlement.all("ApplicableTradeTax")}
    only_rate = rates.pop() if len(rates) == 1 else None
    lines = [_line(item, only_rate) for item in items if not _is_summary(item)]
    billed = tuple(line for line in lines if line.is_billed)
    codes = settlement.texts("SpecifiedTradeSettlementPaymentMeans/TypeCode")
    return ParsedInvoice(
        syntax="cii" if root.name == "CrossIndustryInvoice" else "zugferd1",
        type_code=header.text("TypeCode") or INVOICE,
        number=header.text("ID"),
        issue_date=header.day("IssueDateTime/DateTimeString", "IssueDateTime"),
        currency=currency,
        seller_name=names[0] if names else "",
        seller_aliases=names[1:],
        seller_tax_ids=_tax_ids(seller),
        payee_name=_other_payee(settlement.one("PayeeTradeParty"), seller),
        buyer_names=_names(buyer),
        buyer_tax_ids=_tax_ids(buyer),
        marked_as=_marked_as(root, header),
        accounts=distinct(
            *(one.one("PayeePartyCreditorFinancialAccount").text("IBANID", "ProprietaryID") for one in means)
        ),
        order_ref=agreement.text(*_ORDER),
        original_invoice=settlement.text("InvoiceReferencedDocument/IssuerAssignedID"),
        payment_terms=" ".join(settlement.texts("SpecifiedTradePaymentTerms/Description")),
        due_date=settlement.day("SpecifiedTradePaymentTerms/DueDateDateTime/DateTimeString"),
        direct_debit=is_collected(codes),
        paid_by=other_means(codes),
        note="\n".join(header.texts("IncludedNote/Content")),
        lines=billed,
        unbilled_lines=len(items) - len(billed),
        charges=charges + tuple(map(_logistics_charge, settlement.all("SpecifiedLogisticsServiceCharge"))),
        allowances=allowances,
        line_total=totals.money("LineTotalAmount", currency),
        total_without_tax=totals.money("TaxBasisTotalAmount", currency),
        tax_total=totals.money("TaxTotalAmount", currency),
        total=totals.money("GrandTotalAmount", currency),
        prepaid=totals.money("TotalPrepaidAmount", currency),
        rounding=totals.money("RoundingAmount", currency),
        payable=totals.money("DuePayableAmount", currency),
    )


def _names(party: Node) -> tuple[str, ...]:
    return distinct(*party.texts("Name", "SpecifiedLegalOrganization/TradingBusinessName"))


def _other_payee(payee: Node, seller: Node) -> str:
    """By name; failing that, by number."""
    numbers = ("ID", "GlobalID", "SpecifiedLegalOrganization/ID")
    known_as = _names(payee) or payee.texts(*numbers)
    return known_as[0] if known_as and {*known_as}.isdisjoint([*_names(seller), *seller.texts(*numbers)]) else ""


def _marked_as(root: Node, header: Node) -> str:
    if root.one("ExchangedDocumentContext", "SpecifiedExchangedDocumentContext").flag("TestIndicator/Indicator"):
        return "a test"
    return "a copy" if header.flag("CopyIndicator/Indicator") else ""


def _tax_ids(party: Node) -> tuple[str, ...]:
    ids = sorted(party.all("SpecifiedTaxRegistration/ID"), key=lambda node: node.element.get("schemeID") != "VA")
    return distinct(*(node.value for node in ids))


def _is_summary(item: Node) -> bool:
    """A group's subtotal, or a line for information: its amount is not part of the invoice's sum."""
    return item.text("AssociatedDocumentLineDocument/LineStatusReasonCode") in ("GROUP", "INFORMATION")


def _line(item: Node, only_rate: Decimal | None) -> ParsedLine:
    product = item.one("SpecifiedTradeProduct")
    agreement = item.one("SpecifiedLineTradeAgreement", "SpecifiedSupplyChainTradeAgreement")
    delivery = item.one("SpecifiedLineTradeDelivery", "SpecifiedSupplyChainTradeDelivery")
    settlement = item.one("SpecifiedLineTradeSettlement", "SpecifiedSupplyChainTradeSettlement")
    sums = settlement.one("SpecifiedTradeSettlementLineMonetarySummation", "SpecifiedTradeSettlementMonetarySummation")
    ids = distinct(*product.texts("BuyerAssignedID", "SellerAssignedID", "GlobalID"))
    charges, allowances = split_adjustments(settlement.all("SpecifiedTradeAllowanceCharge"), _adjustment)
    base = agreement.number("NetPriceProductTradePrice/BasisQuantity", "GrossPriceProductTradePrice/BasisQuantity")
    rate = _rate(settlement.one("ApplicableTradeTax"))
    return ParsedLine(
        description=product.text("Name", "Description")
        or item.text("AssociatedDocumentLineDocument/IncludedNote/Content"),
        item=ids[0] if ids else "",
        other_items=ids[1:],
        unit=delivery.one("BilledQuantity").element.get("unitCode", ""),
        quantity=delivery.number("BilledQuantity"),
        unit_price=_net_price(agreement),
        base_quantity=base or Decimal(1),
        amount=sums.number("LineTotalAmount"),
        tax_rate=only_rate if rate is None else rate,
        order_ref=agreement.text(*_ORDER),
        order_line=agreement.text("BuyerOrderReferencedDocument/LineID"),
        charges=charges,
        allowances=allowances,
    )


def _net_price(agreement: Node) -> Decimal | None:
    net = agreement.number("NetPriceProductTradePrice/ChargeAmount")
    gross = agreement.number("GrossPriceProductTradePrice/ChargeAmount")
    if net is not None or gross is None:
        return net
    on_price = agreement.all("GrossPriceProductTradePrice/AppliedTradeAllowanceCharge")
    charges, allowances = split_adjustments(on_price, _adjustment)
    return gross + sum(one.amount for one in charges) - sum(one.amount for one in allowances)


def _adjustment(node: Node) -> Adjustment:
    return Adjustment(
        description=node.text("Reason"),
        amount=node.number("ActualAmount") or Decimal(0),
        reason_code=node.text("ReasonCode"),
        tax_rate=_rate(node.one("CategoryTradeTax")),
    )


def _logistics_charge(node: Node) -> Adjustment:
    return Adjustment(
        description=node.text("Description"),
        amount=node.number("AppliedAmount") or Decimal(0),
        reason_code=_FREIGHT,
        tax_rate=_rate(node.one("AppliedTradeTax")),
    )


def _rate(tax: Node) -> Decimal | None:
    return tax.rate("RateApplicablePercent", "ApplicablePercent", category="CategoryCode")
