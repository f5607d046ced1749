from typing import Any

from django_filters import rest_framework as filters
from rest_framework import mixins, serializers

from core.api.views import StaffViewSet
from core.console.trail import Names, by_or_about
from core.models import AuditEntry


class AuditEntrySerializer(serializers.ModelSerializer[AuditEntry]):
    actor_name = serializers.CharField(source="actor", read_only=True, allow_null=True)
    target_name = serializers.SerializerMethodField(help_text="The record's present name.")

    class Meta:
        model = AuditEntry
        fields = ["id", "at", "actor", "actor_name", "action", "target_type", "target_id", "target_name", "facts"]

    def get_target_name(self, entry: AuditEntry) -> str:
        return self.context["names"].target(entry).text


class AuditFilter(filters.FilterSet):
    person = filters.CharFilter(
        method=lambda rows, _, name: rows.filter(by_or_about(name)),
        max_length=150,
        help_text="Part of a colleague's name or username: what they did, and changes to their access.",
    )

    class Meta:
        model = AuditEntry
        fields = {name: ["exact"] for name in ("actor", "action", "target_type", "target_id")} | {"at": ["gte", "lt"]}


class AuditViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, StaffViewSet):
    """Every write. `actor` is null where Backdesk, a guest or the command line acted."""

    queryset = AuditEntry.objects.select_related("actor")
    serializer_class = AuditEntrySerializer
    filterset_class = AuditFilter
    needs = {"get": "core.view_auditentry"}

    def get_serializer(self, *args: Any, **kwargs: Any) -> Any:
        entries = args[0] if kwargs.get("many") else args
        kwargs["context"] = {"names": Names(entries)}
        return AuditEntrySerializer(*args, **kwargs)
