"""Makes messages in which one time is taken back for another, out of messages that name only one."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from training.examples import Example, Mark

# A form that starts with {end} puts the new time after the whole message. The others stand in the old time's place.
_FORMS = {
    "en": "{old}, no wait, {new}|{old} sorry I mean {new}|{new} not {old}|{new} instead of {old}|not {old} but {new}"
    "|{end}, no wait, {new} is enough|{end}. sorry, I meant {new}"
    "|{end}... actually make it {new}|{end}, oops no, {new}",
    "tr": "{old} değil {new}|{old} yerine {new}|{old} pardon {new}|ama {old} değil {new}"
    "|{end}, pardon {new} yeterli|{end}, yok yok {new} olsun|{end}, yanlış yazdım {new}",
    "ru": "{old}, ой нет, {new}|{new}, а не {old}|{new} вместо {old}|не {old}, а {new}"
    "|{end}, хотя нет, {new} хватит|{end}, то есть {new}|{end}. Извините, лучше {new}",
    "zh": "{old}，不对，{new}|不是{old}是{new}|从{old}改成{new}"
    "|{end}，不对，{new}就够了|{end}，打错了，是{new}|{end}，等等，还是{new}吧",
    "de": "{old}, äh nein, {new}|{new} statt {old}|nicht {old} sondern {new}"
    "|{end}, nein Moment, {new} reicht|{end}. Sorry, ich meinte {new}",
    "fr": "{old}, non pardon, {new}|{new} au lieu de {old}|{new} et pas {old}"
    "|{end}, non attendez, {new} suffira|{end}. Pardon, plutôt {new}",
    "es": "{old}, no perdón, {new}|{new} en vez de {old}|{new} y no {old}"
    "|{end}, no espera, mejor {new}|{end}. Perdón, quise decir {new}",
    "it": "{old}, anzi no, {new}|{new} invece di {old}|{new} e non {old}"
    "|{end}, no aspetti, meglio {new}|{end}. Scusi, intendevo {new}",
    "pt": "{old}, quer dizer, {new}|{new} em vez de {old}|{new} e não {old}"
    "|{end}, não, espera, melhor {new}|{end}. Desculpe, quis dizer {new}",
}
SHARE = 0.25


def retractions(examples: Sequence[Example], random: Random) -> list[Example]:
    timed = [one for one in examples if one.language in _FORMS and _names_one_time(one)]
    times = defaultdict[str, list[str]](list)
    for one in timed:
        times[one.language].append(one.text[one.marks[0].start : one.marks[0].end])
    return [
        _retracted(one, random.choice(times[one.language]), random.choice(_FORMS[one.language].split("|")))
        for one in random.sample(timed, round(SHARE * len(timed)))
    ]


def _names_one_time(one: Example) -> bool:
    return (
        len(one.text) < 70 and len(one.intents) == 1 and [mark.role for mark in one.marks] in (["out"], ["in"], ["at"])
    )


def _retracted(one: Example, new: str, form: str) -> Example:
    (mark,) = one.marks
    if form.startswith("{end}"):
        head, tail = "", ""
    else:
        head, tail = one.text[: mark.start], one.text[mark.end :]
    words = {"old": one.text[mark.start : mark.end], "end": one.text.rstrip(".?!。？！ ")}
    before, after = (part.format(**words) for part in form.split("{new}"))
    start = len(head + before)
    return replace(one, text=head + before + new + after + tail, marks=(Mark(start, start + len(new), mark.role),))
