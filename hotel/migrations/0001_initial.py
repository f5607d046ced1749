import datetime
from decimal import Decimal

import django.contrib.postgres.constraints
import django.contrib.postgres.fields.ranges
import django.core.validators
import django.db.models.constraints
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("conversations", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Stay",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("imported", models.JSONField(default=dict, editable=False)),
                ("reference", models.CharField(max_length=64, unique=True)),
                ("guest", models.CharField(blank=True, max_length=200)),
                ("email", models.EmailField(blank=True, max_length=254)),
                (
                    "language",
                    models.CharField(
                        blank=True,
                        help_text="A code such as en.",
                        max_length=12,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z]{2,3}\\Z", "Give a code such as en, tr, zh or ru."
                            )
                        ],
                    ),
                ),
                (
                    "arrival_date",
                    models.DateField(
                        validators=[
                            django.core.validators.MinValueValidator(datetime.date(1900, 1, 1)),
                            django.core.validators.MaxValueValidator(datetime.date(2200, 1, 1)),
                        ],
                        verbose_name="arrival",
                    ),
                ),
                (
                    "departure_date",
                    models.DateField(
                        validators=[
                            django.core.validators.MinValueValidator(datetime.date(1900, 1, 1)),
                            django.core.validators.MaxValueValidator(datetime.date(2200, 1, 1)),
                        ],
                        verbose_name="departure",
                    ),
                ),
                ("arrival_time", models.TimeField(blank=True, help_text="Confirmed by the hotel.", null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("booked", "Booked"),
                            ("in_house", "In house"),
                            ("departed", "Departed"),
                            ("cancelled", "Cancelled"),
                            ("no_show", "No-show"),
                        ],
                        default="booked",
                        max_length=20,
                    ),
                ),
                ("granted_checkin", models.TimeField(blank=True, null=True)),
                ("granted_checkout", models.TimeField(blank=True, null=True)),
                ("checked_in_at", models.DateTimeField(blank=True, null=True)),
                ("checked_out_at", models.DateTimeField(blank=True, null=True)),
                ("erased_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "verbose_name": "reservation",
                "permissions": [
                    ("import_reservations", "Can import reservations"),
                    ("issue_guest_link", "Can issue and revoke guest links"),
                    ("revoke_grant", "Can revoke a granted time"),
                    ("view_board", "Can see the day board"),
                    ("export_guest", "Can export a guest's data"),
                    ("erase_guest", "Can erase a guest's data"),
                ],
                "default_permissions": ("view", "add", "change"),
            },
        ),
        migrations.CreateModel(
            name="MailedNotice",
            fields=[
                (
                    "message",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="conversations.message",
                    ),
                ),
                ("mailed_at", models.DateTimeField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Room",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("imported", models.JSONField(default=dict, editable=False)),
                ("number", models.CharField(max_length=20, unique=True, verbose_name="room")),
                (
                    "status",
                    models.CharField(
                        choices=[("in_service", "In service"), ("out_of_service", "Out of service")],
                        default="in_service",
                        max_length=20,
                    ),
                ),
            ],
            options={
                "permissions": [("import_rooms", "Can import rooms")],
                "default_permissions": ("view", "add", "change"),
            },
        ),
        migrations.CreateModel(
            name="RoomType",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=80, unique=True)),
                (
                    "turnover_minutes",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Leave empty to use the hotel's.",
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(480)],
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Chat",
            fields=[
                (
                    "stay",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="chat",
                        serialize=False,
                        to="hotel.stay",
                    ),
                ),
                (
                    "conversation",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chat",
                        to="conversations.conversation",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Approval",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("checkout", "Late checkout"), ("checkin", "Early check-in")], max_length=10
                    ),
                ),
                ("requested_time", models.TimeField()),
                ("expires_at", models.DateTimeField(help_text="The requested time on its day.")),
                (
                    "fee",
                    models.DecimalField(
                        decimal_places=2, default=Decimal("0"), help_text="As the guest agreed.", max_digits=12
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("automatic", "It is within the automatic limit"),
                            ("same_time", "That time applies already"),
                            ("within_standard", "The ordinary time covers it"),
                            ("less_than_granted", "It is less than was granted"),
                            ("needs_manager", "It is beyond the automatic limit"),
                            ("slot_full", "The cap for that time slot is reached"),
                            ("stay_over", "The stay is over"),
                            ("checked_in", "The guest has checked in already"),
                            ("not_open_yet", "Requests for that day are not open yet"),
                            ("out_of_service", "The room is out of service"),
                            ("past_limit", "It is beyond the manager's limit"),
                            ("time_passed", "That time has passed"),
                            ("room_not_ready", "The room could not be ready in time"),
                            ("rejected_before", "A manager has rejected it, and nothing has changed since"),
                        ],
                        help_text="Why it needs a manager, or why it is stale.",
                        max_length=20,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("applied", "Applied"),
                            ("rejected", "Rejected"),
                            ("stale", "Stale"),
                            ("expired", "Expired"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField()),
                ("escalated_at", models.DateTimeField(blank=True, null=True)),
                (
                    "decision",
                    models.CharField(blank=True, choices=[("approve", "Approve"), ("reject", "Reject")], max_length=10),
                ),
                ("decided_at", models.DateTimeField(blank=True, null=True)),
                ("note", models.TextField(blank=True, help_text="For staff. The guest does not see it.")),
                ("circumstances", models.CharField(blank=True, editable=False, max_length=200)),
                (
                    "decided_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "stay",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="approvals", to="hotel.stay"
                    ),
                ),
            ],
            options={
                "permissions": [("decide_approval", "Can decide approvals")],
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="Fee",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("checkout", "Late checkout"), ("checkin", "Early check-in")], max_length=10
                    ),
                ),
                ("service_date", models.DateField()),
                ("amount", models.DecimalField(decimal_places=2, max_digits=12)),
                ("currency", models.CharField(max_length=3)),
                ("posted_at", models.DateTimeField()),
                ("voided_at", models.DateTimeField(blank=True, null=True)),
                (
                    "stay",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="fees", to="hotel.stay"
                    ),
                ),
            ],
            options={
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="HandbookEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("imported", models.JSONField(default=dict, editable=False)),
                ("topic", models.CharField(max_length=100)),
                (
                    "language",
                    models.CharField(
                        default="en",
                        help_text="A code such as en, tr, zh or ru.",
                        max_length=12,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z]{2,3}\\Z", "Give a code such as en, tr, zh or ru."
                            )
                        ],
                    ),
                ),
                (
                    "question",
                    models.CharField(
                        blank=True, help_text="How a guest might ask. It helps the search.", max_length=300
                    ),
                ),
                ("answer", models.TextField(max_length=4000)),
                ("updated_at", models.DateTimeField(auto_now=True)),
            ],
            options={
                "verbose_name": "handbook entry",
                "verbose_name_plural": "handbook entries",
                "permissions": [("import_handbook", "Can import the handbook")],
                "constraints": [
                    models.UniqueConstraint(fields=("topic", "language", "question"), name="hotel_handbook_key")
                ],
            },
        ),
        migrations.CreateModel(
            name="Offer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("checkout", "Late checkout"), ("checkin", "Early check-in")], max_length=10
                    ),
                ),
                ("time", models.TimeField()),
                ("fee", models.DecimalField(decimal_places=2, default=Decimal("0"), max_digits=12)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("instead", "Instead of a refused time"),
                            ("meanwhile", "While a manager decides"),
                            ("price", "The time asked for, with its price"),
                            ("freed", "A refused time that became possible"),
                            ("manager", "A manager's alternative"),
                        ],
                        max_length=10,
                    ),
                ),
                ("needs_manager", models.BooleanField(default=False, help_text="A yes opens an approval.")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("accepted", "Accepted"),
                            ("declined", "Declined"),
                            ("closed", "Closed"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField()),
                ("expires_at", models.DateTimeField()),
                (
                    "made_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "stay",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="offers", to="hotel.stay"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Policy",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("checkout_time", models.TimeField(default=datetime.time(12, 0), verbose_name="checkout")),
                (
                    "checkout_automatic_until",
                    models.TimeField(default=datetime.time(14, 0), verbose_name="granted at once until"),
                ),
                (
                    "checkout_manager_until",
                    models.TimeField(default=datetime.time(16, 0), verbose_name="a manager may grant until"),
                ),
                (
                    "checkout_fee",
                    models.DecimalField(
                        decimal_places=2,
                        default=Decimal("0"),
                        max_digits=12,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="late checkout fee",
                    ),
                ),
                (
                    "checkout_free_until",
                    models.TimeField(
                        blank=True,
                        help_text="Leave empty to charge the fee for any late checkout.",
                        null=True,
                        verbose_name="free until",
                    ),
                ),
                (
                    "checkout_cap",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="More go to a manager. Leave empty for no cap.",
                        null=True,
                        verbose_name="late checkouts per slot",
                    ),
                ),
                ("checkin_time", models.TimeField(default=datetime.time(15, 0), verbose_name="check-in")),
                (
                    "checkin_automatic_from",
                    models.TimeField(default=datetime.time(12, 0), verbose_name="granted at once from"),
                ),
                (
                    "checkin_manager_from",
                    models.TimeField(default=datetime.time(9, 0), verbose_name="a manager may grant from"),
                ),
                (
                    "checkin_fee",
                    models.DecimalField(
                        decimal_places=2,
                        default=Decimal("0"),
                        max_digits=12,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="early check-in fee",
                    ),
                ),
                (
                    "checkin_free_from",
                    models.TimeField(
                        blank=True,
                        help_text="Leave empty to charge the fee for any early check-in.",
                        null=True,
                        verbose_name="free from",
                    ),
                ),
                (
                    "checkin_cap",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="More go to a manager. Leave empty for no cap.",
                        null=True,
                        verbose_name="early check-ins per slot",
                    ),
                ),
                (
                    "turnover_minutes",
                    models.PositiveSmallIntegerField(
                        default=60,
                        help_text="From a checkout until the room is ready. A room type may have its own.",
                        validators=[django.core.validators.MaxValueValidator(480)],
                    ),
                ),
                (
                    "slot_minutes",
                    models.PositiveSmallIntegerField(
                        default=60,
                        help_text="The length of the slots that caps count in.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1440),
                        ],
                    ),
                ),
                (
                    "requests_open_days",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="0 is the day itself, 1 the day before.",
                        validators=[django.core.validators.MaxValueValidator(365)],
                        verbose_name="requests open, in days before",
                    ),
                ),
                (
                    "offer_minutes",
                    models.PositiveSmallIntegerField(
                        default=30,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1440),
                        ],
                        verbose_name="minutes to answer an offer",
                    ),
                ),
                (
                    "escalation_minutes",
                    models.PositiveSmallIntegerField(
                        default=30,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1440),
                        ],
                        verbose_name="minutes until escalation",
                    ),
                ),
                (
                    "housekeeping_minutes",
                    models.PositiveSmallIntegerField(
                        default=30,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1440),
                        ],
                        verbose_name="minutes for housekeeping",
                    ),
                ),
                (
                    "maintenance_minutes",
                    models.PositiveSmallIntegerField(
                        default=60,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1440),
                        ],
                        verbose_name="minutes for a repair",
                    ),
                ),
                (
                    "desk_minutes",
                    models.PositiveSmallIntegerField(
                        default=15,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1440),
                        ],
                        verbose_name="minutes for the desk",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "policy",
                "default_permissions": ("view", "change"),
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="hotel_one_policy"),
                    models.CheckConstraint(
                        condition=models.Q(
                            (
                                "checkout_automatic_until__range",
                                (models.F("checkout_time"), models.F("checkout_manager_until")),
                            )
                        ),
                        name="hotel_checkout_limits_in_order",
                        violation_error_message="The automatic limit for checkouts must lie between the checkout time and the manager's limit.",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            (
                                "checkin_automatic_from__range",
                                (models.F("checkin_manager_from"), models.F("checkin_time")),
                            )
                        ),
                        name="hotel_checkin_limits_in_order",
                        violation_error_message="The automatic limit for check-ins must lie between the manager's limit and the check-in time.",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="PolicyChange",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("changed_at", models.DateTimeField()),
                ("changes", models.JSONField()),
                (
                    "changed_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Question",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField()),
                ("language", models.CharField(max_length=12)),
                ("asked_at", models.DateTimeField()),
                (
                    "status",
                    models.CharField(
                        choices=[("open", "Open"), ("answered", "Answered"), ("dismissed", "Dismissed")],
                        default="open",
                        max_length=10,
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="hotel.handbookentry",
                    ),
                ),
                (
                    "settled_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "stay",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="questions", to="hotel.stay"
                    ),
                ),
            ],
            options={
                "verbose_name": "unanswered question",
                "default_permissions": ("view", "change"),
            },
        ),
        migrations.AddField(
            model_name="stay",
            name="room",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="stays",
                to="hotel.room",
            ),
        ),
        migrations.AddField(
            model_name="stay",
            name="room_type",
            field=models.ForeignKey(
                help_text="As booked.",
                on_delete=django.db.models.deletion.PROTECT,
                related_name="stays",
                to="hotel.roomtype",
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="room_type",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="rooms", to="hotel.roomtype"
            ),
        ),
        migrations.CreateModel(
            name="Task",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("housekeeping", "Housekeeping"),
                            ("maintenance", "Maintenance"),
                            ("desk", "Desk"),
                            ("emergency", "Emergency"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "topic",
                    models.CharField(
                        choices=[
                            ("request", "Guest's request"),
                            ("staff", "Added by staff"),
                            ("turnover", "Turnover cleaning"),
                            ("key_card", "Update the key card and the main system"),
                            ("clash", "A promised time clashes"),
                            ("undecided", "A request is waiting for a manager"),
                            ("rehouse", "Find the guest another room"),
                        ],
                        default="request",
                        max_length=20,
                    ),
                ),
                ("items", models.JSONField(blank=True, default=list)),
                ("note", models.TextField(blank=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("in_progress", "In progress"),
                            ("done", "Done"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="open",
                        max_length=20,
                    ),
                ),
                ("created_at", models.DateTimeField()),
                ("due_at", models.DateTimeField()),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
                ("times_chased", models.PositiveIntegerField(default=0)),
                ("cause", models.CharField(blank=True, editable=False, max_length=120)),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tasks",
                        to="hotel.room",
                    ),
                ),
                (
                    "stay",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tasks",
                        to="hotel.stay",
                    ),
                ),
            ],
            options={
                "permissions": [("handle_desk_tasks", "Can see and handle desk tasks and emergencies")],
                "default_permissions": ("view", "add", "change"),
            },
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("approval_applied", "Approval Applied"),
                            ("approval_rejected", "Approval Rejected"),
                            ("approval_stale", "Approval Stale"),
                            ("approval_expired", "Approval Expired"),
                            ("approval_waiting", "Approval Waiting"),
                            ("time_freed", "Time Freed"),
                            ("grant_void", "Grant Void"),
                            ("grant_revoked", "Grant Revoked"),
                            ("task_done", "Task Done"),
                            ("room_changed", "Room Changed"),
                            ("room_out_of_service", "Room Out Of Service"),
                        ],
                        max_length=24,
                    ),
                ),
                (
                    "time_kind",
                    models.CharField(
                        blank=True,
                        choices=[("checkout", "Late checkout"), ("checkin", "Early check-in")],
                        max_length=10,
                    ),
                ),
                ("time", models.TimeField(blank=True, null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[("due", "Due"), ("sent", "Sent"), ("dropped", "Dropped")], default="due", max_length=10
                    ),
                ),
                ("created_at", models.DateTimeField()),
                ("settled_at", models.DateTimeField(blank=True, null=True)),
                (
                    "approval",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to="hotel.approval",
                    ),
                ),
                (
                    "stay",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="notices", to="hotel.stay"
                    ),
                ),
                (
                    "offer",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to="hotel.offer",
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="hotel.room",
                    ),
                ),
                (
                    "task",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to="hotel.task",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Wish",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("checkout", "Late checkout"), ("checkin", "Early check-in")], max_length=10
                    ),
                ),
                ("time", models.TimeField()),
                (
                    "stay",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="wishes",
                        to="hotel.stay",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="GuestLink",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("issued_at", models.DateTimeField()),
                ("revoked_at", models.DateTimeField(blank=True, null=True)),
                (
                    "issued_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "chat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="links", to="hotel.chat"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddConstraint(
            model_name="approval",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "pending")), fields=("stay", "kind"), name="hotel_one_pending_approval"
            ),
        ),
        migrations.AddConstraint(
            model_name="approval",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("decision", ""), ("status__in", ["pending", "expired", "withdrawn"])),
                    models.Q(
                        ("decided_by__isnull", False), ("decision", "approve"), ("status__in", ["applied", "stale"])
                    ),
                    models.Q(("decided_by__isnull", False), ("decision", "reject"), ("status", "rejected")),
                    _connector="OR",
                ),
                name="hotel_approval_status_fits_decision",
            ),
        ),
        migrations.AddConstraint(
            model_name="fee",
            constraint=models.UniqueConstraint(
                condition=models.Q(("voided_at", None)),
                fields=("stay", "kind", "service_date"),
                name="hotel_fee_posted_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="fee",
            constraint=models.CheckConstraint(condition=models.Q(("amount__gt", 0)), name="hotel_fee_positive"),
        ),
        migrations.AddConstraint(
            model_name="offer",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "open")), fields=("stay", "kind"), name="hotel_one_open_offer"
            ),
        ),
        migrations.AddIndex(
            model_name="stay",
            index=models.Index(fields=["departure_date", "arrival_date"], name="hotel_stay_departure"),
        ),
        migrations.AddIndex(
            model_name="stay",
            index=models.Index(
                condition=models.Q(
                    ("granted_checkin__isnull", False), ("granted_checkout__isnull", False), _connector="OR"
                ),
                fields=["departure_date"],
                name="hotel_stay_granted",
            ),
        ),
        migrations.AddConstraint(
            model_name="stay",
            constraint=models.CheckConstraint(
                condition=models.Q(("departure_date__gte", models.F("arrival_date"))),
                name="hotel_stay_dates_in_order",
                violation_error_message="The departure is before the arrival.",
            ),
        ),
        migrations.AddConstraint(
            model_name="stay",
            constraint=django.contrib.postgres.constraints.ExclusionConstraint(
                condition=models.Q(("room__isnull", False), ("status__in", ("booked", "in_house"))),
                deferrable=django.db.models.constraints.Deferrable["DEFERRED"],
                expressions=[
                    ("room", "="),
                    (
                        models.Func(
                            "arrival_date",
                            "departure_date",
                            function="daterange",
                            output_field=django.contrib.postgres.fields.ranges.DateRangeField(),
                        ),
                        "&&",
                    ),
                ],
                name="hotel_one_stay_per_room_and_night",
                violation_error_message="Another stay has that room on one of these nights.",
            ),
        ),
        migrations.AddIndex(
            model_name="task",
            index=models.Index(
                condition=models.Q(("status__in", ("open", "in_progress"))), fields=["due_at"], name="hotel_task_active"
            ),
        ),
        migrations.AddConstraint(
            model_name="task",
            constraint=models.UniqueConstraint(
                condition=models.Q(("cause", ""), _negated=True), fields=("cause",), name="hotel_one_task_per_cause"
            ),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(condition=models.Q(("status", "due")), fields=["created_at"], name="hotel_notice_due"),
        ),
        migrations.AddConstraint(
            model_name="notice",
            constraint=models.UniqueConstraint(fields=("approval", "kind"), name="hotel_one_notice_per_approval_event"),
        ),
        migrations.AddConstraint(
            model_name="notice",
            constraint=models.UniqueConstraint(fields=("offer",), name="hotel_one_notice_per_offer"),
        ),
        migrations.AddConstraint(
            model_name="notice",
            constraint=models.UniqueConstraint(fields=("task",), name="hotel_one_notice_per_task"),
        ),
        migrations.AddConstraint(
            model_name="wish",
            constraint=models.UniqueConstraint(fields=("stay", "kind"), name="hotel_one_wish"),
        ),
    ]
