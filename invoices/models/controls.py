from decimal import Decimal

from django.conf import settings
from django.core.validators import MaxValueValidator
from django.db import models
from django.db.models import Q

from invoices.models.fields import Figure
from invoices.models.invoices import Invoice
from invoices.models.vendors import NOT_NEGATIVE


class Controls(models.Model):
    """The one row that says how far Backdesk may go by itself."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    autopilot = models.BooleanField(default=True, help_text="Turn this off to stop all automatic approval at once.")
    shadow_mode = models.BooleanField(
        default=False, help_text="Record what would have been approved automatically, and leave it to a person."
    )
    automatic_limit = Figure(
        default=Decimal(10000), validators=[NOT_NEGATIVE], help_text="A larger total always goes to a person."
    )
    sample_percent = models.PositiveSmallIntegerField(
        default=0,
        validators=[MaxValueValidator(100)],
        help_text="The share of automatic approvals drawn at random for a person to check afterwards.",
    )

    class Meta:
        verbose_name = verbose_name_plural = "payables controls"
        default_permissions = ("change", "view")
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_row_of_controls")]

    def __str__(self) -> str:
        return "Payables controls"


class Sample(models.Model):
    """An automatic approval drawn for audit."""

    class Result(models.TextChoices):
        PENDING = "pending"
        RIGHT = "right"
        WRONG = "wrong"

    invoice = models.OneToOneField(Invoice, models.PROTECT, related_name="sample")
    drawn_at = models.DateTimeField()
    result = models.CharField(max_length=10, choices=Result, default=Result.PENDING, db_index=True)
    note = models.TextField(blank=True)
    checked_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", null=True, blank=True)
    checked_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = "audit sample"
        default_permissions = ("change", "view")

    def __str__(self) -> str:
        return f"Sample {self.pk}"
