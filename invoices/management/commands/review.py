import json
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from invoices.api.reviews import review_of
from invoices.intake.files import Taken, taken_from
from invoices.intake.unpacking import from_disk
from invoices.mailbox.uploads import take_uploads
from invoices.models import Invoice, Outcome
from invoices.papers.pictures import finish_reading
from invoices.papers.serializers import PaperSerializer
from invoices.papers.standing import reading_of
from invoices.rules.facts import BUILT_IN
from invoices.rules.money import written
from invoices.services.reviews import finish_review

WIDTH = 110


class Command(BaseCommand):
    help = "Store and review invoice documents, and print each verdict with its evidence."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="an e-invoice, JSON, PDF, picture, ZIP or .eml")
        parser.add_argument("--json", action="store_true", help="one JSON line an invoice or paper, as in the API")

    def handle(self, *_: Any, files: list[str], **options: Any) -> None:
        count = refused = 0
        for first in take_uploads(from_disk(files), actor=None, now=timezone.now()):
            for taken in _finished(first):
                count, refused = count + 1, refused + bool(taken.refusal)
                if options["json"]:
                    self.stdout.write(json.dumps({"path": taken.name} | _facts(taken)))
                elif taken.refusal:
                    self.stderr.write(_plain(f"{taken.name}: {taken.refusal.message}"))
                elif taken.paper:
                    self.stdout.write(_plain(f"{taken.name}: {taken.note} (paper {taken.paper.id})") + "\n\n")
                elif taken.invoice and not taken.note:
                    self.stdout.write(_told(taken.name, taken.invoice))
                elif taken.invoice:
                    self.stdout.write(_plain(f"{taken.name}: {taken.note}") + "\n" + _told(taken.name, taken.invoice))
        if refused:
            raise CommandError(f"{refused} of {count} files could not be read.")


def _finished(taken: Taken) -> Iterator[Taken]:
    """No worker may be running, so the command does the worker's part."""
    became = [taken]
    if taken.invoice and taken.original and taken.invoice.review_id is None:
        finish_reading(invoice_id=taken.invoice.id, now=timezone.now())
        became = taken_from(taken.name, taken.original)
    for each in became:
        invoice = finish_review(invoice_id=each.invoice.id, now=timezone.now()) if each.invoice else None
        yield replace(each, invoice=invoice)


def _facts(taken: Taken) -> dict[str, Any]:
    if taken.refusal:
        return {"error": taken.refusal.message}
    noted = {"note": taken.note} if taken.note else {}
    if taken.invoice:
        return review_of(taken.invoice) | noted
    return {"status": "filed", "paper": PaperSerializer(taken.paper).data} | noted


def _told(path: str, invoice: Invoice) -> str:
    review = invoice.review
    if review is None:  # a person has discarded the picture while it was being read
        return _plain(f"{path}: {invoice.get_status_display().lower()} (id {invoice.id})")
    status = "approved automatically" if invoice.automatic else invoice.get_status_display().lower()
    name = f"{invoice.vendor or invoice.vendor_name} {invoice.number}".strip()
    head = f"{path}: {name}, {written(invoice.total, invoice.currency)} (id {invoice.id})"
    rows = [("Verdict", f"{status}; recommends {review.recommendation}, confidence {review.confidence:.2f}")]
    rows += [("Finding", f"{each.kind}: {each.text} {each.reason}") for each in invoice.findings.all()]
    if len(rows) == 1 or review.adviser != BUILT_IN:  # the built-in explanation repeats the findings
        rows += [("Why", review.explanation)]
    if review.recommendation == Outcome.APPROVE:
        rows += [("Waits", obstacle) for obstacle in review.obstacles]
    rows += [("Doubt", doubt) for doubt in reading_of(invoice).doubts]
    rows += [("Evidence", f"{e.date} {e.kind}: {e.text}") for e in review.evidence.all()]
    body = (
        textwrap.fill(_plain(text), WIDTH, initial_indent=f"  {label:9}", subsequent_indent=" " * 11)
        for label, text in rows
    )
    return "\n".join([_plain(head), *body, "\n"])


def _plain(text: str) -> str:
    """A vendor's text must not reach the terminal as control codes."""
    return "".join(char if char.isprintable() else " " for char in text)
