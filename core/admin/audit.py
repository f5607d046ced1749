from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator, capfirst
from unfold.decorators import display
from unfold.paginator import InfinitePaginator

from core.console import ReadOnlyAdmin
from core.console.trail import Named, Names, by_or_about
from core.models import AuditEntry

MOST_WORDS = 6
LONGEST_FACT = 60


@admin.register(AuditEntry)
class AuditAdmin(ReadOnlyAdmin):
    list_display = ["at", "who", "what", "target", "summary"]
    fields = ["at", "who", "action", "target", "all_facts"]
    list_select_related = ["actor"]
    list_filter = ["at", "actor"]
    search_fields = ["action"]
    search_help_text = "A colleague, an action or a record"
    paginator = InfinitePaginator  # the trail only grows, so it is never counted

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[AuditEntry], search_term: str
    ) -> tuple[QuerySet[AuditEntry], bool]:
        for word in search_term.split()[:MOST_WORDS]:
            found = by_or_about(word) | Q(action__mentions=word) | Q(target_type__mentions=word)
            if word.isdecimal() and len(word) < 19:
                found |= Q(target_id=int(word))
            queryset = queryset.filter(found | self._on_records(request, word))
        return queryset, False

    def _on_records(self, request: HttpRequest, word: str) -> Q:
        """Entries on whatever the other lists find for this word."""
        found = Q()
        for model, listed in self.admin_site._registry.items():
            if listed is not self and listed.search_fields:
                rows, _ = listed.get_search_results(request, model._default_manager.all(), word)
                found |= Q(target_type=model._meta.label_lower, target_id__in=rows.values("pk"))
        return found

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        listed = super().get_changelist_instance(request)
        names = Names(listed.result_list)
        for entry in listed.result_list:
            vars(entry)["names"] = names
        return listed

    @display(description="Who")
    def who(self, entry: AuditEntry) -> str:
        if entry.actor is None:
            return "Backdesk"
        url = f"{reverse('admin:core_auditentry_changelist')}?actor__id__exact={entry.actor_id}"
        return _link(Named(str(entry.actor), url))

    @display(description="What", ordering="action")
    def what(self, entry: AuditEntry) -> str:
        return capfirst(entry.action.replace(".", " ").replace("_", " "))

    @display(description="On")
    def target(self, entry: AuditEntry) -> str:
        return _link(_names(entry).target(entry))

    @display(description="Facts")
    def summary(self, entry: AuditEntry) -> str:
        return _facts(entry, LONGEST_FACT)

    @display(description="Facts")
    def all_facts(self, entry: AuditEntry) -> str:
        return _facts(entry, None)


def _names(entry: AuditEntry) -> Names:
    return vars(entry).get("names") or Names([entry])


def _link(named: Named, longest: int | None = None) -> str:
    text = Truncator(named.text).chars(longest) if longest else named.text
    return format_html('<a class="bd-link" href="{}">{}</a>', named.url, text) if named.url else text


def _facts(entry: AuditEntry, longest: int | None) -> str:
    facts = (
        (name.replace("_", " "), format_html_join(", ", "{}", ((_link(named, longest),) for named in values)))
        for name, values in _names(entry).facts(entry).items()
    )
    return format_html_join("; ", '<span class="bd-muted">{}:</span> {}', facts)
