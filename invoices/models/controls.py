from decimal import Decimal

from django.conf import settings
from django.core.validators import MaxValueValidator
from django.db import models
from django.db.models import Q

from invoices.models.fields import Figure, currency_code
from invoices.models.invoices import Invoice
from invoices.models.orders import POSITIVE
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
    legal_name = models.CharField(
        max_length=400, blank=True, help_text="The company that bills must be made out to. Separate several with |."
    )
    tax_id = models.CharField(
        "tax ID", max_length=200, blank=True, help_text="That company's VAT or tax number. Separate several with |."
    )

    class Meta:
        verbose_name = verbose_name_plural = "payables controls"
        default_permissions = ("change", "view")
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_row_of_controls")]

    def __str__(self) -> str:
        return "Payables controls"


class CurrencyLimit(models.Model):
    """What lets a bill in a foreign currency be measured against the limits."""

    currency = models.CharField(max_length=3, unique=True, validators=[currency_code])
    rate = Figure(
        null=True, blank=True, validators=[POSITIVE], help_text="What one unit is worth in the hotel's currency."
    )
    rate_currency = models.CharField(max_length=3, editable=False, help_text="The hotel's, when the rate was set.")
    automatic_limit = Figure(
        null=True, blank=True, validators=[NOT_NEGATIVE], help_text="In this currency. It outranks the rate."
    )
    set_at = models.DateTimeField(editable=False)

    class Meta:
        ordering = ["currency"]
        default_permissions = ()
        constraints = [
            models.CheckConstraint(
                condition=Q(rate__isnull=False) | Q(automatic_limit__isnull=False),
                name="currency_has_rate_or_limit",
                violation_error_message="Give a rate, a limit, or both.",
            )
        ]

    def __str__(self) -> str:
        return self.currency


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
