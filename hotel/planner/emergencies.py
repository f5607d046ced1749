"""Emergencies lean to alarm: a plain one alarms at once, and a doubtful one asks and calls staff to the chat."""

from conversations.agent import Question, Say
from hotel.planner.draft import Draft
from hotel.reader import labels, serving
from hotel.reader.meaning import Meaning
from hotel.reader.net import unmistakable

ALARM, DOUBT = 0.60, 0.04  # the chance of any emergency
WORRY = 0.25
ARE_YOU_SAFE = Question("ask.emergency", choices=[Say("button.send_help"), Say("button.safe")])


def emergency_in(text: str) -> str | None:
    """The kind of emergency that a message plainly reports, whatever we last asked. No correction bears on this."""
    meaning = serving.read(text)
    return unmistakable(text) or (_kind(meaning) if meaning.chance(*labels.ALARMS) >= ALARM else None)


def may_be_emergency(text: str) -> bool:
    """A quick and generous guess, for a message that would otherwise wait in line."""
    return bool(unmistakable(text)) or serving.read_quickly(text).chance(*labels.ALARMS, "worry") >= DOUBT


def raise_alarm(draft: Draft) -> bool:
    """An alarm skips everything else."""
    meaning, kind = draft.meaning, None if draft.settled else emergency_in(draft.text)
    if kind is None and meaning.chance(*labels.ALARMS) >= ALARM:
        kind = _kind(meaning)
    # Asked whether they need help, a guest who is half way to a yes gets it.
    if kind is None and draft.recalled.get("asked") == "emergency" and meaning.chance("yes", *labels.ALARMS) >= 0.3:
        kind = draft.recalled.get("emergency", "other")
    if kind:
        draft.call("raise_alarm", kind=kind)
    return bool(kind)


def ask_if_in_doubt(draft: Draft) -> None:
    meaning = draft.meaning
    if draft.recalled.get("asked") == "emergency" and meaning.chance("no", "false_alarm") >= 0.5:
        draft.call("all_is_well")
        draft.held += draft.awaiting_a_yes
        draft.settled = True
    elif meaning.chance("false_alarm") < 0.5 and (
        meaning.chance(*labels.ALARMS) >= DOUBT or meaning.chance("worry") >= WORRY
    ):
        draft.call("flag_worry")
        draft.ask(ARE_YOU_SAFE, asked="emergency", emergency=_kind(meaning))


def all_is_well(draft: Draft, sure: bool) -> None:
    draft.call("all_is_well")


def _kind(meaning: Meaning) -> str:
    """Advice for the wrong emergency does harm, so a kind that does not stand out gets the general advice."""
    best = meaning.likeliest(labels.ALARMS)
    return best if best != "danger" and meaning.chance(best) >= 0.6 * meaning.chance(*labels.ALARMS) else "other"
