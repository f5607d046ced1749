from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from unfold.decorators import display
from unfold.paginator import InfinitePaginator

from core.console import ReadOnlyAdmin
from core.words import plain_words
from memory.models import Memory


@admin.register(Memory)
class MemoryAdmin(ReadOnlyAdmin):
    list_display = ["true_date", "text", "tagged", "standing"]
    list_display_links = ["text"]
    list_filter = ["kind", ("withdrawn_at", admin.EmptyFieldListFilter)]
    fields = ["text", "kind", "tagged", "true_date", "until_date", "source", "recorded_at", "withdrawn_at"]
    ordering = ["-true_date", "-id"]
    search_fields = ["text"]
    search_help_text = "Words, or a tag such as vendor:MER"
    paginator = InfinitePaginator  # the bank only grows, so it is never counted

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        for part in search_term.replace("\x00", "").split():
            if ":" in part:
                queryset = queryset.filter(tags__contains=[part])
            elif words := plain_words(part):
                queryset = queryset.filter(words__contains=words)
        return queryset, False

    @display(description="Tags")
    def tagged(self, memory: Memory) -> str:
        return ", ".join(memory.tags)

    @display(description="State", label={"Standing": "success", "Withdrawn": "warning"})
    def standing(self, memory: Memory) -> str:
        return "Withdrawn" if memory.withdrawn_at else "Standing"
