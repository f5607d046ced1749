import hashlib
from decimal import Decimal

from django.conf import settings
from django.db import models
from django.db.models import F, Q

from core.imports.merging import Imported
from invoices.models.fields import Figure, currency_code
from invoices.models.invoices import Invoice
from invoices.models.orders import POSITIVE
from invoices.models.vendors import NOT_NEGATIVE, Vendor
from invoices.rules.keys import key


class Price(Imported):
    """One item of a vendor's dated price list."""

    vendor = models.ForeignKey(Vendor, models.PROTECT, related_name="prices")
    item = models.CharField(max_length=100, blank=True, help_text="The code that the vendor's bills give it.")
    description = models.CharField(max_length=500, help_text="As the vendor's bills word it.")
    unit = models.CharField(max_length=40, blank=True)
    unit_price = Figure(validators=[NOT_NEGATIVE], help_text="Before tax, after any discount.")
    price_base = Figure(default=Decimal(1), validators=[POSITIVE], help_text="The price is for this many units.")
    currency = models.CharField(max_length=3, blank=True, validators=[currency_code], help_text="Blank: the vendor's.")
    effective_from = models.DateField()
    effective_to = models.DateField(null=True, blank=True, help_text="The last day. Blank: until a newer price.")
    source = models.CharField(max_length=255, blank=True, help_text="The contract or list, as reviews should name it.")
    subject = models.CharField(max_length=64, editable=False, help_text="A digest of the item and its unit.")
    recorded_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", null=True, blank=True, editable=False
    )
    recorded_at = models.DateTimeField(editable=False)
    withdrawn_at = models.DateTimeField(null=True, blank=True, editable=False)

    class Meta:
        default_permissions = ("add", "change", "view")
        constraints = [
            models.UniqueConstraint(
                fields=["vendor", "subject", "effective_from"],
                condition=Q(withdrawn_at__isnull=True),
                name="one_price_per_start",
            ),
            models.CheckConstraint(
                condition=Q(effective_to__gte=F("effective_from")),
                name="price_ends_after_start",
                violation_error_message="The last day is before the first.",
            ),
            models.CheckConstraint(
                condition=Q(unit_price__gte=0, price_base__gt=0),
                name="price_figures_in_range",
                violation_error_message="A price cannot be negative, and is for more than no units.",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.description} from {self.effective_from}"

    @property
    def item_key(self) -> str:
        """Its code, or failing that its description."""
        return f"code:{key(self.item)}" if key(self.item) else f"name:{key(self.description)}"

    def derived_subject(self) -> str:
        return hashlib.sha256(f"{self.item_key} {key(self.unit)}".encode()).hexdigest()


class BilledPrice(models.Model):
    """What a bill charged for one item, copied from its lines when it is approved. It counts while the bill does."""

    invoice = models.ForeignKey(Invoice, models.PROTECT, related_name="billed_prices")
    item = models.TextField(blank=True)
    description = models.TextField(blank=True)
    name_key = models.TextField(blank=True)
    unit = models.TextField(blank=True)
    quantity = Figure(null=True, blank=True, help_text="None for a lump sum.")
    unit_price = Figure(help_text="After discounts. The highest, where several lines bill the item.")
    play = Figure(default=0, help_text="How much higher the price may be, where it comes from rounded amounts.")
    tax_rate = Figure(null=True, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.description or self.item} at {self.unit_price}"
