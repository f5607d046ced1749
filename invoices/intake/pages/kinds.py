"""What a paper is, by its title. A bill names delivery notes and quotes too, but not as its title."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import median

from core.tables.text import fold
from invoices.intake.pages.pieces import Piece
from invoices.intake.pages.references import dates_in
from invoices.intake.pages.words import TITLES, Label, find, labels_in, words


class Kind(StrEnum):
    INVOICE = "invoice"
    CREDIT_NOTE = "credit_note"
    STATEMENT = "statement"
    DELIVERY_NOTE = "delivery_note"
    REMINDER = "reminder"
    QUOTE = "quote"  # a pro forma or an order confirmation too
    CONTRACT = "contract"  # a price list too

    @property
    def is_bill(self) -> bool:
        return self in (Kind.INVOICE, Kind.CREDIT_NOTE)


TITLE_PIECES = 70
PLAIN_TITLE, TAUGHT = 2.5, 9
# With several in one title, the first of these counts: "Reminder for invoice 41", "Invoice and delivery note".
_PRECEDENCE = ("reminder", "quote", "credit", "invoice", "statement", "delivery_note", "contract")


@dataclass(frozen=True)
class Title:
    kind: Kind
    piece: Piece
    weight: float


def find_titles(pieces: Sequence[Piece], taught: Mapping[str, str] | None = None) -> list[Title]:
    """The likeliest first. `taught` gives a kind by the title's key."""
    first_page = [piece for piece in pieces if piece.page == pieces[0].page]
    usual = median(piece.height for piece in first_page) if first_page else 1
    titles = []
    for at, piece in enumerate(first_page):
        size = min(piece.height / usual, 2.2)
        if at < TITLE_PIECES or size > 1.25:
            if kind := (taught or {}).get(key_of(piece)):
                titles.append(Title(Kind(kind), piece, TAUGHT))
            titles += _titles(piece, 3 * max(size - 1.05, -0.2) - at / TITLE_PIECES)
    return sorted((title for title in titles if title.weight > 0), key=lambda title: -title.weight)


def key_of(piece: Piece) -> str:
    return fold(re.sub(r"\S*\d\S*", "", piece.text))


def _titles(piece: Piece, standing: float) -> Iterator[Title]:
    text = piece.text
    named = [label for label in find(text, *TITLES, compounds=True) if _is_head(text, label)]
    if not named or len(text.split()) > 12 or (text[0].islower() and standing < 0.5 and text[:2] != "e-"):
        return
    # What a title refers to comes after its own number: "Invoice 41 for quote 17".
    own = [one for one in named if one.meaning == "reminder" or not re.search(r"\d{2}", text[named[0].end : one.start])]
    own = [one for one in own if one is own[0] or fold(text[one.start : one.end]) not in words("receipt")]
    label = min(own, key=lambda label: _PRECEDENCE.index(label.meaning))
    kind = Kind("credit_note" if label.meaning == "credit" else label.meaning)
    rest = re.sub(r"\S*\d\S*|\W", " ", text[: named[0].start] + " " + text[own[-1].end :]).split()
    labels = [each for each in labels_in(text) if not each.meaning.startswith("bare")]
    numbered = bool(re.search(r"\d", text))
    if (labels and not numbered) or text.endswith(":"):
        # "Invoice date" is only a hint, and "Delivery note no" stands on invoices too.
        yield Title(kind, piece, (1.7 if kind.is_bill else 1.2) + standing / 2 - (len(rest) > 2))
        return
    weight = 3 + standing - 0.45 * max(len([word for word in rest if len(word) > 3]) - 1, 0)
    weight -= 0.5 * len(text[: named[0].start].split()[:3]) * (standing < 0.5)
    if standing < 0.5 and not kind.is_bill and ((numbered and kind is not Kind.REMINDER) or _has_value(piece)):
        weight -= 1.6
    if standing < 0.5 and sum(bool(re.search(r"\d[.,]\d\d\b", each.text)) for each in piece.row if each is not piece):
        weight -= 2 * (len(piece.row) > 2)  # a row of a statement
    yield Title(kind, piece, weight + 0.5 * text.startswith("*"))


def _is_head(text: str, label: Label) -> bool:
    """In a compound, the last part says what it is: a Stromrechnung is a bill, and a Vertragskonto no contract."""
    rest = re.match(r"[^\W\d]*", text[label.end :])
    return not rest or not rest[0] or text[label.start] > "\u3000" or bool(labels_in(rest[0].lstrip("s")))


def _has_value(piece: Piece) -> bool:
    near = (other for other in (*piece.beside[:1], piece.under) if other and len(other.text.split()) <= 2)
    return any(re.search(r"\d{3}", other.text) and not any(dates_in(other.text)) for other in near)
