"""OCR's usual slips, which a word's other signs give away."""

import re
from dataclasses import replace
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from core.tables.text import fold
from invoices.intake.pages.sheets import Word
from invoices.intake.pages.words import AMOUNT_WORDS, TITLES, words

_DIGITS = str.maketrans("OoQDUlI|]!", "0000011111")
_NUMBER = re.compile(r"[\dOoQDUlI|\]!]+(?:[.,/-][\dOoQDUlI|\]!]+)+")
_PARTED_NUMBER = re.compile(
    r"\D{0,3}\d[\d,.]*(?:[.,] | [.,])\d\d\D{0,2}|\d\d?(?:[/-] \d\d?[/-]|[/-]\d\d?(?: [/-]|[/-] ))\d+"
)
_LOOSE_DATE = re.compile(r"([0-3]\d)[-/.:,' ]([01]\d)[-/.:,' ]?(20[1-3]\d)|([0-3]\d)([01]\d)[-/.:,' ](20[1-3]\d)")
_LETTERED_AMOUNT = re.compile(r"(RM|[$€£]|(?=\d)) ?([\dOoSlI]{1,4}) ?[-.,: ] ?([\dOoS]{2})")
_IN_ABBREVIATIONS = {
    r"^[0o]\.[0o]\.$": "o.o.",
    r"^pic\b": "plc",
    r"^Co\.KG": "Co. KG",
    r"(?<=S\.r\.)[I1|]": "l",
    r"(?<=[A-Z]\.)[1l](?=\.[A-Z])": "I",
}
_NOUGHTS = re.compile(r"(?<=\d)[OQ]+(?=\d)|(?<=[A-Z]{2})[OQ]+(?=0\d{3})|(?<=[A-Z-])OO+(?=\d{2})|(?<=-)O(?=\d{3})")
_SPECKS = '_‘’`“”"|~—°'
SURE = 0.85


def tidied(read: list[Word]) -> list[Word]:
    """The words of one strip."""
    tidy: list[Word] = []
    for word in read:
        text, last = _without_slips(word, alone=len(read) <= 2 and word is read[0]), tidy[-1] if tidy else None
        if last and _PARTED_NUMBER.fullmatch(f"{last.text} {text}") and word.left - last.right < 0.9 * word.height:
            tidy[-1] = _as_one([last, word], last.text + text)
        elif text and not (last and text == "." == last.text[-1]):
            tidy.append(replace(word, text=text))
    whole = " ".join(word.text for word in tidy)
    if (amount := _LETTERED_AMOUNT.fullmatch(whole)) and re.search(r"[OoSlI]", amount[2] + amount[3]):
        return [_as_one(tidy, amount[1] + f"{amount[2]}.{amount[3]}".translate(_DIGITS).replace("S", "5"), 0.7)]
    # Faint print loses its points and strokes first.
    if re.fullmatch(r"[^\d ]{0,3}\d{1,4} \d\d", whole):
        return [_as_one(tidy, whole.replace(" ", "."), 0.7)]
    if (day := _LOOSE_DATE.fullmatch(whole)) and not re.fullmatch(r"\d\d([-/.])\d\d\1\d+", whole):
        return [_as_one(tidy, "/".join(filter(None, day.groups())), 0.7)]
    return tidy


def _without_slips(word: Word, *, alone: bool) -> str:
    if alone and word.text in ("l", "I", "|", "]", "i", "il"):
        return "1"
    text = re.sub(r"^—(?=\d)", "-", word.text)
    if word.sure < SURE or text.strip('"“”°') != text.strip(_SPECKS):
        text = text.strip(_SPECKS)
    if _NUMBER.fullmatch(text) and sum(map(str.isdigit, text)) > len(re.sub(r"[\d.,/-]", "", text)):
        text = text.translate(_DIGITS)
    for slip, meant in _IN_ABBREVIATIONS.items():
        text = re.sub(slip, meant, text)
    text = re.sub(r"^[csuvwxz](?=[A-Z]*[-/]?\d{4})", lambda found: found[0].upper(), text)  # alike in either case
    text = re.sub(r"(?<=\d)(?:[.,]{2}|[;·])(?=\d\d\b)", ".", text)
    return _NOUGHTS.sub(lambda found: "0" * len(found[0]), text)


def _as_one(parts: list[Word], text: str, most_sure: float = 1) -> Word:
    return replace(parts[0], text=text, right=parts[-1].right, sure=min(most_sure, *(part.sure for part in parts)))


def respelled(word: Word) -> Word:
    """An unsure word that is one letter away from a label, as "Toial" is."""
    key = fold(word.text)
    if word.sure >= SURE or len(key) < 5 or not key.isalpha() or key in _labels():
        return word
    near = process.extractOne(key, _labels(), scorer=Levenshtein.distance, score_cutoff=1 + (len(key) > 8))
    return replace(word, text=near[0].title()) if near else word


def is_label(text: str) -> bool:
    return len(text) > 3 and fold(text) in _labels()


@cache
def _labels() -> list[str]:
    return sorted({word for kind in (*AMOUNT_WORDS, *TITLES, "number", "date") for word in words(kind)})
