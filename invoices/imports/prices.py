"""A line's price as the records hold it: before tax, after its discount, in a known currency."""

from collections.abc import Sequence
from decimal import Decimal

from core.tables.clues import Clue, all_cells, has_digit, in_percent, is_number, one_of
from core.tables.columns import Column, Row, Type
from core.tables.currencies import currencies_meant
from core.tables.headings import TAX_WORDS, Tax
from core.tables.numbers import currency_in
from core.tables.text import FLAG_WORDS
from invoices.imports.columns import number, words
from invoices.models.fields import DECIMAL_PLACES
from invoices.rules.keys import key
from invoices.rules.money import ZERO, figure, total
from invoices.rules.units import conversion

HIGHEST_TAX = Decimal("0.3")
_CENT = Decimal("0.01")
_DISCOUNT = (
    "discount, disc, dsc, rebate, allowance, reduction, off, rabatt, nachlass, abschlag, remise, rabais, ristourne, "
    "descuento, dto, desconto, sconto, korting, rabat, sleva, kedvezmény, reducere, alennus, popust, έκπτωση, iskonto, "
    "isk, indirim, скидка, знижка, 折扣, 优惠, 値引, 割引, 할인, خصم, ส่วนลด, diskon, chiết khấu"
)
_OTHER_SHARES = f"complete, received, billed, margin, tolerance, abv, alcohol, fat, {TAX_WORDS}, 税"
_INCLUSIVE = words("inclusive, included, incl, tax inclusive, gross, brutto, ttc, dahil, включён, в том числе, 含税")
_EXCLUSIVE = words("exclusive, excluded, excl, tax exclusive, no tax, net, netto, ht, hariç, сверху, 不含税")

DISCOUNT = Column(
    "discount_percent",
    Type.PERCENT,
    synonyms=words(
        "discount rate, discount pct, rabattsatz, taux de remise, 折扣率, iskonto oranı, indirim oranı, процент скидки"
    ),
    loose=[*words(_DISCOUNT), "line discount"],
    fits=in_percent,
    clues=[
        Clue(
            f"{_DISCOUNT}, скидк, 折",
            unless="code, reason, terms, date, days, id",
            cell=has_digit,
            even_if_found=True,
        ),
        Clue("%, percent, pct", unless=_OTHER_SHARES, cell=is_number),
        Clue(unless=_OTHER_SHARES, cell=lambda text: "%" in text and is_number(text)),
    ],
    minimum=0,
    maximum=100,
    places=DECIMAL_PLACES,
    help="Percent off the price.",
)
DISCOUNT_AMOUNT = number(
    "discount_amount",
    "rabattbetrag, montant remise, importe descuento, iskonto tutarı, indirim tutarı, сумма скидки, 折扣额, 折扣金额",
    loose=words(_DISCOUNT),
    fits=lambda sample: bool(sample.heading.currency) or any(map(currency_in, sample.texts)),
    money=Tax.EITHER,
    minimum=0,
    help="Money off the whole line.",
)
TAX_INCLUDED = Column(
    "tax_included",
    Type.CHOICE,
    synonyms=words(
        "tax inclusive, vat included, vat inclusive, includes tax, includes vat, incl vat, price includes tax, price "
        "includes vat, prices include tax, line amount types, amounts are, inkl mwst, iva incluido, kdv dahil, "
        "ндс включён, цена включает ндс, 含税, 是否含税"
    ),
    choices={"yes": [*FLAG_WORDS["yes"], *_INCLUSIVE], "no": [*FLAG_WORDS["no"], *_EXCLUSIVE]},
    clues=[
        Clue(unless="freight, shipping, delivery", cell=one_of(*_INCLUSIVE, "kdv dahil", "с ндс", "incl vat")),
        Clue("incl, inkl, includ, inclus, dahil, включ, 含税", cell=one_of(*FLAG_WORDS["yes"], "yes")),
    ],
    help="Whether the price includes tax.",
)
AMOUNT = number(
    "line_amount",
    "line total, extended price, extended amount, positionswert, satır tutarı",
    loose=words(
        "net amount, subtotal, amount, value, betrag, gesamtpreis, zwischensumme, montant, importe, importo, bedrag, "
        "tutar, сумма, стоимость, 金额, 小计, total price, total amount, total, gesamt, summe, totale, toplam, "
        "итого, 合计"
    ),
    fits=all_cells(is_number),
    money=Tax.EITHER,
    places=None,
    help="Only checked against the quantity and the price.",
)
COLUMNS = [DISCOUNT, DISCOUNT_AMOUNT, TAX_INCLUDED, AMOUNT]
CHARGES = Column(
    "charges",
    clues=[
        Clue(
            "freight, shipping, carriage, postage, delivery charge, delivery cost, surcharge, handling, fee, fees, "
            "charge, charges, deposit, duty, excise, fracht, versand, zuschlag, aufschlag, gebühr, pfand, frais, port, "
            "portes, flete, recargo, frete, spese, trasporto, toeslag, vracht, nakliye, kargo, navlun, masraf, ötv, "
            "доставк, наценк, надбавк, акциз, 运费, 附加费, 手续费, 送料",
            unless="date, datum, day, days, time, no, nr, number, code, id, zip, postcode, phone, address, account, "
            "tarihi, дата, срок, адрес",
            cell=is_number,
        )
    ],
    refusal="A charge cannot be imported from a column. Give it a row of its own.",
)


def settle_currency(row: Row, usual: str) -> None:
    """Makes a currency in an amount's cell or header the row's own. A sign like $ must fit the known one."""
    signs = {
        name: said.currency
        for name, said in row.headings.items()
        if said.currency and isinstance(row.get(name), Decimal)
    }
    for name, sign in sorted(signs.items(), key=lambda item: len(currencies_meant(item[1]))):
        meant = currencies_meant(sign)
        if len(meant) == 1:
            row.setdefault("currency", *meant)
        if (currency := row.get("currency", usual)) not in meant:
            row.reject(name, f"This is in {sign}, but the currency is {currency}. Name the right one in `currency`.")


def settle_unit(row: Row, *measured: str) -> None:
    """Makes a unit in these columns' headers the row's own."""
    for name in measured:
        if (unit := row.said_of(name).unit) and units_in(row.setdefault("unit", unit), unit) != 1:
            row.reject(name, f"The header says that this is by the {unit}, but the row's unit is {row['unit']}.")


def units_in(unit: str, other: str, description: str = "", pack_size: Decimal | None = None) -> Decimal | None:
    """How many of `other` one `unit` is, if that is known."""
    if key(unit) == key(other):
        return Decimal(1)
    return conversion(
        billed_unit=unit, billed_description="", order_unit=other, order_description=description, pack_size=pack_size
    )


def settle_prices(rows: Sequence[Row], usual_currency: str) -> None:
    """Rewrites `unit_price` in one document's rows. Where it included tax, `with_tax` is the line's sum."""
    for row in rows:
        settle_currency(row, usual_currency)
        settle_unit(row, "quantity", "unit_price")
    if all([_settle_price(row) for row in rows]):  # noqa: C419  (every row's fault is wanted)
        _check_amounts(rows)


def notes(rows: Sequence[Row]) -> list[str]:
    taxed = sum("with_tax" in row for row in rows)
    reduced = sum(bool(row.get("discount_percent") or row.get("discount_amount")) for row in rows)
    counted = {"that included tax, and are stored without it": taxed, "that are stored less their discount": reduced}
    return [f"Prices {which}: {count:,}." for which, count in counted.items() if count]


def _settle_price(row: Row) -> bool:
    heading, rate = row.said_of("unit_price"), row.get("tax_rate")
    with_tax = row["tax_included"] == "yes" if "tax_included" in row else heading.tax is Tax.WITH
    percent, off = row.get("discount_percent"), row.get("discount_amount")
    if not (with_tax or percent or off or heading.tax):
        return True
    row["unit_price"] = row.setdefault("listed_price", row["unit_price"])  # a replay loads the same rows again
    units = row["quantity"] / row.get("price_base", 1)
    column, fault = "unit_price", ""
    if heading.tax and with_tax != (heading.tax is Tax.WITH):
        column, fault = "tax_included", f"This contradicts the header, which says that the price is {heading.tax}."
    elif with_tax and rate is None:
        fault = f"The price includes tax ({heading.words}), so the row needs its tax_rate."
    elif heading.tax_is_loose and (percent or off) and "line_amount" not in row:
        fault = f"“{heading.words}” may be before or after the discount. Add the line's amount, or reword the header."
    elif off and row.said_of("discount_amount").tax not in (None, Tax.WITH if with_tax else Tax.WITHOUT):
        column, fault = "discount_amount", "Only one of the price and the discount includes tax."
    elif off and percent and abs(units * row["unit_price"] * percent / 100 - off) > _CENT:
        column, fault = "discount_amount", f"This is not {percent}% of the line. Give the discount once."
    elif off and off > units * row["unit_price"]:
        column, fault = "discount_amount", "The discount is more than the line is worth."
    if fault:
        row.reject(column, fault)
        return False
    price = row["unit_price"] * (1 - percent / 100) if percent else row["unit_price"] - (off / units if off else 0)
    if with_tax:
        row["with_tax"] = price * units
        price /= 1 + row["tax_rate"] / 100
    row["unit_price"] = Decimal(figure(price))
    return True


def _check_amounts(rows: Sequence[Row]) -> None:
    """A sum that the figures do not explain shows that something was left out, whatever its header is called."""
    if not any("line_amount" in row for row in rows):
        return
    bounds = [_bounds(row) for row in rows]
    of_whole = [(total(each[side][0] for each in bounds), total(each[side][1] for each in bounds)) for side in (0, 1)]
    stated = {row["line_amount"] for row in rows if "line_amount" in row}
    for row, of_line in zip(rows, bounds, strict=True):
        sides = {Tax.WITHOUT: [0], Tax.WITH: [1]}.get(row.said_of("line_amount").tax or Tax.EITHER, [0, 1])
        # One figure throughout may be the sum of the whole document.
        ranges = [each[side] for each in ([of_line, of_whole] if len(stated) == 1 else [of_line]) for side in sides]
        if "line_amount" in row and not any(least <= row["line_amount"] <= most for least, most in ranges):
            row.reject(
                "line_amount",
                f"“{row.said_of('line_amount').words}” is {row['line_amount']}, but the quantity and price come to "
                f"{figure(_net(row))} before tax. Is a discount, a charge or tax in the price left out?",
                "columns",
            )


def _net(row: Row) -> Decimal:
    return row["quantity"] * row["unit_price"] / row.get("price_base", 1)


def _bounds(row: Row) -> list[tuple[Decimal, Decimal]]:
    """The least and most that the line can be, before tax and with it, given that prices are printed rounded."""
    net = _net(row)
    rounding = min(abs(row["quantity"]) / row.get("price_base", 1) * _CENT / 2, abs(net) * 2 * _CENT)
    stated = row.get("line_amount", ZERO)
    slack = rounding + (Decimal("0.5") if stated == stated.to_integral() and abs(stated) >= 1000 else _CENT)
    rates = [row["tax_rate"] / 100] if "tax_rate" in row else [ZERO, HIGHEST_TAX]
    taxed = [net * (1 + rate) for rate in rates]
    return [(net - slack, net + slack), (min(taxed) - 2 * slack, max(taxed) + 2 * slack)]
