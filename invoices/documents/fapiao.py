"""China's fully digital fapiao (<EInvoice>), and the older <eInvoice> that OFD files carry."""

import re
from dataclasses import replace
from datetime import date
from decimal import Decimal

from invoices.documents.codes import CREDIT_NOTE, INVOICE
from invoices.documents.parsed import Adjustment, ParsedInvoice, ParsedLine
from invoices.documents.values import distinct, to_date, to_decimal, to_rate
from invoices.documents.xml import Node

_TAX_CLASS = re.compile(r"^\*[^*]+\*(?=.)")
_REVERSED = re.compile(r"(?:被红冲蓝字|对应蓝字|对应正数)[^号]{0,40}号码?[:：]? ?(\d{8,20})")
# A bare 订单号 is as a rule the seller's or a web shop's own number.
_ORDER = re.compile(r"采购订?单(?:编?号码?)?[:：]? ?([A-Za-z0-9][\w/-]*)", re.ASCII)
_ACCOUNT = re.compile(r"\d[\d -]{6,}\d")
_UNTAXED = ("免税", "不征税")


def read_fapiao(root: Node) -> ParsedInvoice:
    data = root.one("EInvoiceData") if root.all("EInvoiceData") else root
    seller, buyer = data.one("SellerInformation", "Seller"), data.one("BuyerInformation", "Buyer")
    total = data.number("BasicInformation/TotalTax-includedAmount", "TaxInclusiveTotalAmount")
    note = data.text("AdditionalInformation/Remark", "Note")
    is_red = root.text("Header/InherentLabel/InIssuType/LabelCode") == "N" or (total or 0) < 0
    lines = _with_discounts([_line(item) for item in data.all("IssuItemInformation", "GoodsInfos/GoodsInfo")])
    billed = tuple(line for line in lines if line.is_billed)
    return ParsedInvoice(
        syntax="fapiao",
        type_code=CREDIT_NOTE if is_red else INVOICE,
        number=root.text("TaxSupervisionInfo/InvoiceNumber", "Header/EIid", "InvoiceNo"),
        issue_date=root.read(
            _to_day, "TaxSupervisionInfo/IssueTime", "EInvoiceData/BasicInformation/RequestTime", "IssueDate"
        ),
        currency="CNY",
        seller_name=seller.text("SellerName"),
        seller_tax_ids=distinct(seller.text("SellerIdNum", "SellerTaxID")),
        buyer_names=distinct(buyer.text("BuyerName")),
        buyer_tax_ids=distinct(buyer.text("BuyerIdNum", "BuyerTaxID")),
        # The older field has the bank's name in front of the number.
        accounts=distinct(seller.text("SellerBankAccNum"), *_ACCOUNT.findall(seller.text("SellerFinancialAccount"))),
        order_ref=_found(_ORDER, note),
        original_invoice=(data.text("OriginalInvoiceNo") or _found(_REVERSED, note)) if is_red else "",
        note=note,
        lines=billed,
        unbilled_lines=len(lines) - len(billed),
        total_without_tax=data.number("BasicInformation/TotalAmWithoutTax", "TaxExclusiveTotalAmount"),
        tax_total=data.read(_to_tax, "BasicInformation/TotalTaxAm", "TaxTotalAmount"),
        total=total,
    )


def _found(pattern: re.Pattern[str], text: str) -> str:
    return match[1] if (match := pattern.search(text)) else ""


def _to_day(text: str) -> date:
    return to_date(re.sub("[年月]", "-", text).replace("日", " "))


def _to_tax(text: str) -> Decimal:
    """Stars stand where there is no tax."""
    return to_decimal(text) if text.strip("*＊") else Decimal(0)


def _to_rate(text: str) -> Decimal | None:
    """0.13, 13%, or a word. Stars hide the rate of a bill that is taxed on its margin."""
    if text in _UNTAXED or not text.strip("*＊"):
        return Decimal(0) if text in _UNTAXED else None
    rate = to_rate(text.removesuffix("%"))
    return rate if text.endswith("%") or rate >= 1 else to_rate(f"{(rate * 100).normalize():f}")


def _line(item: Node) -> ParsedLine:
    name = _TAX_CLASS.sub("", item.text("ItemName", "Item"))
    return ParsedLine(
        description=f"{name} {item.text('SpecMod', 'Specification')}".strip(),
        unit=item.text("MeaUnits", "MeasurementDimension"),
        quantity=item.number("Quantity") or None,
        unit_price=item.number("UnPrice", "Price") or None,
        amount=item.number("Amount"),
        tax_rate=item.read(_to_rate, "TaxRate", "TaxScheme"),
    )


def _with_discounts(lines: list[ParsedLine]) -> list[ParsedLine]:
    """A discount is a row under the line that it reduces, with the same name and no quantity."""
    merged: list[ParsedLine] = []
    for line in lines:
        if merged and line.amount and _is_discount(line, above := merged[-1]):
            discount = Adjustment(description="折扣", amount=-line.amount)
            merged[-1] = replace(above, amount=(above.amount or 0) + line.amount, allowances=(discount,))
        else:
            merged.append(line)
    return merged


def _is_discount(line: ParsedLine, above: ParsedLine) -> bool:
    is_opposite = (line.amount or 0) * (above.amount or 0) < 0
    is_same = above.description.startswith(line.description) and line.tax_rate == above.tax_rate
    return is_opposite and is_same and line.quantity is None and not above.allowances
