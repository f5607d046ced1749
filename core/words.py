"""Search words of a text, in spaced and unspaced scripts alike."""

import re
import unicodedata

HAN = "\u3400-\u9fff"
_RUNS = re.compile(rf"[{HAN}]+|[^\W_{HAN}]+")
_HAN = re.compile(rf"[{HAN}]")
_STROKED = str.maketrans("ıłøđ", "ilod")  # Unicode does not take these apart
_LONGEST = 40
_ENDINGS = ("ies", "ing", "als", "ed", "es", "al", "s", "e", "y")
_COMMON = re.compile(
    "a|an|and|any|are|as|at|be|by|did|do|does|for|from|had|has|have|how|i|in|is|it|its|me|my|of|on|or|our|so|"
    "that|the|their|them|they|this|to|us|was|we|were|what|when|which|who|why|with|you"
)


def has_han(text: str) -> bool:
    return bool(_HAN.search(text))


def search_words(text: str) -> list[str]:
    """Distinct word stems in order of appearance. Chinese has no spaces, so it yields pairs of characters."""
    found: list[str] = []
    for run in _RUNS.findall(unicodedata.normalize("NFKC", text).casefold()):
        if has_han(run):
            found += [run[i : i + 2] for i in range(max(len(run) - 1, 1))]
        elif not _COMMON.fullmatch(run) and len(run) > 1:
            found.append(_stem(run[:_LONGEST]))
    return list(dict.fromkeys(found))


def plain_words(text: str) -> list[str]:
    """`search_words` without accents, so that "muller" and "Müller" are one word."""
    letters = unicodedata.normalize("NFD", text.casefold().translate(_STROKED))
    return search_words("".join(letter for letter in letters if not unicodedata.combining(letter)))


def _stem(word: str) -> str:
    return next((word[: -len(end)] for end in _ENDINGS if word.endswith(end) and len(word) - len(end) >= 3), word)
