"""Tells which languages a message may be in, by its script."""

from collections import Counter
from functools import cache

from conversations.language.packs import languages, pack
from conversations.language.text import script_of, words


def written_in(text: str) -> list[str]:
    """The known languages that use the message's script."""
    scripts = Counter(script_of(word) for word in words(text) if word.isalpha())
    # Latin words are borrowed into every script, so they give way unless they are most of the message.
    weights = {script: count if script == "LATIN" else count * 3 for script, count in scripts.items()}
    known = [script for script in weights if script in _by_script()]
    return list(_by_script()[max(known, key=lambda script: weights[script])]) if known else []


@cache
def _by_script() -> dict[str, list[str]]:
    scripts: dict[str, list[str]] = {}
    for language in languages():
        scripts.setdefault(pack(language, "language")["script"], []).append(language)
    return scripts
