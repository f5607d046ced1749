"""What a header says beside its column's name: "Unit price (EUR, incl. VAT)" is a price, in euros, with tax."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from core.tables.currencies import is_common_currency
from core.tables.text import fold


class Tax(StrEnum):
    WITH = "with tax"
    WITHOUT = "before tax"
    EITHER = "with tax or before it"


TAX_WORDS = (
    "vat, tax, taxes, gst, hst, mwst, ust, steuer, mehrwertsteuer, tva, taxe, iva, impuesto, impuestos, btw, kdv, "
    "vergi, vergiler, ндс, пдв, налог, налога, налогом, moms, mva, alv, dph, afa, pdv, φπα, ppn"
)
_TAX = rf"(?:\d+(?:[ ,]\d+)? ?% ?)?(?:sales )?(?:{TAX_WORDS.replace(', ', '|')})(?: ?\d+ ?%| ?% ?\d+)?"
_INCLUDED = r"in[ck]l\w*|inc|dahil|compr[ie]s\w*|включ\w*|вкл"
_NOT = "not|no|non|nao|nicht|не"
_EXCLUDED = r"e[xs][ck]l\w*"
# In this order, since "not including" holds "including".
_TAX_PHRASES = [
    (Tax.WITHOUT, rf"(?:{_NOT}) (?:{_INCLUDED}) {_TAX}|{_TAX} (?:{_NOT}) (?:{_INCLUDED})"),
    (Tax.WITHOUT, rf"{_TAX} (?:{_EXCLUDED}|haric|dahil degil|siz)|kdvsiz|ht"),
    (Tax.WITHOUT, rf"(?:{_EXCLUDED}|exc?|without|w o|before|pre|plus|net of|zzgl|ohne|hors|sans|sin|sem) {_TAX}"),
    (Tax.WITHOUT, rf"(?:senza|zonder|utan|uten|uden|bez|fara|χωρις|без|без учета) {_TAX}|ex[ck]l\w*$"),
    (Tax.WITHOUT, r"(?:不含|未含?|无)(?:增值)?税|税前|税抜き?"),
    (Tax.WITH, rf"(?:{_INCLUDED}|inclusive of|with|after|mit|avec|con|com|met|med|[sz]|cu|vc|vcetne|με) {_TAX}"),
    (Tax.WITH, rf"(?:[сcз]|с учетом|в т ч|в том числе) {_TAX}|{_TAX} (?:{_INCLUDED}|li)|kdvli|ttc|in[ck]l\w*$"),
    (Tax.WITH, r"含(?:增值)?税|税后|税込み?"),
]
# These can also mean before and after a discount.
_LOOSE_TAX_PHRASES = [(Tax.WITHOUT, r"nett?[oe]?|нетто"), (Tax.WITH, r"gross|brut[ot]?o?|lordo|брутто")]
_DATE_PATTERNS = {
    "ymd": r"(?:y{2,4}|jjjj|aaaa|гггг) (?:mm?|aa|мм) (?:dd?|tt|jj|gg|дд)",
    "dmy": r"(?:dd?|tt|jj|gg|дд) (?:mm?|aa|мм) (?:y{2,4}|j{2,4}|a{2,4}|г{2,4})",
    "mdy": r"mm? dd? y{2,4}",
}
_UNITS = (
    "pc|pcs|pieces?|stk|stuck|adet|uds|шт|件|个|kg|кг|公斤|g|lbs?|l|lt|litres?|liters?|л|升|m|м|m2|m3|h|hours?|kwh|"
    "box|boxes|cases?|cartons?|karton|koli|kutu|packs?|paket|уп|箱|盒|包|dozens?|pairs?|sets?|rolls?|bottles?"
)
_SCALE = (
    r"(?:per|pro|je|par|por|за|每) ?10+|cents?|pence|centimes?|kurus|коп|копе\w+|thousands?|000s?|tsd|teur|keur|kusd|"
    r"milliers|bin|тыс\w*|minor units?|千元|万元"
)
# Words that change nothing, in a bracket.
_IDLE = re.compile(
    r"\b(?:required|optional|mandatory|pflicht\w*|obligato\w*|zorunlu|обязательно|必填|选填|each|ea|units?|per|pro|je|par|"
    r"por|за|ед|in|en|в|local|time|hh mm(?: ss)?|24 ?h|iso(?: 8601)?|text|number|numeric|decimal|integer|"
    r"count|amount|currency|date|yes no|y n|n a)\b"
)
_BRACKETS = re.compile(r"[(\[【]([^()\[\]【】]*)[)\]】]?")
_WORD = re.compile(r"[a-z]{0,2}\$|[^\W_]+|[%€£¥₺₽₹₩₴₪฿]")
_HAN = "\u3040-\u9fff"


@dataclass(frozen=True)
class Heading:
    whole: str = ""  # folded
    name: str = ""  # folded, without brackets and without what follows here
    words: str = ""  # lower case, without accents, one space between words
    tax: Tax | None = None
    tax_is_loose: bool = False  # it says only "net" or "gross"
    currency: str = ""  # a code or a sign
    scale: str = ""  # words that multiply its amounts, such as "in cents"
    percent: bool = False
    unit: str = ""
    date_order: str = ""
    utc: bool = False
    remarks: tuple[str, ...] = ()  # what the brackets say besides

    def mentions(self, words: str) -> bool:
        """Whether it holds any of these comma-separated words. A long or Chinese one may be part of a word."""
        return _mention(words).search(self.words) is not None


@lru_cache(maxsize=2000)
def read_heading(header: str) -> Heading:
    header = unicodedata.normalize("NFKC", header[:200])
    said: dict[str, object] = {}
    name = _without_qualifiers(_BRACKETS.sub(" ", header), said)
    if said.get("currency"):
        name = re.sub(r" (?:in|en|в)$", "", name)
    if scale := _bounded(_SCALE).search(_words(header.replace("/", " per "))):
        said["scale"] = scale[0]
    remarks = []
    for bracket in _BRACKETS.findall(header):
        rest = _without_qualifiers(bracket, said)
        if unit := re.search(rf"\b(?:{_UNITS})\b", _IDLE.sub("", rest)):
            said["unit"] = next((word for word in re.findall(r"\w+", bracket) if _words(word) == unit[0]), unit[0])
            rest = re.sub(rf"\b{unit[0]}\b", "", rest)
        if _IDLE.sub("", rest).strip():
            remarks.append(bracket.strip())
    return Heading(fold(header), fold(name), _words(header), remarks=tuple(remarks), **said)  # type: ignore[arg-type]


def is_unit(text: str) -> bool:
    return re.fullmatch(_UNITS, _words(text)) is not None


def is_remark(text: str) -> bool:
    """Whether a cell reads like a header's bracket, as those in a row of units do."""
    return _BRACKETS.fullmatch(text) is not None or not read_heading(f"({text})").remarks


def _without_qualifiers(text: str, said: dict[str, object]) -> str:
    """Notes in `said` what the text says of tax, currency and the like, and returns its other words."""
    words = _words(text.replace("+", " plus "))

    def take(pattern: str) -> bool:
        nonlocal words
        words, count = _bounded(pattern).subn(" ", words)
        words = " ".join(words.split())
        return count > 0

    for tax, pattern in _TAX_PHRASES:
        if take(pattern):
            said |= {"tax": tax, "tax_is_loose": False}
    for tax, pattern in _LOOSE_TAX_PHRASES:
        if take(pattern) and "tax" not in said:
            said |= {"tax": tax, "tax_is_loose": True}
    for order, pattern in _DATE_PATTERNS.items():
        if take(pattern):
            said["date_order"] = order
    if take(r"(?:utc|gmt)(?! plus| ?\d)"):
        said["utc"] = True
    if take("%|percent|pct|prozent|yuzde"):
        said["percent"] = True
    for word in words.split():
        if is_common_currency(word) and said.setdefault("currency", word.upper()) == word.upper():
            take(re.escape(word))
    return words


def _words(text: str) -> str:
    spaced = re.sub(r"(?<=[a-z]{3})(?=[A-Z])|(?<=VAT)(?=[A-Z][a-z])", " ", text)  # InvoiceAmountPaid
    plain = "".join(sign for sign in unicodedata.normalize("NFKD", spaced) if not unicodedata.combining(sign))
    return " ".join(_WORD.findall(plain.lower().replace("ı", "i")))


@lru_cache(maxsize=200)
def _bounded(pattern: str) -> re.Pattern[str]:
    """The pattern as whole words. Chinese and Japanese put no space around a word."""
    return re.compile(rf"(?:(?<![^\s{_HAN}])|(?=[{_HAN}]))(?:{pattern})(?:(?![^\s{_HAN}])|(?<=[{_HAN}]))")


@lru_cache(maxsize=200)
def _mention(words: str) -> re.Pattern[str]:
    each = [re.escape(_words(word)) for word in words.split(",") if word.strip()]
    parts = [word if len(word) > 4 or re.match(f"[{_HAN}]", word) else rf"(?<!\S){word}(?![^\s\d])" for word in each]
    return re.compile("|".join(parts) or "(?!)")
