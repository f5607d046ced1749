from django.conf import settings
from django.db import models
from django.db.models import Q

from core.imports.merging import Imported
from invoices.models.fields import Figure
from invoices.models.invoices import Invoice
from invoices.models.vendors import Vendor
from invoices.rules.vocabulary import FindingKind, Outcome

PRECEDENT = Q(standing=True, outcome=Outcome.APPROVE, once=False)
OBJECTION = Q(standing=True, outcome__in=[Outcome.REJECT, Outcome.ESCALATE])


class Decision(Imported):
    """What a person decided. An automatic approval is no decision; imported history has one for each row."""

    invoice = models.ForeignKey(Invoice, models.PROTECT, related_name="decisions")
    review = models.ForeignKey(
        "invoices.Review", models.PROTECT, related_name="decisions", null=True, blank=True, help_text="What they saw."
    )
    outcome = models.CharField(max_length=10, choices=Outcome)
    reason = models.TextField(blank=True)
    once = models.BooleanField(default=False, help_text="An exception, which sets no precedent.")
    decided_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", null=True, blank=True)
    decided_by_name = models.CharField(max_length=200, blank=True)
    decided_at = models.DateTimeField()
    self_approved = models.BooleanField(default=False)
    withdrawn_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", null=True, blank=True)
    withdrawn_at = models.DateTimeField(null=True, blank=True)
    withdrawal_reason = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]
        default_permissions = ("view",)
        permissions = [("import_history", "Can import past decisions")]
        constraints = [
            models.UniqueConstraint(
                fields=["invoice"],
                condition=Q(withdrawn_at__isnull=True, review__isnull=False) & ~Q(outcome=Outcome.ESCALATE),
                name="one_final_decision",
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_outcome_display()} by {self.decided_by_name or 'staff'}"


class Verdict(models.Model):
    """A decision's word on one finding. It repeats what the guard filters by, so that precedents are one index read."""

    decision = models.ForeignKey(Decision, models.PROTECT, related_name="verdicts")
    vendor = models.ForeignKey(Vendor, models.PROTECT, related_name="+", db_index=False)
    kind = models.CharField(max_length=20, choices=FindingKind)
    detail = models.TextField(blank=True)
    detail_key = models.TextField(blank=True)
    amount = Figure(null=True, blank=True)
    percent = Figure(null=True, blank=True, help_text="How far above the order; unknown for imported history.")
    currency = models.CharField(max_length=3)
    outcome = models.CharField(max_length=10, choices=Outcome)
    once = models.BooleanField()
    invoice_date = models.DateField()
    given_at = models.DateTimeField(help_text="When it was decided, but never before the invoice's date.")
    standing = models.BooleanField(default=True, help_text="False once the decision is withdrawn.")

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(
                fields=["vendor", "kind", "detail_key", "-invoice_date", "-id"],
                condition=PRECEDENT,
                name="precedent_by_date",
            ),
            models.Index(
                fields=["vendor", "kind", "detail_key", "-amount"], condition=PRECEDENT, name="precedent_by_amount"
            ),
            models.Index(
                fields=["vendor", "kind", "-percent"],
                condition=PRECEDENT & Q(percent__isnull=False),
                name="precedent_by_percent",
            ),
            models.Index(fields=["vendor", "kind", "-invoice_date"], condition=OBJECTION, name="objection_by_date"),
            models.Index(fields=["vendor", "kind", "-given_at"], condition=OBJECTION, name="objection_by_time"),
        ]

    def __str__(self) -> str:
        return f"{self.get_outcome_display()}: {self.get_kind_display()}"
