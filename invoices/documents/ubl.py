"""UBL 2 invoices and credit notes: XRechnung, Peppol BIS and their kin."""

from decimal import Decimal

from invoices.documents.parsed import CREDIT_NOTE, CREDIT_TYPE_CODES, INVOICE, Adjustment, ParsedInvoice, ParsedLine
from invoices.documents.values import distinct
from invoices.documents.xml import COLLECTED_MEANS, Node, split_adjustments


def read_ubl(root: Node) -> ParsedInvoice:
    seller = root.one("AccountingSupplierParty/Party")
    names = distinct(*seller.texts("PartyLegalEntity/RegistrationName", "PartyName/Name"))
    totals = root.one("LegalMonetaryTotal")
    currency = (root.text("DocumentCurrencyCode") or totals.one("PayableAmount").element.get("currencyID", "")).upper()
    charges, allowances = split_adjustments(root.all("AllowanceCharge"), _adjustment)
    lines = [_line(node) for node in root.all("InvoiceLine", "CreditNoteLine")]
    billed = tuple(line for line in lines if line.is_billed)
    payee = root.text("PayeeParty/PartyName/Name")
    total, payable = totals.number("TaxInclusiveAmount"), totals.number("PayableAmount")
    return ParsedInvoice(
        syntax="ubl",
        type_code=_type_code(root),
        number=root.text("ID"),
        issue_date=root.day("IssueDate"),
        currency=currency,
        seller_name=names[0] if names else "",
        seller_aliases=names[1:],
        seller_tax_ids=_tax_ids(seller),
        payee_name="" if payee in names else payee,
        accounts=distinct(*root.texts("PaymentMeans/PayeeFinancialAccount/ID")),
        order_ref=root.text("OrderReference/ID"),
        original_invoice=root.text("BillingReference/InvoiceDocumentReference/ID"),
        payment_terms=" ".join(root.texts("PaymentTerms/Note")),
        due_date=root.day("DueDate", "PaymentMeans/PaymentDueDate", "PaymentTerms/PaymentDueDate"),
        direct_debit=not COLLECTED_MEANS.isdisjoint(root.texts("PaymentMeans/PaymentMeansCode")),
        note="\n".join(root.texts("Note")),
        lines=billed,
        unbilled_lines=len(lines) - len(billed),
        charges=charges,
        allowances=allowances,
        line_total=totals.number("LineExtensionAmount"),
        total_without_tax=totals.number("TaxExclusiveAmount"),
        tax_total=root.money("TaxTotal/TaxAmount", currency),
        total=payable if total is None else total,
        prepaid=totals.number("PrepaidAmount"),
        rounding=totals.number("PayableRoundingAmount"),
        paid_for_others=_paid_for_others(root),
        payable=payable,
    )


def _type_code(root: Node) -> str:
    if root.name == "Invoice":
        return root.text("InvoiceTypeCode") or INVOICE
    code = root.text("CreditNoteTypeCode")
    return code if code in CREDIT_TYPE_CODES else CREDIT_NOTE


def _tax_ids(seller: Node) -> tuple[str, ...]:
    schemes = sorted(seller.all("PartyTaxScheme"), key=lambda scheme: scheme.text("TaxScheme/ID") != "VAT")
    return distinct(*(scheme.text("CompanyID") for scheme in schemes))


def _paid_for_others(root: Node) -> Decimal | None:
    """XRechnung's extension lists third parties' claims as PrepaidPayment; elsewhere that details the prepaid sum."""
    amounts = [node.number("PaidAmount") or Decimal(0) for node in root.all("PrepaidPayment")]
    extended = "extension:xrechnung" in root.text("CustomizationID")
    return sum(amounts, Decimal(0)) if amounts and extended else None


def _line(node: Node) -> ParsedLine:
    """Sub-lines only break their parent's amount down, so they are not read."""
    item = node.one("Item")
    ids = distinct(
        *item.texts("BuyersItemIdentification/ID", "SellersItemIdentification/ID", "StandardItemIdentification/ID")
    )
    charges, allowances = split_adjustments(node.all("AllowanceCharge"), _adjustment)
    return ParsedLine(
        description=item.text("Name", "Description") or node.text("Note"),
        item=ids[0] if ids else "",
        other_items=ids[1:],
        unit=node.one("InvoicedQuantity", "CreditedQuantity").element.get("unitCode", ""),
        quantity=node.number("InvoicedQuantity", "CreditedQuantity"),
        unit_price=node.number("Price/PriceAmount"),
        base_quantity=node.number("Price/BaseQuantity") or Decimal(1),
        amount=node.number("LineExtensionAmount"),
        tax_rate=_rate(item.one("ClassifiedTaxCategory")),
        order_ref=node.text("OrderLineReference/OrderReference/ID"),
        order_line=node.text("OrderLineReference/LineID"),
        charges=charges,
        allowances=allowances,
    )


def _adjustment(node: Node) -> Adjustment:
    return Adjustment(
        description=node.text("AllowanceChargeReason"),
        amount=node.number("Amount") or Decimal(0),
        reason_code=node.text("AllowanceChargeReasonCode"),
        tax_rate=_rate(node.one("TaxCategory")),
    )


def _rate(category: Node) -> Decimal | None:
    return category.rate("Percent", category="ID")
