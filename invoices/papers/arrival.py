from dataclasses import dataclass
from datetime import datetime

from core.models import User
from invoices.intake.pages.proposal import Proposal
from invoices.models import Original


@dataclass(frozen=True)
class Arrival:
    """A stored file, with who sent it and when. Its pictures are read, and its kind corrected, later."""

    original: Original
    entered_by: User | None
    received_at: datetime
    position: int = 1  # of the document in its file

    def numbers(self, proposal: Proposal) -> list[int]:
        """Its pages. One XML file may hold several invoices too, and there its position stands for a page."""
        return [sheet.number for sheet in proposal.sheets] or [self.position]
