"""This app's own links and set-up steps."""

from django.urls import reverse

from core.console.sections import Link, Step
from core.imports.models import ImportRun
from core.llm.models import ModelSettings
from core.models import User
from core.profile import profile

NAVIGATION = [
    Link("Today", "admin:index", "home", "", ""),
    Link("Import files", "admin:import", "upload_file", "core.add_importrun", ""),
    Link("Hotel details", "admin:core_profile_changelist", "apartment", "core.view_profile", "Settings"),
    Link("Colleagues", "admin:core_user_changelist", "group", "core.view_user", "Settings"),
    Link("API tokens", "admin:core_apitoken_changelist", "key", "core.view_apitoken", "Settings"),
    Link("Webhooks", "admin:core_webhook_changelist", "webhook", "core.view_webhook", "Settings"),
    Link("Webhook deliveries", "admin:core_delivery_changelist", "outbox", "core.view_delivery", "Settings"),
    Link("API reference", "api-docs", "api", "core.view_webhook", "Settings"),
    Link("Audit trail", "admin:core_auditentry_changelist", "history", "core.view_auditentry", "Settings"),
]
PAGE_OF = {
    ImportRun: lambda run: reverse("admin:import-run", args=[run.pk]),
    ModelSettings: lambda _: reverse("admin:status"),
}


def checklist() -> list[Step]:
    hotel, url = profile(), reverse("admin:core_profile_changelist")
    confirmed = hotel.confirmed_at is not None or hotel.is_demo
    return [
        Step("Name the hotel", bool(hotel.name), url, "Guests see the name in their chat.", 1),
        Step("Confirm the time zone", confirmed, url, f"Checkout times follow {hotel.time_zone}.", 2),
        Step("Confirm the currency", confirmed, url, f"Fees and limits are in {hotel.currency}.", 3),
        Step("Give the desk's phone number", bool(hotel.desk_phone), url, "Guests get it in an emergency.", 4),
        Step(
            "Add your colleagues",
            hotel.is_demo or User.objects.count() > 1,
            reverse("admin:core_user_add"),
            "Each sees only the work of their roles.",
            5,
        ),
    ]
