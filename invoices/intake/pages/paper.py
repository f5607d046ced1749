"""One paper's sheets, laid out for the readers of its parts."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from babel.numbers import get_currency_precision

from invoices.intake.pages import payment
from invoices.intake.pages.figures import Figure, Notation, figures_in
from invoices.intake.pages.headings import Heading, find_headings
from invoices.intake.pages.pieces import Row, text_of


class Paper:
    def __init__(self, rows: Sequence[Row], taught_columns: Mapping[str, str] | None = None) -> None:
        self.rows, self.taught_columns = rows, taught_columns or {}
        self.pieces = [piece for row in rows for piece in row]
        self.text = "\n".join(map(text_of, rows))
        self.is_picture = any(row[0].sheet.is_picture for row in rows)

    @cached_property
    def shown_currency(self) -> str:
        return payment.find_currency(self.pieces)

    @cached_property
    def figures(self) -> list[list[Figure]]:
        """Those of each row."""
        notation = Notation.of(self.text, get_currency_precision(self.shown_currency), self.is_picture)
        return [figures_in(row, notation) for row in self.rows]

    @cached_property
    def headings(self) -> list[Heading]:
        return find_headings(self.rows, self.figures, self.taught_columns)

    def heading_over(self, index: int) -> Heading | None:
        return next((heading for heading in reversed(self.headings) if heading.rows.stop <= index), None)
