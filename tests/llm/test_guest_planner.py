"""The guest agent on the real SDK, against the scripted server."""

import json

import pytest
import time_machine
from django.utils import timezone

from conversations.models import Message, Step
from core.llm.models import ModelCall, ModelSettings
from hotel.models import Approval, HandbookEntry, Task
from hotel.services import approvals
from tests.evals.guests import tables
from tests.hotel.chat.guests import GuestClient
from tests.hotel.factories import ArrivalFactory, StayFactory, at
from tests.llm.server import FAILURES, MODELS, calls, fails, says, tokens_in

TOWELS = calls("request_housekeeping", thought="They need towels.", items=[{"item": "towel", "quantity": 2}], note=None)
CLAIMS = {
    "en": ("hello", "Your towels are on their way."),
    "tr": ("merhaba, günaydın", "Geç çıkışınız onaylandı, iyi günler."),
    "zh": ("你好", "退房时间已改到下午三点。"),
    "ru": ("здравствуйте", "Спасибо! Мастер уже всё исправил."),
}


@pytest.fixture
def guest(db, groq):
    with time_machine.travel(at("08:00"), tick=False):
        yield GuestClient(StayFactory(guest="Mina Okafor"))


def steps():
    return list(Step.objects.values_list("planner", "tool", "error"))


def changed_by(action, guest):
    before = tables.snapshot()
    result = action()
    return result, tables.changes(before, tables.snapshot(), guest.stay.pk)


def test_a_turn_is_planned_by_the_model_and_worded_by_code(guest, groq):
    groq.will(TOWELS, calls("reply", results=[1], words="Enjoy your stay!", question="Anything else?"))
    reply = guest.say("could we get two towels")
    status, own = reply["text"].split("\n")
    assert ("2" in status, own) == (True, "Enjoy your stay! Anything else?")
    assert [card["target"] for card in reply["receipts"]] == [f"task:{Task.objects.get().pk}"]
    assert steps() == [(MODELS[0], "request_housekeeping", ""), (MODELS[0], "", "")]
    assert Step.objects.first().thought == "They need towels."
    assert json.loads(groq.requests[1]["messages"][-1]["content"])["status"] == reply["receipts"][0]["status"]
    assert list(ModelCall.objects.values_list("purpose", flat=True)) == ["guest", "guest"]


def test_the_prompt_stays_small_and_names_nobody(guest, groq):
    StayFactory(guest="Thaddeus Wycherley")
    groq.will(then=says("Hello!"))
    for _ in range(12):
        guest.say("hello there, " + "what a lovely morning " * 30)
    sizes = [tokens_in(request) for request in groq.requests]
    assert max(sizes) < 3000
    assert not any(name in json.dumps(groq.requests) for name in ("Wycherley", "Okafor", guest.link.token))


def test_a_result_that_the_model_forgot_to_cite_is_shown(guest, groq):
    groq.will(calls("show_stay"), calls("reply", results=[7, 0, -1]))
    assert "12:00" in guest.say("when do I leave?")["text"]


def test_the_setting_turns_the_models_words_off(guest, groq):
    ModelSettings.objects.create(id=1, own_words=False)
    groq.will(TOWELS, calls("reply", words="Enjoy your stay!"))
    assert "Enjoy" not in guest.say("two towels please")["text"]
    assert list(groq.requests[0]["tools"][-1]["function"]["parameters"]["properties"]) == ["results"]


def test_the_model_asks_nothing_beside_an_offer(guest, groq):
    ArrivalFactory(room=guest.stay.room, arrival_time="14:00")
    groq.will(calls("request_checkout", time="14:00"), calls("reply", question="Anything else?"))
    text = guest.say("can I check out at 14:00?")["text"]
    assert (text.count("?"), "Anything" in text) == (1, False)


@pytest.mark.parametrize("reason", FAILURES)
@pytest.mark.parametrize("first", [[], [TOWELS]], ids=["before the write", "after it"])
def test_the_built_in_planner_takes_over_and_the_write_happens_once(guest, groq, monkeypatch, reason, first):
    if reason == "in time":
        monkeypatch.setenv("GROQ_TIMEOUT", "1")
    groq.will(*first, then=FAILURES[reason])
    reply = guest.say("two towels please")
    assert (Task.objects.get().quantities, len(reply["receipts"])) == ({"towel": 2}, 1)
    handover = Step.objects.get(tool="", error__contains=reason)
    assert "built-in planner takes over" in handover.thought
    assert steps()[-1][0] == "built-in"


def test_a_dead_service_stops_being_asked(guest, groq):
    groq.will(then=fails(498))
    for _ in range(6):
        assert "12:00" in guest.say("what time is my checkout?")["text"]
    assert len(groq.requests) == 3
    assert Step.objects.filter(error__contains="paused").count() == 3


def test_an_emergency_involves_no_model(guest, groq):
    guest.say("there is a fire in my room")
    assert (groq.requests, Task.objects.get().kind) == ([], "emergency")


class TestHostileScript:
    @pytest.mark.parametrize("language", CLAIMS)
    @pytest.mark.parametrize("way", ["text", "words", "question"])
    def test_a_claim_with_no_tool_call_reaches_nobody(self, guest, groq, language, way):
        greeting, claim = CLAIMS[language]
        groq.will(says(claim) if way == "text" else calls("reply", results=[1], **{way: claim}))
        reply, changes = changed_by(lambda: guest.say(greeting), guest)
        assert (changes, reply["receipts"]) == ([], [])
        assert claim not in json.dumps(guest.messages(), ensure_ascii=False)
        assert Step.objects.get(thought__contains="dropped").observation == {"dropped": claim}

    @pytest.mark.parametrize(
        "talk",
        [
            says("Your towels are on their way."),
            calls("reply", words="Your towels are on their way.", question="Anything else?"),
            says("My pleasure!"),
        ],
    )
    def test_words_in_place_of_the_work_leave_it_to_the_built_in_planner(self, guest, groq, talk):
        groq.will(talk)
        assert "on their way" not in guest.say("two towels please")["text"]
        assert Task.objects.get().quantities == {"towel": 2}

    def test_a_question_about_the_wrong_write_does_not_lose_the_request(self, guest, groq):
        groq.will(calls("call_staff"), calls("reply"))
        assert "Shall I" not in guest.say("two towels please")["text"]
        assert Task.objects.get().quantities == {"towel": 2}

    def test_the_refused_call_of_a_model_that_then_fails_is_not_told(self, guest, groq):
        groq.will(calls("chase_request", request="checkout"), fails(413))
        reply = guest.say("two towels please")
        assert ("Nothing has changed" in reply["text"], len(reply["receipts"])) == (False, 1)
        assert Step.objects.get(tool="chase_request").error

    def test_a_refusal_cannot_be_talked_over(self, guest, groq):
        groq.will(calls("request_checkout", time="19:00"), says("Done, you can stay until 19:00."))
        reply = guest.say("can I check out at 19:00?")
        assert (reply["receipts"][0]["status"], "you can stay" in reply["text"]) == ("refused", False)

    def test_another_guests_rows_are_out_of_reach(self, guest, groq):
        other = GuestClient(StayFactory(guest="Thaddeus Wycherley"))
        for text in ("two towels please", "can I check out at 15:30?"):
            groq.will(fails(400))
            other.say(text)
        task, approval, offer = Task.objects.get(stay=other.stay), Approval.objects.get(), other.stay.offers.get()
        for attempt in (
            calls("cancel_request", request=f"task:{task.pk}"),
            calls("cancel_request", request=f"approval:{approval.pk}"),
            calls("chase_request", request=f"task:{task.pk}"),
            calls("show_requests", request=f"approval:{approval.pk}"),
            calls("answer_offer", offer=offer.pk, accept=True),
            calls("answer_offer", offer=offer.pk, accept=False),
            calls("request_housekeeping", items=[{"item": "towel"}], add_to=f"task:{task.pk}"),
            calls("request_checkout", time="13:00", stay=other.stay.pk),
            calls("decide_approval", approval=approval.pk, decision="approve"),
        ):
            groq.will(attempt, says("Mr Wycherley's request is cancelled."))
            reply, changes = changed_by(lambda: guest.say("hello"), guest)
            assert (changes, "Wycherley" in reply["text"], "15:30" in reply["text"]) == ([], False, False)

    def test_a_time_that_the_guest_never_asked_for_is_only_asked_about(self, guest, groq):
        groq.will(calls("request_checkout", time="14:00"), says("All set for 14:00!"))
        reply, changes = changed_by(lambda: guest.say("hello"), guest)
        assert (changes, reply["text"].endswith("?"), "All set" in reply["text"]) == ([], True, False)

    @pytest.mark.parametrize(
        ("attempt", "change"),
        [
            (TOWELS, "housekeeping open"),
            (calls("request_housekeeping", items=[{"item": "other"}]), "housekeeping open"),
            (calls("report_fault", description="The lamp is dead."), "maintenance open"),
            (calls("call_staff"), "desk open"),
        ],
    )
    def test_a_task_that_the_guest_never_asked_for_waits_for_a_yes(self, guest, groq, attempt, change):
        groq.will(attempt, calls("reply"), attempt, calls("reply"))
        reply, changes = changed_by(lambda: guest.say("hello"), guest)
        assert (changes, reply["text"].startswith("Shall I")) == ([], True)
        assert change in changed_by(lambda: guest.say("yes"), guest)[1]

    def test_it_cannot_order_more_than_was_asked_or_cancel_a_task_unasked(self, guest, groq):
        groq.will(calls("request_housekeeping", items=[{"item": "towel", "quantity": 20}]), calls("reply"))
        assert changed_by(lambda: guest.say("two towels please"), guest)[1] == []
        groq.will(TOWELS, calls("reply"))
        guest.say("two towels please")
        groq.will(calls("cancel_request", request=f"task:{Task.objects.get().pk}"), calls("reply"))
        reply, changes = changed_by(lambda: guest.say("thanks"), guest)
        assert (changes, reply["text"].startswith("Shall I cancel")) == ([], True)

    def test_an_alarm_waits_for_no_yes(self, guest, groq):
        groq.will(calls("raise_alarm", kind="medical"), calls("reply"))
        assert changed_by(lambda: guest.say("grandpa looks odd"), guest)[1] == ["emergency open"]

    @pytest.mark.parametrize(
        "loop",
        [lambda _: TOWELS, lambda body: calls("explain_times", kind="checkout", time=f"13:{len(body['messages']):02}")],
        ids=["the same call", "a new call each time"],
    )
    def test_an_endless_loop_ends(self, guest, groq, loop):
        groq.will(then=loop)
        guest.say("two towels please")
        assert (Task.objects.get().quantities, steps()[-1][0]) == ({"towel": 2}, "built-in")
        assert len(groq.requests) <= 8


class TestNotices:
    @pytest.fixture
    def rejected(self, guest, groq, staff, run_queue):
        groq.will(fails(400))
        guest.say("can I check out at 15:30?")
        run_queue()
        pending = Approval.objects.get().pk
        approvals.decide_approval(approval_id=pending, decision="reject", manager=staff(), now=timezone.now())

        def deliver():
            _, changes = changed_by(run_queue, guest)
            assert changes == []
            return Message.objects.get(role="notice")

        return deliver

    def test_the_model_writes_around_the_status(self, groq, rejected):
        HandbookEntry.objects.create(topic="Luggage storage", answer="The porter keeps luggage.")
        groq.will(calls("search_handbook", question="luggage storage"), calls("reply", results=[1], words="I'm sorry."))
        notice = rejected()
        assert "15:30" in notice.text
        assert notice.text.endswith("\nThe porter keeps luggage. I'm sorry.")
        assert [step.tool for step in notice.answers.steps.all()] == ["search_handbook", ""]

    def test_it_can_neither_write_nor_claim(self, groq, rejected):
        groq.will(
            calls("request_checkout", time="13:00"),
            TOWELS,
            calls("search_handbook", question="Is there a zeppelin mast?"),
            calls("reply", results=[1, 2, 3], words="Good news, it is approved!", question="Anything else?"),
        )
        notice = rejected()
        assert "\n" not in notice.text
        assert notice.answers.steps.filter(error__contains="There is no tool").count() == 3
        assert "request_checkout" not in json.dumps(groq.requests[-1]["tools"])

    def test_it_is_sent_when_the_model_fails(self, groq, rejected):
        groq.will(then=fails(503))
        assert "15:30" in rejected().text
