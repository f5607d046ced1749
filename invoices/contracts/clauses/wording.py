"""Finding the phrases of `languages/` in a clause."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path

from invoices.rules.names import plain

# Sums and dates are masked with these, letter for letter, so that a phrase can say where one stands.
MONEY, DATE = "¤", "§"
_LETTER = "[a-zа-я]"  # of flat text. A wider class takes seconds to compile
_WORD = rf"{_LETTER}+|[\u4e00-\u9fff]"
_SPACE = r"[\s.:]{0,3}"


@cache
def _flat(letter: str) -> str:
    return "'" if letter == "’" else "…" if letter == "…" else plain(letter)[:1] or " "


def flat(text: str) -> str:
    """Without case or accents, and as long as the text, so that a match can be quoted from the original."""
    return "".join(map(_flat, text))


class Language:
    def __init__(self, path: Path) -> None:
        self.code = path.stem
        lists = tomllib.loads(path.read_text(encoding="utf-8"))
        self.lists = {name: re.split(r",\s+", text.strip()) for name, text in lists.items()}
        self._patterns: dict[str, re.Pattern[str]] = {}
        words = set(re.findall(rf"{_LETTER}+\*?|[\u4e00-\u9fff]", flat(" ".join(lists.values()))))
        self._words = {word.rstrip("*") for word in words}
        self._stems = tuple(word[:-1] for word in words if word.endswith("*") and len(word) > 5)

    def knows(self, word: str) -> float:
        return 1 if word in self._words else 0.6 * word.startswith(self._stems)

    def unknown_words(self, text: str) -> float:
        """Three Chinese characters count as one."""
        return sum(1 if word < "\u4e00" else 1 / 3 for word in re.findall(_WORD, text) if not self.knows(word))

    def pattern(self, name: str) -> re.Pattern[str]:
        """For flat text. What a phrase's `_`, `#` or `@` stands for is the match's last group."""
        if name not in self._patterns:
            phrases = sorted((flat(phrase.partition("=")[0]) for phrase in self.lists[name]), key=len, reverse=True)
            self._patterns[name] = re.compile("|".join(map(self._whole, phrases)))
        return self._patterns[name]

    def has(self, text: str, *names: str) -> bool:
        return any(self.pattern(name).search(text) for name in names)

    def without(self, text: str, *names: str) -> str:
        for name in names:
            text = self.pattern(name).sub(lambda found: " " * len(found[0]), text)
        return text

    def value(self, name: str, word: str) -> str:
        """Of a list of `word=value`."""
        pairs = (phrase.split("=") for phrase in self.lists[name])
        return next((value for phrase, value in pairs if re.fullmatch(self._body(flat(phrase)), word)), "")

    def number(self, found: re.Match[str]) -> int:
        """What `#` stood for, if that is a whole number; otherwise 0."""
        word = found[found.lastindex or 0]
        return int(word if word.isdecimal() else self.value("numbers", word) or 0)

    def any_of(self, name: str) -> str:
        phrases = sorted((flat(phrase.partition("=")[0]) for phrase in self.lists[name]), key=len, reverse=True)
        return f"(?:{'|'.join(map(self._body, phrases))})"

    def _whole(self, phrase: str) -> str:
        opens, closes = (re.match(rf"{_LETTER}|[*_#]", sign) and self.code != "zh" for sign in (phrase[0], phrase[-1]))
        return f"(?<!{_LETTER})" * bool(opens) + self._body(phrase) + f"(?!{_LETTER})" * bool(closes)

    def _body(self, phrase: str) -> str:
        return "".join(self._part(part) for part in re.split(r"( ?… ?|[*_#@ ])", phrase) if part)

    def _part(self, part: str) -> str:
        match part.strip():
            case "":
                return r"[\s.:]{1,3}"
            case "*":
                return f"{_LETTER}{{0,30}}"
            case "…":
                return r"\s(?:[^\s,;]{1,25}\s){0,4}?"
            case "@":
                return f"{_SPACE}(?:the )?(?<!{DATE})({DATE}+)"
            case "#":
                # Contracts say a number twice: "thirty (30) days", "30 (тридцати) дней".
                number = rf"(?<![\d{MONEY}])({MONEY}+|\d{{1,6}}|{self.any_of('numbers')})"
                return rf"{number}(?:\)| ?\([^()]{{1,30}}\)|'{_LETTER}{{1,4}})?" + " ?" * (self.code == "zh")
            case "_":
                return f"({self.any_of('kind')}|(?!{self.any_of('common')}(?!{_LETTER})){_LETTER}{{3,25}})-?"
        return re.escape(part)


@cache
def languages() -> list[Language]:
    return [Language(path) for path in sorted(Path(__file__).with_name("languages").glob("*.toml"))]


@lru_cache(maxsize=256)
def language_of(text: str) -> Language:
    """One at a time, since "no" is a ban in Spanish and "in the" in Portuguese."""
    words = re.findall(_WORD, flat(text[:3000]))
    return max(languages(), key=lambda language: (sum(map(language.knows, words)), language.code == "en"))
