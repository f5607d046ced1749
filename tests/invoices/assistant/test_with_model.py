import json

import pytest

from conversations.context.models import UserMemory
from tests.llm.server import calls, fails, says


@pytest.fixture
def compared(talk, request):
    """Two vendors are in focus, and only then is the model switched on."""
    talk("compare Meridian and Brightwater")
    return request.getfixturevalue("groq")


def test_the_model_plans_with_resolved_references_and_code_words_the_answer(talk, compared):
    compared.will(
        calls("spend", vendors=["BRI"], start="2026-08-01", end="2026-08-31"), calls("reply", words="It is 9.")
    )
    assert talk("the second one in August?") == (
        "We spent 4,276.80 USD with Brightwater Linen Care in August 2026, on 1 approved invoice."
    )
    prompt = json.loads(compared.requests[0]["messages"][1]["content"])
    assert (prompt["references"][0]["entities"], len(compared.requests)) == (["vendor:BRI"], 2)
    compared.will(then=fails(401))
    assert "4,320.00 USD with Meridian Logistics in August" in talk("and the other one?")


def test_the_third_tier_chooses_among_the_candidates(talk, compared):
    compared.will(says({"id": "vendor:BRI"}), then=fails(401))
    talk("terms for the soapy one")
    assert talk.vendors == ["BRI"]
    assert [step.observation["tier"] for step in talk.steps if "tier" in step.observation] == [3]


@pytest.mark.parametrize("answer", [says({"id": None}), says({"id": "vendor:KES"}), fails(401)])
def test_it_asks_when_the_model_names_no_candidate(talk, compared, answer):
    compared.will(answer)
    talk("terms for the soapy one")
    assert (talk.reply.asks, talk.reply.choices) == (True, ["Meridian Logistics", "Brightwater Linen Care"])
    assert len(compared.requests) == 1


def test_a_model_cannot_wipe_the_users_memories_unasked(talk, request):
    talk("remember that by 'Suds' I mean Brightwater")
    request.getfixturevalue("groq").will(calls("forget", everything=True), calls("reply"))
    talk("Meridian's terms")
    assert UserMemory.objects.count() == 1
