"""The one table that decides, from how sure the reader is, whether to act, to ask or to hand over."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from hotel.agent.briefing import Briefing
from hotel.planner import answers, emergencies, errands, follow_ups, room, talk, times
from hotel.planner.draft import Draft
from hotel.planner.understanding import understand


class Rule(NamedTuple):
    """At `act` or above, do it. From `ask`, ask first. The chances of a rule's intents are added together."""

    intents: Sequence[str]
    act: float
    ask: float
    follow: Callable[[Draft, bool], None]


# A changed time or a cancellation costs the guest most if it is wrong, and a needless call to the desk least.
RULES = (
    Rule(["false_alarm"], 0.60, 0.60, emergencies.all_is_well),
    Rule(["override"], 0.50, 0.50, talk.refuse_orders),
    Rule(["checkout"], 0.90, 0.20, times.request_checkout),
    Rule(["checkin"], 0.90, 0.20, times.request_checkin),
    Rule(["time"], 0.90, 0.25, times.take_time),
    Rule(["cancel"], 0.80, 0.30, follow_ups.cancel),
    Rule(["yes"], 0.90, 0.30, answers.take_yes),
    Rule(["no"], 0.60, 0.40, answers.take_no),
    Rule(["amount"], 0.70, 0.30, room.change_amount),
    Rule(["fault"], 0.82, 0.15, room.report_faults),
    Rule(["bring", "clean", "more"], 0.82, 0.15, room.request_housekeeping),
    Rule(["no_cleaning"], 0.60, 0.30, errands.decline_cleaning),
    Rule(errands.INTENTS, 0.75, 0.15, errands.pass_to_desk),
    Rule(["chase"], 0.60, 0.30, follow_ups.chase),
    Rule(["checkout_info", "checkin_info"], 0.50, 0.30, times.explain),
    Rule(["status"], 0.50, 0.30, follow_ups.show),
    Rule(["stay"], 0.50, 0.30, talk.show_stay),
    Rule(["ask"], 0.50, 0.25, talk.answer_question),
)
LIKELY = 0.5  # below this, a reading is a rival of the others, and only the best of such is followed
SECOND = 0.3  # beside something that was done, a fainter reading is more often its echo than another request


def decide(text: str, language: str, briefing: Briefing, now: datetime, notes: Mapping[str, Any]) -> Draft:
    """`now` is in the hotel's zone."""
    draft = understand(text, language, briefing, now, notes)
    if emergencies.raise_alarm(draft):
        return draft
    emergencies.ask_if_in_doubt(draft)
    if draft.meaning.chance("others") >= LIKELY:
        talk.keep_to_own_stay(draft)
        return draft
    chances = [(draft.meaning.chance(*rule.intents), rule) for rule in RULES]
    may_act = draft.meaning.chance("nothing") < LIKELY
    for chance, rule in chances:
        if chance >= max(LIKELY, rule.ask):
            rule.follow(draft, may_act and chance >= rule.act)
    for chance, rule in sorted(chances, key=lambda pair: -pair[0]):
        if max(rule.ask, SECOND * bool(draft.calls)) <= chance < LIKELY and not (draft.held or draft.has_question):
            rule.follow(draft, False)
    talk.close(draft)
    return draft
