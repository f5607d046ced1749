import pgtrigger
from django.db import models

from invoices.models.fields import Figure
from invoices.models.invoices import ExportBatch, Invoice


class ExportLine(models.Model):
    """What a batch said of one invoice. It holds copies, so that the file is the same whenever it is downloaded."""

    batch = models.ForeignKey(ExportBatch, models.PROTECT, related_name="lines")
    invoice = models.OneToOneField(Invoice, models.PROTECT, related_name="export_line")
    vendor_code = models.TextField(blank=True)
    vendor_name = models.TextField()
    iban = models.TextField("IBAN", blank=True, help_text="From the vendor's record, never from the invoice.")
    amount = Figure(help_text="What is left to pay, after the set-off.")
    set_off = Figure(default=0, help_text="The vendor's credit that this bill uses up; negative for a credit itself.")
    transfer = models.BooleanField(
        help_text="True only if something is left to pay, by transfer, to an account on file."
    )
    approved_by = models.TextField()
    note = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]
        default_permissions = ()
        triggers = [pgtrigger.Protect(name="kept_as_exported", operation=pgtrigger.Update | pgtrigger.Delete)]

    def __str__(self) -> str:
        return f"Invoice {self.invoice_id} in batch {self.batch_id}"
