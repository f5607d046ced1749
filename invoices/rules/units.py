"""How many of the order's units one billed unit is."""

import re
from decimal import Decimal
from typing import NamedTuple

from invoices.rules.keys import fold, key


class Measure(NamedTuple):
    dimension: str
    size: Decimal


# UN/ECE codes and the words that people type.
_MEASURES = {
    ("count", "1"): "c62 h87 niu ea nar xpp pce pc pcs piece pieces each unit units item items st stk stück adet "
    "pz nr szt шт 个 件 只",
    ("count", "2"): "pr pair pairs paar çift пара 双",
    ("count", "12"): "dzn doz dozen dozens dutzend düzine 打",
    ("count", "100"): "cen hundred",
    ("count", "1000"): "thousand",
    ("mass", "0.001"): "grm g gr gram grams г 克",
    ("mass", "0.45359237"): "lbr lb lbs pound pounds",
    ("mass", "1"): "kgm kg kgs kilo kilos kilogram kilograms кг 公斤 千克",
    ("mass", "1000"): "tne t tonne tonnes т 吨",
    ("volume", "0.001"): "mlt ml мл 毫升",
    ("volume", "0.01"): "clt cl",
    ("volume", "1"): "ltr l lt litre litres liter liters л 升",
    ("volume", "100"): "hlt hl",
    ("volume", "1000"): "mtq m3",
    ("length", "0.001"): "mmt mm",
    ("length", "0.01"): "cmt cm",
    ("length", "1"): "mtr m metre metres meter meters м 米",
    ("length", "1000"): "kmt km",
    ("area", "1"): "mtk m2 sqm",
    ("time", "1"): "min mins minute minutes",
    ("time", "60"): "hur h hr hrs hour hours std stunde stunden saat ч час 小时",
    ("energy", "1"): "kwh",
    ("energy", "1000"): "mwh",
    # A day's work has no fixed number of hours, nor a month of days.
    ("day", "1"): "day days tag tage gün день 天",
    ("month", "1"): "mon month months monat monate ay месяц 月",
    ("set", "1"): "set sets satz takım комплект 套",
    ("bottle", "1"): "xbo bo bottle bottles btl flasche flaschen şişe бутылка 瓶",
    ("roll", "1"): "xro ro roll rolls rolle rollen rulo рулон 卷",
    ("pack", "1"): "xpk xpa pk pa pkg pack packs packet packets package packages packung paket уп упаковка 包",
    ("box", "1"): "xbx bx box boxes kutu коробка 盒",
    ("case", "1"): "xcs cs case cases kiste kasa ящик 箱",
    ("carton", "1"): "xct ct ctn carton cartons karton koli",
}
_BY_WORD = {
    key(word): Measure(name, Decimal(size)) for (name, size), words in _MEASURES.items() for word in words.split()
}
_PACKS = ("pack", "box", "case", "carton")
_PACK_WORD = "|".join(word for word, measure in _BY_WORD.items() if measure.dimension in _PACKS)
_COUNT = r"([1-9]\d{0,5})"
# "Box of 5 kg" and "case of 1.5" give no count of pieces.
_OTHER_UNIT = "|".join(word for word, measure in _BY_WORD.items() if measure.dimension in ("mass", "volume", "length"))
_PACK_SIZE = re.compile(
    rf"\b(?:{_PACK_WORD})\s*(?:of|à|zu|по|x|/)\s*{_COUNT}\b(?![.,]\d|\s*(?:{_OTHER_UNIT})\b)"
    rf"|(?<![\d.,])\b{_COUNT}(?:-|er[ -]|\s*(?:pcs|pieces)?\s*(?:per\s|/))(?:{_PACK_WORD})\b"
)


def conversion(
    *, billed_unit: str, billed_description: str, order_unit: str, order_description: str, pack_size: Decimal | None
) -> Decimal | None:
    """None where the factor is unknown. A side that names no unit is taken to use the other's."""
    if not key(billed_unit) or not key(order_unit):
        return Decimal(1)
    billed, ordered = _measure(billed_unit), _measure(order_unit)
    billed_pieces = _pieces(billed, billed_unit, billed_description)
    ordered_pieces = _pieces(ordered, order_unit, order_description)
    if billed.dimension == ordered.dimension and not (billed_pieces and (ordered_pieces or pack_size)):
        return billed.size / ordered.size
    # The order line's one pack size can stand for only one of two different packs.
    if billed_pieces or ordered_pieces:
        billed_pieces = billed_pieces or (pack_size if billed.dimension in _PACKS else None)
        ordered_pieces = ordered_pieces or (pack_size if ordered.dimension in _PACKS else None)
    return billed_pieces / ordered_pieces if billed_pieces and ordered_pieces else None


def _measure(unit: str) -> Measure:
    if known := _BY_WORD.get(key(unit)):
        return known
    return Measure("pack" if _PACK_SIZE.search(fold(unit)) else key(unit), Decimal(1))


def _pieces(measure: Measure, unit: str, description: str) -> Decimal | None:
    if measure.dimension == "count":
        return measure.size
    if measure.dimension in _PACKS and (stated := _PACK_SIZE.search(fold(f"{unit}; {description}"))):
        return Decimal(stated[1] or stated[2])
    return None
