"""What a person's corrections taught about one vendor's layout. A lesson says where to look, never what is there."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from core.tables.text import fold
from invoices.intake.pages import references
from invoices.intake.pages.pieces import Piece
from invoices.intake.pages.references import Seen
from invoices.intake.pages.words import Label

NEAR = 0.02  # of the page


@dataclass(frozen=True)
class Spot:
    """A value stands by this label; or, with none, at this share of the first page."""

    label: str = ""
    across: float = 0
    down: float = 0


@dataclass(frozen=True)
class Lessons:
    spots: dict[str, Spot | None] = field(default_factory=dict)  # by field. None: this layout does not print it
    date_order: str = ""
    seller_name: str = ""
    currency: str = ""  # only for a layout that shows none, or a bare "$"
    columns: dict[str, str] = field(default_factory=dict)  # a role by folded heading
    amounts: dict[str, str] = field(default_factory=dict)  # a role by folded label
    kinds: dict[str, str] = field(default_factory=dict)  # a kind by title


def taught_value(pieces: Sequence[Piece], name: str, spot: Spot) -> Seen | None:
    read = references.date_at if name.endswith("date") else references.code_at
    for piece in pieces:
        if spot.label:
            ends = (
                end for end in range(1, min(len(piece.text), 80) + 1) if fold(piece.text[:end]).endswith(spot.label)
            )
            end = next(ends, None) if spot.label in fold(piece.text) else None
            if end and (seen := references.surest(list(references.values_by(piece, Label("", 0, end), read, 9)))):
                return seen
        elif piece.page == pieces[0].page and abs(piece.top / piece.sheet.height - spot.down) < NEAR / 2:
            for word, start, _ in piece.spans():
                if abs(word.left / piece.sheet.width - spot.across) < NEAR and (text := read(piece.text[start:])):
                    return Seen(text, piece, 9)
    return None
