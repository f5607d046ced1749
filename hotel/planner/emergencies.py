"""Spots fire, gas, illness and threats. Harmless phrases with the same words are silenced in the vocabulary."""

from collections.abc import Iterator

from conversations.language.clauses import Clause, Reading, distance
from conversations.language.detect import written_in
from conversations.language.lexicon import Mention
from conversations.language.reading import read_as
from hotel.planner.vocabulary import ASKING, BREAKABLE, GUEST, SERVICES, STAY_TIMES, THINGS

KINDS = ("gas", "fire", "medical", "threat")
SHORTEST_MENDED_WORD = 7

# Words that alarm only together: the first anywhere in the message, the second in a clause that states it.
PAIRS = (
    ("medical", ("body",), ("harm", "broken")),
    ("medical", ("someone", "me", "body"), ("mishap",)),
    ("medical", ("mishap",), ("trapped",)),
    ("threat", ("topic.lift",), ("trapped",)),
    ("medical", ("severe", "distress"), ("unwell", "harm", "mishap")),
    ("medical", ("unwell", "mishap", "harm", "distress"), ("sign",)),
    ("threat", ("stranger", "distress"), ("menace",)),
    ("fire", ("distress",), ("danger.fire",)),
)


def emergency_in(text: str) -> str | None:
    """The kind of emergency that the message reports, in any known language."""
    for language in written_in(text):
        if reported := set(_reported(read_as(text, language, GUEST))):
            # A cry for help that names no cause gets the advice for a threat: get safe, and call.
            return next((kind for kind in KINDS if kind in reported), "threat")
    return None


def _reported(reading: Reading) -> Iterator[str]:
    for clause in reading.clauses:
        supposed = (other for other in reading.clauses if other.sentence == clause.sentence and other.has("in_case"))
        if any(other.start <= clause.start for other in supposed):
            continue
        yield from (word.name for word in clause.find("emergency") if _is_meant(word, clause, reading))
        if clause.has(*ASKING, "hearsay") or (clause.is_question and not clause.has("ask")) or reading.has("harmless"):
            continue
        stated = [word for word in clause.mentions if _is_meant(word, clause, reading)]
        if clause.has("weapon") and clause.has("stranger") and not clause.has("ask", "please", "lack", "not"):
            yield "threat"
        if _describes_a_patient(stated, reading):
            yield "medical"
        for word in stated:
            # "Fire" or "police" is an alarm only when nothing explains it away.
            if word.is_a("danger") and clause.unknown <= 4 and not clause.beside(word, "lack", "decline", within=1):
                yield word.name
            for kind, setting, signs in PAIRS:
                scope = clause if word.is_a("broken") else reading
                if (
                    word.is_a(*signs)
                    and scope.has(*setting)
                    and not (word.is_a("broken", "mishap") and _is_a_things(word, clause))
                ):
                    yield kind


def _describes_a_patient(stated: list[Mention], reading: Reading) -> bool:
    """Signs add up, where the message is about nothing else: "confused and clammy", "his arm ... he can't"."""
    if reading.has("fixture", "fault", *STAY_TIMES):
        return False
    if any(word.is_a("sign") for word in stated) and len(reading.find("sign")) > 1:
        return True
    ailing = reading.has("poison") or (reading.has("body") and reading.has("not", "sign"))
    everyday = reading.has(*SERVICES, *ASKING, "ask", "praise", "thanks", "lack")
    return bool(stated) and reading.has("someone") and ailing and not everyday


def _is_a_things(word: Mention, clause: Clause) -> bool:
    """Whether it is the door handle that broke or fell, and not the hand that held it."""
    return clause.has(*THINGS) and (word.is_a("broken") or not clause.has("someone"))


def _is_meant(word: Mention, clause: Clause, reading: Reading) -> bool:
    """Neither denied, nor said of a thing ("the TV is unresponsive"), nor a short word guessed from a typo."""
    breakage = word.is_a("emergency") and any(other.places == word.places for other in clause.find("broken"))
    if breakage and clause.has(*BREAKABLE) and not reading.has("someone", "stranger"):
        return False
    if word.places == (word.start,) and word.start in reading.respelled:
        return len(reading.tokens[word.start]) >= SHORTEST_MENDED_WORD
    return not any(distance(other, word) == 0 and other.end <= word.start for other in clause.find("not", "no"))
