"""Every sentence that an agent can say, kept as one YAML file per language."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from conversations.agent.parts import Question, Say

SHARED = Path(__file__).parent.parent / "phrases"
FALLBACK = "en"


class Phrasebook:
    """Reads `folder/LANGUAGE.yaml` on top of the shared phrases. Nested keys are joined with dots."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def languages(self) -> dict[str, dict[str, str]]:
        return {path.stem: _read(SHARED / path.name) | _read(path) for path in sorted(self.folder.glob("*.yaml"))}

    def has(self, phrase: str) -> bool:
        return phrase in self.languages[FALLBACK]

    def section(self, name: str, language: str) -> dict[str, str]:
        """The unfilled phrases under one heading."""
        phrases = self.languages[FALLBACK] | self.languages.get(language, {})
        return {key.removeprefix(f"{name}."): text for key, text in phrases.items() if key.startswith(f"{name}.")}

    def word(self, value: Any, language: str) -> str:
        """Put a phrase, a list or a plain value into words. Values are never read as templates."""
        if isinstance(value, Say | Question):
            template = self.languages.get(language, {}).get(value.phrase)
            if template is None:
                template = self.languages[FALLBACK][value.phrase]
            return template.format_map({name: self.word(item, language) for name, item in value.values.items()})
        if isinstance(value, list | tuple):
            return self.word(Say("join.list"), language).join(self.word(item, language) for item in value)
        return str(value)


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
