import time
from datetime import timedelta
from itertools import repeat
from threading import BoundedSemaphore

import pytest
from django.utils import timezone

from conversations import takeover, turns
from conversations.agent import Call, Fact, Finish, PlannerFailed, Words
from conversations.models import Message, Receipt, Step, Turn
from conversations.services import start_conversation
from core.errors import Conflict, Forbidden, Refusal
from tests.conversations.toy import Killed, Scripted, Toy, hired
from tests.races import race

HIRE_ANN = Call("hire", {"name": "ann"})


@pytest.fixture
def conversation(db):
    return start_conversation(agent=Toy(), now=timezone.now())


@pytest.fixture
def say(conversation):
    def send(text, client_id="a", *moves, later=0):
        now = timezone.now() + timedelta(minutes=later)
        model = Scripted(*moves) if moves else None
        return turns.take_turn(
            agent=Toy(), conversation_id=conversation.pk, text=text, client_id=client_id, now=now, model=model
        )

    return send


def test_a_turn_stores_its_messages_steps_and_receipt(say, conversation):
    turn = say("ann count")
    assert turn.reply.text == "Hired ann.\nThere are 1."
    assert list(Message.objects.order_by("seq").values_list("seq", "role")) == [(1, "guest"), (2, "agent")]
    assert [step.tool for step in turn.steps.all()] == ["hire", "count", ""]
    assert [card["id"] for card in turn.reply.receipts] == [Receipt.objects.get().pk]
    conversation.refresh_from_db()
    assert conversation.notes == {"last": "ann count"}
    assert conversation.mentioned == [["user", Receipt.objects.get().target]]


def test_a_repeat_gets_the_first_answer_and_changes_nothing(say):
    first, again = say("ann"), say("bob")
    assert (again.reply.seq, again.reply.receipts) == (first.reply.seq, first.reply.receipts)
    assert (hired(), Message.objects.count()) == (1, 2)
    assert say("count", "b").reply.seq == 4


@pytest.mark.parametrize("name", ["refused", "broken"])
def test_a_write_that_rolls_back_says_that_nothing_changed(say, name):
    turn = say("", "a", Call("hire", {"name": name}), Finish([Words("All good.")]))
    assert "Nothing has changed." in turn.reply.text
    assert (hired(), Receipt.objects.count()) == (0, 0)
    assert turn.steps.first().error


def test_a_write_is_reported_though_the_planner_leaves_it_out(say):
    assert say("", "a", Call("count"), HIRE_ANN, Finish([Fact(9)])).reply.text == "Hired ann."


def test_the_built_in_planner_takes_over_without_repeating_a_write(say):
    turn = say("anne bob", "a", HIRE_ANN, PlannerFailed("rate limit"))
    assert turn.reply.text == "Hired ann.\nHired bob."
    assert hired() == 2
    steps = list(turn.steps.all())
    assert [step.planner for step in steps] == ["model", "model", "built-in", "built-in", "built-in"]
    assert "takes over" in steps[1].thought
    assert steps[1].error == "rate limit"
    assert "not_repeated" in steps[2].observation


def test_a_planner_that_never_stops_is_cut_off_and_writes_once(say):
    turn = say("count", "a", *repeat(HIRE_ANN, 50))
    assert hired() == 1
    assert turn.steps.filter(planner="model", tool="hire").count() == Toy.max_steps
    assert turn.reply.text == "Hired ann.\nThere are 1."


def test_bad_calls_are_told_to_the_planner_and_stored(say):
    calls = [Call("fire_everyone"), Call("hire", {"name": "a\x00\ud800", "stay": float("nan")})]
    turn = say("", "a", *calls, Finish([Words("Which one?", asks=True)]))
    assert (turn.reply.text, turn.reply.asks, hired()) == ("Which one?", True, 0)
    first, second, _ = turn.steps.all()
    assert "no tool" in first.error
    assert "stay: Extra inputs" in second.error


def test_an_empty_reply_is_never_sent(say):
    assert "Nothing has changed." in say("", "a", Finish()).reply.text


def test_after_a_crash_a_repeat_resumes_from_the_receipts(say):
    with pytest.raises(Killed):
        say("ann bob", "a", HIRE_ANN, Killed())
    turn = say("ann bob", later=5)
    assert turn.reply.text == "Hired ann.\nHired bob."
    assert (hired(), Message.objects.count()) == (2, 2)


def test_after_a_crash_a_new_message_closes_the_old_turn(say):
    with pytest.raises(Killed):
        say("ann bob", "a", HIRE_ANN, Killed())
    assert say("count", "b", later=5).reply.text == "There are 1."
    closed = Turn.objects.get(client_id="a").reply
    assert closed.text.startswith("Hired ann.\nI couldn't finish")
    assert len(closed.receipts) == 1


def test_waiting_for_a_running_turn_has_an_end(say, monkeypatch):
    with pytest.raises(Killed):
        say("ann", "a", Killed())
    monkeypatch.setattr(turns, "PATIENCE_SECONDS", 0.2)
    with pytest.raises(Conflict, match="still being answered"):
        say("bob", "b")
    assert Message.objects.count() == 1


def test_a_slow_request_that_lost_its_turn_cannot_write(say):
    def overtaken():
        say("ann", later=5)
        return HIRE_ANN

    turn = say("ann", "a", overtaken, Finish())
    assert (turn.reply.text, hired(), Message.objects.count()) == ("Hired ann.", 1, 2)


def test_when_the_model_has_every_seat_the_built_in_planner_answers(say, monkeypatch):
    monkeypatch.setattr(turns, "_thinking", BoundedSemaphore(1))
    other = start_conversation(agent=Toy(), now=timezone.now())
    answered = []

    def meanwhile():
        send = {"conversation_id": other.pk, "text": "count", "client_id": "b", "now": timezone.now()}
        answered.append(turns.take_turn(agent=Toy(), model=Scripted(Killed()), **send))
        return HIRE_ANN

    say("", "a", meanwhile, Finish())
    assert (answered[0].reply.text, answered[0].steps.first().error) == ("There are 0.", "busy")
    assert say("", "c", Finish([Words("The seat is free again.")])).reply.text == "The seat is free again."


def slowly():
    time.sleep(0.3)
    return HIRE_ANN


@pytest.mark.django_db(transaction=True)
def test_two_sends_at_once_make_one_change(say):
    first, second = race(*[lambda: say("ann", "a", slowly, Finish())] * 2)
    assert first.reply.receipts == second.reply.receipts != []
    assert (hired(), Message.objects.count(), Step.objects.count()) == (1, 2, 2)


@pytest.mark.django_db(transaction=True)
def test_two_messages_at_once_run_one_after_the_other(say):
    race(lambda: say("", "a", slowly, Finish()), lambda: say("", "b", slowly, Finish()))
    assert list(Message.objects.order_by("seq").values_list("role", flat=True)) == ["guest", "agent"] * 2


def test_the_agent_is_silent_under_a_takeover_except_in_an_emergency(say, conversation, staff):
    desk = {"conversation_id": conversation.pk, "actor": staff("front_desk"), "now": timezone.now()}
    takeover.take_over(**desk)
    assert (say("ann").reply, say("ann").reply, hired()) == (None, None, 0)
    conversation.refresh_from_db()
    assert conversation.waiting_since
    assert say("fire", "b", Killed()).reply.text == "Get out."
    assert takeover.hand_back(**desk).waiting_since is None
    assert say("ann", "c").reply.text == "Hired ann."


def test_a_staff_message_takes_over_and_is_posted_once(conversation, staff):
    desk = {"conversation_id": conversation.pk, "actor": staff("front_desk"), "now": timezone.now()}
    assert takeover.write_as_staff(text="Hi", client_id="x", **desk) == takeover.write_as_staff(
        text="Hi", client_id="x", **desk
    )
    conversation.refresh_from_db()
    assert (conversation.taken_over_by, conversation.last_seq) == (desk["actor"], 1)
    with pytest.raises(Refusal, match="1 to 2000"):
        takeover.write_as_staff(text=" ", **desk)
    with pytest.raises(Forbidden):
        takeover.take_over(**desk | {"actor": staff("ap_clerk")})
