"""What the mailbox adds to the sidebar and the home page."""

from django.urls import reverse

from core.console import Card, Link, Row
from core.models import User
from invoices.mailbox.models import Mail, Mailbox
from invoices.mailbox.selectors import mailbox_state, results_of, why_not_taken

ROWS = 5
LINK = Link("Mail", "admin:mail_list", "mail", "invoices.view_invoice", "Payables")
PAGE_OF = {Mail: lambda mail: reverse("admin:mail", args=[mail.pk]), Mailbox: lambda _: reverse("admin:mail_list")}


def cards(user: User) -> list[Card]:
    if not user.has_perm(LINK.needs):
        return []
    state, url, found = mailbox_state(), reverse(LINK.route), []
    if state.failure:
        found.append(Card("The mailbox is failing", 1, url, "mail", "bad", [Row("The last check", url, state.failure)]))
    waiting = Mail.objects.to_look_at()
    if (count := waiting.count()) or state.is_set_up:
        first = list(waiting.defer("text", "steps").order_by("-id")[:ROWS])
        results = results_of(first)
        rows = [
            Row(f"{mail.sender or 'No sender'} · {mail}", PAGE_OF[Mail](mail), why_not_taken(mail, results[mail.pk]))
            for mail in first
        ]
        found.append(Card("Mail to look at", count, f"{url}?show=waiting", "mail", "warn", rows))
    return found
