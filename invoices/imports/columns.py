"""Columns and checks that several payables files share."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from core.tables.columns import Column, Row, Type
from invoices.models import FindingKind, Vendor
from invoices.models.fields import DECIMAL_PLACES
from invoices.selectors.vendors import vendor_finder

LARGEST = 10**12 - 1


def words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",")]


def text(name: str, length: int, synonyms: str = "", **more: Any) -> Column:
    return Column(name, max_length=length, synonyms=words(synonyms) if synonyms else (), **more)


def number(name: str, synonyms: str = "", **more: Any) -> Column:
    bounds: dict[str, Any] = {"minimum": -LARGEST, "maximum": LARGEST, "places": DECIMAL_PLACES}
    return Column(name, Type.NUMBER, synonyms=words(synonyms) if synonyms else (), **bounds | more)


def day(name: str, synonyms: str, **more: Any) -> Column:
    return Column(name, Type.DATE, synonyms=words(synonyms), **more)


def required(column: Column) -> Column:
    return replace(column, required=True)


DATE_WORDS = "datum, fecha, tarih, дата, 日期"
VENDOR = text(
    "vendor",
    200,
    "supplier, vendor code, supplier code, vendor id, supplier id, vendor no, vendor name, supplier name, creditor, "
    "lieferant, kreditor, fournisseur, proveedor, tedarikçi, поставщик, 供应商",
    help="The vendor's code or name.",
    example="ACME",
)
ORDER = text(
    "order",
    100,
    "po, po number, po no, order number, order no, purchase order, bestellung, bestellnummer, commande, pedido, "
    "sipariş, sipariş no, заказ, 订单, 订单号",
    example="PO-1001",
)
INVOICE = text(
    "invoice",
    200,
    "invoice number, invoice no, number, document number, rechnung, rechnungsnummer, facture, factura, fatura, "
    "fatura no, счёт, номер счёта, 发票号",
    required=True,
)
INVOICE_DATE = day("date", f"invoice date, issue date, document date, rechnungsdatum, {DATE_WORDS}", required=True)
LINE = text("line", 20, "line number, line no, order line, po line, position, pos, satır, строка, 行号", example="1")
ITEM = text(
    "item",
    100,
    "item code, item no, item number, sku, article, product code, artikel, artikelnummer, ürün kodu, артикул, 物料编码",
    example="TOWEL",
)
DESCRIPTION = text(
    "description",
    500,
    "item description, product, item name, beschreibung, bezeichnung, désignation, descripción, açıklama, описание, "
    "наименование, 描述, 品名",
    required=True,
    example="Bath towel",
)
QUANTITY_WORDS = "qty, menge, quantité, cantidad, miktar, количество, 数量"
UNIT = text("unit", 40, "uom, unit of measure, einheit, unité, unidad, birim, единица, 单位", example="piece")
UNIT_PRICE = number(
    "unit_price",
    "price, unit cost, price each, einzelpreis, preis, prix unitaire, precio, birim fiyat, цена, 单价",
    required=True,
    help="Before tax.",
    example="6.40",
)
TAX_RATE = Column(
    "tax_rate",
    Type.PERCENT,
    synonyms=words("vat rate, tax percent, vat percent, steuersatz, mwst satz, taux tva, kdv oranı, ставка ндс, 税率"),
    minimum=0,
    maximum=100,
    places=DECIMAL_PLACES,
    help="Percent.",
    example="8",
)
TOTAL_WORDS = "invoice total, gross, gross total, grand total, gesamt, brutto, total ttc, toplam, итого, 总额, 合计"
CURRENCY = Column(
    "currency", Type.CURRENCY, synonyms=words("ccy, währung, devise, moneda, para birimi, валюта, 币种"), example="USD"
)
PAYMENT_TERMS = text(
    "terms",
    200,
    "payment terms, zahlungsbedingungen, conditions de paiement, condiciones de pago, vade, условия оплаты, 付款条件",
    example="Net 30",
)
FINDING = Column(
    "finding",
    Type.CHOICE,
    synonyms=words("exception, finding kind, exception type, issue"),
    choices={kind.value: [kind.label] for kind in FindingKind}
    | {"freight": words("shipping, delivery"), "terms": words("payment terms, other payment terms")},
    example="freight",
)
DETAIL = text("detail", 200, "details, charge, charge name", help="The charge's name, or the payment terms.")


def with_vendors(rows: Sequence[Row]) -> Iterator[tuple[Row, Vendor | None]]:
    """Each row with its vendor, or None if it names none. A row that names an unknown one is rejected."""
    find = vendor_finder(row["vendor"] for row in rows if "vendor" in row)
    for row in rows:
        vendor = find(row["vendor"]) if "vendor" in row else None
        if "vendor" in row and vendor is None:
            row.reject("vendor", f"No single vendor has the code or name “{row['vendor']}”. Import vendors first.")
        else:
            yield row, vendor


def shared_cells(rows: Sequence[Row], *columns: str) -> dict[str, Any]:
    """What the rows of one order or invoice say of it as a whole. They must agree."""
    first: dict[str, Row] = {}
    for row in rows:
        for column in columns:
            if column in row and (other := first.setdefault(column, row))[column] != row[column]:
                row.reject(column, f"This says {row[column]}, but row {other.number} says {other[column]}.")
    return {column: row[column] for column, row in first.items()}
