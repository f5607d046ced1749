from __future__ import annotations

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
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


class PaperQuerySet(models.QuerySet["Paper"]):
    def filed(self) -> PaperQuerySet:
        return self.filter(is_filed=True)

    def to_check(self) -> PaperQuerySet:
        return self.filed().filter(Q(kind_in_doubt=True) | Q(vendor=None))


class Paper(models.Model):
    """Something from a vendor that is no bill."""

    kind = models.CharField(max_length=20, choices=PaperKind)
    vendor = models.ForeignKey(Vendor, models.PROTECT, related_name="papers", null=True, blank=True)
    vendor_name = models.TextField(blank=True, help_text="As the paper gives it.")
    paper_date = models.DateField("date", null=True, blank=True)
    original = models.ForeignKey(Original, models.PROTECT, related_name="papers")
    entered_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", null=True, blank=True)
    received_at = models.DateTimeField()
    page_numbers = ArrayField(models.PositiveSmallIntegerField(), default=list, help_text="Its pages of the file.")
    kind_in_doubt = models.BooleanField(default=False, help_text="Until a person has said what it is.")
    is_filed = models.BooleanField(default=True, help_text="False once a person has said that it is a bill.")

    objects = PaperQuerySet.as_manager()

    class Meta:
        default_permissions = ("change", "view")

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.pk}"

    @property
    def version(self) -> str:
        """Changes with what a person can correct, so that a form can tell when it is out of date."""
        return f"{self.kind}-{self.vendor_id or 0}"


class Layout(models.Model):
    """What people have taught the reader about one vendor's pages, and how well it reads them."""

    vendor = models.OneToOneField(Vendor, models.CASCADE, related_name="layout")
    lessons = models.JSONField(default=dict, help_text="The reader's Lessons.")
    read_as = ArrayField(models.TextField(), default=list, help_text="Names that the reader took for the seller's.")
    clean_run = models.PositiveIntegerField(default=0, help_text="Text PDFs in a row that needed no correction.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Layout of {self.vendor}"


class Trust(models.Model):
    """An approver's word that a vendor's text PDFs need no confirming."""

    vendor = models.ForeignKey(Vendor, models.PROTECT, related_name="trusts")
    given_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", null=True, blank=True)
    given_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, blank=True)
    end_reason = models.TextField(blank=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["vendor"], condition=Q(ended_at__isnull=True), name="one_standing_trust")
        ]

    def __str__(self) -> str:
        return f"Trust in {self.vendor}"


class Ocr(models.TextChoices):
    DUE = "due", "Being read"
    FAILED = "failed", "Could not be read"


class Pages(models.Model):
    """The pages of a file that a bill or a paper stands on, and what the reader made of them."""

    invoice = models.OneToOneField(Invoice, models.PROTECT, related_name="pages", null=True, blank=True)
    paper = models.OneToOneField(Paper, models.PROTECT, related_name="pages", null=True, blank=True)
    proposal = models.JSONField(help_text="The reader's Proposal, with its sheets, doubts and places.")
    ocr = models.CharField(max_length=6, choices=Ocr, blank=True, help_text="Blank: there is nothing left to read.")
    kind_is_given = models.BooleanField(default=False, help_text="A person has said what it is.")
    trust = models.ForeignKey(
        Trust, models.PROTECT, related_name="pages", null=True, blank=True, help_text="Taken as confirmed under it."
    )
    corrected = models.BooleanField(null=True, help_text="Whether a person changed the reading. Null: none has looked.")
    lesson_due = models.BooleanField(default=False, help_text="The worker has yet to learn from a person's word.")

    class Meta:
        default_permissions = ()
        verbose_name_plural = "pages"
        constraints = [
            models.CheckConstraint(condition=Q(invoice__isnull=False) | Q(paper__isnull=False), name="pages_are_of_one")
        ]

    def __str__(self) -> str:
        return f"Pages of {self.invoice or self.paper}"


class Companion(models.Model):
    """The second file of an invoice that came as both a PDF and XML. The figures come from `Invoice.original`."""

    invoice = models.OneToOneField(Invoice, models.PROTECT, related_name="companion")
    original = models.ForeignKey(Original, models.PROTECT, related_name="companions")
    sheets = models.JSONField(default=list, help_text="The invoice's own Sheets, with no words. Empty: all there are.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Second file of {self.invoice}"
