"""What apps build their console pages from."""

from core.console.bases import ConsoleAdmin, ReadOnlyAdmin
from core.console.own_section import NAVIGATION, PAGE_OF, checklist
from core.console.pages import page, refusals_as_messages, show, show_secret, signed_in
from core.console.repeats import refuse_repeat
from core.console.sections import Banner, Card, Link, Row, Step
from core.console.shown import Part, Shown
from core.console.stale import edit_settings, refuse_if_stale, seen_field, seen_field_of
from core.console.unsent import Stale

__all__ = [
    "NAVIGATION",
    "PAGE_OF",
    "Banner",
    "Card",
    "ConsoleAdmin",
    "Link",
    "Part",
    "ReadOnlyAdmin",
    "Row",
    "Shown",
    "Stale",
    "Step",
    "checklist",
    "edit_settings",
    "page",
    "refusals_as_messages",
    "refuse_if_stale",
    "refuse_repeat",
    "seen_field",
    "seen_field_of",
    "show",
    "show_secret",
    "signed_in",
]
