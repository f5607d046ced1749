from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header

from invoices.mailbox.account import MailboxFailure, account, is_set_up
from invoices.mailbox.models import Mail, MailAttachment, Mailbox
from invoices.models import Invoice, Paper
from invoices.papers.selectors import bills_by_file, papers_by_file


@dataclass(frozen=True)
class MailboxState:
    is_set_up: bool
    failure: str = ""
    mailbox: Mailbox | None = None  # None until it is first tried


@dataclass(frozen=True)
class Result:
    """What an attachment has become by now. One with no refusal, invoice or paper was discarded."""

    name: str
    original_id: int | None
    refusal: str
    invoices: list[Invoice]
    papers: list[Paper]


def mailbox_state() -> MailboxState:
    """From the environment and the database alone."""
    if not is_set_up():
        return MailboxState(False)
    try:
        mailbox = Mailbox.objects.filter(name=str(account())).first()
    except MailboxFailure as failure:
        return MailboxState(True, str(failure))
    return MailboxState(True, mailbox.failure if mailbox else "", mailbox)


def mail_of(original_id: int | None) -> Mail | None:
    """The first message that brought this file."""
    if original_id is None:
        return None
    return Mail.objects.filter(attachments__original=original_id).defer("text", "steps").order_by("id").first()


def results_of(mails: Iterable[Mail]) -> dict[int, list[Result]]:
    """By the mail's id."""
    attachments = list(MailAttachment.objects.filter(mail__in=[mail.pk for mail in mails]))
    files = [each.original_id for each in attachments if each.original_id]
    bills, papers, results = bills_by_file(files), papers_by_file(files), defaultdict(list)
    for each in attachments:
        file = each.original_id or 0
        results[each.mail_id].append(Result(each.name, each.original_id, each.refusal, bills[file], papers[file]))
    return results


def why_not_taken(mail: Mail, results: list[Result]) -> str:
    return mail.reason or next((f"{each.name}: {each.refusal}" for each in results if each.refusal), "")


def mail_file(mail: Mail) -> HttpResponse:
    """Never for the browser to interpret."""
    if mail.original is None:
        raise Http404
    headers = {"Content-Disposition": content_disposition_header(True, f"mail-{mail.pk}.eml")}
    return HttpResponse(bytes(mail.original.content), content_type="application/octet-stream", headers=headers)
