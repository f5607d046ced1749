from decimal import Decimal

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q

from core.imports.merging import Imported
from invoices.models.fields import Figure, currency_code
from invoices.rules.accounts import not_among
from invoices.rules.keys import key
from invoices.rules.vocabulary import Effect, FindingKind

NOT_NEGATIVE = MinValueValidator(Decimal(0))


class Vendor(Imported):
    code = models.CharField(max_length=40, unique=True)
    name = models.CharField(max_length=200)
    aliases = ArrayField(
        models.CharField(max_length=200), default=list, blank=True, help_text="Other names on this vendor's invoices."
    )
    category = models.CharField(max_length=100, blank=True)
    currency = models.CharField(max_length=3, blank=True, validators=[currency_code], help_text="Blank: the hotel's.")
    iban = models.CharField("IBAN", max_length=64, blank=True, help_text="A change needs a second person.")
    iban_confirmed = models.BooleanField(
        default=True, editable=False, help_text="False while an account that a clerk entered waits for an approver."
    )
    other_ibans = ArrayField(
        models.CharField(max_length=64),
        default=list,
        blank=True,
        verbose_name="further accounts",
        help_text="Paid when a bill names one. Each needs a second person, and is listed here once it is confirmed.",
    )
    needs_order = models.BooleanField(
        default=True,
        help_text="Off: bills that keep to price lists and to what people approved can pass by themselves.",
    )
    tax_id = models.CharField("tax ID", max_length=64, blank=True)
    terms = models.CharField("payment terms", max_length=200, blank=True)
    tolerance_percent = Figure(
        null=True,
        blank=True,
        validators=[NOT_NEGATIVE, MaxValueValidator(Decimal(100))],
        help_text="A price or quantity this far above the order's is no finding.",
    )
    tolerance_amount = Figure(
        null=True,
        blank=True,
        validators=[NOT_NEGATIVE],
        help_text="The same in money, for a whole invoice. Where both are set, both must hold.",
    )
    precedent_ceiling = Figure(
        null=True,
        blank=True,
        validators=[NOT_NEGATIVE],
        help_text="The most that precedent may approve in a month, summed over findings. Blank: no ceiling.",
    )
    former_codes = ArrayField(
        models.TextField(), default=list, blank=True, editable=False, help_text="Of the vendors merged into this one."
    )
    match_keys = ArrayField(models.TextField(), default=list, editable=False)

    class Meta:
        ordering = ["name", "id"]
        default_permissions = ("add", "change", "view")
        indexes = [GinIndex(fields=["match_keys"], name="vendor_by_key")]

    def __str__(self) -> str:
        return self.name

    @property
    def accounts(self) -> list[str]:
        """Those on file, with the one that is paid by default first."""
        return not_among([self.iban, *self.other_ibans], ())

    def derived_keys(self) -> list[str]:
        """What `match_keys` must hold: every spelling by which a document can name this vendor."""
        spellings = [("code", code) for code in (self.code, *self.former_codes)]
        spellings += [("tax", self.tax_id), *(("name", name) for name in (self.name, *self.aliases))]
        return sorted({f"{sort}:{key(text)}" for sort, text in spellings if key(text)})


class BankChange(models.Model):
    """A new account for a vendor. The vendor's record changes when a second person confirms it."""

    class Status(models.TextChoices):
        PENDING = "pending"
        CONFIRMED = "confirmed"
        REFUSED = "refused"
        REPLACED = "replaced"

    vendor = models.ForeignKey(Vendor, models.PROTECT, related_name="bank_changes")
    old_iban = models.CharField("old IBAN", max_length=64, blank=True)
    new_iban = models.CharField("new IBAN", max_length=64, blank=True)
    adds = models.BooleanField(default=False, help_text="A further account, beside the one that is paid by default.")
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    requested_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", null=True, blank=True)
    requested_at = models.DateTimeField()
    decided_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", null=True, blank=True)
    decided_at = models.DateTimeField(null=True, blank=True)
    note = models.TextField(blank=True, help_text="How the change was checked with the vendor.")
    self_approved = models.BooleanField(default=False)

    class Meta:
        default_permissions = ("view",)
        permissions = [("decide_bankchange", "Can confirm or refuse a change of bank account")]
        constraints = [
            models.UniqueConstraint(
                fields=["vendor"], condition=Q(status="pending", adds=False), name="one_pending_bank_change"
            ),
            models.UniqueConstraint(
                fields=["vendor", "new_iban"],
                condition=Q(status="pending", adds=True),
                name="one_pending_further_account",
            ),
            models.CheckConstraint(
                condition=~Q(status="confirmed", self_approved=False, decided_by=F("requested_by")),
                name="bank_change_has_second_person",
            ),
        ]

    def __str__(self) -> str:
        return f"{'Further' if self.adds else 'New'} account {self.new_iban or '(none)'}"


class Term(Imported):
    """A dated contract clause, or with no vendor a company policy."""

    vendor = models.ForeignKey(
        Vendor, models.PROTECT, related_name="contract_terms", null=True, blank=True, help_text="Blank: all vendors."
    )
    effective_from = models.DateField()
    effective_to = models.DateField(null=True, blank=True, help_text="The last day. Blank: until further notice.")
    finding = models.CharField(
        max_length=20, choices=FindingKind, blank=True, help_text="Blank: a note that ends this vendor's precedents."
    )
    detail = models.CharField(max_length=200, blank=True, help_text="The charge's name, or the payment terms.")
    detail_key = models.TextField(editable=False, blank=True)
    effect = models.CharField(max_length=10, choices=Effect, blank=True)
    limit = Figure(null=True, blank=True, validators=[NOT_NEGATIVE], help_text="The most allowed on one invoice.")
    text = models.TextField(max_length=5000, help_text="The clause, as reviews should quote it.")
    recorded_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", null=True, blank=True, editable=False
    )
    recorded_at = models.DateTimeField(editable=False)
    withdrawn_at = models.DateTimeField(null=True, blank=True, editable=False)

    class Meta:
        default_permissions = ("add", "change", "view")
        constraints = [
            models.UniqueConstraint(
                fields=["vendor", "effective_from", "finding", "detail_key"],
                condition=Q(withdrawn_at__isnull=True),
                nulls_distinct=False,
                name="one_term_per_start",
            ),
            models.CheckConstraint(
                condition=Q(effective_to__gte=F("effective_from")),
                name="term_ends_after_start",
                violation_error_message="The last day is before the first.",
            ),
            models.CheckConstraint(
                condition=Q(effect="") | ~Q(finding=""),
                name="term_effect_has_finding",
                violation_error_message="Say which finding the term allows or forbids.",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_finding_display() or 'Term'} from {self.effective_from}"
