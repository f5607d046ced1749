"""Takes a message apart: amounts, document numbers, periods, vendors' names, concepts and references."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

from conversations.entities.references import Reference, read_references
from conversations.language.detect import written_in
from conversations.language.lexicon import Lexicon, Mention, lexicon
from conversations.language.packs import DEFAULT_LANGUAGE, FOLDER, languages, pack
from conversations.language.spelling import respell
from conversations.language.text import PAUSES, fold, tokenize
from invoices.assistant.period import Period
from invoices.assistant.planner.amounts import Bounds, read_bounds
from invoices.assistant.planner.names import NAME, Name, Names
from invoices.assistant.planner.periods import PERIOD, Calendar

NUMBER = "¶"
_DOCUMENT = re.compile(
    r"(?<![a-z0-9])(?:(?!net|top|fy|last)[a-z]{1,8}[-/_]?\d[a-z0-9]*(?:[-/_][a-z0-9]+)*|\d+[-/]?[a-z]+[-/]?\d+)"
    r"|(?<=#)\d+|(?<![\d.,])(?!(?:19|20)\d\d(?!\d))\d{3,}(?![\d.,%]\d|\d)",
    re.I,
)
_ABOUT_SOMEONE = ("measure", "extreme", "status", "ask.terms", "ask.profile")
_POSSESSIVE = re.compile(r"(?<=\w)['’]s(?![a-z])", re.I)
_CAPITALISED = re.compile(r"(?<=[^.!?\s])\s+([A-Z][\w-]+)|\b([A-Z]{2,})\b")


@cache
def staff_languages() -> tuple[str, ...]:
    return tuple(code for code in languages() if (FOLDER / code / "staff.toml").exists())


def staff_lexicon(language: str) -> Lexicon:
    return lexicon(language, "staff", "references")


@dataclass
class Marked:
    """Tokens, and the concepts found in them."""

    tokens: list[str]
    mentions: list[Mention]

    def all(self, *kinds: str) -> list[Mention]:
        return [mention for mention in self.mentions if mention.is_a(*kinds)]

    def has(self, *kinds: str) -> bool:
        return bool(self.all(*kinds))

    def name_of(self, kind: str) -> str:
        return next((mention.name for mention in self.all(kind)), "")

    def ends_at(self, place: int, *kinds: str) -> bool:
        return any(mention.end == place for mention in self.all(*kinds))

    def starts_at(self, place: int, *kinds: str) -> bool:
        return any(mention.start == place for mention in self.all(*kinds))

    def clause_at(self, place: int) -> range:
        stops = [at for at, token in enumerate(self.tokens) if token in PAUSES]
        start = max((at + 1 for at in stops if at < place), default=0)
        return range(start, min((at for at in stops if at > place), default=len(self.tokens)))

    def places_of(self, placeholder: str) -> list[int]:
        return [place for place, token in enumerate(self.tokens) if token == placeholder]

    @cached_property
    def unknown(self) -> list[int]:
        """The places of words that no phrase accounts for."""
        claimed = {place for mention in self.mentions for place in mention.places}
        return [place for place, token in enumerate(self.tokens) if token.isalpha() and place not in claimed]


@dataclass
class Reading(Marked):
    language: str = DEFAULT_LANGUAGE
    names: dict[int, Name] = field(default_factory=dict)  # by place
    periods: list[Period] = field(default_factory=list)
    period_words: str = ""
    numbers: list[str] = field(default_factory=list)
    bounds: Bounds = field(default_factory=Bounds)
    references: list[Reference] = field(default_factory=list)
    capitals: dict[str, str] = field(default_factory=dict)  # words typed with a capital, and how

    def is_negated(self, place: int) -> bool:
        """Whether "not" or its like comes just before."""
        while self.ends_at(place, "pointer", "preposition") and not self.ends_at(place, "cue.not"):
            place -= 1
        return self.ends_at(place, "cue.not")


def tokens_of(text: str) -> list[str]:
    """Like `tokenize`, but a possessive stays apart from its word, and "IT" apart from "it"."""
    if not text.isupper() or len(text) < 12:
        for code in staff_languages():
            for typed, word in pack(code, "staff").get("spellings", {}).items():
                text = re.sub(rf"(?<![A-Za-z]){typed}(?![A-Za-z])", f" {word} ", text)
    return tokenize(_POSSESSIVE.sub(" s", text))


def cleaned(text: str) -> str:
    """The text in its usual forms, and free of the signs that stand for names, periods and numbers."""
    return re.sub(f"[{NAME}{PERIOD}{NUMBER}]", " ", unicodedata.normalize("NFKC", text))


def read(text: str, names: Names, calendar: Calendar, current_language: str) -> Reading:
    text = calendar.respelled(cleaned(text))
    capitals = {fold(word): word for match in _CAPITALISED.finditer(text) for word in match.groups() if word}
    text, bounds = read_bounds(text, staff_languages())
    text, numbers = _mask_numbers(text, names, calendar)
    period_words = calendar.words_in(text)
    text, periods = calendar.read(text, names.shield(text))
    tokens, found = names.mask(tokens_of(text), staff_lexicon(DEFAULT_LANGUAGE).vocabulary, capitals)
    # "Q3" is typed in every language, but 七月 is not.
    language = _language(tokens if period_words.isascii() else [*tokens, period_words], current_language)
    known = staff_lexicon(language)
    tokens = [token if token in capitals else respell(token, DEFAULT_LANGUAGE, known.vocabulary) for token in tokens]
    mentions = known.find(tokens)
    # A phrase such as "their last invoice" must not swallow its pronoun.
    pronouns = (m for m in lexicon(language, "references").find(tokens) if m.is_a("ref.they", "ref.one"))
    inside = [m for m in pronouns if any(m.start in big.places for big in mentions if big.is_a(*_ABOUT_SOMEONE))]
    mentions = sorted({*mentions, *inside}, key=lambda mention: (mention.places, mention.concept))
    reading = Reading(
        tokens, mentions, language, periods=periods, period_words=period_words, numbers=numbers, capitals=capitals
    )
    reading.names = dict(zip(reading.places_of(NAME), found, strict=True))
    reading.bounds = bounds
    reading.references = read_references(tokens, mentions)
    return reading


def _mask_numbers(text: str, names: Names, calendar: Calendar) -> tuple[str, list[str]]:
    numbers: list[str] = []
    shielded = names.shield(text)

    def mask(match: re.Match[str]) -> str:
        is_period = not match[0].isdecimal() and calendar.words_in(match[0]) == match[0]
        if len(match[0]) < 3 or shielded[match.start()] == "\0" or is_period or names.is_whole(match[0]):
            return match[0]
        numbers.append(match[0])
        return f" {NUMBER} "

    return _DOCUMENT.sub(mask, text), numbers


def _language(tokens: Sequence[str], current: str) -> str:
    """Names are no evidence of language, so they are masked before this."""
    return next((code for code in written_in(" ".join(tokens)) if code in staff_languages()), current)
