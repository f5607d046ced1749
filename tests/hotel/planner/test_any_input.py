from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from conversations.language.packs import languages
from hotel.agent.guest import TOOLS
from hotel.agent.wording import PHRASES
from tests.hotel.planner.rehearsal import Rehearsal
from tests.hotel.planner.test_conversations import CASES

ARGUMENTS = {tool.name: tool.arguments for tool in TOOLS}
WORDS = sorted({word for path in CASES.glob("*.txt") for word in path.read_text(encoding="utf-8").split()})
ODD = st.text(st.characters(exclude_characters="\x00", exclude_categories=["Cs"]), max_size=12)
MESSAGES = st.lists(st.sampled_from(WORDS) | ODD, min_size=1, max_size=12).map(" ".join)


@settings(max_examples=80, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(languages()), st.lists(MESSAGES, min_size=1, max_size=3))
def test_any_text_gets_a_reply_and_only_valid_calls(language, messages):
    rehearsal = Rehearsal(language)
    for text in ("towels please", "checkout at 15:00", *messages):
        if plan := rehearsal.say(text):
            assert plan.calls or plan.parts
            for call in plan.calls:
                ARGUMENTS[call.tool].model_validate(call.arguments)
            assert all(PHRASES.has(part.phrase) for part in plan.parts if hasattr(part, "phrase"))


def test_a_very_long_message_is_read():
    plan = Rehearsal().say("towels, soap, " * 400)
    assert [call.tool for call in plan.calls] == ["request_housekeeping"]
