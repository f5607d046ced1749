"""What in a piece of text can be a firm's name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from core.tables.text import fold
from invoices.intake.pages.pieces import Piece
from invoices.intake.pages.references import dates_in
from invoices.intake.pages.words import TITLES, Label, find, labels_in

_PARTING = re.compile(r"\s[·•●|–—*/+«»°-]\s|[·•●|;©]|:\s?|, |\s{2}")
_JOINING = "& + - – and of the und et de du des la le les d' di del della dei e y da do dos das van ve i"
_JOINERS = frozenset(_JOINING.split())
MOST_WORDS = 11


@dataclass(frozen=True, eq=False)
class Name:
    text: str
    stem: str  # without its legal form
    piece: Piece
    is_legal: bool
    is_introduced: bool = False  # by such words as "payable to" or "a trading name of"
    address_follows: bool = False


def names_in(piece: Piece, start: int = 0) -> Iterator[Name]:
    text = piece.text[start:]
    parts = list(_parts(text))
    for at, part in enumerate(parts):
        leads = find(part, "holder")
        lead = leads[-1].end if leads and leads[-1].end < len(part) - 3 else 0
        lead = lead or 4 * (not at and part.startswith("for ") and part[4:5].isupper())  # over a signature
        previous = parts[at - 1] if at else piece.before.text if piece.before else ""
        introduced = bool(lead) or any(label.end >= len(previous) - 1 for label in find(previous, "holder"))
        addressed = at + 1 < len(parts) and bool(re.search(r"\d", " ".join(parts[at + 1 :])))
        if legal := _legal_name(part[lead:].strip()):
            name, stem = legal if legal[1] else _with_line_above(piece, *legal)
            if stem:
                yield Name(name, stem, piece, True, introduced, addressed)
        elif (at == 0 or introduced) and not text.startswith(f"{part}:") and _can_be_name(part[lead:].strip()):
            yield Name(part[lead:].strip(), part[lead:].strip(), piece, False, introduced, addressed)


def _parts(text: str) -> Iterator[str]:
    """Parted where an address or a label may follow. The comma of "Harbor Supply, Inc." is no such place."""
    at = 0
    for found in _PARTING.finditer(text):
        forms = find(text[found.end() :], "company")[:1]
        in_name = found[0] in (" « ", " » ", " + ") and not re.search(r"\d", text[found.end() : found.end() + 25])
        # A brand and its trade may make one name: "Quimisul - Higiene, Lda."
        brand, rest = text[at : found.start()], re.split(r"\d| [·•|–-] ", text[found.end() :])[0]
        if found[0] in (" - ", " – ") and not at and _can_be_name(brand) and len(brand.split()) < 3:
            in_name = not find(brand, "company") and fold(brand) not in fold(rest) and bool(find(rest, "company"))
        if not in_name and not (found[0] == ", " and forms and forms[0].start == 0 and text[found.end()].isupper()):
            yield text[at : found.start()].strip()
            at = found.end()
    yield text[at:].strip()


def _legal_name(text: str) -> tuple[str, str] | None:
    """The name around a legal form, and the name without it."""
    forms = [form for form in find(text, "company") if _is_form(text, form)]
    if not forms:
        return None
    first, end = forms[0], forms[0].end
    for form in forms[1:]:  # "GmbH & Co. KG", "Ltd. Şti."
        end = form.end if len(text[end : form.start].split()) <= 2 else end
    if more := re.match(r"(?:\.[A-Z](?=\.|$))+", text[end:]):  # "S.A.T."
        end += more.end()
    end += text[end : end + 1] == "." and ("." in text[first.start : end] or _is_short_for(text, end))
    if first.start == 0 and (following := _run(text[end:].split())):
        return " ".join([text[:end], *following]), " ".join(following)
    words = _run(text[: first.start].split()[::-1])[::-1]
    while words and words[0].casefold() in _JOINERS and words[0].islower():
        words.pop(0)
    begins = text.rfind(" ".join(words), 0, first.start) if words else first.start
    # An owner may follow the form, as in "S.n.c. di Rossi Mario & C."
    owner = re.match(r" di [A-Z][^\d,]*", text[end:])
    return text[begins : end + (owner.end() if owner else 0)].strip(), " ".join(words).rstrip(",")


def _is_form(text: str, form: Label) -> bool:
    """In running text, "as" and "co" are only words; and "Co. Reg. No" is a label."""
    spelled, rest = text[form.start : form.end], text[form.end :]
    is_label = re.match(r"(?i)co(?:mpany)?\.? ?(?:reg|no\b|number|id\b)", spelled + rest)
    leads = form.start == 0 and rest.strip(". ") and spelled.isascii() and not spelled.isupper()
    in_code = rest[:1] in ("-", "@", "/") or re.search(r"\d", text[max(form.start - 1, 0) : form.end + 1])
    is_county = spelled == "Co" and text[: form.start].endswith(", ")
    is_word = len(spelled) == 2 and spelled.istitle() and spelled not in ("Co", "Oy")
    return not (is_label or is_county or leads or in_code or is_word) and (
        not spelled.islower() or "." in spelled or len(spelled) > 2
    )


def _is_short_for(text: str, end: int) -> bool:
    """Whether the point after "Inc" is the name's own, as against the end of a sentence."""
    return bool(re.search(r"(?i)\b(?:inc|co|corp|lda|ltda|şti|sti|bhd)$", text[:end])) or end + 1 == len(text)


def _run(words: list[str]) -> list[str]:
    """Those that go on being a name: capitalised, or small joining words."""
    run: list[str] = []
    quoted = False
    for word in words[:MOST_WORDS]:
        named = word.lstrip('«"“(')[:1].isupper() or word > "\u3000" or word.casefold() in _JOINERS
        is_data = re.search(r"\d{4}|@|www\.", word) or word in ("ИНН", "КПП", "SIRET", "RCS")
        if is_data or not (named or quoted or (len(words) <= 4 and not word.isdigit())):
            break
        run.append(word)
        quoted = quoted != (sum(map(word.count, '«»"“”')) % 2 == 1)
    while run and run[-1].casefold() in _JOINERS and run[-1].islower():
        run.pop()
    return run


def _with_line_above(piece: Piece, name: str, stem: str) -> tuple[str, str]:
    """A long name may wrap before its legal form."""
    above = piece.over
    if above and piece.top - above.bottom < 0.6 * piece.height and _can_be_name(above.text):
        return f"{above.text} {name}", above.text
    return name, stem


def _can_be_name(text: str) -> bool:
    is_label = any(
        label.start == 0 and (label.end > len(text) - 2 or "bare" not in label.meaning) for label in labels_in(text)
    )
    is_title = find(text, *TITLES, "copy", compounds=True)
    is_data = re.search(r"[:@]|www\.|\d{3}|^\d|\d\w?$", text) or next(dates_in(text), None)
    words = text.split()
    is_sentence = sum(word.islower() and word not in _JOINERS for word in words) > max(len(words) / 2, 1)
    fits = sum(map(str.isalpha, text)) > 2 and len(words) <= 9 and not is_sentence
    return bool(fits and not (is_label or is_title or is_data))
