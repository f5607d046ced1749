"""What a turn of the assistant knows before it calls any tool. Each part is read when it is first needed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any

from conversations.agent import Entity
from conversations.context import lasting
from conversations.context.models import UserMemory
from conversations.entities.registry import Registry
from conversations.entities.store import load_registry
from core.errors import Missing
from core.models import User
from invoices.assistant import books
from invoices.assistant.entities import vendor_entity
from invoices.assistant.period import Period
from invoices.assistant.planner.names import Names
from invoices.assistant.planner.periods import Calendar
from invoices.assistant.planner.reading import read, staff_languages
from invoices.models import Vendor


@dataclass
class Briefing:
    user: User
    conversation_id: int
    today: date
    heard: Any = None  # the planner's reading of this turn's message, made once
    called: dict[str, str] = field(default_factory=dict)  # the words used for each entity

    @cached_property
    def vendors(self) -> dict[str, Vendor]:
        if not self.user.has_perm("invoices.view_vendor"):
            return {}
        rows = Vendor.objects.only("code", "name", "aliases", "category", "currency", "terms")
        return {vendor.code: vendor for vendor in rows}

    @cached_property
    def entities(self) -> dict[str, Entity]:
        return {code: vendor_entity(vendor) for code, vendor in self.vendors.items()}

    @property
    def catalog(self) -> list[Entity]:
        return list(self.entities.values())

    @cached_property
    def registry(self) -> Registry:
        return load_registry(self.conversation_id)

    @cached_property
    def memories(self) -> list[UserMemory]:
        return list(lasting.current(self.user))

    @cached_property
    def names(self) -> Names:
        nicknames = (memory for memory in self.memories if memory.kind == UserMemory.Kind.NICKNAME)
        return self._names({m.subject: self.entities[m.value] for m in nicknames if m.value in self.entities})

    @cached_property
    def real_names(self) -> Names:
        return self._names({})

    def preference(self, setting: str) -> str:
        chosen = (m.value for m in self.memories if m.kind == UserMemory.Kind.PREFERENCE and m.subject == setting)
        return next(chosen, "")

    def calendar(self, last: Period | None = None) -> Calendar:
        return Calendar(staff_languages(), self.today, last)

    @property
    def usual_periods(self) -> list[Period]:
        """The preference is kept in words, so that "this year" moves on."""
        return self.calendar().read(self.preference("period"))[1]

    def vendor(self, name: str) -> Vendor:
        """By code, or by anything that the user may call it."""
        if name in self.vendors:
            return self.vendors[name]
        named = list(read(name, self.names, self.calendar(), "en").names.values())
        if len(named) != 1 or len(named[0].vendors) != 1:
            raise Missing(f"No single vendor is called {name!r}.", code="unknown_vendor", details={"name": name})
        return self.vendors[named[0].vendors[0].key]

    def by_spend(self, vendors: Sequence[Entity], period: Period) -> list[Entity]:
        """Highest first; empty if they were paid in different currencies, which cannot be ranked."""
        rows = books.spend(books.Selection([self.vendors[vendor.key] for vendor in vendors], period=period))
        if len(books.money(rows)) != 1:
            return []
        amounts = {row.key: row.amount for row in rows}
        return sorted(vendors, key=lambda vendor: -amounts.get(vendor.key, 0))

    def _names(self, nicknames: dict[str, Entity]) -> Names:
        return Names([(self.entities[code], vendor.aliases) for code, vendor in self.vendors.items()], nicknames)
