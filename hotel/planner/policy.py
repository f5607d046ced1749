"""The order in which a message is understood. Each step takes the clauses that are its business."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from conversations.agent import Plan, Situation
from hotel.agent.briefing import Briefing
from hotel.planner import answers, desk, faults, follow_ups, housekeeping, others, times
from hotel.planner.draft import Draft
from hotel.planner.vocabulary import read_guest

STEPS = (
    follow_ups.follow_button,
    others.keep_to_own_stay,
    times.request_named_times,
    follow_ups.cancel_named,
    faults.report_faults,
    housekeeping.request_housekeeping,
    desk.reach_a_person,
    answers.take_answer,
    follow_ups.cancel_referred,
    times.discuss_times,
    follow_ups.chase,
    housekeeping.request_unnamed,
    desk.answer_questions,
    desk.fall_back,
)


def plan(situation: Situation[Briefing]) -> Plan:
    return plan_message(situation.text, situation.language, situation.briefing, situation.now, situation.notes)


def plan_message(text: str, language: str, briefing: Briefing, now: datetime, notes: Mapping[str, Any]) -> Plan:
    """`now` is in the hotel's zone."""
    draft = Draft(text, read_guest(text, language), briefing, now, notes)
    for step in STEPS:
        step(draft)
    return draft.plan()
