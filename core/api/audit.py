from rest_framework import mixins, serializers

from core.api.views import StaffViewSet
from core.models import AuditEntry


class AuditEntrySerializer(serializers.ModelSerializer[AuditEntry]):
    class Meta:
        model = AuditEntry
        fields = ["id", "at", "actor", "action", "target_type", "target_id", "facts"]


class AuditViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, StaffViewSet):
    """Every write. `actor` is null where Backdesk, a guest or the command line acted."""

    queryset = AuditEntry.objects.all()
    serializer_class = AuditEntrySerializer
    filterset_fields = {name: ["exact"] for name in ("actor", "action", "target_type", "target_id")} | {
        "at": ["gte", "lt"]
    }
    needs = {"get": "core.view_auditentry"}
