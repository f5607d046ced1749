from datetime import date, datetime, time

from django.contrib.postgres.constraints import ExclusionConstraint
from django.contrib.postgres.fields import DateRangeField, RangeOperators
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.db.models import F, Func, Q

from core.imports.merging import Imported
from core.profile import hotel_zone
from hotel.models.policy import Policy
from hotel.models.rooms import Room, RoomType
from hotel.rules.times import Kind

LIVE = ("booked", "in_house")
HAS_GRANT = Q(granted_checkin__isnull=False) | Q(granted_checkout__isnull=False)
PLAUSIBLE = [MinValueValidator(date(1900, 1, 1)), MaxValueValidator(date(2200, 1, 1))]
LANGUAGE_CODE = RegexValidator(r"^[a-z]{2,3}\Z", "Give a code such as en, tr, zh or ru.")


class StayQuerySet(models.QuerySet["Stay"]):
    def live(self) -> "StayQuerySet":
        return self.filter(status__in=LIVE)

    def with_grant(self) -> "StayQuerySet":
        return self.filter(HAS_GRANT)

    def on_nights_of(self, stay: "Stay") -> "StayQuerySet":
        """The other live stays that share a night with this one, in any room."""
        nights = self.live().filter(arrival_date__lt=stay.departure_date, departure_date__gt=stay.arrival_date)
        return nights.exclude(pk=stay.pk)

    def with_rooms(self) -> "StayQuerySet":
        return self.select_related("room__room_type", "room_type")


class Stay(Imported):
    """A reservation. What the hotel granted is kept apart from what files say, so that no import undoes a promise."""

    class Status(models.TextChoices):
        BOOKED = "booked", "Booked"
        IN_HOUSE = "in_house", "In house"
        DEPARTED = "departed", "Departed"
        CANCELLED = "cancelled", "Cancelled"
        NO_SHOW = "no_show", "No-show"

    reference = models.CharField(max_length=64, unique=True)
    guest = models.CharField(max_length=200, blank=True)
    email = models.EmailField(blank=True)
    language = models.CharField(max_length=12, blank=True, validators=[LANGUAGE_CODE], help_text="A code such as en.")
    room = models.ForeignKey(Room, models.PROTECT, null=True, blank=True, related_name="stays")
    room_type = models.ForeignKey(RoomType, models.PROTECT, related_name="stays", help_text="As booked.")
    arrival_date = models.DateField("arrival", validators=PLAUSIBLE)
    departure_date = models.DateField("departure", validators=PLAUSIBLE)
    arrival_time = models.TimeField(null=True, blank=True, help_text="Confirmed by the hotel.")
    status = models.CharField(max_length=20, choices=Status, default=Status.BOOKED)
    granted_checkin = models.TimeField(null=True, blank=True)
    granted_checkout = models.TimeField(null=True, blank=True)
    checked_in_at = models.DateTimeField(null=True, blank=True)
    checked_out_at = models.DateTimeField(null=True, blank=True)
    no_cleaning_on = models.DateField(null=True, blank=True, help_text="The day for which the guest wants none.")
    expected_at = models.DateTimeField(null=True, blank=True, help_text="A late arrival, as the guest has told it.")
    erased_at = models.DateTimeField(null=True, blank=True)

    objects = StayQuerySet.as_manager()

    class Meta:
        verbose_name = "reservation"
        default_permissions = ("view", "add", "change")
        permissions = [
            ("import_reservations", "Can import reservations"),
            ("issue_guest_link", "Can issue and revoke guest links"),
            ("revoke_grant", "Can revoke a granted time"),
            ("view_board", "Can see the day board"),
            ("export_guest", "Can export a guest's data"),
            ("erase_guest", "Can erase a guest's data"),
        ]
        indexes = [
            models.Index(name="hotel_stay_departure", fields=["departure_date", "arrival_date"]),
            models.Index(
                name="hotel_stay_granted",
                fields=["departure_date"],
                condition=HAS_GRANT,
            ),
        ]
        constraints = [
            models.CheckConstraint(
                name="hotel_stay_dates_in_order",
                condition=Q(departure_date__gte=F("arrival_date")),
                violation_error_message="The departure is before the arrival.",
            ),
            ExclusionConstraint(
                name="hotel_one_stay_per_room_and_night",
                expressions=[
                    ("room", RangeOperators.EQUAL),
                    (
                        Func("arrival_date", "departure_date", function="daterange", output_field=DateRangeField()),
                        RangeOperators.OVERLAPS,
                    ),
                ],
                condition=Q(status__in=LIVE, room__isnull=False),
                violation_error_message="Another stay has that room on one of these nights.",
                deferrable=models.Deferrable.DEFERRED,  # two stays swapping rooms overlap halfway
            ),
        ]

    def __str__(self) -> str:
        return self.reference

    @property
    def is_live(self) -> bool:
        return self.status in LIVE

    @property
    def place(self) -> str:
        """How staff point to it: by its room, or without one by its reference."""
        return f"room {self.room}" if self.room else self.reference

    @property
    def actual_room_type(self) -> RoomType:
        """The type of its room, which after an upgrade is not the one booked."""
        return self.room.room_type if self.room else self.room_type

    def day_for(self, kind: str) -> date:
        return self.departure_date if kind == Kind.CHECKOUT else self.arrival_date

    def granted(self, kind: str) -> time | None:
        return self.granted_checkout if kind == Kind.CHECKOUT else self.granted_checkin

    def standard_time(self, kind: str, policy: Policy) -> time:
        """The time that applies with no grant."""
        return policy.checkout_time if kind == Kind.CHECKOUT else self.arrival_time or policy.checkin_time

    def time_for(self, kind: str, policy: Policy) -> time:
        """The time in force. A grant never makes it worse, even if the ordinary time has since overtaken it."""
        standard = self.standard_time(kind, policy)
        better = max if kind == Kind.CHECKOUT else min
        return better(standard, self.granted(kind) or standard)

    def moment_for(self, kind: str, policy: Policy) -> datetime:
        return self.moment(kind, self.time_for(kind, policy))

    def moment(self, kind: str, clock: time) -> datetime:
        """That wall time at the hotel, on the day of departure or of arrival."""
        return datetime.combine(self.day_for(kind), clock, hotel_zone())
