"""UBL 2 invoices and credit notes: XRechnung, Peppol BIS and their kin."""

from decimal import Decimal

from invoices.documents import ubl_tr
from invoices.documents.codes import CREDIT_NOTE, CREDIT_TYPE_CODES, INVOICE, is_collected, other_means
from invoices.documents.parsed import Adjustment, ParsedInvoice, ParsedLine
from invoices.documents.values import distinct
from invoices.documents.xml import Node, split_adjustments


def read_ubl(root: Node) -> ParsedInvoice:
    seller, buyer = root.one("AccountingSupplierParty/Party"), root.one("AccountingCustomerParty/Party")
    names, means = _names(seller), root.texts("PaymentMeans/PaymentMeansCode")
    totals = root.one("LegalMonetaryTotal")
    currency = (root.text("DocumentCurrencyCode") or totals.one("PayableAmount").element.get("currencyID", "")).upper()
    charges, allowances = split_adjustments(root.all("AllowanceCharge"), _adjustment)
    lines = [_line(node) for node in root.all("InvoiceLine", "CreditNoteLine")]
    billed = tuple(line for line in lines if line.is_billed)
    total, payable = totals.number("TaxInclusiveAmount"), totals.number("PayableAmount")
    document = ParsedInvoice(
        syntax="ubl",
        type_code=_type_code(root),
        number=root.text("ID"),
        issue_date=root.day("IssueDate"),
        currency=currency,
        seller_name=names[0] if names else "",
        seller_aliases=names[1:],
        seller_tax_ids=_tax_ids(seller),
        payee_name=_other_payee(root.one("PayeeParty"), seller),
        buyer_names=_names(buyer),
        buyer_tax_ids=_tax_ids(buyer),
        marked_as="a copy" if root.flag("CopyIndicator") else "",
        accounts=distinct(*root.texts("PaymentMeans/PayeeFinancialAccount/ID")),
        order_ref=root.text("OrderReference/ID"),
        original_invoice=root.text("BillingReference/InvoiceDocumentReference/ID"),
        payment_terms=" ".join(root.texts("PaymentTerms/Note")),
        due_date=root.day("DueDate", "PaymentMeans/PaymentDueDate", "PaymentTerms/PaymentDueDate"),
        direct_debit=is_collected(means),
        paid_by=other_means(means),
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
        withheld=_withheld(root),
        payable=payable,
    )
    return ubl_tr.by_turkish_conventions(document, root) if ubl_tr.is_turkish(root) else document


def _type_code(root: Node) -> str:
    if root.name == "Invoice":
        return root.text("InvoiceTypeCode") or INVOICE
    code = root.text("CreditNoteTypeCode")
    return code if code in CREDIT_TYPE_CODES else CREDIT_NOTE


def _names(party: Node) -> tuple[str, ...]:
    """A sole trader has a person's name in place of a company's. Beside a company's, it is only a contact."""
    person = " ".join(party.texts("Person/FirstName", "Person/MiddleName", "Person/FamilyName"))
    names = distinct(*party.texts("PartyLegalEntity/RegistrationName", "PartyName/Name"))
    return distinct(*names, person) if not names or _identifiers(party, "TCKN") else names


def _identifiers(party: Node, *schemes: str) -> list[str]:
    return [node.value for node in party.all("PartyIdentification/ID") if node.element.get("schemeID") in schemes]


def _tax_ids(party: Node) -> tuple[str, ...]:
    schemes = sorted(party.all("PartyTaxScheme"), key=lambda scheme: scheme.text("TaxScheme/ID") != "VAT")
    return distinct(*(scheme.text("CompanyID") for scheme in schemes), *_identifiers(party, "VKN", "TCKN"))


def _other_payee(payee: Node, seller: Node) -> str:
    """By name; failing that, by number."""
    numbers = ("PartyIdentification/ID", "PartyLegalEntity/CompanyID", "PartyTaxScheme/CompanyID")
    known_as = _names(payee) or payee.texts(*numbers)
    return known_as[0] if known_as and {*known_as}.isdisjoint([*_names(seller), *seller.texts(*numbers)]) else ""


def _withheld(root: Node) -> Decimal | None:
    amounts = [node.number("TaxAmount") or Decimal(0) for node in root.all("WithholdingTaxTotal")]
    return sum(amounts, Decimal(0)) or None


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
    rate = _rate(item.one("ClassifiedTaxCategory"))
    return ParsedLine(
        description=item.text("Name", "Description") or node.text("Note"),
        item=ids[0] if ids else "",
        other_items=ids[1:],
        unit=node.one("InvoicedQuantity", "CreditedQuantity").element.get("unitCode", ""),
        quantity=node.number("InvoicedQuantity", "CreditedQuantity"),
        unit_price=node.number("Price/PriceAmount"),
        base_quantity=node.number("Price/BaseQuantity") or Decimal(1),
        amount=node.number("LineExtensionAmount"),
        tax_rate=ubl_tr.vat_rate(node) if rate is None else rate,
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
