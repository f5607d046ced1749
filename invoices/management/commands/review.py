import json
import textwrap
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from invoices.api.reviews import review_of
from invoices.intake.files import take_files
from invoices.intake.unpacking import from_disk
from invoices.models import Invoice, Outcome
from invoices.rules.facts import BUILT_IN
from invoices.rules.money import written
from invoices.services.reviews import finish_review

WIDTH = 110


class Command(BaseCommand):
    help = "Store and review invoice documents, and print each verdict with its evidence."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="JSON, UBL, CII, ZUGFeRD, PDF, PNG, JPEG or .eml")
        parser.add_argument("--json", action="store_true", help="one JSON line an invoice, as the API gives it")

    def handle(self, *_: Any, files: list[str], **options: Any) -> None:
        count = refused = 0
        for taken in take_files(from_disk(files), actor=None, now=timezone.now()):
            path, count = taken.name, count + 1
            if error := taken.refusal:
                refused += 1
                if options["json"]:
                    self.stdout.write(json.dumps({"path": path, "error": error.message}))
                else:
                    self.stderr.write(_plain(f"{path}: {error.message}"))
                continue
            assert taken.invoice is not None
            # No worker may be running, so the command does the worker's part.
            invoice = finish_review(invoice_id=taken.invoice.id, now=timezone.now())
            self.stdout.write(
                json.dumps({"path": path} | review_of(invoice)) if options["json"] else _told(path, invoice)
            )
        if refused:
            raise CommandError(f"{refused} of {count} files could not be read.")


def _told(path: str, invoice: Invoice) -> str:
    review = invoice.review
    assert review is not None
    status = "approved automatically" if invoice.automatic else invoice.get_status_display().lower()
    name = f"{invoice.vendor or invoice.vendor_name} {invoice.number}".strip()
    head = f"{path}: {name}, {written(invoice.total, invoice.currency)} (id {invoice.id})"
    rows = [("Verdict", f"{status}; recommends {review.recommendation}, confidence {review.confidence:.2f}")]
    rows += [("Finding", f"{each.kind}: {each.text} {each.reason}") for each in invoice.findings.all()]
    if len(rows) == 1 or review.adviser != BUILT_IN:  # the built-in explanation repeats the findings
        rows += [("Why", review.explanation)]
    if review.recommendation == Outcome.APPROVE:
        rows += [("Waits", obstacle) for obstacle in review.obstacles]
    rows += [("Evidence", f"{e.date} {e.kind}: {e.text}") for e in review.evidence.all()]
    body = (
        textwrap.fill(_plain(text), WIDTH, initial_indent=f"  {label:9}", subsequent_indent=" " * 11)
        for label, text in rows
    )
    return "\n".join([_plain(head), *body, "\n"])


def _plain(text: str) -> str:
    """A vendor's text must not reach the terminal as control codes."""
    return "".join(char if char.isprintable() else " " for char in text)
