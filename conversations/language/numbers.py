"""Turns numbers in words into digits."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from conversations.language.packs import pack
from conversations.language.text import fold

SPELLED = "~"
ENDING = "+"


@dataclass(frozen=True, slots=True)
class Symbol:
    """A token, a spelled number ("~21") or a number's case ending ("+te"), and the tokens that it stands for."""

    text: str
    start: int
    end: int

    @property
    def number(self) -> int | None:
        digits = self.text.removeprefix(SPELLED)
        return int(digits) if digits.isdecimal() and len(digits) < 10 else None


def symbols(tokens: Sequence[str], language: str) -> list[Symbol]:
    facts = pack(language, "clock")
    forms = number_words(language)
    found: list[Symbol] = []
    for at, token in enumerate(tokens):
        if token not in forms:
            found.append(Symbol(token, at, at + 1))
            continue
        value, ending = forms[token]
        before = found[-1].number if found and found[-1].text.startswith(SPELLED) else None
        if before and before % 10 == 0 and before >= facts["smallest_tens"] and 0 < value < 10:
            found[-1] = Symbol(f"{SPELLED}{before + value}", found[-1].start, at + 1)
        elif before and before < 10 and value == 10 and facts.get("ten_multiplies"):
            found[-1] = Symbol(f"{SPELLED}{before * 10}", found[-1].start, at + 1)
        else:
            found.append(Symbol(f"{SPELLED}{value}", at, at + 1))
        if ending:
            found.append(Symbol(ENDING + ending, at, at + 1))
    return found


@cache
def number_words(language: str) -> dict[str, tuple[int, str]]:
    facts = pack(language, "clock")
    endings = [*fold(facts.get("number_endings", "")).split(), ""]
    return {
        word + ending: (int(value), ending)
        for ending in endings
        for value, spellings in facts["numbers"].items()
        for word in fold(spellings).split()
    }
