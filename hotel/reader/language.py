"""The language to answer a guest in."""

from conversations.language.packs import DEFAULT_LANGUAGE
from conversations.language.text import script_of, words
from hotel.reader import labels, serving

PLAIN = 0.9
FOREIGN = 0.004  # low, since "other" is a hundredth of the corpus and stands for every other language
_NOT_RUSSIAN = frozenset("іїєґўјљњћђџ")  # the models take its neighbours for Russian


def language_of(text: str, current: str) -> str:
    """It stays `current` unless the message is plainly in another. One that we do not speak is answered in English."""
    found = _plain_language(text)
    return current if found is None else DEFAULT_LANGUAGE if found == "other" else found


def is_foreign(text: str) -> bool:
    return _plain_language(text) == "other"


def _plain_language(text: str) -> str | None:
    spoken = [word for word in words(text) if word.isalpha()]
    # "Ok", "wifi" and "late checkout" turn up in every language, so it takes more words than that, or another script.
    if not spoken or (len(spoken) < 3 and all(script_of(word) == "LATIN" for word in spoken)):
        return None
    one, two = serving.read(text).languages, serving.read_quickly(text).languages
    agreed = {code: one.get(code, 0) * two.get(code, 0) for code in labels.LANGUAGES}
    if agreed["other"] >= FOREIGN or _NOT_RUSSIAN.intersection(text.lower()):
        return "other"
    best = max(agreed, key=agreed.__getitem__)
    return best if agreed[best] > PLAIN * sum(agreed.values()) else None
