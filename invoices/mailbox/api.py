from decimal import Decimal
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.urls import path
from django.utils import timezone
from django_filters import rest_framework as filters
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from core.api.views import StaffView, StaffViewSet
from invoices.api.fields import example
from invoices.mailbox import services
from invoices.mailbox.models import Mail, MailAttachment
from invoices.mailbox.selectors import MailboxState, Result, mail_file, mailbox_state, results_of

TO_READ = "invoices.view_invoice"


class MailAttachmentSerializer(serializers.Serializer[Result]):
    name = serializers.CharField()
    invoices: Any = serializers.PrimaryKeyRelatedField(many=True, read_only=True, pk_field=serializers.IntegerField())
    papers: Any = serializers.PrimaryKeyRelatedField(many=True, read_only=True, pk_field=serializers.IntegerField())
    refusal = serializers.CharField(allow_blank=True, help_text="Why it was not stored. Empty if it was.")


class MailSerializer(serializers.ModelSerializer[Mail]):
    needs_a_look = serializers.BooleanField()
    attachments = serializers.SerializerMethodField()

    class Meta:
        model = Mail
        fields = [
            *("id", "sender", "sender_name", "subject", "sent_at", "arrived_at"),
            *("status", "reason", "needs_a_look", "dismissed_at", "attachments"),
        ]

    @extend_schema_field(MailAttachmentSerializer(many=True))
    def get_attachments(self, mail: Mail) -> Any:
        results = self.context["results"] if "results" in self.context else results_of([mail])
        return [MailAttachmentSerializer(each).data for each in results[mail.pk]]


class MailDetailSerializer(MailSerializer):
    class Meta(MailSerializer.Meta):
        fields = [*MailSerializer.Meta.fields, "text"]


class MailFilter(filters.FilterSet):
    needs_a_look = filters.BooleanFilter(method="by_need")
    invoice = filters.NumberFilter(method="by_invoice", help_text="The one that it gave.")

    class Meta:
        model = Mail
        fields = ["status", "sender"]

    def by_invoice(self, mails: QuerySet[Mail], name: str, invoice_id: Decimal) -> QuerySet[Mail]:
        either = Q(original__invoices=invoice_id) | Q(original__companions__invoice=invoice_id)
        return mails.filter(pk__in=MailAttachment.objects.filter(either).values("mail"))

    def by_need(self, mails: QuerySet[Mail], name: str, wanted: bool) -> QuerySet[Mail]:
        waiting = Mail.objects.to_look_at()
        return mails.filter(pk__in=waiting) if wanted else mails.exclude(pk__in=waiting)


class MailViewSet(mixins.RetrieveModelMixin, StaffViewSet):
    """Suppliers' messages, and what became of each attachment."""

    queryset = Mail.objects.all()
    serializer_class = MailDetailSerializer
    filterset_class = MailFilter
    needs = {"get": TO_READ, "post": services.TO_HANDLE}

    @extend_schema(responses=MailSerializer(many=True))
    def list(self, request: Request) -> Response:
        mails = self.paginate_queryset(self.filter_queryset(self.get_queryset().defer("text", "steps"))) or []
        return self.get_paginated_response(
            MailSerializer(mails, many=True, context={"results": results_of(mails)}).data
        )

    @extend_schema(responses={(200, "application/octet-stream"): OpenApiTypes.BINARY})
    @action(detail=True)
    def file(self, request: Request, pk: str) -> HttpResponse:
        """The message as it arrived. 404 for one that was too large, or could not be fetched."""
        return mail_file(self.get_object())

    @extend_schema(request=None, responses={202: MailDetailSerializer})
    @action(detail=True, methods=["post"])
    def retry(self, request: Request, pk: str) -> Response:
        """Have the worker take what it has not given yet, or a message held as old. 409 if there is nothing to try."""
        mail = services.try_again(mail_id=int(pk), actor=self.actor, now=timezone.now())
        return Response(MailDetailSerializer(mail).data, 202)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def dismiss(self, request: Request, pk: str) -> Response:
        """Take it off the list of mail to look at. 409 if it is not on it."""
        services.dismiss(mail_ids=[self.get_object().pk], actor=self.actor, now=timezone.now())
        return Response(MailDetailSerializer(self.get_object()).data)


class MailboxSerializer(serializers.Serializer[MailboxState]):
    is_set_up = serializers.BooleanField()
    name = serializers.CharField(source="mailbox.name", allow_null=True)
    start_date = serializers.DateField(source="mailbox.start_date", allow_null=True)
    checked_at = serializers.DateTimeField(source="mailbox.checked_at", allow_null=True)
    check_is_requested = serializers.BooleanField(source="mailbox.check_is_requested", default=False)
    failure = serializers.CharField(allow_blank=True, help_text="Why it cannot be read. Empty if it can.")
    to_fetch = serializers.IntegerField(source="mailbox.to_fetch", default=0)
    left_alone = serializers.IntegerField(source="mailbox.left_alone", default=0, help_text="From before the start.")


class MailboxStartSerializer(serializers.Serializer[Any]):
    start_date = serializers.DateField(help_text="Take the mail that has arrived since this day.")


class MailboxView(StaffView):
    needs = {"get": TO_READ, "patch": services.TO_HANDLE}

    @extend_schema(responses=MailboxSerializer)
    def get(self, request: Request) -> Response:
        """The folder that is polled, and how its last check went."""
        return Response(MailboxSerializer(mailbox_state()).data)

    @extend_schema(
        request=MailboxStartSerializer,
        responses=MailboxSerializer,
        examples=example("Take older mail", start_date="2026-09-01"),
    )
    def patch(self, request: Request) -> Response:
        """Move the start. Older bills are reviewed like new ones, so first import the history of the paid ones."""
        services.set_start(actor=self.actor, now=timezone.now(), **self.valid(MailboxStartSerializer))
        return self.get(request)


class CheckView(StaffView):
    needs = {"post": services.TO_HANDLE}

    @extend_schema(request=None, responses={202: MailboxSerializer})
    def post(self, request: Request) -> Response:
        """Have the worker check the folder now. 409 if no mailbox is set up."""
        services.request_check(actor=self.actor, now=timezone.now())
        return Response(MailboxSerializer(mailbox_state()).data, 202)


router = SimpleRouter()
router.register("mail", MailViewSet)

urlpatterns = [
    path("mailbox/", MailboxView.as_view(), name="mailbox"),
    path("mailbox/check/", CheckView.as_view(), name="mailbox-check"),
    *router.urls,
]
