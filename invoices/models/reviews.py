import pgtrigger
from django.db import models

from invoices.models.fields import Figure
from invoices.models.invoices import Invoice
from invoices.models.vendors import Term
from invoices.rules.facts import Comparison, Ruling
from invoices.rules.stored import from_json
from invoices.rules.vocabulary import Cover, EvidenceKind, FindingKind, Outcome


class Review(models.Model):
    """One pass through the five stages, kept as it stood. `Invoice.review` is the latest."""

    invoice = models.ForeignKey(Invoice, models.PROTECT, related_name="reviews")
    reviewed_at = models.DateTimeField()
    recommendation = models.CharField(max_length=10, choices=Outcome)
    confidence = models.FloatField()
    explanation = models.TextField()
    adviser = models.CharField(max_length=100, help_text="`built-in`, or the name of the model that recommended.")
    guard_passed = models.BooleanField(help_text="Approved automatically, unless that was switched off or shadowed.")
    shadow = models.BooleanField(default=False, help_text="Made in shadow mode.")
    obstacles = models.JSONField(default=list, help_text="Why it waits for a person, in sentences.")
    rulings_json = models.JSONField(default=list)
    comparisons_json = models.JSONField(default=list)
    fingerprint = models.CharField(max_length=64, help_text="Of the facts. The same facts need no second review.")

    class Meta:
        ordering = ["id"]
        default_permissions = ()
        triggers = [pgtrigger.Protect(name="kept_as_it_stood", operation=pgtrigger.Update | pgtrigger.Delete)]

    def __str__(self) -> str:
        return f"Review {self.pk}: {self.recommendation}"

    @property
    def rulings(self) -> list[Ruling]:
        """The findings as they were then."""
        return from_json(list[Ruling], self.rulings_json)

    @property
    def comparisons(self) -> list[Comparison]:
        """Each line and charge beside its order line."""
        return from_json(list[Comparison], self.comparisons_json)


class Evidence(models.Model):
    """A dated sentence that a review cites. The text is a copy, so later edits do not reach it."""

    review = models.ForeignKey(Review, models.PROTECT, related_name="evidence")
    kind = models.CharField(max_length=12, choices=EvidenceKind)
    finding = models.CharField(max_length=20, choices=FindingKind, blank=True)
    date = models.DateField()
    text = models.TextField()
    term = models.ForeignKey(Term, models.PROTECT, related_name="citations", null=True, blank=True)
    decision = models.ForeignKey("invoices.Decision", models.PROTECT, related_name="citations", null=True, blank=True)
    invoice = models.ForeignKey(Invoice, models.PROTECT, related_name="citations", null=True, blank=True)

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "evidence"
        default_permissions = ()
        triggers = [pgtrigger.Protect(name="kept_as_it_stood", operation=pgtrigger.Update | pgtrigger.Delete)]

    def __str__(self) -> str:
        return f"{self.date}: {self.text}"


class Finding(models.Model):
    """What the latest review, or imported history, found on an invoice."""

    invoice = models.ForeignKey(Invoice, models.PROTECT, related_name="findings")
    kind = models.CharField(max_length=20, choices=FindingKind)
    detail = models.TextField(blank=True, help_text="The charge's name, or the payment terms.")
    amount = Figure(null=True, blank=True, help_text="The money at stake, before tax.")
    percent = Figure(null=True, blank=True, help_text="How far its steepest line is above the order.")
    text = models.TextField(blank=True, help_text="What was found.")
    unmeasured = models.BooleanField(default=False, help_text="Its size is unknown, so approving it sets no precedent.")
    cover = models.CharField(max_length=10, choices=Cover, default=Cover.NONE)
    reason = models.TextField(blank=True, help_text="Why it is covered, or is not.")
    verdict = models.CharField(max_length=10, choices=Outcome, blank=True, help_text="A person's latest word on it.")

    class Meta:
        ordering = ["id"]
        default_permissions = ()
        indexes = [models.Index(fields=["kind", "invoice"], name="finding_by_kind")]

    def __str__(self) -> str:
        return self.get_kind_display()
