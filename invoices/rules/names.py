"""When two spellings name the same company, or the same charge."""

import re
import unicodedata

from rapidfuzz.distance import OSA

from invoices.rules.keys import fold, key

_LEGAL_FORMS = re.compile(
    r"\b(?:the|and|und|ve|ltd|limited|llc|llp|lp|plc|inc|incorporated|corp|corporation|co|company|gmbh|mbh|ag|kg|ohg"
    r"|ug|sa|sas|sarl|sl|srl|spa|bv|nv|oy|ab|as|anonim|sti|sirketi|san|sanayi|tic|ticaret|ооо|оао|зао|пао|ао|ип)\b"
    r"|(?:股份)?有限(?:责任)?公司"
)
# (plural, singular) endings in the languages of the common e-invoices.
_PLURALS = [
    *((ending, "") for ending in ("s", "es", "e", "n", "en", "ler", "lar", "ы", "и")),
    *(("ies", "y"), ("leri", "i"), ("lari", "i"), ("leri", "si"), ("lari", "si"), ("leri", "u"), ("lari", "u")),
    *(("i", "o"), ("e", "a"), ("ы", "а"), ("и", "а")),
]
# These say that something is charged, and not what for.
_ANY_CHARGE = re.compile(
    r"(?:fee|charge|surcharge|cost|expense|levy|levies|rate|extra|additional|other|the|for|and|per|und|fur"
    r"|gebuhr(?:en)?|kosten|zuschlag|pauschale|frais|gasto|cargo|spese|ucret\w*|bedel\w*|сбор\w*|плата)s?"
)
_FEE = re.compile(
    r"\b(?:fees?|\w*charges?|costs?|expenses?|levy|levies|penalty|frais|gastos?|cargos?|recargos?|spese|supplemento"
    r"|\w*(?:gebuhr(?:en)?|kosten|zuschlag|pauschale)|ucret\w*|bedel\w*|сбор\w*|\w*плата|надбавк\w*)\b|[费費]"
)
_UNSPACED = re.compile(r"[\u3400-\u9fff]")
SHORTEST_WORD = 3
SHORTEST_STEM = 5  # a shorter word is too often part of another, or one letter away from it


def company_key(name: str) -> str:
    """A company's name without accents or legal form: "Müller GmbH" is "muller"."""
    undotted = plain(name).replace(".", "")
    return key(_LEGAL_FORMS.sub("", undotted)) or key(undotted)


def same_tax_id(one: str, other: str) -> bool:
    """With or without the country's prefix."""
    short, long = sorted((key(one), key(other)), key=len)
    return bool(short) and (short == long or (short == long[2:] and long[:2].isalpha()))


def same_charge(one: str, other: str) -> bool:
    """But for case, accents, punctuation and plurals."""
    mine, theirs = _words(one), _words(other)
    if _same_word("".join(mine), "".join(theirs)):
        return True
    return len(mine) == len(theirs) and all(map(_same_word, mine, theirs))


def may_mean(one: str, other: str) -> bool:
    """Whether the names share a telling word, whole, inside a compound or mistyped. Only a person can say more."""
    mine, theirs = _telling(one), _telling(other)
    if not mine or not theirs:
        # A name such as "Surcharges" has nothing else to go by.
        mine, theirs = _words(one), _words(other)
    return any(_akin(word, another) for word in mine for another in theirs)


def spells_out(charge: str, description: str) -> bool:
    """Whether every telling word of a charge's name is in the description: "Cold storage", but not "Cold cuts"."""
    wanted, words = _telling(charge) or _words(charge), _telling(description) or _words(description)
    return bool(wanted) and all(any(_akin(word, another) for another in words) for word in wanted)


def sounds_like_a_fee(description: str) -> bool:
    return bool(_FEE.search(plain(description)))


def plain(text: str) -> str:
    """Without case or accents."""
    return "".join(char for char in unicodedata.normalize("NFD", fold(text)) if not unicodedata.combining(char))


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", plain(name))


def _telling(name: str) -> list[str]:
    words = []
    for word in _words(name):
        if _UNSPACED.search(word):
            words += [word[place : place + 2] for place in range(max(len(word) - 1, 1))]
        elif len(word) >= SHORTEST_WORD and not word.isdigit() and not _ANY_CHARGE.fullmatch(word):
            words.append(word)
    return words


def _singulars(word: str) -> set[str]:
    stems = (word.removesuffix(plural) + singular for plural, singular in _PLURALS if word.endswith(plural))
    return {word, *(stem for stem in stems if len(stem) >= SHORTEST_WORD)}


def _same_word(one: str, other: str) -> bool:
    return one in _singulars(other) or other in _singulars(one)


def _akin(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    if len(short) < SHORTEST_STEM:
        return _same_word(short, long)
    same_stem = short[:SHORTEST_STEM] == long[:SHORTEST_STEM]
    return same_stem or short in long or OSA.distance(short, long, score_cutoff=1) <= 1
