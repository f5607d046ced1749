import threading
from datetime import timedelta
from typing import Literal

import pytest
import time_machine
from django.utils import timezone
from groq import BadRequestError, Groq
from pydantic import BaseModel, Field

from core.deadlines import deadline
from core.llm import client, ledger
from core.llm.client import ModelUnavailable
from core.llm.models import ModelCall, ModelSettings
from core.llm.schemas import tool_schema
from tests.llm.server import (
    KEY,
    MODELS,
    TOKENS_A_DAY,
    Answer,
    calls,
    calls_with,
    cannot_parse,
    completion,
    fails,
    hangs,
    says,
)
from tests.races import race

pytestmark = pytest.mark.django_db


class Line(BaseModel):
    title: str = Field("", max_length=9)
    unit: Literal["kg", "box"] | None = None


class Bill(BaseModel):
    """A bill."""

    lines: list[Line]
    note: str | None = None


GOOD = says({"lines": [{"title": "Soap", "unit": "box"}], "note": None})


def ask(**more):
    return client.ask(Bill, purpose="test", instructions="Read it.", data={"text": "Soap\x00\ud800"}, **more)


def outcome_of(call=ask):
    try:
        call()
    except ModelUnavailable as failure:
        return failure.outcome
    return "ok"


def choose():
    return client.choose(purpose="test", messages=[{"role": "user", "content": "Hi"}], tools=[tool_schema("b", Bill)])


def stored():
    return list(ModelCall.objects.order_by("id").values_list("outcome", flat=True))


def test_a_structured_call_is_stored_with_its_tokens(groq):
    groq.will(GOOD)
    assert ask() == Bill(lines=[Line(title="Soap", unit="box")])
    call = ModelCall.objects.get()
    assert (call.purpose, call.model, call.outcome) == ("test", MODELS[0], "ok")
    assert min(call.prompt_tokens, call.completion_tokens) > 20
    assert ledger.tokens_today(timezone.now()) == call.prompt_tokens + call.completion_tokens


def test_a_tool_call_comes_with_its_thought(groq):
    groq.will(calls("b", thought="A bill\x00.", lines=[]))
    assert choose() == client.Move("A bill.", "", "b", {"lines": []})


def test_without_a_key_nothing_is_sent_or_stored(groq, monkeypatch):
    monkeypatch.setenv("GROQ_API_KEY", " ")
    assert (outcome_of(), groq.requests, stored()) == ("off", [], [])


@pytest.mark.parametrize(
    ("answer", "outcome", "requests", "paused"),
    [
        (fails(400, "tool_use_failed"), "tool_use_failed", 2, False),
        (fails(400, "json_validate_failed"), "invalid", 2, False),
        (cannot_parse("We need to"), "invalid", 2, False),
        (fails(400), "bad_request", 1, False),
        (fails(400, "model_decommissioned"), "no_such_model", 1, True),
        (fails(413), "too_large", 1, False),
        (fails(429, retry_after=90), "rate_limited", 1, True),
        (fails(429, retry_after="soon"), "rate_limited", 1, True),
        (fails(498), "no_capacity", 1, False),
        (fails(503), "server_error", 2, False),
        (Answer(b"<html>Bad gateway</html>", 502), "server_error", 2, False),
        (Answer(b"<html>A proxy's page</html>"), "server_error", 2, False),
        (Answer({"choices": []}), "empty", 2, False),
        (says(" "), "empty", 2, False),
        (says('{"lines": [', "length"), "cut_off", 1, False),
        (says("Not JSON"), "invalid", 2, False),
        (says({"lines": [{"title": "Far too long a title"}]}), "invalid", 2, False),
    ],
)
def test_each_failure_has_its_outcome(groq, answer, outcome, requests, paused):
    groq.will(then=answer)
    assert (outcome_of(), stored()) == (outcome, [outcome] * requests)
    assert bool(ledger.pausing_call(timezone.now())) == paused


@pytest.mark.parametrize(
    ("variable", "value", "outcome"),
    [
        ("GROQ_API_KEY", "gsk_wrong", "bad_key"),
        ("GROQ_API_KEY", "gsk_ключ", "bad_key"),
        ("GROQ_MODEL", "llama-3.3-70b-versatile", "no_such_model"),
    ],
)
def test_a_fault_in_the_set_up_pauses_calls_at_once(groq, monkeypatch, variable, value, outcome):
    monkeypatch.setenv(variable, value)
    assert [outcome_of(), outcome_of()] == [outcome, "paused"]


@pytest.mark.parametrize("slow", [hangs(), says("x" * 500, trickle=0.05), says("x", trickle_head=0.05)])
def test_a_slow_answer_times_out(groq, monkeypatch, slow):
    monkeypatch.setenv("GROQ_TIMEOUT", "0.2")
    groq.will(slow)
    assert (outcome_of(), stored()) == ("timeout", ["timeout"])


def test_a_call_after_one_that_was_hung_up_on_works(groq, monkeypatch):
    groq.will(says("x", trickle_head=0.05), GOOD)
    with deadline(1):
        assert [outcome_of(), outcome_of()] == ["timeout", "timeout"]
    assert (outcome_of(), stored()) == ("ok", ["timeout", "ok"])


def test_a_refusal_is_kept_in_the_services_words_without_what_the_model_wrote(groq, staff, api_as):
    groq.will(cannot_parse("Mina in 204 wants"), fails(400, message=f"Unknown field.\x00 Key {KEY}" + " x" * 900))
    assert outcome_of() == "bad_request"
    api = api_as(staff())
    first, second = sorted(api.get("/api/v1/model-calls/").json()["results"], key=lambda call: call["id"])
    assert first["error"].startswith("400 output_parse_failed Parsing failed.")
    assert "Mina" not in first["error"]
    assert second["error"].startswith("400 Unknown field. Key [secret] x")
    assert "Unknown field" in api.get("/api/v1/status/").json()["parts"][0]["detail"]


@pytest.mark.parametrize("written", ["null", " null", "", "{}", None])
def test_a_call_without_arguments_is_taken_however_it_is_written(groq, written):
    groq.will(calls_with("count", written))
    assert choose() == client.Move("", "", "count", {})


def test_a_null_at_any_depth_is_an_argument_left_out(groq):
    groq.will(calls("b", lines=[{"title": None, "unit": None}], note=None))
    assert Bill.model_validate(choose().arguments) == Bill(lines=[Line()])


def test_the_scripted_server_refuses_a_null_that_the_schema_does_not_allow(groq):
    groq.will(then=calls("b", lines=None))
    assert (outcome_of(choose), stored()) == ("tool_use_failed", ["tool_use_failed"] * 2)
    assert "$.lines" in ledger.last_call().error


def test_the_default_budget_is_spent_no_later_than_the_free_tiers_day(groq):
    ModelCall.objects.create(called_at=timezone.now(), outcome="ok", milliseconds=1, prompt_tokens=TOKENS_A_DAY)
    groq.on_the_free_tier(spent_today=TOKENS_A_DAY)
    assert [outcome_of(), outcome_of(lambda: ask(probe=True))] == ["over_budget", "rate_limited"]


def test_a_closed_port_is_unreachable(groq):
    groq.close()
    assert outcome_of() == "unreachable"


@pytest.mark.parametrize("arguments", ["{", "[1]", 7])
def test_broken_arguments_are_a_faulty_tool_call(groq, arguments):
    groq.will(then=completion({"tool_calls": [{"function": {"name": "b", "arguments": arguments}}]}))
    assert outcome_of(choose) == "tool_use_failed"


@pytest.mark.parametrize("first", [fails(429, retry_after="0.01"), fails(500), fails(400, "json_validate_failed")])
def test_a_passing_failure_is_tried_once_more(groq, first):
    groq.will(first, GOOD)
    assert outcome_of() == "ok"


def test_the_breaker_opens_backs_off_and_closes(groq):
    groq.will(*[fails(498)] * 4, then=GOOD)
    with time_machine.travel(timezone.now(), tick=False) as clock:
        assert [outcome_of() for _ in range(4)] == ["no_capacity"] * 3 + ["paused"]
        clock.shift(31)
        assert [outcome_of(), outcome_of()] == ["no_capacity", "paused"]
        clock.shift(31)
        assert outcome_of() == "paused"
        clock.shift(30)
        assert [outcome_of(), outcome_of()] == ["ok", "ok"]
    assert len(groq.requests) == 6


def test_a_probe_that_succeeds_ends_a_pause(groq):
    groq.will(fails(429, retry_after=900), then=GOOD)
    assert [outcome_of(), outcome_of(), outcome_of(lambda: ask(probe=True)), outcome_of()][1:] == ["paused", "ok", "ok"]


def test_the_budget_holds_until_the_next_day(groq):
    ModelSettings.objects.create(id=1, daily_tokens=50)
    groq.will(then=GOOD)
    assert [outcome_of(), outcome_of()] == ["ok", "over_budget"]
    with time_machine.travel(timezone.now() + timedelta(days=1)):
        assert outcome_of() == "ok"


@pytest.mark.django_db(transaction=True)
def test_calls_cannot_take_every_thread(groq):
    release = threading.Event()
    groq.will(then=says({"lines": []}, wait=release))

    def caller():
        outcome = outcome_of()
        release.set()  # only the one that was turned away can get here first
        return outcome

    assert sorted(race(*[caller] * (client.CALLS_AT_ONCE + 1))) == ["busy"] + ["ok"] * client.CALLS_AT_ONCE


LOOSE = {"name": "b", "strict": True, "schema": Bill.model_json_schema()}


@pytest.mark.parametrize(
    "request_",
    [
        {"tools": [tool_schema("b", Bill)], "response_format": {"type": "json_object"}},
        {"response_format": {"type": "json_schema", "json_schema": LOOSE}},
        {"logprobs": True},
        {"n": 2},
        {"reasoning_effort": "none"},
        {"messages": [{"role": "user", "name": "ann", "content": "Hi"}]},
    ],
)
def test_the_scripted_server_enforces_the_restrictions(groq, request_):
    with Groq(api_key=KEY, base_url=groq.url) as sdk, pytest.raises(BadRequestError):
        sdk.chat.completions.create(**{"model": MODELS[0], "messages": [{"role": "user", "content": "Hi"}]} | request_)
    groq.faults.pop()
