"""A few unmistakable words that raise the alarm whatever the models make of a message."""

from functools import cache

from conversations.language.packs import languages, listed, pack
from conversations.language.text import words


def unmistakable(text: str) -> str | None:
    """The kind of emergency, if the message holds one of the phrases, or is nothing but one of the cries."""
    said = words(text)
    line, cry = f" {' '.join(said)} ", " ".join(dict.fromkeys(said))
    phrases, cries = _net()
    return cries.get(cry) or next((kind for phrase, kind in phrases.items() if f" {phrase} " in line), None)


@cache
def _net() -> tuple[dict[str, str], dict[str, str]]:
    def folded(table: str) -> dict[str, str]:
        lists = (pair for language in languages() for pair in listed(pack(language, "alarm")[table]).items())
        return {" ".join(words(phrase)): kind for kind, phrases in lists for phrase in phrases}

    return folded("anywhere"), folded("alone")
