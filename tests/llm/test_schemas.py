"""What the agents really send, held against what Groq checks."""

import json

import pytest
from django.utils import timezone
from jsonschema import Draft202012Validator

from core.llm.schemas import tool_schema
from hotel.agent.guest import GUEST_AGENT
from hotel.models import Task
from invoices.assistant import services as assistant
from invoices.assistant.agent import ASSISTANT
from invoices.models import Vendor
from tests.hotel.chat.conftest import clock, guest, stay  # noqa: F401
from tests.llm.server import call_refused, calls


def optional_fields(node):
    for name, field in node.get("properties", {}).items():
        if name not in node.get("required", ()):
            yield name, field
    for inner in [*node.get("properties", {}).values(), *node.get("anyOf", ()), *filter(None, [node.get("items")])]:
        yield from optional_fields(inner)


@pytest.mark.parametrize("agent", [GUEST_AGENT, ASSISTANT], ids=["guest", "assistant"])
def test_every_optional_argument_takes_null(agent):
    schemas = [tool_schema(tool.name, tool.arguments)["function"]["parameters"] for tool in agent.tools]
    fields = [pair for schema in schemas for pair in optional_fields(schema)]
    assert len(fields) > 5
    assert [name for name, field in fields if not Draft202012Validator(field).is_valid(None)] == []
    for schema in schemas:
        Draft202012Validator.check_schema(schema)


def test_a_guests_turn_with_nulls_in_it_fits_a_minute_of_the_free_tier(groq, guest):  # noqa: F811
    groq.on_the_free_tier()
    towels = calls("request_housekeeping", items=[{"item": "towel", "quantity": None}], note=None, add_to=None)
    groq.will(towels, then=calls("reply", results=None, words=None, question=None))
    guest.say("Could I have a towel, please?")
    assert Task.objects.get().quantities == {"towel": 1}
    assert {step.planner for step in guest.stay.chat.conversation.turns.get().steps.all()} == {"openai/gpt-oss-120b"}


def test_the_assistants_hint_is_a_call_that_groq_accepts(groq, staff):
    for code, name in (("MER", "Meridian Linen"), ("KES", "Kestrel Foods")):
        Vendor.objects.create(code=code, name=name)
    asking = {"user": staff(), "now": timezone.now()}
    question = {"text": "List the 3 largest invoices from Meridian and Kestrel in July", "client_id": "a"}
    groq.on_the_free_tier()
    assistant.ask(conversation_id=assistant.start(**asking).pk, **question, **asking)
    request = groq.requests[0]
    [[(tool, arguments)]] = [hint.items() for hint in json.loads(request["messages"][1]["content"])["likely_calls"]]
    assert arguments["vendors"] == ["MER", "KES"]
    assert call_refused(request, calls(tool, **arguments)) is None
