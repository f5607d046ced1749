"""Columns and checks that several payables files share."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from stdnum import iban

from core.tables.clues import Clue, all_cells, has_digit, in_percent, is_number, one_of
from core.tables.columns import Carry, Column, Row, Type
from core.tables.currencies import is_common_currency
from core.tables.headings import TAX_WORDS, Tax, is_unit
from invoices.models import FindingKind, Vendor
from invoices.models.fields import DECIMAL_PLACES
from invoices.models.orders import SMALLEST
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


def carried(column: Column, carry: Carry = Carry.IDENTITY) -> Column:
    return replace(column, carry=carry)


def _is_currency(cell: str) -> bool:
    """Most pairs of letters that can be a currency are more often someone's initials."""
    return cell == cell.upper() and (len(cell) in (1, 3) or cell == "TL") and is_common_currency(cell)


def _is_iban(cell: str) -> bool:
    return 15 <= len(cell) <= 42 and cell[:2].isalpha() and iban.is_valid(cell, check_country=False)


DATE_WORDS = "datum, fecha, data, tarih, дата, 日期"
VENDOR = text(
    "vendor",
    200,
    "supplier, vendor code, supplier code, vendor id, supplier id, vendor no, vendor name, supplier name, creditor, "
    "lieferant, kreditor, fournisseur, proveedor, tedarikçi, cari kodu, поставщик, контрагент, 供应商",
    help="The vendor's code or name.",
    example="ACME",
)
ORDER = text(
    "order",
    100,
    "po, order reference, po number, po no, order number, order no, purchase order, bestellung, bestellnummer, "
    "commande, pedido, sipariş, sipariş no, заказ, номер заказа, 订单, 订单号, 采购订单号",
    example="PO-1001",
)
INVOICE = text(
    "invoice",
    200,
    "invoice number, invoice no, number, document number, rechnung, rechnungsnummer, facture, n° facture, factura, "
    "fatura, fatura no, счёт, номер счёта, 发票号",
    required=True,
    carry=Carry.NUMBER,
)
INVOICE_DATE = day(
    "date",
    f"invoice date, issue date, document date, rechnungsdatum, fatura tarihi, дата счёта, 开票日期, {DATE_WORDS}",
    required=True,
    carry=Carry.IDENTITY,
)
LINE = text("line", 20, "line number, line no, order line, po line, position, pos, satır, строка, 行号", example="1")
ITEM = text(
    "item",
    100,
    "item code, item no, item number, sku, article, product code, artikel, artikelnummer, ürün kodu, stok kodu, "
    "артикул, 物料编码",
    example="TOWEL",
)
DESCRIPTION = text(
    "description",
    500,
    "item description, product, item name, beschreibung, bezeichnung, désignation, descripción, açıklama, описание, "
    "наименование, номенклатура, товар, stok adı, ürün, ürün adı, 描述, 品名, 物料名称, 商品名称",
    required=True,
    example="Bath towel",
)
QUANTITY_WORDS = "qty, menge, quantité, cantidad, miktar, количество, кол-во, 数量"
UNIT = text(
    "unit",
    40,
    "uom, unit of measure, einheit, mengeneinheit, me, unité, unidad, birim, birimi, единица, ед, ед изм, 单位",
    clues=[Clue("uom, unit, units, measure, einheit, birim, измерен, 单位", unless="business, org", cell=is_unit)],
    example="piece",
)
UNIT_PRICE = number(
    "unit_price",
    "price, unit cost, price each, unit amount, price per unit, einzelpreis, stückpreis, preis, prix unitaire, prix, "
    "precio, precio unitario, prezzo, prezzo unitario, preço, prijs, cena, birim fiyat, birim fiyatı, fiyat, цена, "
    "цена за единицу, 单价, 价格",
    money=Tax.EITHER,
    clues=[
        Clue(
            "agreed price, special price, contract price, final price, sonderpreis, nettopreis, prix net, "
            "prix remisé, özel fiyat, net fiyat, спеццена, 特价, 成交价, 协议价",
            cell=is_number,
            even_if_found=True,
        )
    ],
    measured=True,
    required=True,
    help="Before tax, unless its header or tax_included says otherwise.",
    example="6.40",
)
TAX_RATE = Column(
    "tax_rate",
    Type.PERCENT,
    synonyms=words("vat rate, tax percent, vat percent, steuersatz, mwst satz, taux tva, kdv oranı, ставка ндс, 税率"),
    loose=words(TAX_WORDS),
    fits=in_percent,
    clues=[
        Clue(
            f"{TAX_WORDS}, 税",
            unless="id, no, nr, number, code, amount, total, sum, price, cost, betrag, preis, montant, prix, importe, "
            "precio, tutar, fiyat, сумма, цена, стоимость, 额, 价, 号",
            cell=lambda cell: ("%" in cell and any(map(str.isdigit, cell))) or (len(cell) <= 5 and is_number(cell)),
        )
    ],
    minimum=0,
    maximum=100,
    places=DECIMAL_PLACES,
    help="Percent.",
    example="8",
)
TOTAL_WORDS = (
    "invoice total, gross, gross total, grand total, gesamt, brutto, total ttc, montant ttc, toplam, genel toplam, "
    "итого, 总额, 合计, 价税合计"
)
CURRENCY = Column(
    "currency",
    Type.CURRENCY,
    synonyms=words(
        "ccy, curr, currency code, währung, devise, moneda, moeda, valuta, para birimi, döviz, döviz cinsi, валюта, "
        "币种, 货币"
    ),
    clues=[
        Clue(unless="vendor, supplier, code, item, unit, by, name", cell=_is_currency),
        Clue("currency, währung, devise, moneda, döviz, валют, 币", cell=lambda cell: not is_number(cell)),
    ],
    carry=Carry.SHARED,
    example="USD",
)
_ACCOUNT = (
    "iban, account, acct, konto, compte, rib, cuenta, conto, conta, rekening, hesap, счёт, счета, 账号, 账户, 口座"
)
IBAN = text(
    "iban",
    64,
    "iban no, iban number, bank account, bank account number, bank account no, bankkonto, bankverbindung, "
    "compte bancaire, cuenta bancaria, banka hesabı, banka hesap no, расчётный счёт, р/с, 银行账号, 银行账户",
    # A ledger's "account number" is as often the hotel's number as a customer.
    loose=words("account number, account no, account, konto, kontonummer, hesap no, счёт, 账号"),
    fits=all_cells(_is_iban),
    clues=[
        Clue(cell=_is_iban, even_if_found=True),
        Clue(
            _ACCOUNT,
            unless="customer, ledger, gl, expense, code, kunde, sachkonto, cari, date, дата, номер счёта",
            cell=lambda cell: sum(map(str.isdigit, cell)) >= 7,
        ),
    ],
    strict=True,
    carry=Carry.SHARED,
)
PAYMENT_TERMS = text(
    "terms",
    200,
    "payment terms, zahlungsbedingungen, conditions de paiement, condiciones de pago, vade, условия оплаты, 付款条件",
    carry=Carry.SHARED,
    example="Net 30",
)
FINDING = Column(
    "finding",
    Type.CHOICE,
    synonyms=words("exception, finding kind, exception type, issue, befund, bulgu, замечание, 异常"),
    choices={kind.value: [kind.label] for kind in FindingKind}
    | {
        "freight": words("shipping, delivery, fracht, transport, nakliye, navlun, доставка, 运费"),
        "extra_charge": words("surcharge, zuschlag, ek ücret, доплата, дополнительный сбор, 附加费"),
        "price": words("higher price, preis, prix, precio, fiyat, цена, 价格"),
        "quantity": words("excess quantity, menge, quantité, cantidad, miktar, количество, 数量"),
        "tax": words("tax difference, steuer, vergi, kdv, налог, ндс, 税额"),
        "terms": words("payment terms, other payment terms, vade, условия оплаты, 付款条件"),
        "duplicate": words("dublette, doublon, duplicado, mükerrer, дубликат, 重复"),
    },
    clues=[Clue(unless="category, group", cell=one_of("freight", "extra charge", "duplicate"))],
    example="freight",
)
DETAIL = text("detail", 200, "details, charge, charge name", help="The charge's name, or the payment terms.")
PRICE_BASE = number(
    "price_base",
    "price per, per, price unit, preiseinheit",
    clues=[
        Clue(
            "price base, price basis, price per, preisbasis, pe",
            cell=lambda cell: cell in ("10", "100", "1000"),
        )
    ],
    minimum=SMALLEST,
    help="Units in the price.",
)
EFFECTIVE_FROM = day(
    "effective_from",
    "from, start, start date, valid from, effective date, gültig ab, başlangıç, действует с, 生效日期",
    required=True,
    example="2026-08-01",
)
EFFECTIVE_TO = day(
    "effective_to",
    "to, until, end, end date, valid to, valid until, gültig bis, bitiş, действует до, 截止日期",
    clearable=True,
    clues=[Clue("end, ends, until, expir, ende, ablauf, bis, fin, hasta, bitiş, окончан, 到期, 截止", cell=has_digit)],
    help="The last day.",
)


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
