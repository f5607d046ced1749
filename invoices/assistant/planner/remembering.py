"""Reads requests to remember, list and forget: "by 'Bubbles' I mean Brightwater"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from conversations.agent import Call, Entity
from conversations.entities.references import spell
from conversations.language.lexicon import Vocabulary, lexicon
from conversations.language.packs import DEFAULT_LANGUAGE
from conversations.language.text import PAUSES
from invoices.assistant.briefing import Briefing
from invoices.assistant.planner.names import NAME, Name
from invoices.assistant.planner.reading import Marked, Reading, cleaned, staff_lexicon, tokens_of

QUOTED = "¬"
LONGEST_NICKNAME = 8  # tokens
_QUOTATION = re.compile(
    r"""["“「『]([^"“”「」『』]{1,60})["”」』]|(?<![A-Za-z0-9])['‘`](\S.{0,59}?)['’`](?![A-Za-z0-9])"""
)


@dataclass(frozen=True)
class Wish:
    """`tool` is empty if the user said "remember" and nothing more. With `about`, the call needs that vendor."""

    tool: str
    arguments: dict[str, object]
    namesakes: Sequence[Entity] = ()
    needs_vendor: bool = False

    def call(self, vendor: Entity | None) -> Call:
        if self.tool == "list_remembered":
            return Call(self.tool, {"vendors": [vendor.key] if vendor else []}, "The user asks what is remembered.")
        bound = {"vendor": vendor.key} if vendor else {}
        return Call(self.tool, self.arguments | bound, f"The user asks me to {self.tool} this.")


def wish_in(text: str, reading: Reading, briefing: Briefing) -> Wish | None:
    text = cleaned(text).replace(QUOTED, " ")
    quotes = [match[1] or match[2] for match in _QUOTATION.finditer(text)]
    tokens = tokens_of(_QUOTATION.sub(f" {QUOTED} ", text))
    tokens, names = briefing.real_names.mask(tokens, staff_lexicon(DEFAULT_LANGUAGE).vocabulary, reading.capitals)
    said = Marked(tokens, lexicon(reading.language, "remembering").find(tokens))
    named = [name for place, name in zip(said.places_of(NAME), names, strict=True) if not said.ends_at(place, "not")]
    known = next((name.vendors for name in reading.names.values()), ())
    if said.has("list") or (said.has("asks_meaning") and any(name.is_nickname for name in reading.names.values())):
        return Wish("list_remembered", {}, known)
    # In "forget that, 'Suds' means Kestrel now" the new meaning replaces the old one by itself.
    redefines = named and any(
        m.start not in said.clause_at(f.start) for m in said.all("names") for f in said.all("forget")
    )
    if said.has("forget") and not redefines:
        return _forgetting(said, quotes, named, reading)
    if wish := _nickname(text, said, quotes, named, reading, briefing):
        return wish
    if wish := _preference(text, said, reading):
        return wish
    recollects = "?" in tokens and _asks_the_books(reading) and (reading.has("question.what") or not said.has("is"))
    if not said.has("remember") or recollects:
        return None
    if not _rest(said, "remember", "glue") and not named:
        return Wish("", {})
    pointed = any(reference.type == "vendor" or reference.form == "they" for reference in reading.references)
    return Wish("remember", {"kind": "fact", "text": _statement(text, said)}, known, pointed and not known)


def _forgetting(said: Marked, quotes: Sequence[str], named: Sequence[Name], reading: Reading) -> Wish | None:
    """None for "forget Kestrel, what about Meridian?", which only changes the subject."""
    rest = " ".join([*quotes, _rest(said, "forget", "glue", "everything", "list", "notes")]).strip()
    moves_on = len(reading.names) > 1 or (_asks_the_books(reading) and reading.has("cue.also", "question.what"))
    if not said.has("notes", "everything") and (moves_on or not rest):
        return None
    everything = said.has("everything") and not rest and not named
    text = rest or ("" if named else _rest(said, "forget", "glue"))
    return Wish("forget", {"text": text, "everything": everything}, named[0].vendors if named else ())


def _asks_the_books(reading: Reading) -> bool:
    return reading.has("measure", "extreme", "rank", "ask", "status", "finding", "cue.compare", "question.what")


def _nickname(
    text: str, said: Marked, quotes: Sequence[str], named: Sequence[Name], reading: Reading, briefing: Briefing
) -> Wish | None:
    renamed = next((name.text for name in reading.names.values() if name.is_nickname and len(named) == 1), "")
    led = any(
        lead.end < verb.start and not said.starts_at(lead.end, "is")
        for lead in said.all("introduces", "by")
        for verb in said.all("means", *["is"] * lead.is_a("introduces"))
    )
    defines = led or said.has("names")
    links = said.has("means", "is") and (said.has("remember") or renamed or quotes)
    keeps = quotes and said.has("remember", "keep", "introduces")
    moves = renamed and said.has("remember", "reassign") and not _asks_the_books(reading)
    if not (defines or links or keeps or moves):
        return None
    if not (said.has("remember") or led or (defines and (quotes or renamed))) and _asks_the_books(reading):
        return None
    vendors = named[-1].vendors if named else ()
    if len(quotes) > 1 and not vendors:  # both sides are quoted
        sides = [briefing.real_names.mask(tokens_of(quote), Vocabulary(), ())[1] for quote in quotes]
        vendors = next((side[0].vendors for side in reversed(sides) if side), ())
        quotes = [quote for quote, side in zip(quotes, sides, strict=True) if not side]
    pointed = not vendors and defines and bool(reading.references)
    nickname = quotes[0].strip(" ,.，。") if quotes else _unquoted(text, said, needs_lead=not defines)
    if renamed and not quotes and not (defines and nickname):
        nickname = renamed
    if not nickname or not (vendors or pointed):
        return None
    return Wish("remember", {"kind": "nickname", "text": nickname}, vendors, pointed)


def _unquoted(text: str, said: Marked, *, needs_lead: bool) -> str:
    """The words that are neither the request nor the vendor. "Kestrel is slow" gives none: that is a fact."""
    cues = ("remember", "keep", "reassign", "introduces", "by", "names", "means", "is", "not")
    walls = {place for mention in said.all(*cues) for place in mention.places}
    walls |= {place for place, token in enumerate(said.tokens) if token == NAME or token in PAUSES}
    glue = {place for mention in said.mentions for place in mention.places}
    runs: list[list[int]] = [[]]
    for place, token in enumerate(said.tokens):
        if place in walls:
            runs.append([])
        elif place not in glue and token.isalnum():
            runs[-1].append(place)
    runs = [run for run in runs if run]
    vendor = max(said.places_of(NAME), default=len(said.tokens))
    if needs_lead and not (len(runs) == 1 and runs[0][-1] < vendor):
        return ""
    leads = [mention.end for mention in said.all("introduces", "by")]
    run = next((run for lead in leads for run in runs if 0 <= run[0] - lead <= 2), runs[0] if len(runs) == 1 else None)
    namings = [mention.end for mention in said.all("names") if vendor < mention.start]
    run = run or next((run for end in namings for run in runs if 0 <= run[0] - end <= 2), None)
    verbs = [mention.start for mention in said.all("names", "means")]
    run = run or next((run for verb in verbs for run in runs if 0 < verb - run[-1] <= 2), runs[-1] if runs else None)
    if run is None or run[-1] - run[0] >= LONGEST_NICKNAME:
        return ""
    words = said.tokens[run[0] : run[-1] + 1]
    as_typed = re.search(r"\W*".join(map(re.escape, words)), text, re.I)
    return as_typed[0] if as_typed else spell(words)


def _preference(text: str, said: Marked, reading: Reading) -> Wish | None:
    arguments: dict[str, object] = {"kind": "preference", "text": _statement(text, said)}
    if reading.names or (reading.has("measure", "extreme") and not said.has("remember", "default")):
        return None
    for mention in said.all("preference"):
        _, setting, value = mention.concept.split(".")
        return Wish("remember", arguments | {"setting": setting, "value": value})
    if (said.has("default") or (said.has("remember") and said.has("prefer"))) and (
        reading.periods or reading.has("cue.all_time")
    ):
        return Wish("remember", arguments | {"setting": "period", "value": reading.period_words})
    return Wish("remember", arguments) if said.has("remember") and said.has("prefer") else None


def _rest(said: Marked, *cues: str) -> str:
    taken = {place for mention in said.all(*cues) for place in mention.places}
    return spell([token for place, token in enumerate(said.tokens) if place not in taken and token.isalnum()])


def _statement(text: str, said: Marked) -> str:
    """The message without its opening "please remember that"."""
    opening = next((said.tokens[: m.end] for m in said.all("remember") if m.start <= 2), [])
    match = re.match(r"\W*" + r"\W*".join(map(re.escape, opening)) + r"[\s,:;.!-]*", text, re.I) if opening else None
    return (text[match.end() :] if match and match.end() < len(text) else text).strip()[:500]
