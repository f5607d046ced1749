from __future__ import annotations

from django.conf import settings
from django.db import models

from invoices.models.invoices import Original


class Mailbox(models.Model):
    """How far one folder has been read. Its password is in the environment only."""

    name = models.TextField(unique=True, help_text="The folder, user and host.")
    start_date = models.DateField(help_text="Mail that arrived before this day is left alone.")
    validity = models.BigIntegerField(null=True, help_text="The folder's UIDVALIDITY.")
    first_new_uid = models.BigIntegerField(default=1, help_text="Lower UIDs were there when the folder was first seen.")
    checked_at = models.DateTimeField(null=True, help_text="The last check, whether or not it worked.")
    check_is_requested = models.BooleanField(default=False)
    failure = models.TextField(blank=True, help_text="Why the last check failed.")
    to_fetch = models.PositiveIntegerField(default=0, help_text="Messages left for the next checks.")
    left_alone = models.PositiveIntegerField(default=0, help_text="Messages in the folder from before the start.")

    class Meta:
        verbose_name_plural = "mailboxes"
        default_permissions = ()

    def __str__(self) -> str:
        return self.name


class MailStatus(models.TextChoices):
    READING = "reading", "Being read"
    TAKEN = "taken", "Taken"
    PARTLY_TAKEN = "partly_taken", "Partly taken"
    NOTHING = "nothing", "Gave nothing"
    OLD = "old", "Held as old"
    TOO_LARGE = "too_large", "Too large"
    NOT_FETCHED = "not_fetched", "Not fetched"


UNTROUBLED = (MailStatus.READING, MailStatus.TAKEN)


class MailQuerySet(models.QuerySet["Mail"]):
    def to_look_at(self) -> MailQuerySet:
        """A bill may be in these that is not in the books, and nobody has said otherwise."""
        return self.filter(dismissed_at=None).exclude(status__in=UNTROUBLED)


class Mail(models.Model):
    """One message, however often it was seen. The sender and the date are its own claims."""

    fingerprint = models.CharField(max_length=64, unique=True)
    original = models.OneToOneField(Original, models.PROTECT, related_name="+", null=True, blank=True)
    sender = models.TextField(blank=True)
    sender_name = models.TextField(blank=True)
    subject = models.TextField(blank=True)
    text = models.TextField(blank=True)
    sent_at = models.DateTimeField(null=True, blank=True)
    arrived_at = models.DateTimeField(help_text="When the mail server got it, or a person added it.")
    added_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", null=True, blank=True)
    status = models.CharField(max_length=12, choices=MailStatus, db_index=True)
    reason = models.TextField(blank=True, help_text="What went wrong with the message as a whole.")
    steps = models.JSONField(default=dict, editable=False, help_text="What has been stored, for core.stepwise.")
    dismissed_at = models.DateTimeField(null=True, blank=True)
    dismissed_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", null=True, blank=True)

    objects = MailQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "mail"
        default_permissions = ()

    def __str__(self) -> str:
        return self.subject or "No subject"

    @property
    def needs_a_look(self) -> bool:
        return self.dismissed_at is None and self.status not in UNTROUBLED

    @property
    def can_be_tried_again(self) -> bool:
        # An upload notes no steps, so a second try would store its attachments again.
        was_uploaded = self.status == MailStatus.PARTLY_TAKEN and not self.steps
        return self.status not in (*UNTROUBLED, MailStatus.TOO_LARGE) and not was_uploaded


class MailAttachment(models.Model):
    """What became of one document in a message: the file as it was stored, or why it was not."""

    mail = models.ForeignKey(Mail, models.CASCADE, related_name="attachments")
    place = models.PositiveIntegerField()
    name = models.TextField()
    original = models.ForeignKey(Original, models.PROTECT, related_name="+", null=True, blank=True)
    refusal = models.TextField(blank=True)

    class Meta:
        ordering = ["place"]
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["mail", "place"], name="one_attachment_a_place")]

    def __str__(self) -> str:
        return self.name


class MailSighting(models.Model):
    """A UID of the folder's present numbering. It saves fetching a message again; the fingerprint prevents repeats."""

    mailbox = models.ForeignKey(Mailbox, models.CASCADE, related_name="sightings")
    uid = models.BigIntegerField()
    tries = models.PositiveIntegerField(default=0)
    is_settled = models.BooleanField(default=False)
    mail = models.ForeignKey(Mail, models.SET_NULL, related_name="sightings", null=True, blank=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["mailbox", "uid"], name="one_sighting_a_uid")]

    def __str__(self) -> str:
        return f"UID {self.uid}"
