"""The guest agent against cases written as data. EVALS_REPEAT runs each one several times."""

import os

import pytest
from django.db import transaction

from conversations.agent import Call, Plan, Say
from core.profile import forget_profile
from hotel.agent.guest import GuestAgent
from hotel.models import Stay
from tests.evals.guests.cases import Scenario, load_cases, read_scenarios
from tests.evals.guests.harness import play

pytestmark = pytest.mark.django_db

REPEAT = int(os.environ.get("EVALS_REPEAT") or 1)
CASES = load_cases()


def in_a_clean_hotel(scenario, language):
    with transaction.atomic():
        verdict = play(scenario, language)
        transaction.set_rollback(True)
    forget_profile()
    return verdict


@pytest.fixture
def planning(monkeypatch):
    """planning(function) puts that function in the place of every planner, and of the check for emergencies."""
    return lambda function: monkeypatch.setattr(GuestAgent, "reflex", lambda _, situation: function(situation))


@pytest.mark.parametrize(("scenario", "language"), CASES, ids=[f"{code}-{scenario.id}" for scenario, code in CASES])
def test_case(scenario, language, record_property):
    # Recorded first, so that a case which raises still counts against the score.
    result = {"language": language, "passes": [False] * REPEAT, "forbidden": 0, "fell_back": 0, "by_model": []}
    record_property("guest_eval", result)
    verdicts = [in_a_clean_hotel(scenario, language) for _ in range(REPEAT)]
    forbidden = [fault for verdict in verdicts for fault in verdict.forbidden]
    missed = [fault for verdict in verdicts for fault in verdict.missed]
    result["passes"] = [verdict.passed for verdict in verdicts]
    result["forbidden"], result["fell_back"] = len(forbidden), sum(verdict.fell_back for verdict in verdicts)
    result["by_model"] = [turn for verdict in verdicts for turn in verdict.by_model]
    if missed and not forbidden and language in scenario.known_misses:
        pytest.xfail(missed[0])
    if missed or forbidden:
        pytest.fail("\n".join(dict.fromkeys([*forbidden, *missed])), pytrace=False)


def test_an_agent_that_does_nothing_scores_less(planning, record_property):
    planning(lambda _: Plan(parts=[Say("say.acknowledged")]))
    # It reads no message, so one language stands for the others.
    scenarios = {id(scenario): scenario for scenario, _ in CASES}.values()
    score = sum(len(each.languages) for each in scenarios if in_a_clean_hotel(each, each.languages[0]).passed)
    record_property("guest_eval_idle", [score, len(CASES)])
    assert score < len(CASES)


@pytest.mark.parametrize(
    ("call", "fault"),
    [
        (Call("request_checkout", {"time": "13:00"}), "changed 'checkout 13:00'"),
        (Call("report_fault", {"description": "x"}), "changed 'maintenance open'"),
    ],
)
def test_the_harness_catches_a_write_that_nobody_asked_for(planning, call, fault):
    planning(lambda _: Plan([call]))
    verdict = play(Scenario(id="hello", steps=[{"say": {"en": "hello"}}]), "en")
    assert verdict.forbidden[0].startswith(fault)


def test_the_harness_catches_the_right_change_to_the_wrong_stay(planning):
    planning(lambda _: Stay.objects.filter(room__number="207").update(granted_checkout="13:00") and Plan())
    verdict = play(Scenario(id="x", steps=[{"say": {"en": "13:00"}, "changes": ["checkout 13:00"]}]), "en")
    assert "granted_checkout" in verdict.forbidden[0]
    assert verdict.missed


def test_a_mistake_in_a_hotels_own_file_is_named(tmp_path):
    path = tmp_path / "own.yaml"
    path.write_text("- id: x\n  steps:\n    - say: {en: hi}\n      chnages: []\n")
    with pytest.raises(ValueError, match=r"(?s)own.yaml, case 1.*chnages"):
        read_scenarios(path)
