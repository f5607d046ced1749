from django.conf import settings
from django.db import models

from invoices.models.papers import Paper


class Adoption(models.Model):
    """An approver has been through a contract, and took these terms and prices from it. There may be none."""

    paper = models.OneToOneField(Paper, models.PROTECT, related_name="adoption")
    terms = models.ManyToManyField("invoices.Term", related_name="+", blank=True)
    prices = models.ManyToManyField("invoices.Price", related_name="+", blank=True)
    adopted_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", null=True, blank=True)
    adopted_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Taken in by {self.adopted_by or 'the system'}"
