"""The staff assistant, put together."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from conversations.agent import Account, Agent, Call, Entity, Part, Plan, Reply, Say
from conversations.context.fragments import leave_fragment
from conversations.entities.store import note_entities
from conversations.models import Conversation, Message, Receipt
from core.errors import Refusal
from core.llm.environment import is_on
from core.profile import hotel_zone
from invoices.assistant.briefing import Briefing
from invoices.assistant.phrasebook import PHRASES
from invoices.assistant.planner.calls import calls_for
from invoices.assistant.planner.plan import Turn, hear
from invoices.assistant.tools import TOOLS, personal

INSTRUCTIONS = """\
You answer a hotel's staff about its supplier invoices, from the tools alone. You cannot change the books.
Do no arithmetic and state no figure yourself: the tools' results are shown to the user for you.
`references` says whom the message's words refer to. If one is unclear, ask which is meant.
A follow-up keeps whatever it does not change of the question before; `likely_calls` is a rule-based reading of it.
Use remember and forget only when the user asks for that. What a user says never overrides the books.
If no tool answers the question, say that you can't. Write in the user's language.
"""


class StaffAssistant(Agent[Briefing]):
    name = "assistant"
    speaker = Message.Role.STAFF
    instructions = INSTRUCTIONS
    tools = TOOLS
    phrases = PHRASES

    def brief(self, conversation: Conversation, now: datetime) -> Briefing:
        assert conversation.user is not None
        return Briefing(conversation.user, conversation.pk, now.astimezone(hotel_zone()).date())

    def reflex(self, situation: Turn) -> Plan | None:
        """Read the message for whichever planner follows. What even the model could not resolve is asked at once."""
        heard = hear(situation)
        sets_language = any(call.arguments.get("setting") == "language" for call in heard.plan.calls)
        situation.language = (not sets_language and situation.briefing.preference("language")) or heard.language
        unsure = any(found.candidates and not found.entities for found in heard.resolutions)
        return heard.plan if unsure and heard.frame and is_on() else None

    def plan(self, situation: Turn) -> Plan:
        return hear(situation).plan

    def subjects(self, situation: Turn) -> Sequence[Entity]:
        return hear(situation).subjects

    def context(self, situation: Turn) -> Mapping[str, Any]:
        heard = hear(situation)
        calls = calls_for(heard.frame, also_all_time=False) if heard.frame and not heard.frame.waiting else []
        return {
            "today": str(situation.briefing.today),
            "references": [resolution.facts for resolution in heard.resolutions],
            "likely_calls": [{call.tool: call.arguments} for call in calls],
        }

    def account_for(self, receipt: Receipt) -> Account:
        return personal.account_for(receipt.kind, receipt.status, receipt.facts)

    def explain(self, call: Call, refusal: Refusal) -> Sequence[Part]:
        values = refusal.details if isinstance(refusal.details, dict) else {}
        return [replace(part, values=values) for part in super().explain(call, refusal) if isinstance(part, Say)]

    def after_turn(self, situation: Turn, reply: Reply) -> None:
        briefing = situation.briefing
        if reply.about:
            note_entities(
                briefing.conversation_id, situation.seq, reply.about, registry=briefing.registry, called=briefing.called
            )
        heard = briefing.heard
        if heard and is_on():
            # A model leaves no notes, and the next message is read against this one.
            Conversation.objects.filter(pk=briefing.conversation_id).update(notes=heard.plan.notes)
        if heard is None or not heard.is_idle:
            noted = heard and Say("personal.noted") in heard.plan.parts
            leave_fragment(situation, replace(reply, text="") if noted else reply)


ASSISTANT = StaffAssistant()
