from __future__ import annotations

import hashlib
import json

import pgtrigger
from django.conf import settings
from django.db import models
from django.db.models import Q

from core.imports.merging import Imported
from invoices.documents.parsed import ParsedInvoice
from invoices.models.fields import Figure
from invoices.models.orders import Order, OrderLine
from invoices.models.vendors import Vendor
from invoices.rules.stored import from_json


class Status(models.TextChoices):
    REVIEWING = "reviewing", "Being reviewed"
    NEEDS_REVIEW = "needs_review", "Needs review"
    ESCALATED = "escalated", "Escalated"
    APPROVED = "approved", "Approved"
    REJECTED = "rejected", "Rejected"
    REPLACED = "replaced", "Replaced by a correction"
    DISCARDED = "discarded", "Discarded"


WAITING = (Status.NEEDS_REVIEW, Status.ESCALATED)
UNDECIDED = (Status.REVIEWING, *WAITING)
ONCE_APPROVED = (Status.APPROVED, Status.REPLACED)
# These bill nothing.
VOID = (Status.REJECTED, Status.REPLACED, Status.DISCARDED)


class InvoiceType(models.TextChoices):
    INVOICE = "invoice"
    CREDIT_NOTE = "credit_note"


class Source(models.TextChoices):
    DOCUMENT = "document", "Document"
    TYPED = "typed", "Typed in"
    SPREADSHEET = "spreadsheet", "Spreadsheet"
    HISTORY = "history", "Imported history"


class Original(models.Model):
    """A file exactly as it arrived."""

    name = models.CharField(max_length=255)
    media_type = models.CharField(max_length=100)
    sha256 = models.CharField(max_length=64, db_index=True)
    content = models.BinaryField()

    class Meta:
        default_permissions = ()
        triggers = [pgtrigger.Protect(name="unchanged", operation=pgtrigger.Update)]

    def __str__(self) -> str:
        return self.name


class ExportBatch(models.Model):
    """Approved invoices handed to the payment system together. An invoice points to at most one."""

    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", null=True, blank=True)
    created_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "export batches"
        default_permissions = ("add", "view")

    def __str__(self) -> str:
        return f"Batch {self.pk}"


class InvoiceQuerySet(models.QuerySet["Invoice"]):
    def live(self) -> InvoiceQuerySet:
        """Those that came through Backdesk, as against imported history and discarded uploads."""
        return self.exclude(source=Source.HISTORY).exclude(status=Status.DISCARDED)

    def current(self) -> InvoiceQuerySet:
        """Without discarded uploads, and bills that a correction has replaced."""
        return self.exclude(status__in=[Status.REPLACED, Status.DISCARDED])

    def waiting(self) -> InvoiceQuerySet:
        return self.live().filter(status__in=WAITING)

    def undecided(self) -> InvoiceQuerySet:
        """Waiting for a person or for the worker."""
        return self.live().filter(status__in=UNDECIDED)

    def approved(self) -> InvoiceQuerySet:
        return self.filter(status=Status.APPROVED)

    def counted(self) -> InvoiceQuerySet:
        """Those that use up an order's balance."""
        return self.filter(is_duplicate=False).exclude(status__in=VOID)


class Invoice(Imported):
    """An invoice or a credit note. A credit note's amounts are positive."""

    vendor = models.ForeignKey(Vendor, models.PROTECT, related_name="invoices", null=True, blank=True)
    vendor_name = models.TextField(blank=True, help_text="As the document gives it.")
    number = models.CharField(max_length=200, blank=True)
    type = models.CharField(max_length=12, choices=InvoiceType, default=InvoiceType.INVOICE)
    is_prepayment = models.BooleanField(default=False)
    issue_date = models.DateField("date")
    due_date = models.DateField(null=True, blank=True)
    currency = models.CharField(max_length=3)
    total = Figure(help_text="With tax.")
    tax_total = Figure(null=True, blank=True)
    prepaid = Figure(default=0)
    payable = Figure(help_text="What is left to pay after prepayments and rounding.")
    iban = models.TextField("IBAN", blank=True, help_text="The account that the document names.")
    direct_debit = models.BooleanField(default=False, help_text="Collected or otherwise settled: do not transfer.")
    order_ref = models.TextField(blank=True, help_text="As the document gives it.")
    document = models.JSONField(default=dict, editable=False, help_text="All that it states; empty for history.")
    source = models.CharField(max_length=12, choices=Source)
    original = models.ForeignKey(Original, models.PROTECT, related_name="invoices", null=True, blank=True)
    first_page = models.PositiveSmallIntegerField(default=1, db_default=1, help_text="One file may hold several bills.")
    entered_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", null=True, blank=True)
    editors = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+", blank=True)
    received_at = models.DateTimeField()
    # The two readings of rules.keys.number_cores, by which duplicates are found.
    core_parted = models.TextField(editable=False)
    core_joined = models.TextField(editable=False)
    corrects_core = models.TextField(blank=True, editable=False, help_text="Of the number that a correction names.")
    alteration = models.TextField(blank=True, editable=False, help_text="How it was edited away from its file.")

    # The rest is written by reviews and decisions.
    status = models.CharField(max_length=12, choices=Status)
    automatic = models.BooleanField(default=False, help_text="Approved with no person.")
    decided_at = models.DateTimeField(null=True, blank=True)
    review = models.OneToOneField("invoices.Review", models.PROTECT, related_name="+", null=True, blank=True)
    order = models.ForeignKey(
        Order, models.PROTECT, related_name="invoices", null=True, blank=True, help_text="The first one matched."
    )
    credits = models.ForeignKey("self", models.PROTECT, related_name="credit_notes", null=True, blank=True)
    corrects = models.ForeignKey("self", models.PROTECT, related_name="corrections", null=True, blank=True)
    governing_date = models.DateField()
    at_risk = Figure("money at risk", default=0, help_text="The findings that nothing covers.")
    is_duplicate = models.BooleanField(default=False, help_text="Cleared if a person approves it all the same.")
    reopened = models.BooleanField(default=False, help_text="A decision on it was undone: only a person approves it.")
    review_due_at = models.DateTimeField(null=True, blank=True, help_text="Since when the worker owes it a review.")
    batch = models.ForeignKey(ExportBatch, models.PROTECT, related_name="invoices", null=True, blank=True)

    objects = InvoiceQuerySet.as_manager()

    class Meta:
        default_permissions = ("add", "change", "view")
        permissions = [
            ("decide_invoice", "Can approve and reject invoices, and withdraw decisions"),
            ("escalate_invoice", "Can escalate invoices"),
        ]
        indexes = [
            models.Index(fields=["vendor", "core_parted"], name="invoice_by_number_parted"),
            models.Index(fields=["vendor", "core_joined"], name="invoice_by_number_joined"),
            models.Index(fields=["vendor", "issue_date", "total"], name="invoice_by_vendor_date"),
            models.Index(
                fields=["vendor", "corrects_core"], condition=~Q(corrects_core=""), name="invoice_corrections"
            ),
            models.Index(fields=["issue_date"], name="invoice_by_date"),
            models.Index(fields=["status", "due_date"], name="invoice_queue"),
            models.Index(fields=["vendor"], condition=Q(status__in=UNDECIDED), name="invoice_undecided"),
            models.Index(fields=["review_due_at"], condition=Q(review_due_at__isnull=False), name="invoice_review_due"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(automatic=False)
                | Q(status__in=ONCE_APPROVED, type=InvoiceType.INVOICE, vendor__isnull=False, is_duplicate=False),
                name="automatic_only_where_possible",
            ),
            models.CheckConstraint(
                condition=Q(batch__isnull=True) | Q(status__in=ONCE_APPROVED), name="only_approved_are_exported"
            ),
            models.UniqueConstraint(
                fields=["vendor", "number", "issue_date"],
                condition=Q(source=Source.HISTORY),
                name="history_is_imported_once",
            ),
        ]
        triggers = [
            pgtrigger.Protect(
                name="exported_once",
                operation=pgtrigger.Update,
                condition=pgtrigger.Condition(
                    "OLD.batch_id IS NOT NULL AND OLD.batch_id IS DISTINCT FROM NEW.batch_id"
                ),
            )
        ]

    def __str__(self) -> str:
        return self.number or f"Document {self.pk}"

    @property
    def stated(self) -> ParsedInvoice:
        """The document, with its lines and charges. Imported history has none."""
        return from_json(ParsedInvoice, self.document)

    @property
    def version(self) -> str:
        """Changes with what it states, so that a form can tell when it is out of date."""
        return hashlib.sha256(json.dumps(self.document, sort_keys=True).encode()).hexdigest()

    @property
    def is_automatic(self) -> bool:
        """It stands approved with no person. One that a correction has replaced no longer does."""
        return self.automatic and self.status == Status.APPROVED

    @property
    def is_credit(self) -> bool:
        return self.type == InvoiceType.CREDIT_NOTE


class Allocation(models.Model):
    """How much of an order line an invoice bills, in the order's unit. A credit is negative."""

    invoice = models.ForeignKey(Invoice, models.PROTECT, related_name="allocations")
    order_line = models.ForeignKey(OrderLine, models.PROTECT, related_name="allocations")
    quantity = Figure()
    unit_price = Figure(help_text="What one of the order's units was billed at.")
    # What the review saw, so that the export can tell when the order has shrunk since.
    order_price = Figure(null=True, blank=True, help_text="The order's price for one unit.")
    excess = Figure(default=0, help_text="How far the line was then billed beyond its quantity, with this invoice.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.quantity} of order line {self.order_line_id}"
