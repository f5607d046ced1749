from decimal import Decimal

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q

from core.imports.merging import Imported
from invoices.models.fields import Figure, currency_code
from invoices.models.vendors import NOT_NEGATIVE, Vendor

SMALLEST = Decimal("0.000001")
POSITIVE = MinValueValidator(SMALLEST, "Give a number above zero.")


class Order(Imported):
    class Status(models.TextChoices):
        OPEN = "open"
        CLOSED = "closed"

    number = models.CharField(max_length=100, unique=True)
    number_key = models.TextField(editable=False, blank=True)
    vendor = models.ForeignKey(Vendor, models.PROTECT, related_name="orders")
    order_date = models.DateField("date")
    currency = models.CharField(max_length=3, blank=True, validators=[currency_code], help_text="Blank: the vendor's.")
    terms = models.CharField("payment terms", max_length=200, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    confirmed = models.BooleanField(
        default=True, editable=False, help_text="An approver or an integration stands behind it as it is."
    )
    widened_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", null=True, blank=True, editable=False
    )
    widened_at = models.DateTimeField(
        null=True, blank=True, editable=False, help_text="When a clerk last entered it, or let more be billed on it."
    )

    class Meta:
        default_permissions = ("add", "change", "view")
        permissions = [("vouch_for_records", "Can enter accounts, orders and receipts that autopilot relies on")]
        indexes = [
            models.Index(fields=["vendor", "number_key"], name="order_by_number"),
            models.Index(fields=["id"], condition=Q(confirmed=False), name="order_unconfirmed"),
        ]

    def __str__(self) -> str:
        return self.number


class OrderLine(Imported):
    order = models.ForeignKey(Order, models.PROTECT, related_name="lines")
    line = models.CharField(max_length=20, help_text="The line's number on the order.")
    item = models.CharField(max_length=100, blank=True)
    description = models.CharField(max_length=500)
    quantity = Figure(validators=[NOT_NEGATIVE])
    unit = models.CharField(max_length=40, blank=True)
    unit_price = Figure()
    price_base = Figure(default=Decimal(1), validators=[POSITIVE], help_text="The price is for this many units.")
    pack_size = Figure(null=True, blank=True, validators=[POSITIVE], help_text="Pieces in one pack of this item.")
    tax_rate = Figure(
        null=True, blank=True, validators=[NOT_NEGATIVE, MaxValueValidator(Decimal(100))], help_text="Percent."
    )
    needs_receipt = models.BooleanField(default=False)
    billed_quantity = Figure("billed before Backdesk", default=Decimal(0), validators=[NOT_NEGATIVE])

    class Meta:
        ordering = ["id"]
        default_permissions = ("add", "change", "view")
        constraints = [
            models.UniqueConstraint(fields=["order", "line"], name="one_order_line_per_number"),
            models.CheckConstraint(
                condition=Q(quantity__gte=0, billed_quantity__gte=0, price_base__gt=0, pack_size__gt=0),
                name="order_line_figures_in_range",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.order}, line {self.line}: {self.description}"


class Receipt(Imported):
    """Goods received on one order line, in the order's unit. A return is negative."""

    number = models.CharField(max_length=100)
    order_line = models.ForeignKey(OrderLine, models.PROTECT, related_name="receipts")
    received_date = models.DateField("date")
    quantity = Figure()
    clerk = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        related_name="+",
        null=True,
        blank=True,
        editable=False,
        help_text="Who last wrote it, if that was neither an approver nor an integration.",
    )

    class Meta:
        verbose_name = "goods receipt"
        default_permissions = ("add", "change", "view")
        constraints = [models.UniqueConstraint(fields=["number", "order_line"], name="one_receipt_per_order_line")]

    def __str__(self) -> str:
        return self.number
