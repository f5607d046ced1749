"""`sort=stake` on the API's invoice list."""

import re
from datetime import date
from decimal import Decimal
from typing import Any

from django.db.models import Q
from django.utils import timezone
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from core.api.paging import IdCursorPagination
from invoices.triage.stakes import by_stake

_PLACE = re.compile(r"([0-9]{1,60}\.[0-9]{2})_([0-9-]{10})_([0-9]{1,18})")


class StakePagination(IdCursorPagination):
    """The cursor holds the last row's whole place, as DRF's own cannot: deciding a page must not shift the next."""

    following: str | None = None
    is_ranked = False

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any] | None:
        sort = request.query_params.get("sort")
        if not sort or view.action != "list":
            return super().paginate_queryset(queryset, request, view)
        if sort != "stake":
            raise ValidationError({"sort": "Give “stake”, or leave it out for the oldest first."})
        ranked, size = by_stake(queryset.waiting(), today=timezone.localdate()), self.get_page_size(request) or 1
        if cursor := request.query_params.get(self.cursor_query_param):
            ranked = ranked.filter(self._after(cursor))
        rows: list[Any] = list(ranked[: size + 1])
        self.is_ranked = True
        if len(rows) > size:
            last = rows[size - 1]
            place = f"{last.stake:.2f}_{last.pay_by}_{last.pk}"
            self.following = replace_query_param(request.build_absolute_uri(), self.cursor_query_param, place)
        return rows[:size]

    def get_next_link(self) -> str | None:
        return self.following if self.is_ranked else super().get_next_link()

    def get_schema_operation_parameters(self, view: Any) -> list[Any]:
        sort = {
            "name": "sort",
            "in": "query",
            "description": "`stake` lists only what waits for a person, in the order of the review queue.",
            "schema": {"type": "string", "enum": ["stake"]},
        }
        return [*super().get_schema_operation_parameters(view), *([sort] if view.action == "list" else [])]

    def _after(self, cursor: str) -> Q:
        try:
            if not (place := _PLACE.fullmatch(cursor)):
                raise ValueError(cursor)
            stake, pay_by = Decimal(place[1]), date.fromisoformat(place[2])
        except ValueError:
            raise NotFound(self.invalid_cursor_message) from None
        return Q(stake__lt=stake) | Q(Q(pay_by__gt=pay_by) | Q(pay_by=pay_by, id__gt=int(place[3])), stake=stake)
