"""What apps build their console pages from."""

from core.console.bases import ConsoleAdmin, ReadOnlyAdmin
from core.console.own_section import NAVIGATION, checklist
from core.console.pages import page, refusals_as_messages, show, show_secret, signed_in
from core.console.sections import Banner, Card, Link, Row, Step

__all__ = [
    "NAVIGATION",
    "Banner",
    "Card",
    "ConsoleAdmin",
    "Link",
    "ReadOnlyAdmin",
    "Row",
    "Step",
    "checklist",
    "page",
    "refusals_as_messages",
    "show",
    "show_secret",
    "signed_in",
]
