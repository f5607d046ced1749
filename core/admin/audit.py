import json

from django.contrib import admin
from django.utils.text import Truncator
from unfold.decorators import display
from unfold.paginator import InfinitePaginator

from core.console import ReadOnlyAdmin
from core.models import AuditEntry


@admin.register(AuditEntry)
class AuditAdmin(ReadOnlyAdmin):
    list_display = ["at", "who", "action", "target", "summary"]
    list_select_related = ["actor"]
    list_filter = ["at", "actor"]
    search_fields = ["action", "target_type", "=target_id"]
    paginator = InfinitePaginator  # the trail only grows, so it is never counted

    @display(description="Who")
    def who(self, entry: AuditEntry) -> str:
        return str(entry.actor or "Backdesk")

    @display(description="On")
    def target(self, entry: AuditEntry) -> str:
        return f"{entry.target_type.partition('.')[2]} {entry.target_id or ''}"

    @display(description="Facts")
    def summary(self, entry: AuditEntry) -> str:
        facts = (f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in entry.facts.items())
        return Truncator(", ".join(facts).replace('"', "")).chars(110)
