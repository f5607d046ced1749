"""Brings the many ways of typing a thing to one form, and cuts it into tokens."""

import re
import unicodedata
from functools import cache

from conversations.language.packs import languages, pack

# Scripts that are written without spaces are read a character at a time.
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
PAUSES = frozenset(",.;:!?()\n-")
STOPS = frozenset(".;!?\n")

_TOKEN = re.compile(rf"\d+(?:[:./-]\d+)*|[{UNSPACED}]|[^\W\d_{UNSPACED}]+|[^\s_\"]|\n")
_UNSPACED = re.compile(f"[{UNSPACED}]")
_MARKS = str.maketrans({"。": ".", "、": ",", "—": " - ", "–": "-", "~": " ", **dict.fromkeys("“”«»「」", '"')})
_APOSTROPHE = re.compile(r"['’‘`ʼ]|(?<=\w)\"(?=\w)")
_ABBREVIATION = re.compile(r"(?<![a-z.])([a-z])\.([a-z])(?![a-z])\.?")
_INNER_HYPHEN = re.compile(r"(?<=[^\W\d])-(?=\w)|(?<=\d)-(?=[^\W\d])")
_SPACED_COLON = re.compile(r"(?<=\d) ?[:;] ?(?=\d\d(?!\d))")


@cache
def _letters() -> dict[int, int]:
    table: dict[int, int] = {}
    for language in languages():
        table |= {ord(pair[0]): ord(pair[1]) for pair in pack(language, "language").get("same_letters", "").split()}
    return table


def unaccent(text: str) -> str:
    """Drop accents and invisible characters, and give each letter its plainest form. Case is kept."""
    parts = unicodedata.normalize("NFKD", text)
    return "".join(part for part in parts if unicodedata.category(part) not in ("Mn", "Cf")).translate(_letters())


def fold(text: str) -> str:
    """The form in which texts are compared: "Çıkış’ı" and "cikisi" are the same, and so are "don't" and "dont"."""
    return _APOSTROPHE.sub("", unaccent(text.replace("´", "'").casefold()).translate(_MARKS))


def tokenize(text: str) -> list[str]:
    """Folded words, numbers ("13:30" is one) and punctuation."""
    folded = _ABBREVIATION.sub(r"\1\2", fold(text))
    return _TOKEN.findall(_SPACED_COLON.sub(":", _INNER_HYPHEN.sub(" ", folded)))


def words(text: str) -> list[str]:
    """The tokens without the punctuation."""
    return [token for token in tokenize(text) if token[0].isalnum()]


def script_of(word: str) -> str:
    """Unicode's name for the script of a word's first letter: LATIN, CYRILLIC, CJK."""
    return unicodedata.name(word[0], "").partition(" ")[0]


def is_unspaced(token: str) -> bool:
    return bool(_UNSPACED.match(token))
