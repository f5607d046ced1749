import pgtrigger
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models


class AuditEntry(models.Model):
    """One write. It holds ids and figures, never a guest's name or words, so that erasure need not touch it."""

    at = models.DateTimeField(db_index=True)
    actor = models.ForeignKey("core.User", models.PROTECT, null=True, related_name="+")
    action = models.CharField(max_length=80)
    target_type = models.CharField(max_length=80, blank=True)
    target_id = models.BigIntegerField(null=True)
    facts = models.JSONField(default=dict, encoder=DjangoJSONEncoder)

    class Meta:
        verbose_name_plural = "audit trail"
        default_permissions = ["view"]
        indexes = [models.Index(fields=["target_type", "target_id"], name="audit_by_target")]
        triggers = [pgtrigger.Protect(name="append_only", operation=pgtrigger.Update | pgtrigger.Delete)]

    def __str__(self) -> str:
        return f"{self.action} #{self.pk}"
