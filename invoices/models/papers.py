from django.conf import settings
from django.db import models
from django.db.models import Q

from invoices.models.invoices import Invoice, Original
from invoices.models.vendors import Vendor


class PaperKind(models.TextChoices):
    STATEMENT = "statement", "Statement"
    DELIVERY_NOTE = "delivery_note", "Delivery note"
    REMINDER = "reminder", "Reminder"
    QUOTE = "quote", "Quote or pro forma"
    CONTRACT = "contract", "Contract or price list"


class Paper(models.Model):
    """Something from a vendor that is no bill."""

    kind = models.CharField(max_length=20, choices=PaperKind)
    vendor = models.ForeignKey(Vendor, models.PROTECT, related_name="papers", null=True, blank=True)
    vendor_name = models.TextField(blank=True, help_text="As the paper gives it.")
    paper_date = models.DateField("date", null=True, blank=True)
    original = models.ForeignKey(Original, models.PROTECT, related_name="papers")
    entered_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", null=True, blank=True)
    received_at = models.DateTimeField()

    class Meta:
        default_permissions = ("change", "view")

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.pk}"


class Pages(models.Model):
    """The pages of a file that a bill or a paper stands on, and what the reader made of them."""

    invoice = models.OneToOneField(Invoice, models.PROTECT, related_name="pages", null=True, blank=True)
    paper = models.OneToOneField(Paper, models.PROTECT, related_name="pages", null=True, blank=True)
    proposal = models.JSONField(help_text="The reader's Proposal, with its sheets, doubts and places.")

    class Meta:
        default_permissions = ()
        verbose_name_plural = "pages"
        constraints = [
            models.CheckConstraint(condition=Q(invoice__isnull=False) | Q(paper__isnull=False), name="pages_are_of_one")
        ]

    def __str__(self) -> str:
        return f"Pages of {self.invoice or self.paper}"
