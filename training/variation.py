"""Shows the models each example a little differently each time: as people mistype, and run two messages together."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from hotel.reader import labels
from hotel.reader.tokens import unaccented
from training.examples import Example, Mark

_FILLERS = frozenset({"hello", "thanks", "nothing", "offtopic"})
# These say the same whatever we last asked, and whatever stands beside them.
_PLAIN = frozenset({"checkout", "checkin", "bring", "clean", "fault", "ask", *labels.SERVICES, *labels.ALARMS})
_ANY_CONTEXT = _PLAIN | {"checkout_info", "checkin_info", "others", "worry", "chase", "status", "stay", "bot", "hello"}
_QUESTIONS = ("confirm", "confirm", "time", "item", "fault")
_RARE = 150  # a label with fewer examples than this is shown twice


def varied(examples: Sequence[Example], random: Random) -> list[Example]:
    """One pass over the corpus, shuffled."""
    partners, counts = defaultdict[str, list[Example]](list), defaultdict[str, int](int)
    for one in examples:
        for intent in one.intents:
            counts[intent] += 1
        if _may_join(one):
            partners[one.language].append(one)
    shown = []
    for one in [*examples, *(one for one in examples if min(counts[intent] for intent in one.intents) < _RARE)]:
        if _may_join(one) and one.language != "other" and random.random() < 0.2:
            one = _joined(one, random.choice(partners[one.language]), random)
        shown.append(_mistyped(_in_context(one, random), random))
    random.shuffle(shown)
    return shown


def _may_join(one: Example) -> bool:
    return not one.context and len(one.text) < (30 if one.language == "zh" else 80) and one.intents <= _PLAIN | _FILLERS


def _joined(first: Example, second: Example, random: Random) -> Example:
    both = first.intents | second.intents
    # "No towels needed" would take back the request beside it.
    if first.intents & second.intents - {"bring", "fault"} or both <= _FILLERS:
        return first
    if "nothing" in both and both & {"checkout", "checkin", "clean", "bring"}:
        return first
    gap = random.choice(("，", "。", " ", "，还有") if first.language == "zh" else (". ", ", ", " ", "! "))
    head = first.text.rstrip(".。") + gap
    moved = tuple(replace(mark, start=mark.start + len(head), end=mark.end + len(head)) for mark in second.marks)
    asks = first if first.topic else second
    return Example(
        head + second.text, first.language, both - _FILLERS, "", asks.topic, asks.facets, first.marks + moved
    )


def _in_context(one: Example, random: Random) -> Example:
    if one.context in ("confirm", "time") and random.random() < 0.25 and one.intents <= {"yes", "no", "time"}:
        return replace(one, context="")
    if not one.context and one.intents <= _ANY_CONTEXT and len(one.text.encode()) > 20 and random.random() < 0.12:
        return replace(one, context=random.choice(_QUESTIONS))
    return one


def _mistyped(one: Example, random: Random) -> Example:
    letters = list(one.text)
    numbers = [mark for mark in one.marks if not mark.code]
    free = [at for at in range(len(letters)) if not any(mark.start <= at < mark.end for mark in numbers)]
    if one.language not in ("zh", "ru", "other") and random.random() < 0.15:
        letters = [unaccented(letter) for letter in letters]
    if random.random() < 0.2:
        for at in free:
            letters[at] = " " if letters[at] in "，。" else "" if letters[at] in ",!?'’¿¡！？" else letters[at]
    elif random.random() < 0.1 and letters[-1][-1:].isalnum():
        letters[-1] += random.choice(("!", ".", "!!", "...", " 🙏"))
    inside = [at for at in free if at > 1 and one.text[at - 2 : at + 2].isalpha() and at + 1 < len(letters)]
    if one.language != "zh" and len(inside) > 3 and random.random() < 0.15:
        at, slip = random.choice(inside), random.randrange(4)
        if slip == 0:
            letters[at - 1], letters[at] = letters[at], letters[at - 1]
        else:
            letters[at] = ("", letters[at] * 2, letters[random.choice(inside)])[slip - 1]
    text = "".join(letters)
    if not any(map(str.isalnum, text)):
        return one
    return replace(one, text=text, marks=tuple(_moved(mark, letters) for mark in one.marks))


def _moved(mark: Mark, letters: Sequence[str]) -> Mark:
    return replace(mark, start=sum(map(len, letters[: mark.start])), end=sum(map(len, letters[: mark.end])))
