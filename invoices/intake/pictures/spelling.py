"""OCR's usual slips in numbers, which a word's other signs give away."""

import re
from dataclasses import replace

from invoices.intake.pages.sheets import Word

_DIGITS = str.maketrans("OoQDlI|]!", "000011111")
_NUMBER = re.compile(r"[\dOoQDlI|\]!]+(?:[.,/-][\dOoQDlI|\]!]+)+")
_SPECKS = '_‘’`“”"|~—'


def tidied(words: list[Word]) -> list[Word]:
    """The words of one strip."""
    tidy: list[Word] = []
    for word in words:
        text = word.text if word.text.startswith("—") and word.text[1:2].isdigit() else word.text.strip(_SPECKS)
        if word.sure > 0.8 and word.text.strip('"“”') == text:
            text = word.text
        if _NUMBER.fullmatch(text) and sum(map(str.isdigit, text)) > len(re.sub(r"[\d.,/-]", "", text)):
            text = text.translate(_DIGITS)
        if len(words) == 1 and word.text in ("l", "I", "|", "]", "i", "1.", "il"):
            text = "1"
        text = re.sub(r"(?<=\d)(?:[.,]{2}|[;·])(?=\d\d\b)", ".", text)
        last = tidy[-1] if tidy else None
        if last and _is_one_number(last.text, text) and word.left - last.right < 0.6 * word.height:
            tidy[-1] = replace(last, text=last.text + text, right=word.right, sure=min(last.sure, word.sure), also="")
        elif text:
            tidy.append(replace(word, text=text))
    return tidy


def _is_one_number(first: str, second: str) -> bool:
    """Type of a fixed width leaves room around a point: "12. 50"."""
    return bool(
        re.fullmatch(
            r"\D{0,3}\d[\d,.]*(?:[.,] | [.,])\d\d\D{0,2}|\d\d?[/-](?: \d\d?[/-]|\d\d? ?[/-] ?)\d+", f"{first} {second}"
        )
    )
