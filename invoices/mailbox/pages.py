from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from core.console import page, refusals_as_messages, show, signed_in
from core.errors import Refusal
from invoices.mailbox import services
from invoices.mailbox.letters import one_line
from invoices.mailbox.models import Mail
from invoices.mailbox.selectors import mail_file, mailbox_state, results_of, why_not_taken

TO_READ = "invoices.view_invoice"
ROWS = 50


class StartForm(forms.Form):
    start_date = forms.DateField()


@page("payables/mail/", name="mail_list", needs=TO_READ)
def list_mail(request: HttpRequest) -> HttpResponse:
    only_waiting, words = request.GET.get("show") == "waiting", one_line(request.GET.get("q", ""))
    mails = Mail.objects.to_look_at() if only_waiting else Mail.objects.all()
    for word in words.split():
        mails = mails.filter(Q(sender__mentions=word) | Q(sender_name__mentions=word) | Q(subject__mentions=word))
    rows = Paginator(mails.defer("text", "steps").order_by("-arrived_at", "-id"), ROWS).get_page(
        request.GET.get("page")
    )
    results = results_of(rows)
    return show(
        request,
        "invoices/mailbox/list.html",
        "Suppliers' mail",
        state=mailbox_state(),
        rows=rows,
        listed=[(mail, results[mail.pk], why_not_taken(mail, results[mail.pk])) for mail in rows],
        waiting=Mail.objects.to_look_at().count(),
        only_waiting=only_waiting,
        words=words,
    )


@page("payables/mail/<int:mail_id>/", name="mail", needs=TO_READ)
def show_mail(request: HttpRequest, mail_id: int) -> HttpResponse:
    mail = get_object_or_404(Mail, pk=mail_id)
    return show(request, "invoices/mailbox/mail.html", "Mail", mail=mail, results=results_of([mail])[mail.pk])


@page("payables/mail/<int:mail_id>/file/", name="mail_file", needs=TO_READ)
def download(request: HttpRequest, mail_id: int) -> HttpResponse:
    return mail_file(get_object_or_404(Mail, pk=mail_id))


@page("payables/mail/<int:mail_id>/retry/", name="mail_retry", needs=services.TO_HANDLE)
@require_POST
def try_again(request: HttpRequest, mail_id: int) -> HttpResponse:
    with refusals_as_messages(request):
        mail = services.try_again(mail_id=mail_id, actor=signed_in(request), now=timezone.now())
        messages.success(request, "The worker will take it in a moment.")
        if mail.original_id:
            return redirect("admin:mail", mail_id)
    return redirect("admin:mail_list")


@page("payables/mail/dismiss/", name="mail_dismiss", needs=services.TO_HANDLE)
@require_POST
def dismiss(request: HttpRequest) -> HttpResponse:
    ids = [int(text) for text in request.POST.getlist("mail") if text.isdecimal() and len(text) < 19]
    with refusals_as_messages(request):
        count = services.dismiss(mail_ids=ids, actor=signed_in(request), now=timezone.now())
        messages.success(request, f"Dismissed {count} message{'s' * (count != 1)}. Dismissed mail stays on file.")
    return redirect(reverse("admin:mail_list") + "?show=waiting" * Mail.objects.to_look_at().exists())


@page("payables/mail/check/", name="mail_check", needs=services.TO_HANDLE)
@require_POST
def check_now(request: HttpRequest) -> HttpResponse:
    with refusals_as_messages(request):
        services.request_check(actor=signed_in(request), now=timezone.now())
    return redirect("admin:mail_list")


@page("payables/mail/start/", name="mail_start", needs=services.TO_HANDLE)
@require_POST
def set_start(request: HttpRequest) -> HttpResponse:
    form = StartForm(request.POST)
    with refusals_as_messages(request):
        if not form.is_valid():
            raise Refusal("Choose the day from which to take mail.")
        day = form.cleaned_data["start_date"]
        services.set_start(start_date=day, actor=signed_in(request), now=timezone.now())
        messages.success(request, f"Mail is now taken from {day:%-d %B %Y}.")
    return redirect("admin:mail_list")
