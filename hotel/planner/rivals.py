"""Where the reader wavers between two readings, the stay, which it cannot see, often says which is meant."""

from dataclasses import replace

from hotel.agent.briefing import Briefing
from hotel.reader.meaning import Meaning

USUAL = 8  # the odds that a guest means the time that is still ahead of them


def weighed(meaning: Meaning, briefing: Briefing, spoken_of: str | None) -> Meaning:
    usual, other = ("checkin", "checkout") if briefing.status == "booked" else ("checkout", "checkin")
    meaning = _one_of(_one_of(meaning, usual, other, USUAL), "no_cleaning", "clean", 1)
    # "Make it 1pm" is a request for that time or a change to it, and either comes to the same.
    named, bare = meaning.chance(usual), meaning.chance("time")
    if min(named, bare) >= 0.03 and (spoken_of == usual or named > bare):
        meaning = _pooled(meaning, usual, "time")
    if min(meaning.chance("fault"), meaning.chance("flood")) >= 0.1:  # either sends maintenance
        meaning = _pooled(meaning, *sorted(("fault", "flood"), reverse=meaning.chance("flood") >= 0.5))
    # "Found one" means nothing by itself, and calls off what has just been asked for.
    just_asked = any(one.is_open and not one.time and one.key in briefing.mentioned[:1] for one in briefing.requests)
    if just_asked and meaning.chance("cancel") >= 0.25 and not briefing.offers:
        meaning = _pooled(meaning, "cancel", "nothing", "no")
    return meaning


def _one_of(meaning: Meaning, first: str, second: str, odds: float) -> Meaning:
    one, two = meaning.chance(first), meaning.chance(second)
    if max(one, two) < 0.1 or min(one, two) >= 0.7:
        return meaning
    share = odds * one / (odds * one + two)
    winner, loser = (first, second) if share >= 0.5 else (second, first)
    chance = meaning.chance(first, second) * max(share, 1 - share)
    return replace(meaning, intents={**meaning.intents, winner: chance, loser: 0.0})


def _pooled(meaning: Meaning, into: str, *others: str) -> Meaning:
    intents = {**meaning.intents, **dict.fromkeys(others, 0.0), into: meaning.chance(into, *others)}
    return replace(meaning, intents=intents)
