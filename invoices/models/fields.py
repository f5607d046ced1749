from typing import Any

from django.core.validators import DecimalValidator, RegexValidator
from django.db import models
from django.utils.functional import cached_property

WHOLE_DIGITS, DECIMAL_PLACES = 15, 10
currency_code = RegexValidator(r"^[A-Z]{3}\Z", "Give a three-letter currency code in capitals, such as USD.")


class Figure(models.DecimalField):
    """A decimal kept digit for digit: 3.0210 stays 3.0210, and a yen amount gains no cents."""

    def db_type(self, connection: Any) -> str:
        return "numeric"

    def check(self, **kwargs: Any) -> list[Any]:
        # DecimalField's own checks demand a fixed scale.
        return models.Field.check(self, **kwargs)

    @cached_property
    def validators(self) -> list[Any]:
        return [*self._validators, DecimalValidator(WHOLE_DIGITS + DECIMAL_PLACES, DECIMAL_PLACES)]  # type: ignore[attr-defined]
