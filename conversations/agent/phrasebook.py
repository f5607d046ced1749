"""Every sentence that an agent can say, kept as one YAML file per language."""

from collections.abc import Iterator, Mapping
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml
from babel import Locale
from babel.dates import format_date

from conversations.agent.parts import Question, Say
from conversations.language.packs import DEFAULT_LANGUAGE, FOLDER


class Phrasebook:
    """Reads `NAME-phrases.yaml` from each language's folder, on top of the shared ones. Nested keys join with dots."""

    def __init__(self, name: str) -> None:
        self.name = name

    @cached_property
    def languages(self) -> dict[str, dict[str, str]]:
        paths = sorted(FOLDER.glob(f"*/{self.name}-phrases.yaml"))
        return {path.parent.name: _read(path.with_name("shared-phrases.yaml")) | _read(path) for path in paths}

    def has(self, phrase: str) -> bool:
        return phrase in self.languages[DEFAULT_LANGUAGE]

    def section(self, name: str, language: str) -> dict[str, str]:
        """The unfilled phrases under one heading."""
        phrases = self.languages[DEFAULT_LANGUAGE] | self.languages.get(language, {})
        return {key.removeprefix(f"{name}."): text for key, text in phrases.items() if key.startswith(f"{name}.")}

    def word(self, value: Any, language: str) -> str:
        """Put a phrase, a list, a day or a plain value into words. Values are never read as templates."""
        if isinstance(value, Say | Question):
            template = self._template(value, language)
            if template is None:
                template = self.languages[DEFAULT_LANGUAGE][self._key(value, DEFAULT_LANGUAGE)]
            return template.format_map({name: self.word(item, language) for name, item in value.values.items()})
        if isinstance(value, list | tuple):
            return self.word(Say("join.list"), language).join(self.word(item, language) for item in value)
        if type(value) is date:
            return format_date(value, self.word(Say("format.day"), language), language)
        return str(value)

    def _template(self, said: Say | Question, language: str) -> str | None:
        return self.languages[language].get(self._key(said, language)) if language in self.languages else None

    def _key(self, said: Say | Question, language: str) -> str:
        """A phrase with a `count` may have a form for each of the language's plurals: one, few, many and other."""
        if "count" not in said.values or said.phrase in self.languages[language]:
            return said.phrase
        form = f"{said.phrase}.{Locale(language).plural_form(said.values['count'])}"
        return form if form in self.languages[language] else f"{said.phrase}.other"


def _read(path: Path) -> dict[str, str]:
    if not path.exists():
        return {}
    # The base loader keeps `yes`, `no` and `12:00` as text.
    return dict(_flatten(yaml.load(path.read_text(encoding="utf-8"), yaml.BaseLoader)))


def _flatten(tree: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in tree.items():
        if isinstance(value, Mapping):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
