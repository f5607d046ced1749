"""A text as the models take it: tokens that know their place in it."""

import re
import unicodedata
import zlib
from functools import lru_cache
from typing import NamedTuple

WINDOW = 94  # tokens that a model sees at once
_OVERLAP = 14  # tokens that two windows of a long message share, so that no request is cut in two
BUCKETS = 2**16

# Chinese, Japanese and Thai are written without spaces, so each of their characters is a token.
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{UNSPACED}]|\d+|[^\W\d_{UNSPACED}]+|\S")


class Token(NamedTuple):
    ids: tuple[int, ...]  # rows of the model's table of vectors
    start: int
    end: int


def windows(tokens: list[Token]) -> list[list[Token]]:
    return [tokens[at : at + WINDOW] for at in range(0, max(len(tokens) - _OVERLAP, 1), WINDOW - _OVERLAP)]


def lowered(text: str) -> str:
    """In lower case, with every character where it was."""
    return "".join(character.lower()[0] for character in text)


def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).replace("ı", "i")
    return "".join(character for character in letters if not unicodedata.combining(character))


def hashed(text: str) -> list[Token]:
    """Each word, as the hashes of its letter n-grams and of the pair that it makes with the word before."""
    tokens, before = [], ""
    for found in _WORD.finditer(lowered(text)):
        word = unaccented(found[0][:40])
        tokens.append(Token((*_grams(found[0][:40]), _hash(f"{before} {word}")), *found.span()))
        before = word
    return tokens


@lru_cache(maxsize=20_000)
def _grams(word: str) -> tuple[int, ...]:
    plain = f"<{unaccented(word)}>"
    shape = re.sub(r"\d", "0", plain)
    parts = [plain[at : at + size] for size in (3, 4, 5) for at in range(len(plain) - size + 1)]
    # The block of its first letter tells a script that no example had from one that is known.
    return tuple(map(_hash, [f"={word}", plain, shape, f"#{ord(word[0]) >> 7}", *parts]))


def _hash(part: str) -> int:
    return zlib.crc32(part.encode("utf-8", "replace")) % BUCKETS
