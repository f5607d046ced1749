"""The contract between the conversation machinery and the apps that have an agent."""

from conversations.agent.base import Account, Agent, Reply
from conversations.agent.moves import Call, Finish, Observation, Plan, Planner, PlannerFailed, Situation
from conversations.agent.parts import Buttons, Entity, Fact, Link, Part, Question, Quote, Say, Table, Words
from conversations.agent.phrasebook import Phrasebook
from conversations.agent.tools import Arguments, Done, Found, Tool

__all__ = [
    "Account",
    "Agent",
    "Arguments",
    "Buttons",
    "Call",
    "Done",
    "Entity",
    "Fact",
    "Finish",
    "Found",
    "Link",
    "Observation",
    "Part",
    "Phrasebook",
    "Plan",
    "Planner",
    "PlannerFailed",
    "Question",
    "Quote",
    "Reply",
    "Say",
    "Situation",
    "Table",
    "Tool",
    "Words",
]
