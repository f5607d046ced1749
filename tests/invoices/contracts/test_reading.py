from datetime import date

import pytest

from invoices.contracts.reading import read_contract
from invoices.intake.pages.text_layer import read_sheets
from tests.invoices.contracts.papers import AGREEMENT
from tests.invoices.intake.drawing import draw


def read(sketch, column=""):
    return read_contract(b"", read_sheets(draw(sketch)), column)


def rows(text):
    return [f"{one.item}|{one.description}|{one.unit}|{one.unit_price}|{one.price_base}" for one in text.prices]


def test_a_clause_is_put_together_across_pages():
    text = read(AGREEMENT)
    clause, rule = next(pair for pair in text.rules if pair[1].limit)
    assert clause.text == "2.3 The Supplier may add a pallet fee of no more than USD 12.00 to each invoice."
    assert (clause.page, clause.heading, rule.detail, rule.doubt) == (1, "2. Charges", "Pallet fee", "")
    assert (text.period.first, text.period.last) == (date(2026, 9, 1), date(2027, 8, 31))
    assert rows(text) == [
        "ROLL|Bread rolls|each|0.36|1",
        "NAP-2|Napkins <b>white</b> with the hotel's crest|pcs|4.20|100",
    ]
    assert "Wedding cake" in text.doubts[0]


def test_prose_in_two_columns_is_read_column_by_column():
    text = read("""
1. The Supplier delivers each weekday, and      3. Each invoice is payable by transfer within
delivery to the hotel's own loading bay is      45 days of the day on which it was issued.
free of charge for the whole of the term.       4. Either party may give notice in writing.
""")
    assert [(rule.finding, rule.detail) for _, rule in text.rules] == [("freight", ""), ("terms", "Net 45")]
    assert text.rules[0][0].text.endswith("loading bay is free of charge for the whole of the term.")


def test_a_charge_that_starts_later_has_its_own_first_day_and_rivals_are_doubted():
    text = read("""
1. From 1 January 2027 a handling fee of EUR 5.00 is charged.
2. The agreement is effective from 1 October 2026.
3. Delivery is free.
4. Freight of EUR 9.00 is charged.
""")
    assert (text.period.first, text.rules[0][1].effective_from) == (date(2026, 10, 1), date(2027, 1, 1))
    assert [bool(rule.doubt) for _, rule in text.rules] == [False, True, True]


@pytest.mark.parametrize(
    ("sketch", "expected"),
    [
        (
            """
Pos.   Art.-Nr.   Bezeichnung        Einheit   PE      Preis EUR
       Papierwaren
1      40112      Servietten 33 cm   Stk       1000    18,40
2      40113      Tischsets          Stk       100     1.206,00
""",
            ["40112|Servietten 33 cm|Stk|18.40|1000", "40113|Tischsets|Stk|1206.00|100"],
        ),
        (
            """
Description          Price per 100      Description          Price per 100
Sheets               42.00              Towels               21.50
""",
            ["|Sheets||42.00|100", "|Towels||21.50|100"],
        ),
        (
            """
Description          Unit            Price
Gloves               box of 100      6.10
Flour                                1.15 / kg
Total                                7.25
""",
            ["|Gloves|box of 100|6.10|1", "|Flour|kg|1.15|1"],
        ),
        (
            """
№     Наименование          Ед.     Цена, руб.
1     Молоко 3,2%           л       89,50
2     Сыр твердый           кг      1 240,00
""",
            ["|Молоко 3,2%|л|89.50|1", "|Сыр твердый|кг|1240.00|1"],
        ),
        (
            """
序号     商品名称       单位      单价
1        床单           条        3.50
""",
            ["|床单|条|3.50|1"],
        ),
        (
            """
Sourdough loaf       each      3.10
Baguette             each      1.45
Rye bread                      2.80
""",
            ["|Sourdough loaf|each|3.10|1", "|Baguette|each|1.45|1", "|Rye bread||2.80|1"],
        ),
    ],
)
def test_price_tables(sketch, expected):
    assert rows(read(sketch)) == expected


def test_of_several_columns_the_net_one_is_shown_until_a_person_chooses():
    sketch = """
Description      Price incl. VAT      Price excl. VAT
Soap             1.20                 1.00
"""
    first, chosen = read(sketch), read(sketch, "Price incl. VAT")
    assert (rows(first), first.taxed_columns, len(first.columns)) == (["|Soap||1.00|1"], set(), 2)
    assert (rows(chosen), chosen.taxed_columns) == (["|Soap||1.20|1"], {"Price incl. VAT"})


def test_pages_with_no_words_are_a_doubt():
    assert "No text" in read_contract(b"", ()).doubts[0]
