"""The page and the routes for work that was given up on."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core import given_up
from core.api.views import StaffViewSet
from core.console import ReadOnlyAdmin, refusals_as_messages, signed_in
from core.models import GivenUpWork


@admin.register(GivenUpWork)
class GivenUpWorkAdmin(ReadOnlyAdmin):
    list_display = ["title", "reason", "given_up_at"]
    list_display_links = None
    list_filter = ["title"]
    actions = ["send_again", "dismiss"]

    @admin.action(description="Send again")
    def send_again(self, request: HttpRequest, chosen: QuerySet[GivenUpWork]) -> None:
        self._each(request, chosen, given_up.send_again, "Queued again")

    @admin.action(description="Dismiss")
    def dismiss(self, request: HttpRequest, chosen: QuerySet[GivenUpWork]) -> None:
        self._each(request, chosen, given_up.dismiss, "Dismissed")

    def _each(self, request: HttpRequest, chosen: QuerySet[GivenUpWork], act: Callable[..., None], done: str) -> None:
        count = 0
        for work in chosen.order_by("id"):
            with refusals_as_messages(request):
                act(work_id=work.id, actor=signed_in(request), now=timezone.now())
                count += 1
        messages.success(request, f"{done}: {count:,}.")


class GivenUpWorkSerializer(serializers.ModelSerializer[GivenUpWork]):
    class Meta:
        model = GivenUpWork
        fields = ["id", "title", "reason", "given_up_at"]


@extend_schema(tags=["status"])
class GivenUpWorkViewSet(mixins.ListModelMixin, StaffViewSet):
    """Mail, webhooks and other tasks that failed at every attempt."""

    queryset = GivenUpWork.objects.all()
    serializer_class = GivenUpWorkSerializer
    needs = {"get": "core.view_givenupwork", "post": "core.change_givenupwork"}

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def resend(self, request: Request, pk: Any) -> Response:
        """Queue it again. It leaves this list, and comes back if it is given up on once more."""
        given_up.send_again(work_id=int(pk), actor=self.actor, now=timezone.now())
        return Response(status=204)

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def dismiss(self, request: Request, pk: Any) -> Response:
        """Take it off this list without sending it."""
        given_up.dismiss(work_id=int(pk), actor=self.actor, now=timezone.now())
        return Response(status=204)
