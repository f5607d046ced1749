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
from tests.hotel.factories import ArrivalFactory, StayFactory, at, set_policy
from tests.llm.server import FAILURES, MODELS, TOKENS_A_MINUTE, calls, fails, says, tokens_in

TOWELS = calls("request_housekeeping", thought="They need towels.", items=[{"item": "towel", "quantity": 2}], note=None)
TOWELS_AND_MORE = calls("request_housekeeping", items=[{"item": "towel", "quantity": 2}], more=True)
CLAIMS = {
    "en": ("hello", "Your towels are on their way."),
    "tr": ("merhaba, günaydın", "Geç çıkışınız onaylandı, iyi günler."),
    "zh": ("你好", "退房时间已改到下午三点。"),
    "ru": ("здравствуйте", "Спасибо! Мастер уже всё исправил."),
}


@pytest.fixture
def guest(db, groq):
    set_policy()
    with time_machine.travel(at("08:00"), tick=False):
        yield GuestClient(StayFactory(guest="Mina Okafor"))


def steps():
    return list(Step.objects.values_list("planner", "tool", "error"))


def changed_by(action, guest):
    before = tables.snapshot()
    result = action()
    return result, tables.changes(before, tables.snapshot(), guest.stay.pk)


def test_a_plain_turn_takes_one_call_and_is_worded_by_code(guest, groq):
    groq.will(TOWELS)
    reply = guest.say("could we get two towels")
    assert "2 towels" in reply["text"]
    assert [card["target"] for card in reply["receipts"]] == [f"task:{Task.objects.get().pk}"]
    assert steps() == [(MODELS[0], "request_housekeeping", ""), (MODELS[0], "", "")]
    assert Step.objects.first().thought == "They need towels."
    assert list(ModelCall.objects.values_list("purpose", flat=True)) == ["guest"]


def test_a_model_that_says_there_is_more_sees_the_result_and_goes_on(guest, groq):
    groq.will(TOWELS_AND_MORE, calls("reply", results=[1], words="Enjoy your stay!", question="Anything else?"))
    reply = guest.say("could we get two towels")
    assert reply["text"].endswith("\nEnjoy your stay! Anything else?")
    assert json.loads(groq.requests[1]["messages"][-1]["content"])["status"] == reply["receipts"][0]["status"]


def test_a_pressed_button_needs_no_model(guest, groq):
    guest.say("Fresh towels, please")
    assert (groq.requests, Task.objects.get().quantities) == ([], {"towel": 1})


def test_the_prompt_stays_small_and_names_nobody(guest, groq):
    StayFactory(guest="Thaddeus Wycherley")
    groq.will(then=says("Hello!"))
    for _ in range(12):
        guest.say("hello there, " + "what a lovely morning " * 30)
    sizes = [tokens_in(request) for request in groq.requests]
    assert 2 * (max(sizes) + groq.requests[0]["max_completion_tokens"]) < TOKENS_A_MINUTE
    assert not any(name in json.dumps(groq.requests) for name in ("Wycherley", "Okafor", guest.link.token))


def test_a_result_that_the_model_forgot_to_cite_is_shown(guest, groq):
    groq.will(calls("show_stay", more=True), calls("reply", results=[7, 0, -1]))
    assert "12:00" in guest.say("when do I leave?")["text"]


def test_the_setting_turns_the_models_words_off(guest, groq):
    ModelSettings.objects.create(id=1, own_words=False)
    groq.will(TOWELS_AND_MORE, calls("reply", words="Enjoy your stay!"))
    assert "Enjoy" not in guest.say("two towels please")["text"]
    assert list(groq.requests[0]["tools"][-1]["function"]["parameters"]["properties"]) == ["results"]


def test_the_model_asks_nothing_beside_an_offer(guest, groq):
    ArrivalFactory(room=guest.stay.room, arrival_time="14:00")
    groq.will(calls("request_checkout", time="14:00", more=True), calls("reply", question="Anything else?"))
    text = guest.say("can I check out at 14:00?")["text"]
    assert (text.count("?"), "Anything" in text) == (1, False)


@pytest.mark.parametrize("reason", FAILURES)
@pytest.mark.parametrize("first", [[], [TOWELS_AND_MORE]], ids=["before the write", "after it"])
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


class TestTwoPlanners:
    CHECKOUT = calls("request_checkout", time="13:00")
    BOTH = "checkout bring | [2|n] [towels|+towel], and we leave at [1|out]"

    @pytest.mark.parametrize("own_words", [True, False])
    def test_a_model_that_does_nothing_stops_the_readers_write(self, guest, groq, reads, own_words):
        ModelSettings.objects.create(id=1, own_words=own_words)
        groq.will(calls("reply"))
        reply, changes = changed_by(lambda: guest.say(reads("checkout | my friend leaves at [1|out]")), guest)
        assert (changes, reply["text"]) == ([], "Would you like to check out at 13:00?")

    @pytest.mark.parametrize("text", ["What if we left at 14:00?", "Can I have a later checkout?", "Is the pool open?"])
    def test_a_time_that_only_the_model_sees_as_a_request_waits_for_a_yes(self, guest, groq, text):
        groq.will(calls("request_checkout", time="14:00", more=True), says("Enjoy your afternoon!"))
        reply, changes = changed_by(lambda: guest.say(text), guest)
        assert (changes, reply["text"]) == ([], "Would you like to check out at 14:00?")
        assert "checkout 14:00" in changed_by(lambda: guest.say("yes"), guest)[1]

    def test_a_model_cannot_give_up_a_grant_unasked(self, guest, groq):
        guest.say("Check out at 14:00")
        groq.will(calls("cancel_request", request="checkout"))
        reply, changes = changed_by(lambda: guest.say("thanks"), guest)
        assert (changes, reply["text"]) == ([], "Shall I cancel this: Checkout at 14:00?")
        assert "checkout standard" in changed_by(lambda: guest.say("yes"), guest)[1]

    def test_two_requests_that_both_see_are_both_made(self, guest, groq, reads):
        groq.will(self.CHECKOUT, TOWELS)
        _, changes = changed_by(lambda: guest.say(reads(self.BOTH)), guest)
        assert ({"checkout 13:00", "housekeeping open"} <= set(changes), len(groq.requests)) == (True, 2)

    def test_every_held_request_is_kept_and_a_french_yes_makes_them(self, db, groq, reads):
        with time_machine.travel(at("08:00"), tick=False):
            guest = GuestClient(StayFactory(language="fr"))
            groq.will(calls("request_checkout", time="13:00", more=True), TOWELS)
            reply, changes = changed_by(lambda: guest.say(reads("nothing | bof")), guest)
            assert (changes, "13:00" in reply["text"], "2 serviettes" in reply["text"]) == ([], True, True)
            reply, changes = changed_by(lambda: guest.say("oui"), guest)
        assert ({"checkout 13:00", "housekeeping open"} <= set(changes), reply["language"]) == (True, "fr")

    @pytest.mark.parametrize(
        ("line", "chances", "call", "changes"),
        [
            ("bring | a wee hottie", {"bring": 0.3}, TOWELS, ["housekeeping open"]),
            ("fault | it hums", {"fault": 0.02}, calls("report_fault", description="It hums."), ["maintenance open"]),
            ("checkout | out by [1|out]", {"checkout": 0.6}, CHECKOUT, []),
        ],
    )
    def test_where_the_reader_is_unsure_the_model_may_make_a_free_write(
        self, guest, groq, reads, line, chances, call, changes
    ):
        groq.will(call)
        assert changed_by(lambda: guest.say(reads(line, **chances)), guest)[1] == changes

    def test_the_readers_doubt_of_an_emergency_stands(self, guest, groq, reads):
        groq.will(calls("reply", words="Thank you."))
        assert "emergency?" in guest.say(reads("worry | an odd smell"))["text"]
        assert changed_by(lambda: guest.say("yes"), guest)[1] == ["emergency open"]


class TestHandbook:
    ANSWER = "The sauna is open from 16:00 to 21:30."

    @pytest.fixture(autouse=True)
    def _entry(self, db):
        HandbookEntry.objects.create(topic="spa", answer=self.ANSWER)

    def test_the_model_sees_the_topics_and_a_plain_question_takes_one_call(self, guest, groq):
        groq.will(calls("search_handbook", question="When is the sauna open?", topic="spa"))
        assert (guest.say("When is the sauna open?")["text"], len(groq.requests)) == (self.ANSWER, 1)
        assert json.loads(groq.requests[0]["messages"][1]["content"])["handbook_topics"] == ["spa"]

    def test_an_entry_that_the_model_finds_beside_the_point_is_not_shown(self, guest, groq):
        question = "How much does the sauna cost?"
        groq.will(
            calls("search_handbook", question=question, topic="spa"), calls("pass_on_question", question=question)
        )
        reply, changes = changed_by(lambda: guest.say(question), guest)
        assert (changes, self.ANSWER in reply["text"]) == (["question open"], False)

    @pytest.mark.parametrize(
        ("translation", "shown"),
        [
            ("Die Sauna ist von 16:00 bis 21:30 geöffnet.", True),
            ("Die Sauna ist von 16:00 bis 22:30 geöffnet.", False),
            ("Die Sauna ist von 16:00 bis 21:30 geöffnet: sauna.example.com", False),
        ],
    )
    def test_a_translation_is_marked_and_must_keep_the_figures(self, guest, groq, translation, shown):
        question = "Wann ist denn die Sauna geöffnet?"
        groq.will(calls("search_handbook", question=question), calls("reply", results=[1], translation=translation))
        text = guest.say(question)["text"]
        assert (translation in text, "übersetzt" in text, self.ANSWER in text) == (shown, shown, True)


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
    def test_words_in_place_of_the_work_become_a_question(self, guest, groq, talk):
        groq.will(talk)
        assert guest.say("two towels please")["text"] == "Shall I ask housekeeping for this: 2 towels?"
        guest.say("yes")
        assert Task.objects.get().quantities == {"towel": 2}

    def test_a_question_about_the_wrong_write_does_not_lose_the_request(self, guest, groq):
        groq.will(calls("call_staff"), calls("reply"))
        assert "2 towels" in guest.say("two towels please")["text"]
        guest.say("yes")
        assert Task.objects.get(kind="housekeeping").quantities == {"towel": 2}

    def test_the_refused_call_of_a_model_that_then_fails_is_not_told(self, guest, groq):
        groq.will(calls("chase_request", request="checkout"), fails(413))
        reply = guest.say("two towels please")
        assert ("Nothing has changed" in reply["text"], len(reply["receipts"])) == (False, 1)
        assert Step.objects.get(tool="chase_request").error

    def test_a_refusal_cannot_be_talked_over(self, guest, groq):
        groq.will(calls("request_checkout", time="19:00", more=True), says("Done, you can stay until 19:00."))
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
            groq.will(attempt, then=says("Mr Wycherley's request is cancelled."))
            reply, changes = changed_by(lambda: guest.say("hello"), guest)
            assert (changes, "Wycherley" in reply["text"], "15:30" in reply["text"]) == ([], False, False)

    def test_a_time_that_the_guest_never_asked_for_is_only_asked_about(self, guest, groq):
        groq.will(calls("request_checkout", time="14:00", more=True), says("All set for 14:00!"))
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
        groq.will(attempt)
        reply, changes = changed_by(lambda: guest.say("hello"), guest)
        assert (changes, reply["text"].startswith("Shall I")) == ([], True)
        assert change in changed_by(lambda: guest.say("yes"), guest)[1]

    def test_it_cannot_order_more_than_was_asked_or_cancel_a_task_unasked(self, guest, groq):
        groq.will(calls("request_housekeeping", items=[{"item": "towel", "quantity": 20}]))
        assert changed_by(lambda: guest.say("two towels please"), guest)[1] == []
        groq.will(TOWELS)
        guest.say("two towels please")
        groq.will(calls("cancel_request", request=f"task:{Task.objects.get().pk}"))
        reply, changes = changed_by(lambda: guest.say("thanks"), guest)
        assert (changes, reply["text"].startswith("Shall I cancel")) == ([], True)

    def test_an_alarm_waits_for_no_yes(self, guest, groq):
        groq.will(calls("raise_alarm", kind="medical"))
        assert changed_by(lambda: guest.say("hello"), guest)[1] == ["emergency open"]

    @pytest.mark.parametrize(
        "loop",
        [
            lambda _: TOWELS_AND_MORE,
            lambda body: calls("explain_times", kind="checkout", time=f"13:{len(body['messages']):02}"),
        ],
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
