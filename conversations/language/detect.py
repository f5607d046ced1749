"""Tells a message's language by its script, then by its letters and everyday words."""

from collections import Counter
from functools import cache

from conversations.language.lexicon import lexicon
from conversations.language.packs import DEFAULT_LANGUAGE, languages, pack
from conversations.language.text import script_of, words

# "ok", "wifi" and "late checkout" turn up in every language, so a change of language takes more than that.
LEAD_TO_SWITCH = 3


def detect_language(text: str, current: str = DEFAULT_LANGUAGE) -> str:
    """The language to answer in. It stays `current` unless the message is clearly in another."""
    rivals = written_in(text)
    if not rivals:
        return current
    if len(rivals) == 1:
        return rivals[0]
    votes = {language: _votes(text, language) for language in rivals}
    best = max(rivals, key=lambda language: votes[language])
    return best if votes[best] - votes.get(current, 0) >= LEAD_TO_SWITCH else current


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


def _votes(text: str, language: str) -> int:
    facts = pack(language, "language")
    known = lexicon(language, "words").vocabulary
    endings = tuple(facts.get("endings", "").split())
    votes = sum(word in known or (len(word) > 5 and word.endswith(endings)) for word in words(text) if word.isalpha())
    return votes + 2 * any(letter in text for letter in facts.get("own_letters", ""))
