from dataclasses import dataclass
from datetime import datetime

from core.models import User
from invoices.models import Original


@dataclass(frozen=True)
class Arrival:
    """A stored file, with who sent it and when. Its pictures are read, and its kind corrected, later."""

    original: Original
    entered_by: User | None
    received_at: datetime
