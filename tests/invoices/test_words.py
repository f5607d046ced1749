from datetime import date
from decimal import Decimal

import pytest

from invoices.rules.dates import due_date
from invoices.rules.duplicates import repeats
from invoices.rules.facts import DocumentFacts
from invoices.rules.freight import is_freight
from invoices.rules.units import conversion

FREIGHT = """
|Freight|FREIGHT-IN|Air freight|Shipping|Shipping & handling|Shipping and packaging|Delivery
|Delivery charge|Express delivery|Delivery to the hotel|Delivery (DHL)|Freight on 12 boxes|Carriage
|Transport costs|P&P|Postage|Courier|Fracht|Frachtkosten|Versandkosten
|Verpackung und Versand|Porto|Lieferkosten|Transportkosten
|Transportkosten: Frachbetrag|Frais de port|Frais de livraison|Frais d’expédition|Livraison
|Livraison standard|Transport|Gastos de envío|Flete|Spese di spedizione|Trasporto|Verzendkosten
|Vrachtkosten|Frakt|Koszt wysyłki|Kargo|KARGO ÜCRETİ|Nakliye bedeli|Navlun|TAŞIMA ÜCRETİ
|Teslimat ücreti|Доставка|Стоимость доставки|Транспортные расходы|Грузоперевозка|运费|快递费|配送费|運費|货物运输费
|Free shipping|Delivery September|Trucking|FRT|Freight & insurance|Fracht und Versicherung
""".replace("\n", "").split("|")[1:]
NOT_FREIGHT = """
|Administration fee|Fuel surcharge|Handling fee|Packaging|Shipping boxes|Shipping labels
|Delivery van rental|Freight insurance|Late delivery penalty|Airport transport|Port wine|Porto Ruby
|Support|Import duty|Transportversicherung|Versandkartons|Chairs including delivery|Kargo poşeti|快递箱|运输保险
|Shipping boxes and tape|Shipping manifest printer|Freight elevator repair|Servis ücreti|Упаковка|服务费
""".replace("\n", "").split("|")[1:]


def test_freight_is_recognised_in_many_languages():
    assert [text for text in FREIGHT if not is_freight(text)] == []


def test_what_only_sounds_like_freight_is_not():
    assert [text for text in NOT_FREIGHT if is_freight(text)] == []


def test_a_reason_code_names_freight_without_words():
    assert is_freight("", "FC")
    assert not is_freight("", "ABL")


@pytest.mark.parametrize(
    ("billed", "words", "ordered", "pack_size", "factor"),
    [
        ("C62", "", "pcs", None, 1),
        ("", "", "box", None, 1),
        ("XBX", "", "Boxes", 12, 1),
        ("crate", "", "Crate", None, 1),
        ("g", "", "KGM", None, "0.001"),
        ("dozen", "", "each", None, 12),
        ("pack of 12", "", "piece", None, 12),
        ("6-pack", "", "piece", 12, 6),
        ("pack", "Soap, pack of 12", "piece", None, 12),
        ("pack", "", "piece", 12, 12),
        ("piece", "", "box", 4, "0.25"),
        ("pack of 6", "", "pack of 12", None, "0.5"),
        ("pack", "", "piece", None, None),
        ("box", "Flour, box of 5 kg", "piece", None, None),
        ("case", "", "pack", 12, None),
        ("kg", "", "l", None, None),
        ("day", "", "hour", None, None),
    ],
)
def test_units(billed, words, ordered, pack_size, factor):
    got = conversion(
        billed_unit=billed,
        billed_description=words,
        order_unit=ordered,
        order_description="",
        pack_size=pack_size and Decimal(pack_size),
    )
    assert got == (factor and Decimal(factor))


def facts(number, day="2026-03-01", total="100", **more):
    when = date.fromisoformat(day)
    return DocumentFacts(id=1, number=number, issue_date=when, total=Decimal(total), currency="", status="", **more)


@pytest.mark.parametrize(
    ("one", "other", "duplicate"),
    [
        (facts("INV-0042"), facts("inv 42", "2029-01-01"), True),
        (facts("2026-007"), facts("2026/7", total="5"), True),
        (facts("2026-007"), facts("2026007", total="5"), True),
        (facts("7"), facts("7", "2026-09-01", "5"), True),
        (facts("7"), facts("7", "2026-09-02", "5"), False),
        (facts("7"), facts("7", "2025-09-01", "5"), True),
        (facts("2201"), facts("2201-A", "2027-09-01"), True),
        (facts("RE-2201"), facts("02201"), True),
        (facts("2201"), facts("2201-A", total="5"), False),
        (facts("2201"), facts("2202"), False),
        (facts("2201"), facts("2201-1"), False),
        (facts("100"), facts("1"), False),
        (facts("12A34"), facts("12B34"), False),
        (facts("JAN"), facts("FEB"), False),
        (facts(""), facts(""), False),
        (facts("1", order_id=3), facts("2", order_id=3), True),
        (facts("1", order_id=3), facts("2", order_id=4), False),
        (facts("1", order_id=3), facts("2", "2026-03-02", order_id=3), False),
        (facts("1", order_ref="SO 9"), facts("2", order_ref="so-9"), True),
        (facts("1", sha256="ab"), facts("2", "2020-01-01", "5", sha256="ab"), True),
    ],
)
def test_duplicates(one, other, duplicate):
    assert bool(repeats(one, other)) is duplicate


@pytest.mark.parametrize(
    ("terms", "day"),
    [("Net 30", 31), ("2/10 Net 14", 15), ("20 Tage netto, 7 Tage 2%", 21), ("Due on receipt", 1), ("As agreed", None)],
)
def test_due_dates(terms, day):
    assert due_date(date(2026, 1, 1), terms) == (day and date(2026, 1, day))
