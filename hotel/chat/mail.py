"""Notices by e-mail, for guests whose reservation has an address."""

from smtplib import SMTPException, SMTPRecipientsRefused, SMTPResponseException
from socket import SHUT_RDWR

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.utils import timezone

from conversations.agent import Say
from conversations.models import Message
from core.deadlines import within
from core.errors import Refusal
from core.locks import if_free
from core.profile import profile
from core.queue import OUTSIDE, Hopeless, NotYet, enqueue, task
from hotel.agent.wording import PHRASES
from hotel.chat.links import chat_is_open, issue_link
from hotel.chat.models import GuestLink, MailedNotice
from hotel.models import Stay


def queue_mail(stay: Stay, message: Message) -> None:
    if stay.email and settings.MAIL_IS_SET_UP:
        enqueue(mail_notice, message.pk)


@task("Mail a notice to a guest", OUTSIDE)
def mail_notice(message_id: int) -> None:
    """Mail a notice that is in the chat already. If the mail server fails, the queue tries again."""
    # One at a time, so that a mail server that hangs keeps only one worker.
    with if_free("mail") as alone:
        if not alone:
            raise NotYet
        _mail(message_id)


def _mail(message_id: int) -> None:
    now = timezone.now()
    message = Message.objects.select_related("conversation__chat__stay").filter(pk=message_id).first()
    if message is None or MailedNotice.objects.filter(message=message).exists():
        return
    stay, hotel = message.conversation.chat.stay, profile()
    if not stay.email or not chat_is_open(stay, now) or _overtaken(message):
        return
    footer = [Say("mail.no_reply")]
    # An offer needs an answer, and links are not stored. A guest whose links were all revoked gets no new one.
    if message.asks and GuestLink.objects.filter(chat_id=stay.pk, revoked_at=None).exists():
        footer.insert(0, Say("mail.answer_here", {"url": issue_link(stay=stay, actor=None, now=now).url}))
    if hotel.desk_phone:
        footer.append(Say("mail.phone", {"phone": hotel.desk_phone}))
    subject = PHRASES.word(Say("mail.subject", {"hotel": hotel, "reference": stay.reference}), message.language)
    body = "\n\n".join(PHRASES.word(part, message.language) for part in [message.text, *footer])
    headers = {"Auto-Submitted": "auto-generated"}
    _send(EmailMessage(" ".join(subject.split()), body, to=[stay.email], headers=headers), stay.reference)
    MailedNotice.objects.get_or_create(message=message, defaults={"mailed_at": now})


def _send(mail: EmailMessage, reference: str) -> None:
    """The failures name the reservation and never the address, which must go when the guest is erased."""
    server = mail.connection = get_connection()

    def hang_up() -> None:
        # The backend's own `close` would first say goodbye, and wait for the answer.
        if link := getattr(getattr(server, "connection", None), "sock", None):
            link.shutdown(SHUT_RDWR)

    try:
        within(settings.EMAIL_TIMEOUT, mail.send, hang_up=hang_up)
    except SMTPRecipientsRefused as error:
        [(code, _)] = error.recipients.values()
        failure = Hopeless if code >= 500 else Refusal
        raise failure(f"The mail server refused the address of reservation {reference} ({code}).") from None
    except SMTPResponseException as error:
        raise Refusal(f"The mail server answered {error.smtp_code} for reservation {reference}.") from error
    except (SMTPException, OSError) as error:
        raise Refusal(f"The mail server did not answer for reservation {reference}. Check EMAIL_URL.") from error


def _overtaken(message: Message) -> bool:
    """Whether the chat has said something newer about the same thing, as it may have by the time of a retry."""
    later = message.conversation.messages.filter(seq__gt=message.seq)
    return later.filter(receipts__contains=[_subject(message)]).exists()


def _subject(message: Message) -> dict[str, str]:
    receipt = message.receipts[0]
    return {"target": receipt["target"]} if receipt["target"].startswith("task:") else {"kind": receipt["kind"]}
