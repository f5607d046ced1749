from zoneinfo import ZoneInfo

from babel.numbers import is_currency
from django.core.exceptions import ValidationError
from django.db import models


def validate_time_zone(name: str) -> None:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError) as error:
        raise ValidationError(f"“{name}” is not a time zone. Use a name such as Europe/Lisbon.") from error


def validate_currency(code: str) -> None:
    if not is_currency(code):
        raise ValidationError(f"“{code}” is not a currency. Use three capitals, such as USD or EUR.")


class Profile(models.Model):
    """The hotel itself. There is one row."""

    name = models.CharField("hotel name", max_length=120, blank=True, help_text="Guests see it in their chat.")
    time_zone = models.CharField(
        max_length=64, validators=[validate_time_zone], help_text="Checkout and check-in times are in this zone."
    )
    currency = models.CharField(
        max_length=3, default="USD", validators=[validate_currency], help_text="Fees and limits are in this currency."
    )
    desk_phone = models.CharField(max_length=40, blank=True, help_text="Guests are given it in an emergency.")
    is_demo = models.BooleanField(default=False, editable=False)
    confirmed_at = models.DateTimeField(null=True, editable=False)  # a person has seen the zone and the currency
    hides_checklist = models.BooleanField(default=False, db_default=False, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = "hotel details"
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_profile")]

    def __str__(self) -> str:
        return self.name or "Your hotel"
