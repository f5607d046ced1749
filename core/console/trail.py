"""Names and links for the ids in audit entries. They are looked up when read, so an entry never holds a name."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.db.models import BinaryField, JSONField, Model, Q
from django.urls import reverse
from django.utils.text import capfirst

from core.discovery import app_modules
from core.models import AuditEntry, User

Key = tuple[type[Model], int]
MOST_NAMED = 5  # of a fact that lists ids


@dataclass(frozen=True)
class Named:
    text: str
    url: str = ""


class Names:
    """One query for each kind of record. A kind that has no page in the console is private, and stays a number."""

    def __init__(self, entries: Iterable[AuditEntry]) -> None:
        pages, wanted = _pages(), defaultdict(set)
        for entry in entries:
            for model, pk in filter(None, [_target(entry), *(key for keys in _ids(entry).values() for key in keys)]):
                wanted[model].add(pk)
        self._found = {
            (model, row.pk): Named(str(row), pages[model](row))
            for model, ids in wanted.items()
            if model in pages
            for row in _light(model).filter(pk__in=ids)
        }

    def target(self, entry: AuditEntry) -> Named:
        if (key := _target(entry)) is None:
            return Named(f"{entry.target_type} {entry.target_id or ''}".strip())
        kind, found = capfirst(str(key[0]._meta.verbose_name)), self._found.get(key)
        if found is None:
            return Named(f"{kind} {key[1]}")
        return found if kind.lower() in found.text.lower() else Named(f"{kind}: {found.text}", found.url)

    def facts(self, entry: AuditEntry) -> dict[str, list[Named]]:
        ids, facts = _ids(entry), {}
        for name, value in entry.facts.items():
            if name in ids:
                named = [self._found.get(key, Named(str(key[1]))) for key in ids[name]]
                more = len(value) - len(named) if isinstance(value, list) else 0
                facts[name] = [*named, Named(f"and {more} more")] if more else named
            else:
                facts[name] = [Named(_written(value))]
        return facts


def by_or_about(person: str) -> Q:
    """What the colleagues with these words in their names did, and what was done to their access."""
    people = User.objects.all()
    for word in person.split():
        people = people.filter(Q(name__mentions=word) | Q(username__mentions=word))
    ids = list(people.values_list("id", flat=True))
    about = Q(target_type="core.user", target_id__in=ids) | Q(target_type="core.apitoken", facts__user__in=ids)
    return Q(actor__in=ids) | about


def _pages() -> dict[type[Model], Callable[[Any], str]]:
    def editor(row: Model) -> str:
        return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])

    pages: dict[type[Model], Callable[[Any], str]] = {
        model: editor for model in apps.get_models() if admin.site.is_registered(model)
    }
    for module in app_modules("console"):
        pages |= getattr(module, "PAGE_OF", {})
    return pages


def _light(model: type[Model]) -> Any:
    heavy = [field.name for field in model._meta.fields if isinstance(field, BinaryField | JSONField)]
    return model._base_manager.select_related().defer(*heavy)


def _target(entry: AuditEntry) -> Key | None:
    try:
        return (apps.get_model(entry.target_type), entry.target_id) if entry.target_id else None
    except (LookupError, ValueError):
        return None  # a kind of record that a later release dropped


def _ids(entry: AuditEntry) -> dict[str, list[Key]]:
    """A fact holds ids if it is named after a relation of the record. "previous" is that relation's old value."""
    if (target := _target(entry)) is None:
        return {}
    related = {field.name: field.related_model for field in target[0]._meta.get_fields() if field.related_model}
    models = {name: related.get(name) or related.get(f"{name}s") for name in entry.facts}
    if "previous" in models:
        models["previous"] = next(filter(None, models.values()), None)
    ids = {}
    for name, model in models.items():
        values = entry.facts[name] if isinstance(entry.facts[name], list) else [entry.facts[name]]
        if isinstance(model, type) and values and all(type(value) is int for value in values):
            ids[name] = [(model, value) for value in values[:MOST_NAMED]]
    return ids


def _written(value: Any) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case None | "" | []:
            return "none"
        case list():
            return ", ".join(map(_written, value))
        case dict():
            return json.dumps(value, ensure_ascii=False).replace('"', "")
    return str(value)
