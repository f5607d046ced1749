"""Lets the model write around a notice. It has read-only tools, and the status is still worded from the row."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import uuid4

from conversations.agent import Agent, Done, Finish, Part, Plan, Quote, Situation
from conversations.loop import Loop, Script
from conversations.model_planner.planner import ModelPlanner, Reply
from conversations.models import Conversation, Message, Receipt, Turn
from conversations.replies import observe_receipt, render

INSTRUCTIONS = """\
The second message is a notice that code is about to send. You can change nothing. Do not restate it, and ask nothing.
Add one short, kind sentence in `language`. Look something up only if the reader will plainly need it next.
"""


@dataclass(frozen=True)
class Draft:
    """What the model adds to a notice, and the steps that led there."""

    parts: list[Part]
    loop: Loop

    def fits(self, conversation: Conversation) -> bool:
        """False if the reader has changed language since."""
        drafted = self.loop.situation.conversation
        return (conversation.pk, conversation.language) == (drafted.pk, drafted.language)

    def keep_steps(self, notice: Message) -> None:
        """Call this in the transaction that posts the notice."""
        turn = self.loop.turn
        turn.message = turn.reply = notice
        turn.save()
        self.loop.save_steps()


class _NoticePlanner(ModelPlanner):
    def __init__(self, agent: Agent[Any], name: str) -> None:
        super().__init__(agent, name)
        self.purpose, self.instructions = "notice", INSTRUCTIONS
        self.tools = [tool for tool in agent.tools if not tool.writes]

    def background(self, situation: Situation[Any]) -> dict[str, Any]:
        return {"language": situation.language}

    def finish(self, situation: Situation[Any], reply: Reply, thought: str) -> Finish:
        # Only quotations: any status that it looked up may have moved by the time the notice is sent.
        cited = (seen for number, seen in enumerate(situation.observations, 1) if number in (reply.results or ()))
        quotes = [part for seen in cited for part in seen.parts if isinstance(part, Quote)]
        return Finish([*quotes, *self.checked_words(situation, reply, may_ask=False)], thought=thought)


def draft_around(*, agent: Agent[Any], conversation: Conversation, done: Done, model: str, now: datetime) -> Draft:
    """It waits on the model, so call it before taking any lock. If the model fails, the draft adds nothing."""
    language = conversation.language
    status = render(agent, Finish(), [observe_receipt(agent, Receipt(**vars(done)))], language).text
    situation = Situation(conversation, status, language, now, agent.brief(conversation, now))
    planner = _NoticePlanner(agent, model)
    loop = Loop(agent, Turn(conversation=conversation, client_id=f"notice-{uuid4().hex}"), situation)
    loop.tools = {tool.name: tool for tool in planner.tools}
    return Draft(list(loop.run([planner, Script(agent, Plan())]).parts), loop)
