"""Several looks at one strip, made into one reading."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from rapidfuzz.distance import Levenshtein

from invoices.intake.pages.sheets import Word
from invoices.intake.pictures.spelling import is_label

_AMOUNT = re.compile(r"\D{0,3}\d[\d.,]*[.,]\d\d\D?")
_DATE = re.compile(r"[0-3]?\d([-/.])[0-3]?\d\1(?:20)?[1-3]\d")
Vote = tuple[str, float]  # the text, and how sure
OWN_LANGUAGE = 0.5  # of a vote: only that look knows the accents


def agreed(looks: Sequence[list[Word]], own: list[Word] | None = None) -> list[Word]:
    """The best look parts the strip into words, and all of them vote on each. `own` is in the page's language."""
    best = max(looks, key=lambda look: _merit(look) + 0.1 * (look is own))
    ballots = [_aligned(best, look) for look in looks]
    in_own = next((ballot for ballot, look in zip(ballots, looks, strict=True) if look is own), None)
    return [
        _voted(word, [ballot[at] for ballot in ballots], in_own[at] if in_own else None) for at, word in enumerate(best)
    ]


def _aligned(best: list[Word], look: list[Word]) -> list[Vote]:
    """What a look reads in the place of each of the best one's words."""
    owners = [at for at, word in enumerate(best) for _ in word.text]
    letters = [(letter, word.sure) for word in look for letter in word.text]
    ours, theirs = "".join(word.text for word in best), "".join(word.text for word in look)
    parts: list[list[tuple[str, float]]] = [[] for _ in best]
    if best and Levenshtein.normalized_similarity(ours, theirs) >= 0.4:
        for step in Levenshtein.opcodes(ours, theirs):
            for offset, letter in enumerate(letters[step.dest_start : step.dest_end]):
                parts[owners[max(min(step.src_start + offset, step.src_end - 1), 0)]].append(letter)
    return [("".join(letter for letter, _ in part), min((sure for _, sure in part), default=0)) for part in parts]


def _merit(look: list[Word]) -> float:
    letters = sum(len(word.text) for word in look)
    return sum(_worth(word.text, word.sure) * len(word.text) for word in look) / letters if letters else 0


def _worth(text: str, sure: float) -> float:
    return sure + 0.3 * _is_shaped(text) + 0.2 * is_label(text)


def _voted(word: Word, votes: Sequence[Vote], own: Vote | None) -> Word:
    worth: dict[str, float] = defaultdict(float)
    for text, sure in votes:
        if text and abs(len(text) - len(word.text)) <= 1 + (len(text) > 5):
            worth[text] += _worth(text, sure) ** 2 + 0.1
    if own and own[0] in worth and own[1] > 0.6 and not own[0].isascii() and not _digits(own[0]):
        worth[own[0]] += OWN_LANGUAGE * len(votes)
    best, *others = sorted(worth, key=lambda text: -worth[text])
    sure = max(sure for text, sure in votes if text == best)
    voted = _by_digit(best, worth)
    also = tuple(other for other in (best, *others) if _digits(other) not in ("", _digits(voted)) and _digits(voted))
    return replace(word, text=voted, sure=sure, also=also)


def _by_digit(best: str, worth: Mapping[str, float]) -> str:
    """Each look may get another digit wrong, or lose the points."""
    alike = {text: each for text, each in worth.items() if len(_digits(text)) == len(_digits(best))}
    shape = best if _is_shaped(best) else max(alike, key=lambda text: (_is_shaped(text), alike[text]))
    columns = zip(*map(_digits, alike), strict=True)
    digits = (
        max(
            column,
            key=lambda digit: sum(each for one, each in zip(column, alike.values(), strict=True) if one == digit),
        )
        for column in columns
    )
    return re.sub(r"\d", lambda _: next(digits), shape)


def _is_shaped(text: str) -> bool:
    return bool(_AMOUNT.fullmatch(text) or _DATE.fullmatch(text))


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)
